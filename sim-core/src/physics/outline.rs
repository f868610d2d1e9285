//! The shapes that physics really uses, for drawing over a game.

use super::triangles::pieces;
use super::{Aabb, BodyKind, BoundingVolume, ColliderTrait, Shape, pose_of};
use crate::math::Vec3;
use crate::world::{Transform, World};

/// A debug view that draws more would only stall its page.
const MOST_CORNERS: usize = 3 * 200_000;

/// Adds the corners of a placed shape's triangles, if it meets `area`.
pub fn outline(shape: &Shape, transform: Transform, area: &Aabb, corners: &mut Vec<Vec3>) {
    let pose = pose_of(transform);
    if corners.len() < MOST_CORNERS && shape.bounds(&pose).intersects(area) {
        pieces(shape.parry(), &pose, area, &mut |triangles, _| corners.extend(triangles.as_flattened()));
        corners.truncate(MOST_CORNERS);
    }
}

/// The corners of the triangles of the colliders that meet `area`, and that `wanted` accepts by their body and
/// by whether they are triggers.
pub fn outline_colliders(world: &World, area: &Aabb, wanted: &dyn Fn(BodyKind, bool) -> bool) -> Vec<Vec3> {
    let mut corners = Vec::new();
    for entity in world.entities() {
        if let Some(collider) = world.get::<ColliderTrait>(entity)
            && wanted(collider.body, collider.trigger)
            && let Some(transform) = world.get::<Transform>(entity)
        {
            outline(collider.shape.shape(), transform, area, &mut corners);
        }
    }
    corners
}
