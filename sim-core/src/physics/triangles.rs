//! Colliders as triangles, for baking a navmesh.

use super::{Aabb, Collider, Pose, Scene};
use crate::math::Vec3;
use rapier3d::parry::shape::{Shape, Triangle, TypedShape};

/// How many segments stand for a sphere's or a capsule's circumference.
const ROUND_SEGMENTS: u32 = 16;

impl Scene {
    /// The fixed and resting solids whose boxes meet `area`, in order of id.
    pub fn settled_in(&self, area: &Aabb) -> Vec<&Collider> {
        let mut found = Vec::new();
        self.solids_in(area, |collider| found.extend(collider.is_settled().then_some(collider)));
        found.sort_unstable_by_key(|collider| collider.id);
        found
    }
}

impl Collider {
    /// Visits its surface in world space. A convex piece comes whole and closed, wound anticlockwise from
    /// outside, with `true`. A mesh or a heightfield gives only the triangles near `area`, with `false`.
    pub fn triangles_in(&self, area: &Aabb, visit: &mut dyn FnMut(&[[Vec3; 3]], bool)) {
        pieces(self.shape.parry(), &self.pose, area, visit);
    }
}

pub(super) fn pieces(shape: &dyn Shape, pose: &Pose, area: &Aabb, visit: &mut dyn FnMut(&[[Vec3; 3]], bool)) {
    let local_area = area.transform_by(&pose.inverse());
    let placed = |triangle: &Triangle| triangle.vertices().map(|corner| *pose * corner);
    let (vertices, indices) = match shape.as_typed_shape() {
        TypedShape::Cuboid(cuboid) => cuboid.to_trimesh(),
        TypedShape::Ball(ball) => ball.to_trimesh(ROUND_SEGMENTS, ROUND_SEGMENTS / 2),
        TypedShape::Capsule(capsule) => capsule.to_trimesh(ROUND_SEGMENTS, ROUND_SEGMENTS / 2),
        TypedShape::ConvexPolyhedron(hull) => hull.to_trimesh(),
        TypedShape::Compound(compound) => {
            for part in compound.bvh().intersect_aabb(&local_area) {
                let (offset, shape) = &compound.shapes()[part as usize];
                pieces(&**shape, &(*pose * *offset), area, visit);
            }
            return;
        }
        TypedShape::TriMesh(mesh) => {
            let near = mesh.bvh().intersect_aabb(&local_area);
            return visit(&near.map(|index| placed(&mesh.triangle(index))).collect::<Vec<_>>(), false);
        }
        TypedShape::HeightField(ground) => {
            let mut near = Vec::new();
            ground.map_elements_in_local_aabb(&local_area, &mut |_, triangle| near.push(placed(triangle)));
            return visit(&near, false);
        }
        _ => unreachable!("`Shape` builds no other kind"),
    };
    let corners = |triangle: &[u32; 3]| triangle.map(|index| *pose * vertices[index as usize]);
    visit(&indices.iter().map(corners).collect::<Vec<_>>(), true);
}
