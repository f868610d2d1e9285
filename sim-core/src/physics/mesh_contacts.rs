//! Contacts of spheres and boxes with a mesh, where most of a level's contacts are.
//!
//! Parry keeps a manifold for every triangle near a body, and fetches and tests each in full on every
//! tick. Here the near triangles are fetched once, and only those in touch reach the solver.

use rapier3d::geometry::{ContactData, ContactManifold, ContactManifoldData};
use rapier3d::parry::query::details::{NormalConstraints, contact_manifold_cuboid_triangle};
use rapier3d::parry::query::{
    ContactManifoldsWorkspace, PersistentQueryDispatcher, PointQuery, TrackedContact, TypedWorkspaceData,
    Unsupported, WorkspaceData,
};
use rapier3d::parry::shape::{Cuboid, PackedFeatureId, Shape, TriMesh, Triangle, TrianglePseudoNormals};

use super::{Aabb, BoundingVolume, Pose};
use crate::math::Vec3;

/// How far a body may move before its near triangles are fetched again.
const MARGIN: f32 = 0.15;
/// The cosine of half the fold, 10°, under which an edge is no obstacle of its own.
const SMOOTH: f32 = 0.9962;

const MOST_MANIFOLDS: usize = 8;

#[derive(Clone)]
struct Facet {
    triangle: Triangle,
    normal: Vec3,
    bounds: Aabb,
    /// The directions that its edges may push in, if one of them is sharp.
    sharp: Option<TrianglePseudoNormals>,
}

/// What is kept for one body and one mesh.
#[derive(Clone)]
struct Near {
    area: Aabb,
    facets: Vec<Facet>,
    /// Scratch: the distance from a sphere's centre, the nearest point and the normal of each facet in reach.
    nearest: Vec<(f32, Vec3, Vec3)>,
    /// Scratch: the points of the last tick's first manifold, with the impulses that the solver found.
    earlier: Vec<TrackedContact<ContactData>>,
}

impl WorkspaceData for Near {
    fn as_typed_workspace_data(&self) -> TypedWorkspaceData<'_> {
        TypedWorkspaceData::Custom
    }

    fn clone_dyn(&self) -> Box<dyn WorkspaceData> {
        Box::new(self.clone())
    }
}

impl Near {
    fn cover(&mut self, mesh: &TriMesh, bounds: &Aabb) {
        if self.area.contains(bounds) {
            return;
        }
        self.area = bounds.loosened(MARGIN);
        self.facets.clear();
        for index in mesh.bvh().intersect_aabb(&self.area) {
            let triangle = mesh.triangle(index);
            let Some(normal) = triangle.scaled_normal().try_normalize() else { continue };
            let cone = mesh.triangle_normal_constraints(index);
            let sharp = match cone {
                Some(cone) => cone.edges.iter().any(|edge| edge.dot(normal) < SMOOTH).then_some(cone),
                // Faces that lie back to back have no cone, and may push any way.
                None => Some(TrianglePseudoNormals { face: normal, edges: [Vec3::ZERO; 3], two_sided: true }),
            };
            self.facets.push(Facet { triangle, normal, bounds: triangle.local_aabb(), sharp });
        }
    }
}

/// Fills a pair's manifolds, in the mesh's space, reusing their memory.
struct Output<'a> {
    manifolds: &'a mut Vec<ContactManifold>,
    count: usize,
    /// The body's pose in the mesh's space.
    pose: Pose,
    prediction: f32,
}

