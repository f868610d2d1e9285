//! Her streamed traits at one moment, and which of their fields her page predicts.

use std::ops::Range;

use fixedbitset::FixedBitSet;

use super::mirror::Mirror;
use super::writer::Writer;
use crate::Result;
use crate::net::state::Sheet;
use crate::schema::{Cell, Row};
use crate::world::{Entity, World};

#[derive(Default)]
pub struct Snapshot {
    /// By sheet.
    rows: Vec<Option<Range<usize>>>,
    cells: Row,
}

impl Snapshot {
    pub fn row(&self, sheet: usize) -> Option<&[Cell]> {
        Some(&self.cells[self.rows.get(sheet)?.clone()?])
    }

    /// Becomes her as the page holds her now.
    pub fn capture(&mut self, world: &World, her: Entity, sheets: &[Sheet]) {
        self.rows.clear();
        self.cells.clear();
        for sheet in sheets {
            let start = self.cells.len();
            let table = sheet.table.map(|id| world.table(id)).filter(|table| table.holds(her.slot()));
            self.rows.push(table.map(|table| {
                self.cells.extend(table.cells(her.slot()));
                start..self.cells.len()
            }));
        }
    }

    /// Her as the room last had her.
    pub fn of_room(mirror: &Mirror) -> Result<Self> {
        let mut snapshot = Self::default();
        for (index, sheet) in mirror.catalogue.sheets.iter().enumerate() {
            let start = snapshot.cells.len();
            let whole = match mirror.own.row(index, 0).filter(|_| sheet.table.is_some()) {
                Some(row) => row.cells(sheet, &|_| Ok(None), &mut snapshot.cells)?,
                None => false,
            };
            snapshot.rows.push(whole.then_some(start..snapshot.cells.len()));
        }
        Ok(snapshot)
    }

    pub fn restore(&self, world: &mut World, her: Entity, sheets: &[Sheet]) -> Result {
        let mut writer = Writer::new();
        for (index, sheet) in sheets.iter().enumerate() {
            if let Some(table) = sheet.table {
                writer.put(world, her, table, self.row(index));
            }
        }
        writer.finish(world)
    }
}

/// The lanes that a predicted system has been seen to change, so nobody has to declare them.
#[derive(Default)]
pub struct Predicted(Vec<FixedBitSet>);

impl Predicted {
    /// Counts a trait's presence and all of its fields as predicted.
    pub fn mark_all(&mut self, index: usize, sheets: &[Sheet]) {
        self.lanes(index, sheets).insert_range(..);
    }

    /// One bit more than it has lanes, so that a tag can be marked.
    fn lanes(&mut self, index: usize, sheets: &[Sheet]) -> &mut FixedBitSet {
        self.0.resize_with(sheets.len(), FixedBitSet::new);
        self.0[index].grow(sheets[index].layout.lanes.len() + 1);
        &mut self.0[index]
    }

    /// Marks what differs across a run of predicted systems.
    pub fn learn(&mut self, before: &Snapshot, after: &Snapshot, sheets: &[Sheet]) {
        for (index, sheet) in sheets.iter().enumerate() {
            match (before.row(index), after.row(index)) {
                (None, None) => {}
                _ if self.0.get(index).is_some_and(|lanes| lanes.contains(sheet.layout.lanes.len())) => {}
                (Some(before), Some(after)) if before == after => {}
                (Some(before), Some(after)) => {
                    let lanes = self.lanes(index, sheets);
                    let changed = sheet.schema.spans().map(|(_, span)| span);
                    changed
                        .filter(|span| before[span.clone()] != after[span.clone()])
                        .for_each(|span| lanes.insert_range(span));
                }
                _ => self.mark_all(index, sheets),
            }
        }
    }

    /// Whether a lane is predicted, or with none anything of its sheet.
    pub fn covers(&self, sheet: usize, lane: Option<usize>) -> bool {
        self.0.get(sheet).is_some_and(|lanes| lane.map_or(!lanes.is_empty(), |lane| lanes.contains(lane)))
    }

    /// Whether the two differ in anything that is predicted.
    pub fn tells_apart(&self, guess: &Snapshot, truth: &Snapshot) -> bool {
        let marked = self.0.iter().enumerate().filter(|(_, lanes)| !lanes.is_empty());
        marked.into_iter().any(|(index, lanes)| match (guess.row(index), truth.row(index)) {
            (Some(guess), Some(truth)) => lanes.ones().any(|lane| guess.get(lane) != truth.get(lane)),
            (guess, truth) => guess.is_some() != truth.is_some(),
        })
    }

    /// Gives `snapshot` the room's value of everything that is not predicted.
    pub fn merge(&self, snapshot: &Snapshot, truth: &Snapshot) -> Snapshot {
        let mut merged = Snapshot::default();
        for index in 0..truth.rows.len() {
            let (start, lanes) = (merged.cells.len(), self.0.get(index).filter(|lanes| !lanes.is_empty()));
            let row = if lanes.is_some() { snapshot.row(index) } else { truth.row(index) };
            merged.cells.extend(row.unwrap_or_default().iter().enumerate().map(|(lane, cell)| {
                let from_room = truth.row(index).filter(|_| lanes.is_some_and(|lanes| !lanes.contains(lane)));
                from_room.map_or(cell, |row| &row[lane]).clone()
            }));
            merged.rows.push(row.map(|_| start..merged.cells.len()));
        }
        merged
    }
}
