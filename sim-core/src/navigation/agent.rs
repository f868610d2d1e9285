//! Who a navmesh is for, and the grid of cells on which it is baked.

use glam::IVec2;

use super::error::NavigationError;
use crate::Result;
use crate::math::{Vec2, Vec3, cosf, tanf};
use crate::physics::{Aabb, BoundingVolume, Layers, Scene};

/// Cells along a tile's side.
pub(super) const TILE_CELLS: i32 = 48;
/// Beyond this, a 32-bit coordinate is too coarse to tell a cell's parts apart.
pub const FARTHEST: f32 = 100_000.0;

/// The body that a path must fit.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Agent {
    pub radius: f32,
    pub height: f32,
    pub step_height: f32,
    /// Radians.
    pub max_slope: f32,
    /// The colliders that do not meet these are not there for her.
    pub layers: Layers,
}

impl Default for Agent {
    fn default() -> Self {
        let max_slope = std::f32::consts::FRAC_PI_4;
        Self { radius: 0.35, height: 1.8, step_height: 0.4, max_slope, layers: Layers::CHARACTER }
    }
}

impl Agent {
    /// Refuses a body that no navmesh can be baked for.
    pub fn check(&self) -> Result {
        check_range("radius", self.radius, 0.01, 8.0)?;
        check_range("height", self.height, 0.02, 100.0)?;
        check_range("stepHeight", self.step_height, 0.0, 100.0)?;
        check_range("maxSlope", self.max_slope, 0.0, std::f32::consts::FRAC_PI_2)
    }
}

pub fn check_range(name: &'static str, value: f32, least: f32, most: f32) -> Result {
    if (least..=most).contains(&value) {
        return Ok(());
    }
    Err(NavigationError::ImpossibleOption { name, value, least, most }.into())
}

pub fn check_point(name: &'static str, point: Vec3) -> Result {
    if in_range(point) {
        return Ok(());
    }
    let Vec3 { x, y, z } = point;
    Err(NavigationError::PointOutOfRange { name, x, y, z, most: FARTHEST }.into())
}

pub(super) fn in_range(point: Vec3) -> bool {
    point.abs().cmple(Vec3::splat(FARTHEST)).all()
}

/// An agent rounded to the safe side, so that bodies of nearly one size share a navmesh.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Grid {
    pub cell: f32,
    pub radius: f32,
    pub height: f32,
    pub climb: f32,
    /// The most that the floor may rise from one cell to the next.
    pub rise: f32,
    /// The least `y` of a walkable surface's unit normal.
    pub flatness: f32,
    layers: Layers,
}

impl Grid {
    pub fn new(agent: &Agent) -> Self {
        let up = |value: f32, step: f32| (value / step - 1e-3).ceil().max(1.0) * step;
        let down = |value: f32, step: f32| (value / step + 1e-3).floor() * step;
        let (radius, height) = (up(agent.radius, 0.05), up(agent.height, 0.1));
        let cell = if radius < 0.24 { 0.1 } else { 0.2 };
        let slope = down(agent.max_slope.to_degrees(), 1.0).min(85.0).to_radians();
        // Below her height, so that a floor never joins two floors of the next cell.
        let highest = 0.9 * height;
        let climb = (down(agent.step_height, 0.05) + 1e-3).min(highest);
        let rise = climb.max(cell * tanf(slope) + 1e-3).min(highest);
        Self { cell, radius, height, climb, rise, flatness: cosf(slope) - 1e-4, layers: agent.layers }
    }

    /// Visits the triangles around a box that she can stand on or bump into, in no order. `true` comes with
    /// all those of one convex solid.
    pub fn visit_triangles(
        &self,
        scene: &Scene,
        min: Vec3,
        max: Vec3,
        visit: &mut dyn FnMut(&[[Vec3; 3]], bool),
    ) {
        let area = Aabb::new(min, max);
        scene.solids_in(&area, |collider| {
            if collider.is_settled() && collider.layers.meets(self.layers) {
                // A tall box would take in the whole of a tilted mesh.
                let bounds = collider.shape.bounds(&collider.pose).loosened(self.cell);
                if let Some(area) = area.intersection(&bounds) {
                    collider.triangles_in(&area, visit);
                }
            }
        });
    }

    /// In cells, how far from an obstacle the floor may be lost. Counting steps overstates a distance by
    /// up to 9%, and the obstacle may stand anywhere in its cell.
    pub fn doubt(&self) -> f32 {
        1.09 * self.radius / self.cell + 1.0
    }

    /// Cells baked around a tile, so that its edge agrees with its neighbour's.
    pub fn border(&self) -> i32 {
        self.doubt().ceil() as i32 + 1
    }

    pub fn tile_size(&self) -> f32 {
        TILE_CELLS as f32 * self.cell
    }

    pub fn tile_at(&self, point: Vec2) -> IVec2 {
        (point.clamp(Vec2::splat(-2.0 * FARTHEST), Vec2::splat(2.0 * FARTHEST)) / self.tile_size())
            .floor()
            .as_ivec2()
    }
}
