//! Rays, shape casts and overlaps. Equal distances go to the lower id, whatever the order of the trees.

use super::rays::Beam;
use super::scene::Tree;
use super::{Collider, Pose, Scene, Shape};
use crate::math::Vec3;
use rapier3d::parry::query::{Ray, ShapeCastOptions, cast_shapes, intersection_test};
use std::cell::Cell;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hit {
    pub id: i64,
    pub slot: u32,
    /// How far the ray or the shape travelled; 0 if it began inside.
    pub distance: f32,
    pub point: Vec3,
    /// Out of the collider that was hit.
    pub normal: Vec3,
}

/// Which colliders a query can find.
#[derive(Clone, Copy)]
pub struct Reach<'a> {
    /// A mask of layers.
    pub layers: u32,
    pub characters: bool,
    pub triggers: bool,
    pub accept: &'a dyn Fn(&Collider) -> bool,
}

impl Reach<'_> {
    /// Solids and characters in any layer.
    pub const ALL: Self = Self { layers: u32::MAX, characters: true, triggers: false, accept: &|_| true };

    fn trees(&self) -> impl Iterator<Item = Tree> + use<> {
        let trees =
            [(Tree::Solids, true), (Tree::Characters, self.characters), (Tree::Triggers, self.triggers)];
        trees.into_iter().filter_map(|(tree, wanted)| wanted.then_some(tree))
    }

    fn holds(&self, collider: &Collider) -> bool {
        collider.layers.member & self.layers != 0 && (self.accept)(collider)
    }
}

/// How far something went before it met a collider, where, and the collider's normal there.
type Impact = (f32, Vec3, Vec3);

impl Scene {
    /// The first collider on a ray. `direction` has length 1.
    pub fn cast_ray(&self, origin: Vec3, direction: Vec3, range: f32, reach: Reach) -> Option<Hit> {
        let ray = Ray::new(origin, direction);
        self.first_along(&ray, Vec3::ZERO, range, reach, &|collider, range| {
            let (distance, normal) = collider.shape.cast_ray(&collider.pose, &ray, range)?;
            Some((distance, ray.point_at(distance), normal))
        })
    }

    /// The first collider that a shape meets as it slides from `pose`. `direction` has length 1.
    pub fn cast_shape(
        &self,
        shape: &Shape,
        pose: &Pose,
        direction: Vec3,
        range: f32,
        reach: Reach,
    ) -> Option<Hit> {
        let bounds = shape.bounds(pose);
        let ray = Ray::new(bounds.center(), direction);
        self.first_along(&ray, bounds.half_extents(), range, reach, &|collider, range| {
            let (at, other) = (&collider.pose, collider.shape.parry());
            let options = ShapeCastOptions::with_max_time_of_impact(range);
            let hit = cast_shapes(at, Vec3::ZERO, other, pose, direction, shape.parry(), options).ok()??;
            Some((hit.time_of_impact, *at * hit.witness1, at.rotation * hit.normal1))
        })
    }

    /// Every collider that a shape overlaps, in order of id.
    pub fn overlaps(&self, shape: &Shape, pose: &Pose, reach: Reach) -> Vec<&Collider> {
        let (bounds, mut found) = (shape.bounds(pose), Vec::new());
        for tree in reach.trees() {
            self.visit(tree, &bounds, |collider| {
                if reach.holds(collider) && shapes_overlap(pose, shape, &collider.pose, &collider.shape) {
                    found.push(collider);
                }
            });
        }
        found.sort_unstable_by_key(|collider| collider.id);
        found
    }

    /// Walks the trees, nearest box first, along a ray thickened by `half_extents`.
    fn first_along(
        &self,
        ray: &Ray,
        half_extents: Vec3,
        range: f32,
        reach: Reach,
        impact: &dyn Fn(&Collider, f32) -> Option<Impact>,
    ) -> Option<Hit> {
        let best = Cell::new(None::<Hit>);
        // Parry drops what lies exactly at its limit, and a tie must still be seen.
        let limit = || best.get().map_or(range, |hit| hit.distance).min(f32::MAX / 4.0) * (1.0 + 1e-5) + 1e-5;
        let beam = Beam::new(ray, half_extents);
        for tree in reach.trees() {
            self.tree(tree).find_best(
                f32::MAX,
                |node, _| beam.cost(&node.aabb(), limit()),
                |slot, _| {
                    let entry = self.entry(slot)?;
                    let (_, leaves) =
                        beam.span(&entry.bounds, limit()).filter(|_| reach.holds(&entry.collider))?;
                    // Parry would walk a heightfield's cells for as far as it is told to, past its edge too.
                    let (distance, point, normal) = impact(&entry.collider, leaves * (1.0 + 1e-5) + 1e-3)?;
                    let id = entry.collider.id;
                    if distance <= range
                        && best.get().is_none_or(|hit| (distance, id) < (hit.distance, hit.id))
                    {
                        best.set(Some(Hit { id, slot, distance, point, normal }));
                    }
                    None::<f32>
                },
            );
        }
        best.get()
    }
}

pub(super) fn shapes_overlap(pose: &Pose, shape: &Shape, other_pose: &Pose, other: &Shape) -> bool {
    // Parry has no intersection test for a heightfield, so its triangles are tried one by one.
    for (at, ground, pose, shape) in [(pose, shape, other_pose, other), (other_pose, other, pose, shape)] {
        if let Some(ground) = ground.0.as_heightfield() {
            let mut found = false;
            ground.map_elements_in_local_aabb(&shape.bounds(&at.inv_mul(pose)), &mut |_, triangle| {
                found = found
                    || intersection_test(at, triangle, pose, shape.parry())
                        .is_ok_and(|test| test.intersecting);
            });
            return found;
        }
    }
    intersection_test(pose, shape.parry(), other_pose, other.parry()).is_ok_and(|test| test.intersecting)
}
