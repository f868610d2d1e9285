//! Shapes that are known to be sound. Each constructor refuses what Parry would panic on or misread.

use super::error::{PhysicsError, require};
use super::hull::convex_hull;
use super::{Aabb, Pose};
use crate::Result;
use crate::math::{Vec3, cosf, sinf};
use rapier3d::parry::shape::{self as parry, HeightFieldFlags, SharedShape, TriMeshFlags};
use rapier3d::parry::utils::Array2;
use std::f32::consts::TAU;

/// No coordinate or length may pass this: further out, 32-bit floats are a metre apart.
const FARTHEST: f32 = 1e7;
pub(super) const THINNEST: f32 = 1e-4;
const MOST_TRIANGLES: usize = 1 << 23;
const MOST_PARTS: usize = 1 << 16;
const CYLINDER_SIDES: usize = 32;

/// A shape about its own origin. Cloning shares its geometry.
#[derive(Clone, Debug)]
pub struct Shape(pub(super) SharedShape);

impl Shape {
    /// A box of full extent `size`.
    pub fn cuboid(size: Vec3) -> Result<Self> {
        size.to_array().into_iter().try_for_each(|side| require_length("size", side))?;
        Ok(Self(SharedShape::cuboid(size.x / 2.0, size.y / 2.0, size.z / 2.0)))
    }

    pub fn sphere(radius: f32) -> Result<Self> {
        require_length("radius", radius)?;
        Ok(Self(SharedShape::ball(radius)))
    }

    /// Upright and centred. `height` includes both caps.
    pub fn capsule(radius: f32, height: f32) -> Result<Self> {
        Self::raised_capsule(radius, height, 0.0)
    }

    /// A capsule with its origin at its lowest point, as a character's is at her feet.
    pub fn standing_capsule(radius: f32, height: f32) -> Result<Self> {
        Self::raised_capsule(radius, height, height / 2.0)
    }

    fn raised_capsule(radius: f32, height: f32, centre: f32) -> Result<Self> {
        require_length("radius", radius)?;
        require_length("height", height)?;
        let half = height / 2.0 - radius;
        if half < 0.0 {
            return Err(PhysicsError::ShortCapsule { radius, height }.into());
        }
        Ok(Self(SharedShape::capsule(Vec3::Y * (centre - half), Vec3::Y * (centre + half), radius)))
    }

    /// An upright, centred prism of many sides.
    pub fn cylinder(radius: f32, height: f32) -> Result<Self> {
        require_length("radius", radius)?;
        require_length("height", height)?;
        let rims = (0..CYLINDER_SIDES).flat_map(|side| {
            let angle = TAU * side as f32 / CYLINDER_SIDES as f32;
            [-0.5, 0.5].map(|end| [radius * cosf(angle), end * height, radius * sinf(angle)])
        });
        Self::hull(rims.collect::<Vec<_>>().as_flattened())
    }

    /// The convex hull of points given as x, y, z in turn.
    pub fn hull(positions: &[f32]) -> Result<Self> {
        Ok(Self(convex_hull(&points(positions)?).ok_or(PhysicsError::FlatHull)?))
    }

    /// Triangles that are solid from both sides. With no `indices`, each three vertices make one.
    pub fn mesh(positions: &[f32], indices: Option<&[u32]>) -> Result<Self> {
        let vertices = points(positions)?;
        let in_order: Vec<u32>;
        let (indices, field) = match indices {
            Some(indices) => (indices, "indices"),
            None => {
                in_order = (0..vertices.len() as u32).collect();
                (&in_order[..], "positions")
            }
        };
        let (triangles, []) = indices.as_chunks::<3>() else {
            let (length, of) = match field {
                "indices" => (indices.len(), "triangles"),
                _ => (positions.len(), "triangles of three vertices"),
            };
            return Err(PhysicsError::NotTriples { field, length, of }.into());
        };
        require_at_most(field, triangles.len(), "triangles", MOST_TRIANGLES)?;
        if let Some(at) = indices.iter().position(|&index| index as usize >= vertices.len()) {
            let fault = PhysicsError::IndexOutOfRange { at, index: indices[at], vertices: vertices.len() };
            return Err(fault.into());
        }
        let has_area = |triangle: &[u32; 3]| {
            let [a, b, c] = triangle.map(|index| vertices[index as usize]);
            (b - a).cross(c - a).length_squared() > 0.0
        };
        let triangles = triangles.iter().copied().filter(has_area).collect();
        let flags = TriMeshFlags::FIX_INTERNAL_EDGES_TWO_SIDED;
        let mesh = SharedShape::trimesh_with_flags(vertices, triangles, flags);
        Ok(Self(mesh.map_err(|_| PhysicsError::EmptyMesh)?))
    }

