//! One navmesh, with the means to bake the tiles that a question turns out to need.

use std::rc::Rc;

use glam::IVec2;

use super::agent::Grid;
use super::bake::Baker;
use super::error::NavigationError;
use super::mesh::{MOST_TILES, Mesh, PolygonId, tiles_between};
use super::tile::Polygon;
use crate::Result;
use crate::math::Vec2;
use crate::physics::Scene;

/// What every navmesh of a world shares.
#[derive(Default)]
pub(super) struct Workshop {
    baker: Baker,
    editions: u32,
    pub tiles_baked: u32,
    pub work_done: u64,
}

impl Workshop {
    /// Gives the slot of a tile that matches today's colliders, baking it if the mesh has none.
    pub fn supply(&mut self, mesh: &mut Mesh, at: IVec2, scene: &Scene) -> u32 {
        mesh.slot_at(at).unwrap_or_else(|| {
            let (tile, work) = self.baker.bake(&mesh.grid, at, scene);
            self.tiles_baked += 1;
            self.work_done += u64::from(work);
            mesh.insert(at, Rc::new(tile), work, self.next_edition())
        })
    }

    fn next_edition(&mut self) -> u32 {
        self.editions = self.editions.checked_add(1).unwrap_or(1);
        self.editions
    }
}

/// What a crowd may still do on this tick.
#[derive(Default)]
pub(super) struct Budget {
    pub baking: i64,
    pub searching: i32,
}

/// Where a crowd's navmesh gets its tiles.
pub(super) struct Ration<'a> {
    pub source: &'a mut Mesh,
    pub budget: &'a mut Budget,
}

/// The answer needs more than is left of this tick's budget.
#[derive(Debug)]
pub(super) struct Waiting;

pub struct Navigator<'a> {
    pub(super) mesh: &'a mut Mesh,
    pub(super) workshop: &'a mut Workshop,
    pub(super) scene: &'a Scene,
    pub(super) ration: Option<Ration<'a>>,
}

impl Navigator<'_> {
    pub(super) fn grid(&self) -> &Grid {
        &self.mesh.grid
    }

    pub(super) fn enter(&mut self, at: IVec2) -> Result<u32, Waiting> {
        self.mesh.slot_at(at).map_or_else(|| self.fetch(at), Ok)
    }

    /// A crowd pays for a tile even if a question has baked it already, so that asking a question never
    /// changes what the world does.
    pub(super) fn fetch(&mut self, at: IVec2) -> Result<u32, Waiting> {
        let Some(Ration { source, budget }) = &mut self.ration else {
            return Ok(self.workshop.supply(self.mesh, at, self.scene));
        };
        if budget.baking <= 0 {
            return Err(Waiting);
        }
        let slot = self.workshop.supply(source, at, self.scene);
        let slot = &source.slots[slot as usize];
        budget.baking -= i64::from(slot.work);
        Ok(self.mesh.insert(at, Rc::clone(&slot.tile), slot.work, self.workshop.next_edition()))
    }

    /// Makes sure that a polygon's links are known.
    #[inline]
    pub(super) fn open(&mut self, id: PolygonId) -> Result<(), Waiting> {
        if self.mesh.is_linked(id) { Ok(()) } else { self.link(id) }
    }

    fn link(&mut self, id: PolygonId) -> Result<(), Waiting> {
        for opening in 0..self.mesh.polygon(id).openings.len() {
            self.enter(self.mesh.beyond(id, &self.mesh.polygon(id).openings[opening]))?;
        }
        self.mesh.link(id);
        Ok(())
    }

    /// Bakes and links every tile from `min` to `max` now, in place of when it is first needed.
    pub(super) fn bake(&mut self, min: Vec2, max: Vec2, visit: &mut dyn FnMut(&Polygon)) -> Result {
        let (first, last) = (self.grid().tile_at(min), self.grid().tile_at(max));
        let size = (last - first + 1).max(IVec2::ZERO);
        let tiles = size.x as u64 * size.y as u64;
        if tiles > MOST_TILES as u64 / 2 {
            return Err(NavigationError::AreaTooLarge { tiles, most: MOST_TILES / 2 }.into());
        }
        for at in tiles_between(first, last) {
            let Ok(slot) = self.enter(at) else { break };
            for index in 0..self.mesh.slots[slot as usize].tile.polygons.len() as u32 {
                let id = PolygonId { slot, index };
                if self.open(id).is_ok() {
                    visit(self.mesh.polygon(id));
                }
            }
        }
        Ok(())
    }
}
