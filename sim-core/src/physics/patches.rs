//! The part of a mesh around a character, kept from tick to tick. Descending a large mesh's tree costs as
//! much as the rest of her move, and she stays over the same few triangles for many ticks.

use super::{Aabb, BoundingVolume, Collider, Pose, Shape};
use crate::math::Vec3;
use rapier3d::parry::shape::{TriMesh, Triangle};
use std::array::from_fn;
use std::sync::Arc;
use wide::f32x4;

/// Metres of mesh kept on each side of what was asked for.
const SPARE: f32 = 0.6;
/// Past this many triangles, sifting a patch costs more than the tree would.
const MOST_WORTH_KEEPING: usize = 96;

/// The least and the greatest x, y and z of four triangles.
type Boxes = [[f32x4; 3]; 2];

/// Gives the very triangles that the mesh's tree would, so no result depends on what it holds.
pub struct Patch {
    shape: Shape,
    pose: Pose,
    /// In the mesh's own space, as `triangles` are.
    area: Aabb,
    spare: f32,
    boxes: Vec<Boxes>,
    /// Not yet placed: in a crowd, fetching that from memory would cost more than working it out.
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
                boxes: Vec::new(),
                triangles: Vec::new(),
                is_used: true,
            });
            patches.len() - 1
        });
        patches[index].is_used = true;
        &mut patches[index]
    }

    /// Visits the triangles whose boxes meet `area`.
    #[inline]
    pub(super) fn within(&mut self, mesh: &TriMesh, area: Aabb, mut visit: impl FnMut(&Triangle)) {
        if !self.area.contains(&area) {
            self.refill(mesh, area);
        }
        let (least, most) = (area.mins.to_array().map(f32x4::splat), area.maxs.to_array().map(f32x4::splat));
        let meets = |[mins, maxs]: &Boxes| {
            let along = |axis: usize| mins[axis].simd_le(most[axis]) & maxs[axis].simd_ge(least[axis]);
            u64::from((along(0) & along(1) & along(2)).to_bitmask())
        };
        // Which side of her a triangle lies on is a toss of a coin, so they are sifted with no branch.
        for (boxes, triangles) in self.boxes.chunks(16).zip(self.triangles.chunks(64)) {
            let mut near = boxes.iter().rfold(0, |near, four| near << 4 | meets(four));
            near &= u64::MAX >> (64 - triangles.len());
            while near != 0 {
                visit(&triangles[near.trailing_zeros() as usize]);
                near &= near - 1;
            }
        }
    }

    fn refill(&mut self, mesh: &TriMesh, area: Aabb) {
        self.area = area.loosened(self.spare);
        self.triangles.clear();
        self.triangles.extend(mesh.bvh().intersect_aabb(&self.area).map(|index| mesh.triangle(index)));
        self.boxes.clear();
        self.boxes.extend(self.triangles.chunks(4).map(boxes_of));
        if self.triangles.len() > MOST_WORTH_KEEPING {
            self.spare /= 2.0;
        } else if self.triangles.len() < MOST_WORTH_KEEPING / 4 {
            self.spare = SPARE;
        }
    }
}

#[inline]
fn boxes_of(four: &[Triangle]) -> Boxes {
    let [p, q, r, s] = [0, 1, 2, 3].map(|index| &four[index.min(four.len() - 1)]);
    let lanes = |p: Vec3, q: Vec3, r: Vec3, s: Vec3| {
        [[p.x, q.x, r.x, s.x], [p.y, q.y, r.y, s.y], [p.z, q.z, r.z, s.z]].map(f32x4::from_array)
    };
    let (a, b, c) = (lanes(p.a, q.a, r.a, s.a), lanes(p.b, q.b, r.b, s.b), lanes(p.c, q.c, r.c, s.c));
    [
        from_fn(|axis| a[axis].fast_min(b[axis]).fast_min(c[axis])),
        from_fn(|axis| a[axis].fast_max(b[axis]).fast_max(c[axis])),
    ]
}
