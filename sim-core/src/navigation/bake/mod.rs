//! Bakes one tile: triangles become columns of solid, the solids' tops become floors, floors near an
//! obstacle are dropped, and what is left is cut into convex polygons.

mod clearance;
mod floors;
mod outline;
mod polygons;
mod raster;
mod runs;

use glam::IVec2;

use self::floors::Floors;
use self::raster::Raster;
use self::runs::Runs;
use super::agent::{FARTHEST, Grid, TILE_CELLS};
use super::tile::Tile;
use crate::math::Vec3;
use crate::physics::Scene;

const NONE: u32 = u32::MAX;
/// What asking for a tile's colliders costs, though there be none.
const LEAST_WORK: u32 = 200;

/// The buffers of a bake, kept from one tile to the next.
#[derive(Default)]
pub(super) struct Baker {
    raster: Raster,
    floors: Floors,
    runs: Runs,
}

impl Baker {
    /// Gives the tile, and the work that it took: a count of the triangles and cells visited.
    pub fn bake(&mut self, grid: &Grid, at: IVec2, scene: &Scene) -> (Tile, u32) {
        let first = at * TILE_CELLS - grid.border();
        let side = TILE_CELLS + 2 * grid.border();
        let (min, max) = (first.as_vec2() * grid.cell, (first + side).as_vec2() * grid.cell);

        self.raster.reset(min, side);
        grid.visit_triangles(
            scene,
            Vec3::new(min.x, -FARTHEST, min.y),
            Vec3::new(max.x, FARTHEST, max.y),
            &mut |triangles, solid| self.raster.add(grid, triangles, solid),
        );
        if self.raster.is_empty() {
            return (Tile::default(), LEAST_WORK);
        }
        self.floors.gather(grid, &self.raster);
        clearance::keep_clear(grid, &mut self.floors, &self.raster.walls);
        self.runs.gather(grid, &self.floors);
        let tile = polygons::build(grid, at, &self.runs, &self.floors);
        (tile, LEAST_WORK + self.raster.work + (side * side) as u32)
    }
}
