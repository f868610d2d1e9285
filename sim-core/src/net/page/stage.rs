//! Resets from the mirror the streamed traits of every entity that the page does not predict.

use fixedbitset::FixedBitSet;

use super::cast::Cast;
use super::mirror::{Mirror, News};
use super::motion::Motion;
use super::tracks::PoseSheets;
use super::writer::Writer;
use crate::Result;
use crate::net::state::Shadow;
use crate::schema::{Audience, Row};
use crate::world::World;

#[derive(Default)]
pub struct Stage {
    pub cast: Cast,
    /// What the frames since the last tick changed.
    pub news: News,
    /// By the id of the page's table.
    shadows: Vec<Shadow>,
    written: FixedBitSet,
    cells: Row,
}

impl Stage {
    /// Writes each row that the room or the page's own code has changed. An error is the stream's own.
    pub fn reset_rows(
        &mut self,
        world: &mut World,
        mirror: &Mirror,
        motion: &mut Motion,
        writer: &mut Writer,
    ) -> Result {
        let (her, posed) = (world.find(mirror.character()), PoseSheets::of(world, mirror));
        self.shadows.resize_with(world.tables().len(), Shadow::default);
        self.news.rows.resize_with(mirror.catalogue.sheets.len(), FixedBitSet::new);
        for (index, (sheet, slots)) in mirror.catalogue.sheets.iter().zip(&mut self.news.rows).enumerate() {
            let Some(table) = sheet.table.filter(|_| sheet.schema.audience == Audience::Everyone) else {
                continue;
            };
            if posed.steers(index) {
                motion.stir(slots);
            }
            let shadow = &mut self.shadows[table.0 as usize];
            self.written.clear();
            shadow.follow(world.table(table), &mut self.written);
            for origin in self.written.ones().filter_map(|slot| self.cast.origin(slot)) {
                slots.grow_and_insert(origin as usize);
            }
            slots.union_with(&self.news.roster);
            if posed.writes(index) {
                motion.stir(slots);
                continue;
            }

            let mut wrote = false;
            for slot in slots.ones().map(|slot| slot as u32) {
                let Some(entity) = self.cast.entity(slot).filter(|entity| Some(*entity) != her) else {
                    continue;
                };
                self.cells.clear();
                let whole = match mirror.ledger.row(index, slot) {
                    Some(row) => {
                        row.cells(sheet, &|digest| self.cast.shape(entity, digest), &mut self.cells)?
                    }
                    None => false,
                };
                wrote |= writer.put(world, entity, table, whole.then_some(&self.cells));
            }
            if wrote {
                shadow.follow(world.table(table), &mut self.written);
            }
        }
        Ok(())
    }
}
