//! An index of points, for finding what is nearest to a place or within a region of it.

use super::Aabb;
use super::scene::build_tree;
use crate::math::{Magnitude, Vec3};
use rapier3d::parry::partitioning::Bvh;
use std::cell::Cell;

/// How far a point may wander before it is filed again.
const MARGIN: f32 = 1.0;

/// What lies within `range` of a segment, which may be a single point, and inside a cone about its start.
#[derive(Clone, Copy, Debug)]
pub struct Region {
    pub start: Vec3,
    pub end: Vec3,
    pub range: f32,
    /// The cone's axis, of length 1, and the cosine of the angle from its axis to its side.
    pub cone: Option<(Vec3, f32)>,
}

impl Region {
    pub fn around(centre: Vec3, range: f32) -> Self {
        Self { start: centre, end: centre, range, cone: None }
    }

    fn contains(&self, point: Vec3) -> bool {
        let (offset, axis) = (point - self.start, self.end - self.start);
        let along = if axis == Vec3::ZERO { 0.0 } else { offset.dot(axis) / axis.length_squared() };
        length(offset - axis * along.clamp(0.0, 1.0)) <= self.range
            && self.cone.is_none_or(|(axis, cosine)| offset.dot(axis) >= (cosine - 1e-6) * length(offset))
    }

    /// Never false for a box that holds a point of the region.
    fn may_touch(&self, bounds: &Aabb) -> bool {
        let (offset, radius) = (bounds.center() - self.start, length(bounds.half_extents()));
        let grown = Self { range: self.range + radius, cone: None, ..*self };
        grown.contains(bounds.center())
            && self.cone.is_none_or(|(axis, cosine)| {
                let sine = (1.0 - cosine * cosine).max(0.0).sqrt();
                length(offset.cross(axis)) * cosine - offset.dot(axis) * sine <= radius
            })
    }
}

/// A point that was found, and how far it is from the region's start.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Found {
    pub slot: u32,
    pub id: i64,
    pub distance: f32,
}

impl Found {
    fn order(&self, other: &Self) -> std::cmp::Ordering {
        self.distance.total_cmp(&other.distance).then(self.id.cmp(&other.id))
    }
}

/// Gives the id and exact position of the entity in a slot, or nothing to pass it over.
pub type Locate<'a> = &'a dyn Fn(u32) -> Option<(i64, Vec3)>;

/// Roughly where each slot is. Its owner keeps the exact positions.
#[derive(Default)]
pub struct PointIndex(Bvh);

impl PointIndex {
    pub fn new(points: impl Iterator<Item = (u32, Vec3)>) -> Self {
        let leaves =
            points.map(|(slot, at)| (slot as usize, Aabb::from_half_extents(at, Vec3::splat(MARGIN))));
        Self(build_tree(leaves.collect()))
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn set(&mut self, slot: u32, position: Vec3) {
        let point = Aabb::new(position, position);
        if self.0.reinsert_or_update_if_present(point, slot, MARGIN).is_none() {
            self.0.insert(Aabb::from_half_extents(position, Vec3::splat(MARGIN)), slot);
        }
    }

    pub fn remove(&mut self, slot: u32) {
        self.0.remove(slot);
    }

    /// The point of the region that is nearest to its start; of equals, the one with the lowest id.
    pub fn nearest(&self, region: &Region, locate: Locate) -> Option<Found> {
        let best = Cell::new(None::<Found>);
        self.0.find_best(
            f32::MAX,
            |node, _| {
                let distance = length(region.start - region.start.clamp(node.mins(), node.maxs()));
                let worthwhile = best.get().is_none_or(|best| distance <= best.distance);
                if worthwhile && region.may_touch(&node.aabb()) { distance } else { f32::MAX }
            },
            |slot, _| {
                let found = measure(region, slot, locate)?;
                if best.get().is_none_or(|best| found.order(&best).is_lt()) {
                    best.set(Some(found));
                }
                None::<f32>
            },
        );
        best.get()
    }

    /// Every point of the region, nearest to its start first.
    pub fn within(&self, region: &Region, locate: Locate) -> Vec<Found> {
        let near = self.0.leaves(|node| region.may_touch(&node.aabb()));
        let mut found: Vec<_> = near.filter_map(|slot| measure(region, slot, locate)).collect();
        found.sort_unstable_by(Found::order);
        found
    }
}

fn measure(region: &Region, slot: u32, locate: Locate) -> Option<Found> {
    let (id, position) = locate(slot)?;
    region.contains(position).then(|| Found { slot, id, distance: length(position - region.start) })
}

fn length(vector: Vec3) -> f32 {
    vector.magnitude() as f32
}