    /// A centred grid of heights, `width` along x and `depth` along z, given row by row from -z.
    pub fn heightfield(heights: &[f32], rows: u32, columns: u32, [width, depth]: [f32; 2]) -> Result<Self> {
        require(rows >= 2, "rows", rows, "2 or more")?;
        require(columns >= 2, "columns", columns, "2 or more")?;
        require_length("width", width)?;
        require_length("depth", depth)?;
        if heights.len() as u64 != u64::from(rows) * u64::from(columns) {
            return Err(PhysicsError::HeightCount { length: heights.len(), rows, columns }.into());
        }
        require_at_most("heights", heights.len(), "points", MOST_TRIANGLES)?;
        require_coordinates("heights", heights)?;
        let (rows, columns) = (rows as usize, columns as usize);
        let by_column = (0..heights.len()).map(|at| heights[at % rows * columns + at / rows]).collect();
        Ok(Self(SharedShape::heightfield_with_flags(
            Array2::new(rows, columns, by_column),
            Vec3::new(width, 1.0, depth),
            HeightFieldFlags::FIX_INTERNAL_EDGES,
        )))
    }

    /// Convex shapes fixed together. A compound among the parts is flattened.
    pub fn compound(parts: impl IntoIterator<Item = (Pose, Self)>) -> Result<Self> {
        let mut flat = Vec::new();
        for (pose, part) in parts {
            part.require_solid("part of a compound")?;
            match part.0.as_compound() {
                Some(inner) => {
                    flat.extend(inner.shapes().iter().map(|(at, shape)| (pose * *at, shape.clone())))
                }
                None => flat.push((pose, part.0)),
            }
            require_at_most("parts", flat.len(), "shapes", MOST_PARTS)?;
        }
        if flat.is_empty() {
            return Err(PhysicsError::EmptyCompound.into());
        }
        Ok(Self(SharedShape::compound(flat)))
    }

    /// Refuses a shape with no inside, which cannot play `role`.
    pub fn require_solid(&self, role: &'static str) -> Result {
        let hollow = self.0.as_trimesh().is_some() || self.0.as_heightfield().is_some();
        if hollow { Err(PhysicsError::HollowShape { role }.into()) } else { Ok(()) }
    }

    /// A `Ball`, `Cuboid`, `Capsule`, `ConvexPolyhedron`, `TriMesh`, `HeightField`, or a `Compound` of the
    /// first four.
    pub fn parry(&self) -> &dyn parry::Shape {
        &*self.0
    }

    /// Whether `point` is inside it, or within a centimetre.
    pub fn touches(&self, pose: &Pose, point: Vec3) -> bool {
        self.0.distance_to_point(pose, point, true) < 0.01
    }

    pub fn bounds(&self, pose: &Pose) -> Aabb {
        self.0.compute_aabb(pose)
    }
}

fn require_length(field: &'static str, value: f32) -> Result<(), PhysicsError> {
    require((THINNEST..=FARTHEST).contains(&value), field, value, "a length from 0.0001 m to 10,000 km")
}

fn require_at_most(field: &'static str, count: usize, of: &'static str, limit: usize) -> Result {
    if count > limit { Err(PhysicsError::ShapeTooLarge { field, count, of, limit }.into()) } else { Ok(()) }
}

fn require_coordinates(field: &'static str, values: &[f32]) -> Result {
    match values.iter().position(|value| !(-FARTHEST..=FARTHEST).contains(value)) {
        Some(index) => Err(PhysicsError::BadCoordinate { field, index, value: values[index] }.into()),
        None => Ok(()),
    }
}

fn points(positions: &[f32]) -> Result<Vec<Vec3>> {
    let (points, []) = positions.as_chunks::<3>() else {
        return Err(
            PhysicsError::NotTriples { field: "positions", length: positions.len(), of: "vertices" }.into()
        );
    };
    require_at_most("positions", points.len(), "vertices", 3 * MOST_TRIANGLES)?;
    require_coordinates("positions", positions)?;
    Ok(points.iter().copied().map(Vec3::from).collect())
}
