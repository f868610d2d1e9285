//! The part of a mesh around a character, kept from tick to tick. Descending a large mesh's tree costs as
//! much as the rest of her move, and she stays over the same few triangles for many ticks.

use super::{Aabb, BoundingVolume, Collider, Pose, Shape};
use crate::math::Vec3;
use rapier3d::parry::shape::{TriMesh, Triangle};
use std::sync::Arc;
use wide::f32x4;

/// Metres of mesh kept on each side of what was asked for.
const SPARE: f32 = 0.6;
/// Past this many triangles, sifting a patch costs more than the tree would.
const MOST_WORTH_KEEPING: usize = 96;

/// Gives the very triangles that the mesh's tree would, so no result depends on what it holds.
pub struct Patch {
    shape: Shape,
    pose: Pose,
    /// In the mesh's own space, as `triangles` are.
    area: Aabb,
    spare: f32,
    /// Nothing more is kept of each: in a crowd, fetching it would cost more than working it out.
    triangles: Vec<Triangle>,
    pub(super) is_used: bool,
}

impl Patch {
    /// The patch of `collider` among `patches`, which gains an empty one if need be.
    pub(super) fn of<'a>(patches: &'a mut Vec<Self>, collider: &Collider) -> &'a mut Self {
        let Collider { shape, pose, .. } = collider;
        let found =
            patches.iter().position(|patch| Arc::ptr_eq(&patch.shape.0.0, &shape.0.0) && patch.pose == *pose);
        let index = found.unwrap_or_else(|| {
            patches.push(Self {
                shape: shape.clone(),
                pose: *pose,
                area: Aabb::new_invalid(),
                spare: SPARE,
                triangles: Vec::new(),
                is_used: true,
            });
            patches.len() - 1
        });
        patches[index].is_used = true;
        &mut patches[index]
    }

    /// The triangles whose boxes meet `area`.
    pub(super) fn within(&mut self, mesh: &TriMesh, area: Aabb) -> impl Iterator<Item = &Triangle> {
        if !self.area.contains(&area) {
            self.area = area.loosened(self.spare);
            self.triangles.clear();
            self.triangles.extend(mesh.bvh().intersect_aabb(&self.area).map(|index| mesh.triangle(index)));
            if self.triangles.len() > MOST_WORTH_KEEPING {
                self.spare /= 2.0;
            } else if self.triangles.len() < MOST_WORTH_KEEPING / 4 {
                self.spare = SPARE;
            }
        }
        // All three axes at once, and with no branch: which side of her a triangle lies on is a toss of a coin.
        let four = |point: Vec3| f32x4::from_array([point.x, point.y, point.z, 0.0]);
        let (least, most) = (four(area.mins), four(area.maxs));
        self.triangles.iter().filter(move |triangle| {
            let (a, b, c) = (four(triangle.a), four(triangle.b), four(triangle.c));
            (a.fast_min(b).fast_min(c).simd_le(most) & a.fast_max(b).fast_max(c).simd_ge(least)).all()
        })
    }
}
