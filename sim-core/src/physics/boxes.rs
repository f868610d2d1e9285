//! An index of boxes, and a swept test of one shape, for what shots can hit and the scene need not hold.

use rapier3d::parry::partitioning::Bvh;
use rapier3d::parry::query::{Ray, ShapeCastOptions, cast_shapes};
use rapier3d::parry::shape::Ball;

use super::rays::Beam;
use super::scene::build_tree;
use super::{Aabb, BoundingVolume, Pose, Shape};
use crate::math::Vec3;

/// How far a box may wander before it is filed again.
const MARGIN: f32 = 0.75;

/// Roughly where each slot is. A search may give slots that lie just outside it, in any order.
#[derive(Default)]
pub struct BoxIndex(Bvh);

impl BoxIndex {
    pub fn set_all(&mut self, boxes: Vec<(u32, Aabb)>) {
        if self.0.is_empty() {
            let leaves = boxes.into_iter().map(|(slot, bounds)| (slot as usize, bounds.loosened(MARGIN)));
            self.0 = build_tree(leaves.collect());
            return;
        }
        for (slot, bounds) in boxes {
            if self.0.reinsert_or_update_if_present(bounds, slot, MARGIN).is_none() {
                self.0.insert(bounds.loosened(MARGIN), slot);
            }
        }
    }

    pub fn remove(&mut self, slot: u32) {
        self.0.remove(slot);
    }

    pub fn around(&self, centre: Vec3, reach: f32, visit: &mut dyn FnMut(u32)) {
        self.0.intersect_aabb(&Aabb::from_half_extents(centre, Vec3::splat(reach))).for_each(visit);
    }

    /// Visits what lies within `reach` of a ray. `direction` has length 1.
    pub fn along(&self, origin: Vec3, direction: Vec3, range: f32, reach: f32, visit: &mut dyn FnMut(u32)) {
        // A projectile's step is so short that its box is as tight as the ray, and far quicker to test.
        if range <= 2.0 * MARGIN {
            let end = origin + direction * range;
            let bounds = Aabb::new(origin.min(end) - reach, origin.max(end) + reach);
            return self.0.intersect_aabb(&bounds).for_each(visit);
        }
        let beam = Beam::new(&Ray::new(origin, direction), Vec3::splat(reach));
        self.0.leaves(|node| beam.span(&node.aabb(), range).is_some()).for_each(visit);
    }
}

impl Shape {
    /// How far a ball of `radius`, which may be 0, slides before it meets this shape, and the normal there.
    pub fn sweep(
        &self,
        pose: &Pose,
        origin: Vec3,
        direction: Vec3,
        range: f32,
        radius: f32,
    ) -> Option<(f32, Vec3)> {
        let ray = Ray::new(origin, direction);
        let (enters, _) = Beam::new(&ray, Vec3::splat(radius)).span(&self.bounds(pose), range)?;
        // Parry's tests of round shapes lose precision far from them.
        let skipped = (enters - 1.0).max(0.0);
        let (near, left) = (ray.point_at(skipped), range - skipped);
        let (distance, normal) = if radius == 0.0 {
            self.cast_ray(pose, &Ray::new(near, direction), left)?
        } else {
            let (start, options) =
                (Pose::from_translation(near), ShapeCastOptions::with_max_time_of_impact(left));
            let hit =
                cast_shapes(pose, Vec3::ZERO, self.parry(), &start, direction, &Ball::new(radius), options);
            hit.ok()?.map(|hit| (hit.time_of_impact, pose.rotation * hit.normal1))?
        };
        Some((skipped + distance, if normal.is_finite() { normal } else { -direction }))
    }
}