impl Output<'_> {
    /// Keeps the manifold if `fill` gives it a point.
    fn manifold(&mut self, fill: impl FnOnce(&mut ContactManifold, &Pose)) {
        if self.count == self.manifolds.len() {
            self.manifolds.push(ContactManifold::new());
        }
        let manifold = &mut self.manifolds[self.count];
        manifold.points.clear();
        fill(manifold, &self.pose);
        self.count += usize::from(!manifold.points.is_empty());
    }

    /// Adds points of the body, each with its height over the mesh along `normal`.
    fn face(&mut self, normal: Vec3, points: impl Iterator<Item = (Vec3, f32)>) {
        self.manifold(|manifold, pose| {
            (manifold.local_n1, manifold.local_n2) = (normal, pose.inverse_transform_vector(-normal));
            manifold.points.extend(points.map(|(point, height)| {
                let (on_mesh, on_body) = (point - normal * height, pose.inverse_transform_point(point));
                TrackedContact::new(
                    on_mesh,
                    on_body,
                    PackedFeatureId::UNKNOWN,
                    PackedFeatureId::UNKNOWN,
                    height,
                )
            }));
        });
    }

    fn sphere(&mut self, near: &mut Near, radius: f32) {
        let (centre, reach) = (self.pose.translation, radius + self.prediction);
        near.nearest.clear();
        for Facet { triangle, normal, bounds, .. } in &near.facets {
            if centre.distance_squared(centre.clamp(bounds.mins, bounds.maxs)) > reach * reach {
                continue;
            }
            let point = triangle.project_local_point(centre, true).point;
            let distance = centre.distance_squared(point).sqrt();
            if distance <= reach {
                near.nearest.push((
                    distance,
                    point,
                    if distance > 1e-6 { (centre - point) / distance } else { *normal },
                ));
            }
        }
        near.nearest.sort_by(|a, b| a.0.total_cmp(&b.0));
        for (index, &(distance, point, normal)) in near.nearest.iter().enumerate() {
            // A point no higher than a nearer one's plane is a seam in the same ground.
            let is_seam =
                near.nearest[..index].iter().any(|&(_, on, up)| (point - on).dot(up) < radius * 1e-3);
            if !is_seam {
                self.face(normal, [(centre - normal * radius, distance - radius)].into_iter());
            }
        }
    }

    fn cuboid(&mut self, near: &Near, cuboid: &Cuboid, bounds: &Aabb) {
        let (centre, prediction) = (self.pose.translation, self.prediction);
        let axes = Vec3::AXES.map(|axis| self.pose.rotation * axis);
        let arms = [0, 1, 2].map(|axis| axes[axis] * cuboid.half_extents[axis]);
        for facet in near.facets.iter().filter(|facet| facet.bounds.intersects(bounds)) {
            let height = (centre - facet.triangle.a).dot(facet.normal);
            if height.abs() - arms.iter().map(|arm| arm.dot(facet.normal).abs()).sum::<f32>() > prediction {
                continue;
            }
            if let Some(cone) = &facet.sharp {
                let cone = (cone.edges[0] != Vec3::ZERO).then_some(cone as &dyn NormalConstraints);
                self.manifold(|manifold, pose| {
                    let (inverse, triangle) = (pose.inverse(), &facet.triangle);
                    contact_manifold_cuboid_triangle(
                        &inverse, pose, cuboid, triangle, None, cone, prediction, manifold, true,
                    );
                });
                continue;
            }
            let up = facet.normal * height.signum();
            let facing = Vec3::from(axes.map(|axis| axis.dot(up)));
            let axis = facing.abs().max_position();
            let (middle, u, v) =
                (centre - arms[axis] * facing[axis].signum(), arms[(axis + 1) % 3], arms[(axis + 2) % 3]);
            let (corners, count) =
                clip([middle + u + v, middle - u + v, middle - u - v, middle + u - v], facet);
            let points = corners[..count].iter().map(|&corner| (corner, (corner - facet.triangle.a).dot(up)));
            if points.clone().any(|(_, height)| height <= prediction) {
                self.face(up, points);
            }
        }
    }
}

/// The part of a box's face that lies over a facet.
fn clip(face: [Vec3; 4], facet: &Facet) -> ([Vec3; 8], usize) {
    let (mut corners, mut count) = (std::array::from_fn(|index| face[index % 4]), 4);
    let Triangle { a, b, c } = facet.triangle;
    for (from, to) in [(a, b), (b, c), (c, a)] {
        let inward = facet.normal.cross(to - from);
        let (before, mut kept): ([Vec3; 8], _) = (corners, 0);
        let Some(mut last) = before[..count].last().map(|&corner| (corner, (corner - from).dot(inward)))
        else {
            break;
        };
        for &corner in &before[..count] {
            let depth = (corner - from).dot(inward);
            if (depth < 0.0) != (last.1 < 0.0) && kept < corners.len() {
                corners[kept] = last.0.lerp(corner, last.1 / (last.1 - depth));
                kept += 1;
            }
            if depth >= 0.0 && kept < corners.len() {
                corners[kept] = corner;
                kept += 1;
            }
            last = (corner, depth);
        }
        count = kept;
    }
    (corners, count)
}

/// Joins manifolds that push the same way, and keeps the deepest point and the outline of each. Rapier keeps
/// only the deepest of so many, and a wide box on a fine mesh would rock on them.
fn thin_out(manifolds: &mut Vec<ContactManifold>, prediction: f32) {
    let mut joined: Vec<ContactManifold> = Vec::new();
    for mut manifold in manifolds.drain(..) {
        match joined.iter_mut().find(|other| other.local_n1.dot(manifold.local_n1) > SMOOTH) {
            Some(other) => other.points.append(&mut manifold.points),
            None => joined.push(manifold),
        }
    }
    for ContactManifold { points, local_n1, .. } in &mut joined {
        let (u, v) = local_n1.any_orthonormal_pair();
        let mut kept: Vec<TrackedContact<ContactData>> = Vec::new();
        for way in [Vec3::ZERO, u, u + v, v, v - u, -u, -u - v, -v, u - v] {
            let merit = |point: &&TrackedContact<_>| point.local_p1.dot(way) - point.dist;
            let touching = points.iter().filter(|point| point.dist <= prediction);
            let best = touching.max_by(|a, b| merit(a).total_cmp(&merit(b)));
            kept.extend(best.filter(|best| kept.iter().all(|other| other.local_p1 != best.local_p1)));
        }
        *points = kept;
    }
    manifolds.extend(joined);
}

