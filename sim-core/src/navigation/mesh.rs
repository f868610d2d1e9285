//! The tiles baked so far for one grid, and the links between their polygons.

use std::collections::BTreeSet;
use std::rc::Rc;

use glam::{IVec2, Vec3Swizzles};
use rustc_hash::FxHashMap;

use super::agent::{Grid, TILE_CELLS};
use super::tile::{EAST, Opening, Polygon, SIDES, SOUTH, Tile};
use crate::math::{Vec2, Vec3};

/// Past this many tiles, the half that has gone longest unused is dropped.
pub(super) const MOST_TILES: usize = 8192;

const IDLE_TICKS: u32 = 3600;

/// Depends on the order in which tiles were baked, so it never breaks a tie.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct PolygonId {
    pub slot: u32,
    pub index: u32,
}

/// A point on a navmesh, good until its tile is baked again.
#[derive(Clone, Copy, Debug)]
pub struct Place {
    pub point: Vec3,
    pub(super) polygon: PolygonId,
    pub(super) edition: u32,
}

/// The ends of a gap between two polygons, as seen on the way through.
#[derive(Clone, Copy, Debug)]
pub(super) struct Portal {
    pub left: Vec2,
    pub right: Vec2,
}

#[derive(Clone, Copy)]
pub(super) struct Link {
    pub portal: Portal,
    pub to: PolygonId,
}

#[derive(Default)]
pub(super) struct Slot {
    pub tile: Rc<Tile>,
    pub work: u32,
    pub at: IVec2,
    edition: u32,
    used: u32,
    /// Each polygon's, worked out on first use.
    links: Vec<Option<Box<[Link]>>>,
}

pub(super) struct Mesh {
    pub grid: Grid,
    /// Changes whenever a polygon's id may have stopped being good.
    pub revision: u32,
    /// The tiles whose colliders have changed.
    pub stale: BTreeSet<[i32; 2]>,
    pub clock: u32,
    pub slots: Vec<Slot>,
    by_place: FxHashMap<IVec2, u32>,
    free: Vec<u32>,
}

impl Mesh {
    pub fn new(grid: Grid) -> Self {
        let (stale, slots, by_place, free) = Default::default();
        Self { grid, revision: 0, stale, clock: 0, slots, by_place, free }
    }

    pub fn tile_count(&self) -> usize {
        self.by_place.len()
    }

    pub fn slot_at(&mut self, at: IVec2) -> Option<u32> {
        let slot = *self.by_place.get(&at)?;
        self.slots[slot as usize].used = self.clock;
        Some(slot)
    }

    #[inline]
    pub fn polygon(&self, id: PolygonId) -> &Polygon {
        &self.slots[id.slot as usize].tile.polygons[id.index as usize]
    }

    pub fn place(&self, polygon: PolygonId, point: Vec2) -> Place {
        let edition = self.slots[polygon.slot as usize].edition;
        Place { point: self.polygon(polygon).on_ground(point), polygon, edition }
    }

    #[inline]
    pub fn holds(&self, place: &Place) -> bool {
        self.slots.get(place.polygon.slot as usize).is_some_and(|slot| slot.edition == place.edition)
    }

    /// `edition` is a number above zero that no other tile of the world has had.
    pub fn insert(&mut self, at: IVec2, tile: Rc<Tile>, work: u32, edition: u32) -> u32 {
        self.stale.remove(&at.to_array());
        if let Some(slot) = self.slot_at(at).filter(|&slot| self.slots[slot as usize].tile == tile) {
            return slot;
        }
        self.remove(at);
        let slot = self.free.pop().unwrap_or_else(|| {
            self.slots.push(Slot::default());
            self.slots.len() as u32 - 1
        });
        let links = vec![None; tile.polygons.len()];
        self.slots[slot as usize] = Slot { tile, work, at, edition, used: self.clock, links };
        self.by_place.insert(at, slot);
        slot
    }

    pub fn remove(&mut self, at: IVec2) {
        let Some(slot) = self.by_place.remove(&at) else { return };
        self.slots[slot as usize] = Slot::default();
        self.free.push(slot);
        self.revision += 1;
        for side in SIDES {
            if let Some(&neighbour) = self.by_place.get(&(at + side)) {
                self.slots[neighbour as usize].links.fill(None);
            }
        }
    }

