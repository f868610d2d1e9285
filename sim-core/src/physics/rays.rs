//! A ray against one shape. Parry's test of a triangle lets a ray slip between two that share an edge,
//! so meshes and heightfields have a watertight one here.

use glam::DVec3;
use rapier3d::parry::query::Ray;
use rapier3d::parry::shape::{HeightField, TriMesh, Triangle, TypedShape};

use super::{Aabb, BoundingVolume, Pose, Shape};
use crate::math::Vec3;

/// A ray with what makes its test against a box quick, thickened by `half_extents`.
pub(super) struct Beam {
    origin: Vec3,
    inverse: Vec3,
    half_extents: Vec3,
}

impl Beam {
    pub fn new(ray: &Ray, half_extents: Vec3) -> Self {
        // Rounding must never lose a box that the ray grazes.
        let slack = 1e-4 + ray.origin.abs().max_element() * 1e-6;
        let inverse = ray.dir.recip().clamp(Vec3::splat(-1e20), Vec3::splat(1e20));
        Self { origin: ray.origin, inverse, half_extents: half_extents + slack }
    }

    /// From where to where it is in a box, within `range`.
    pub fn span(&self, bounds: &Aabb, range: f32) -> Option<(f32, f32)> {
        let low = (bounds.mins - self.half_extents - self.origin) * self.inverse;
        let high = (bounds.maxs + self.half_extents - self.origin) * self.inverse;
        let (enters, leaves) = (low.min(high).max_element().max(0.0), low.max(high).min_element().min(range));
        (enters <= leaves * (1.0 + 1e-6)).then_some((enters, leaves))
    }

    /// As a cost for Parry's search of a tree.
    pub fn cost(&self, bounds: &Aabb, range: f32) -> f32 {
        self.span(bounds, range).map_or(f32::MAX, |(enters, _)| enters)
    }
}

impl Shape {
    /// How far along a ray it is met, and its normal there, which faces the ray.
    pub(super) fn cast_ray(&self, pose: &Pose, ray: &Ray, range: f32) -> Option<(f32, Vec3)> {
        let local = ray.inverse_transform_by(pose);
        let (distance, normal) = match self.0.as_typed_shape() {
            TypedShape::TriMesh(mesh) => through_mesh(mesh, &local, range)?,
            TypedShape::HeightField(ground) => through_heightfield(ground, &local, range)?,
            _ => self
                .0
                .cast_local_ray_and_get_normal(&local, range, true)
                .map(|hit| (hit.time_of_impact, hit.normal))?,
        };
        Some((distance, if distance > 0.0 { pose.rotation * normal } else { -ray.dir }))
    }
}

fn through_mesh(mesh: &TriMesh, ray: &Ray, range: f32) -> Option<(f32, Vec3)> {
    let beam = Beam::new(ray, Vec3::ZERO);
    let (index, distance) = mesh.bvh().find_best(
        range,
        |node, nearest| beam.cost(&node.aabb(), nearest),
        |index, _| through_triangle(&mesh.triangle(index), ray),
    )?;
    Some((distance, facing(&mesh.triangle(index), ray)))
}

/// Walks the ray a cell at a time.
fn through_heightfield(ground: &HeightField, ray: &Ray, range: f32) -> Option<(f32, Vec3)> {
    let (enters, leaves) = Beam::new(ray, Vec3::ZERO).span(&ground.local_aabb(), range)?;
    let cells = (ray.dir.x / ground.cell_width()).abs().max((ray.dir.z / ground.cell_height()).abs());
    let strides = ((leaves - enters) * cells).ceil().clamp(1.0, (ground.nrows() + ground.ncols()) as f32);
    let slack = 1e-3 + (ray.origin.abs().max_element() + leaves) * 1e-6;
    let mut nearest: Option<(f32, Vec3)> = None;
    for stride in 0..strides as u32 {
        let [from, to] = [stride, stride + 1].map(|at| enters + (leaves - enters) * at as f32 / strides);
        let area = Aabb::from_points([ray.point_at(from), ray.point_at(to)]).loosened(slack);
        let [(first_row, first_column), (last_row, last_column)] =
            [area.mins, area.maxs].map(|corner| ground.closest_cell_at_point(corner));
        let cells = (first_row..=last_row)
            .flat_map(|row| (first_column..=last_column).map(move |column| (row, column)));
        for triangle in
            cells.flat_map(|(row, column)| <[_; 2]>::from(ground.triangles_at(row, column))).flatten()
        {
            let limit = nearest.map_or(range, |(distance, _)| distance);
            if let Some(distance) = through_triangle(&triangle, ray).filter(|distance| *distance < limit) {
                nearest = Some((distance, facing(&triangle, ray)));
            }
        }
        if nearest.is_some_and(|(distance, _)| distance <= to) {
            break;
        }
    }
    nearest
}

/// Two triangles compute the same number, negated, for the edge that they share, so one of them is hit.
fn through_triangle(triangle: &Triangle, ray: &Ray) -> Option<f32> {
    let direction = ray.dir.as_dvec3();
    let [a, b, c] = triangle.vertices().map(|corner| corner.as_dvec3() - ray.origin.as_dvec3());
    let sides = DVec3::new(direction.dot(b.cross(c)), direction.dot(c.cross(a)), direction.dot(a.cross(b)));
    if sides.min_element() < 0.0 && sides.max_element() > 0.0 {
        return None;
    }
    let distance = a.dot(b.cross(c)) / sides.element_sum();
    (distance >= 0.0).then_some(distance as f32)
}

fn facing(triangle: &Triangle, ray: &Ray) -> Vec3 {
    let normal = triangle.scaled_normal().normalize_or(-ray.dir);
    if normal.dot(ray.dir) > 0.0 { -normal } else { normal }
}
