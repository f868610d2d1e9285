//! Cuts each region across, at every corner that points into it, which leaves convex polygons.

use glam::IVec2;

use super::floors::Floors;
use super::outline::straighten;
use super::runs::{Run, Runs};
use crate::math::{Vec2, Vec3};
use crate::navigation::agent::{Grid, TILE_CELLS};
use crate::navigation::tile::{EAST, Ground, NORTH, Opening, Polygon, SOUTH, Tile, WEST};

pub fn build(grid: &Grid, at: IVec2, runs: &Runs, floors: &Floors) -> Tile {
    let mut tile = Tile::default();
    for rows in runs.regions() {
        let origin = at * TILE_CELLS + IVec2::new(0, rows[0].row);
        let region = Region { grid, runs, floors, rows: &rows, origin };
        // The east side is worked out in a mirror, as a west side.
        let west = straighten(&rows.iter().map(|run| (run.west, run.east)).collect::<Vec<_>>(), 0);
        let east =
            straighten(&rows.iter().map(|run| (-run.east, -run.west)).collect::<Vec<_>>(), -TILE_CELLS);

        let mut cut = [false; TILE_CELLS as usize + 1];
        cut[rows.len()] = true;
        for &[before, corner, after] in west.array_windows().chain(east.array_windows()) {
            cut[corner.y as usize] |= (corner - before).perp_dot(after - corner) > 0;
        }
        let mut south = 0;
        for north in (1..=rows.len() as i32).filter(|&y| cut[y as usize]) {
            let mut corners = between(&east, south, north);
            corners.iter_mut().for_each(|corner| corner.x = -corner.x);
            let west = between(&west, south, north);
            let core = [
                west.iter().map(|corner| corner.x).fold(f32::MIN, f32::max),
                corners.iter().map(|corner| corner.x).fold(f32::MAX, f32::min),
            ];
            corners.extend(west.iter().rev());
            tile.polygons.push(region.polygon(&corners, core));
            south = north;
        }
    }
    for (polygon, index) in tile.polygons.iter().zip(0..) {
        tile.openings.extend(polygon.openings.iter().map(|&opening| (opening, index)));
    }
    tile.openings.sort_unstable_by_key(|&(opening, index)| (opening.side, opening.line, index));
    tile
}

/// The part of a side from one row to another.
fn between(side: &[IVec2], south: i32, north: i32) -> Vec<Vec2> {
    let mut corners = Vec::new();
    for &[from, to] in side.array_windows() {
        let (start, end) = (from.y.max(south), to.y.min(north));
        let at = |y: i32| {
            Vec2::new(
                from.x as f32 + ((to.x - from.x) * (y - from.y)) as f32 / (to.y - from.y) as f32,
                y as f32,
            )
        };
        if start < end {
            corners.extend(corners.is_empty().then(|| at(start)));
            corners.push(at(end));
        }
    }
    corners
}

struct Region<'a> {
    grid: &'a Grid,
    runs: &'a Runs,
    floors: &'a Floors,
    rows: &'a [Run],
    /// In cells from the world's origin.
    origin: IVec2,
}

impl Region<'_> {
    fn in_world(&self, corner: Vec2) -> Vec2 {
        (self.origin.as_vec2() + corner) * self.grid.cell
    }

    fn polygon(&self, corners: &[Vec2], core: [f32; 2]) -> Polygon {
        let min = corners.iter().copied().fold(Vec2::INFINITY, Vec2::min);
        let max = corners.iter().copied().fold(Vec2::NEG_INFINITY, Vec2::max);
        let (first, last) = (min.floor().as_ivec2(), max.ceil().as_ivec2());
        let size = last - first + 1;
        let mut heights = Vec::with_capacity((size.x * size.y) as usize);
        for y in first.y..=last.y {
            heights.extend((first.x..=last.x).map(|x| self.height(x, y)));
        }
        let (low, high) =
            heights.iter().fold((f32::MAX, f32::MIN), |(low, high), &y| (low.min(y), high.max(y)));
        let ground = if (high - low) * Ground::STEPS_PER_METRE < 0.5 {
            Ground::default()
        } else {
            Ground {
                origin: self.in_world(first.as_vec2()),
                cells_per_metre: 1.0 / self.grid.cell,
                size,
                rises: heights.iter().map(|y| ((y - low) * Ground::STEPS_PER_METRE + 0.5) as u16).collect(),
            }
        };
        let edges = corners.iter().zip(corners.iter().cycle().skip(1));
        let (min, max) = (self.in_world(min), self.in_world(max));
        Polygon {
            corners: corners.iter().map(|&corner| self.in_world(corner)).collect(),
            ground,
            core: core.map(|x| self.in_world(Vec2::new(x, 0.0)).x),
            min: Vec3::new(min.x, low, min.y),
            max: Vec3::new(max.x, high, max.y),
            openings: edges.filter_map(|(&from, &to)| self.opening(from, to)).collect(),
        }
    }

    fn opening(&self, from: Vec2, to: Vec2) -> Option<Opening> {
        let (side, across) = if from.y == to.y {
            (if from.x < to.x { SOUTH } else { NORTH }, 1)
        } else if from.x == to.x && from.x % TILE_CELLS as f32 == 0.0 {
            (if from.y < to.y { EAST } else { WEST }, 0)
        } else {
            return None;
        };
        let line = self.origin[across] + from[across] as i32;
        let (from, to) = (self.in_world(from)[1 - across], self.in_world(to)[1 - across]);
        Some(Opening { side, line, from: from.min(to), to: from.max(to) })
    }

    /// The mean of the four floors around a cell corner, or around the nearest one that the region has.
    #[inline]
    fn height(&self, x: i32, y: i32) -> f32 {
        let gap = |run: &Run| (run.west - x).max(x - run.east).max(0);
        let (run, row_side) = match self.rows.get(y as usize) {
            Some(north) if y == 0 || gap(north) <= gap(&self.rows[y as usize - 1]) => (north, SOUTH),
            _ => (&self.rows[y as usize - 1], NORTH),
        };
        let (x, column_side) = if x < run.east { (x.max(run.west), WEST) } else { (run.east - 1, EAST) };
        let beside = |floor, side| self.floors.beside(floor, side).unwrap_or(floor);
        let floor = self.runs.floor(run, x);
        let other = beside(floor, column_side);
        let y = |floor: usize| self.floors.all[floor].y;
        ((y(floor) + y(other)) + (y(beside(floor, row_side)) + y(beside(other, row_side)))) * 0.25
    }
}
