//! Convex hulls. Parry joins faces that are within a degree or two of each other, which folds up a sliver
//! or a very smooth shape, so each hull is checked against its own volume.

use rapier3d::parry::mass_properties::MassProperties;
use rapier3d::parry::shape::SharedShape;
use rapier3d::parry::transformation::try_convex_hull;

use super::Aabb;
use super::shape::THINNEST;
use crate::math::{Vec3, cosf, sinf};

/// A hull with more corners is cut down to these, and then to fewer if Parry still folds it.
const CORNER_LIMITS: [usize; 2] = [1024, 128];
const GOLDEN_ANGLE: f32 = 2.399_963;

pub(super) fn convex_hull(points: &[Vec3]) -> Option<SharedShape> {
    if !has_volume(points) {
        return None;
    }
    // In a unit box, a plate or a pole is as easy to wrap as a ball.
    let bounds = Aabb::from_points(points.iter().copied());
    let unit: Vec<_> = points.iter().map(|&point| (point - bounds.center()) / bounds.extents()).collect();
    let build = |(corners, faces): (Vec<Vec3>, Vec<[u32; 3]>)| {
        let corners: Vec<_> =
            corners.iter().map(|&corner| corner * bounds.extents() + bounds.center()).collect();
        let volume = MassProperties::from_trimesh(1.0, &corners, &faces).mass();
        let shape = SharedShape::convex_mesh(corners, &faces)?;
        ((shape.mass_properties(1.0).mass() / volume - 1.0).abs() < 0.25).then_some(shape)
    };
    let exact = try_convex_hull(&unit).ok().filter(|(corners, _)| corners.len() <= CORNER_LIMITS[0]);
    exact.and_then(build).or_else(|| {
        CORNER_LIMITS.into_iter().find_map(|limit| build(try_convex_hull(&outermost(&unit, limit)).ok()?))
    })
}

/// The farthest point in each of `count` evenly spread directions.
fn outermost(points: &[Vec3], count: usize) -> Vec<Vec3> {
    let farthest = |index: usize| {
        let (height, angle) = (1.0 - 2.0 * index as f32 / (count - 1) as f32, GOLDEN_ANGLE * index as f32);
        let ring = (1.0 - height * height).max(0.0).sqrt();
        let direction = Vec3::new(ring * cosf(angle), height, ring * sinf(angle));
        (0..points.len()).max_by(|&a, &b| points[a].dot(direction).total_cmp(&points[b].dot(direction)))
    };
    let mut chosen: Vec<_> = (0..count).filter_map(farthest).collect();
    chosen.sort_unstable();
    chosen.dedup();
    chosen.into_iter().map(|index| points[index]).collect()
}

/// Grows a tetrahedron from the farthest points, and asks whether it is thicker than rounding error.
fn has_volume(points: &[Vec3]) -> bool {
    let Some(&first) = points.first() else { return false };
    let farthest = |measure: &dyn Fn(Vec3) -> f32| {
        let offsets = points.iter().map(|&point| point - first);
        offsets.max_by(|a, b| measure(*a).total_cmp(&measure(*b))).unwrap_or_default()
    };
    let edge = farthest(&Vec3::length_squared);
    let along = edge.normalize_or_zero();
    let normal = along.cross(farthest(&|offset| along.cross(offset).length_squared())).normalize_or_zero();
    let thickness = normal.dot(farthest(&|offset| normal.dot(offset).abs())).abs();
    thickness > (edge.length() * 1e-5).max(first.length() * 1e-6).max(THINNEST / 2.0)
}