    /// The baked tiles that a collider within this box can affect.
    pub fn touched_by(&self, min: Vec3, max: Vec3) -> Vec<IVec2> {
        let margin = self.grid.border() as f32 * self.grid.cell + 0.01;
        let (first, last) = (self.grid.tile_at(min.xz() - margin), self.grid.tile_at(max.xz() + margin));
        if (last - first).max_element() < 8 {
            return tiles_between(first, last).filter(|at| self.by_place.contains_key(at)).collect();
        }
        self.baked().map(|slot| slot.at).filter(|at| at.cmpge(first).all() && at.cmple(last).all()).collect()
    }

    fn baked(&self) -> impl Iterator<Item = &Slot> {
        self.slots.iter().filter(|slot| slot.edition != 0)
    }

    pub fn trim(&mut self) {
        self.clock = self.clock.wrapping_add(1);
        if self.tile_count() > MOST_TILES {
            let ages: BTreeSet<_> =
                self.baked().map(|slot| (self.clock.wrapping_sub(slot.used), slot.at.to_array())).collect();
            for (_, at) in ages.into_iter().skip(MOST_TILES / 2) {
                self.remove(at.into());
                self.stale.remove(&at);
            }
        }
    }

    /// Drops every tile once none has been used for a while: nobody is of this size any more.
    pub fn clear_if_idle(&mut self) {
        let is_idle = |slot: &Slot| self.clock.wrapping_sub(slot.used) > IDLE_TICKS;
        if self.clock.is_multiple_of(IDLE_TICKS) && self.tile_count() > 0 && self.baked().all(is_idle) {
            *self = Self { revision: self.revision + 1, ..Self::new(self.grid) };
        }
    }

    /// The tile on the far side of one of a polygon's openings.
    pub fn beyond(&self, id: PolygonId, opening: &Opening) -> IVec2 {
        let step = if opening.line % TILE_CELLS == 0 { SIDES[opening.side] } else { IVec2::ZERO };
        self.slots[id.slot as usize].at + step
    }

    pub fn is_linked(&mut self, id: PolygonId) -> bool {
        let slot = &mut self.slots[id.slot as usize];
        slot.used = self.clock;
        slot.links[id.index as usize].is_some()
    }

    pub fn links(&self, id: PolygonId) -> &[Link] {
        self.slots[id.slot as usize].links[id.index as usize].as_deref().unwrap_or_default()
    }

    /// Every tile [`beyond`](Self::beyond) the polygon must be baked.
    pub fn link(&mut self, id: PolygonId) {
        let polygon = self.polygon(id);
        let mut links = Vec::new();
        for opening in &polygon.openings {
            let slot = self.by_place[&self.beyond(id, opening)];
            let tile = &self.slots[slot as usize].tile;
            let facing = (opening.side ^ 2, opening.line);
            let first = tile.openings.partition_point(|(other, _)| (other.side, other.line) < facing);
            let line = opening.line as f32 * self.grid.cell;
            let point =
                |along| if opening.side % 2 == 0 { Vec2::new(line, along) } else { Vec2::new(along, line) };
            for &(other, index) in &tile.openings[first..] {
                if (other.side, other.line) != facing {
                    break;
                }
                let (from, to) = (opening.from.max(other.from), opening.to.min(other.to));
                let middle = point((from + to) / 2.0);
                let rise = || polygon.on_ground(middle).y - tile.polygons[index as usize].on_ground(middle).y;
                if to - from > 0.05 * self.grid.cell && rise().abs() < self.grid.height / 2.0 {
                    let (left, right) =
                        if matches!(opening.side, SOUTH | EAST) { (to, from) } else { (from, to) };
                    let portal = Portal { left: point(left), right: point(right) };
                    links.push(Link { portal, to: PolygonId { slot, index } });
                }
            }
        }
        self.slots[id.slot as usize].links[id.index as usize] = Some(links.into());
    }
}

pub(super) fn tiles_between(first: IVec2, last: IVec2) -> impl Iterator<Item = IVec2> {
    (first.y..=last.y).flat_map(move |y| (first.x..=last.x).map(move |x| IVec2::new(x, y)))
}
