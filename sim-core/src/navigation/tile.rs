//! What a bake gives: convex polygons, seen from above, each with the height of its ground.
//!
//! A `Vec2` is a point's x and z. Corners run anticlockwise in that plane.

use glam::{IVec2, Vec3Swizzles};

use crate::math::{Vec2, Vec3};

/// The step to the next cell or tile on each side. `side ^ 2` is the opposite side.
pub(super) const SIDES: [IVec2; 4] = [IVec2::NEG_X, IVec2::NEG_Y, IVec2::X, IVec2::Y];
pub(super) const WEST: usize = 0;
pub(super) const SOUTH: usize = 1;
pub(super) const EAST: usize = 2;
pub(super) const NORTH: usize = 3;

/// Metres. The longest side of a triangle that is drawn on uneven ground.
const LONGEST_DRAPE: f32 = 2.0;

/// A function of the colliders over it, the grid and its coordinates, and of nothing else.
#[derive(Debug, Default, PartialEq)]
pub(super) struct Tile {
    pub polygons: Vec<Polygon>,
    /// Every polygon's openings, ordered by side and line.
    pub openings: Vec<(Opening, u32)>,
}

/// An edge along a grid line, which joins whichever polygon lies against it at its height.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Opening {
    pub side: usize,
    /// Counted in cells from the world's origin.
    pub line: i32,
    pub from: f32,
    pub to: f32,
}

#[derive(Debug, PartialEq)]
pub(super) struct Polygon {
    pub corners: Box<[Vec2]>,
    pub ground: Ground,
    pub min: Vec3,
    pub max: Vec3,
    /// The least and greatest x between which it holds every point within its bounds.
    pub core: [f32; 2],
    pub openings: Box<[Opening]>,
}

impl Polygon {
    fn edges(&self) -> impl Iterator<Item = (Vec2, Vec2)> {
        let mut previous = self.corners[self.corners.len() - 1];
        self.corners.iter().map(move |&corner| (std::mem::replace(&mut previous, corner), corner))
    }

    #[inline]
    pub fn contains(&self, point: Vec2) -> bool {
        let [west, east] = self.core;
        (point.x >= west) & (point.x <= east) & (point.y >= self.min.z) & (point.y <= self.max.z)
            || self.edges().all(|(from, to)| (to - from).perp_dot(point - from) >= 0.0)
    }

    pub fn closest(&self, point: Vec2) -> Vec2 {
        let (mut best, mut least) = (point, f32::INFINITY);
        for (from, to) in self.edges().filter(|&(from, to)| (to - from).perp_dot(point - from) < 0.0) {
            let candidate = closest_on_segment(point, from, to);
            if candidate.distance_squared(point) < least {
                (best, least) = (candidate, candidate.distance_squared(point));
            }
        }
        best
    }

    /// No more than the squared distance to any point of the polygon.
    #[inline]
    pub fn least_distance_squared(&self, point: Vec3) -> f32 {
        (self.min - point).max(point - self.max).max(Vec3::ZERO).length_squared()
    }

    #[inline]
    pub fn on_ground(&self, point: Vec2) -> Vec3 {
        Vec3::new(point.x, self.min.y + self.ground.rise_at(point), point.y)
    }

    /// Adds a triangle's corners, halving it until it lies along the ground.
    pub fn drape(&self, mut triangle: [Vec2; 3], corners: &mut Vec<Vec3>) {
        let side = |first: &usize| triangle[*first].distance_squared(triangle[(first + 1) % 3]).to_bits();
        let longest = (0..3).max_by_key(side).unwrap_or(0);
        triangle.rotate_left(longest);
        let [a, b, c] = triangle;
        if self.ground.rises.is_empty() || a.distance_squared(b) < LONGEST_DRAPE * LONGEST_DRAPE {
            return corners.extend(triangle.map(|corner| self.on_ground(corner)));
        }
        self.drape([a, a.midpoint(b), c], corners);
        self.drape([a.midpoint(b), b, c], corners);
    }

    pub fn closest_on_ground(&self, point: Vec3) -> Vec3 {
        self.on_ground(self.closest(point.xz()))
    }
}

/// Heights above a polygon's lowest point, at each cell corner of its bounds. Level ground has none.
#[derive(Debug, Default, PartialEq)]
pub(super) struct Ground {
    pub origin: Vec2,
    pub cells_per_metre: f32,
    pub size: IVec2,
    pub rises: Box<[u16]>,
}

impl Ground {
    pub const STEPS_PER_METRE: f32 = 256.0;

    #[inline]
    fn rise_at(&self, point: Vec2) -> f32 {
        if self.rises.is_empty() {
            return 0.0;
        }
        // In 256ths of a cell: whole numbers need far fewer conversions, which were a third of a move.
        let local = ((point - self.origin) * (self.cells_per_metre * 256.0)).as_ivec2();
        let local = local.max(IVec2::ZERO).min((self.size - 1) * 256 - 1);
        let (width, east, north) = (self.size.x as usize, local.x as u32 & 255, local.y as u32 & 255);
        let rises = &self.rises[(local.y >> 8) as usize * width + (local.x >> 8) as usize..][..width + 2];
        let along =
            |first: usize| u32::from(rises[first]) * (256 - east) + u32::from(rises[first + 1]) * east;
        let rise = (along(0) * (256 - north) + along(width) * north) >> 8;
        rise.cast_signed() as f32 * (256.0 * Self::STEPS_PER_METRE).recip()
    }
}

pub(super) fn closest_on_segment(point: Vec2, from: Vec2, to: Vec2) -> Vec2 {
    let along = to - from;
    let reached = (point - from).dot(along);
    if reached <= 0.0 {
        from
    } else if reached >= along.length_squared() {
        to
    } else {
        from + along * (reached / along.length_squared())
    }
}