/// Answers for a mesh with a sphere or a box, and leaves every other pair to Parry.
pub(super) struct MeshContacts;

impl PersistentQueryDispatcher<ContactManifoldData, ContactData> for MeshContacts {
    fn contact_manifolds(
        &self,
        second_in_first: &Pose,
        first: &dyn Shape,
        second: &dyn Shape,
        prediction: f32,
        manifolds: &mut Vec<ContactManifold>,
        workspace: &mut Option<ContactManifoldsWorkspace>,
    ) -> Result<(), Unsupported> {
        let (mesh, body, pose, flipped) = match first.as_trimesh() {
            Some(mesh) => (mesh, second, *second_in_first, false),
            None => (second.as_trimesh().ok_or(Unsupported)?, first, second_in_first.inverse(), true),
        };
        let (sphere, cuboid) = (body.as_ball(), body.as_cuboid());
        if sphere.is_none() && cuboid.is_none() {
            return Err(Unsupported);
        }
        let empty = || Near { area: Aabb::new_invalid(), facets: vec![], nearest: vec![], earlier: vec![] };
        let workspace = workspace.get_or_insert_with(|| empty().into());
        let near: &mut Near = workspace.0.downcast_mut().expect("a pair keeps its shapes for life");
        let bounds = body.compute_aabb(&pose).loosened(prediction);
        near.cover(mesh, &bounds);
        near.earlier.clear();
        if let [only] = &mut manifolds[..] {
            std::mem::swap(&mut near.earlier, &mut only.points);
        }

        let mut output = Output { manifolds, count: 0, pose, prediction };
        if let Some(sphere) = sphere {
            output.sphere(near, sphere.radius);
        } else if let Some(cuboid) = cuboid {
            output.cuboid(near, cuboid, &bounds);
        }
        let count = output.count;
        manifolds.truncate(count);
        if count > MOST_MANIFOLDS {
            thin_out(manifolds, prediction);
        }

        for manifold in manifolds.iter_mut().filter(|_| flipped) {
            std::mem::swap(&mut manifold.local_n1, &mut manifold.local_n2);
            manifold
                .points
                .iter_mut()
                .for_each(|point| std::mem::swap(&mut point.local_p1, &mut point.local_p2));
        }
        // Rapier carries impulses over from tick to tick itself only when it has manifolds to merge.
        if let [only] = &mut manifolds[..] {
            only.match_contacts_using_positions(
                &near.earlier,
                if sphere.is_some() { f32::INFINITY } else { prediction },
            );
        }
        Ok(())
    }

    fn contact_manifold_convex_convex(
        &self,
        _: &Pose,
        _: &dyn Shape,
        _: &dyn Shape,
        _: Option<&dyn NormalConstraints>,
        _: Option<&dyn NormalConstraints>,
        _: f32,
        _: &mut ContactManifold,
    ) -> Result<(), Unsupported> {
        Err(Unsupported)
    }
}

mod left_to_parry {
    use rapier3d::parry::query::*;

    use super::{MeshContacts, Pose, Shape, Vec3};

    macro_rules! unsupported {
        ($($name:ident($($argument:ty),*) -> $answer:ty;)*) => {$(
            fn $name(&self, $(_: $argument),*) -> Result<$answer, Unsupported> {
                Err(Unsupported)
            }
        )*};
    }

    impl QueryDispatcher for MeshContacts {
        unsupported! {
            intersection_test(&Pose, &dyn Shape, &dyn Shape) -> ShapeIntersection;
            distance(&Pose, &dyn Shape, &dyn Shape) -> ShapeDistance;
            contact(&Pose, &dyn Shape, &dyn Shape, f32) -> Option<Contact>;
            closest_points(&Pose, &dyn Shape, &dyn Shape, f32) -> ClosestPoints;
            cast_shapes(&Pose, Vec3, &dyn Shape, &dyn Shape, ShapeCastOptions) -> Option<ShapeCastHit>;
            cast_shapes_nonlinear(
                &NonlinearRigidMotion, &dyn Shape, &NonlinearRigidMotion, &dyn Shape, f32, f32, bool
            ) -> Option<ShapeCastHit>;
        }
    }
}
