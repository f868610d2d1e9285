//! A shape as an author writes it.

use serde::Serialize;
use serde_json::Value;

use super::fields::Fields;
use super::{Pose, Shape};
use crate::Result;
use crate::hash::Digest;
use crate::math::{Quat, Vec3};
use crate::schema::Kind;

/// A shape about its entity's origin. Long lists of numbers may be typed arrays.
#[derive(Clone, Debug, PartialEq, Serialize, strum::IntoStaticStr, strum::VariantNames)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(tag = "kind", rename_all = "camelCase")]
#[strum(serialize_all = "camelCase")]
pub enum ShapeDescription {
    /// `size` is the full extent.
    Box {
        #[cfg_attr(feature = "typescript", tsify(type = "VectorLike"))]
        size: Vec3,
    },
    Sphere {
        radius: f32,
    },
    /// Upright and centred. `height` includes both caps.
    Capsule {
        radius: f32,
        height: f32,
    },
    Cylinder {
        radius: f32,
        height: f32,
    },
    /// The convex hull of points given as x, y, z in turn.
    Hull {
        #[cfg_attr(feature = "typescript", tsify(type = "ArrayLike<number>"))]
        positions: Vec<f32>,
        #[cfg_attr(feature = "typescript", tsify(type = "VectorLike", optional))]
        scale: Vec3,
    },
    /// Triangles, solid from both sides. With no `indices`, each three vertices make one.
    Mesh {
        #[cfg_attr(feature = "typescript", tsify(type = "ArrayLike<number>"))]
        positions: Vec<f32>,
        #[cfg_attr(feature = "typescript", tsify(type = "ArrayLike<number> | null", optional))]
        indices: Option<Vec<u32>>,
        #[cfg_attr(feature = "typescript", tsify(type = "VectorLike", optional))]
        scale: Vec3,
    },
    /// A centred grid, `width` along x and `depth` along z. `heights` go row by row, from -z.
    Heightfield {
        #[cfg_attr(feature = "typescript", tsify(type = "ArrayLike<number>"))]
        heights: Vec<f32>,
        rows: u32,
        columns: u32,
        width: f32,
        depth: f32,
    },
    Compound {
        #[cfg_attr(feature = "typescript", tsify(type = "readonly ShapePart[]"))]
        parts: Vec<ShapePart>,
    },
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct ShapePart {
    pub shape: ShapeDescription,
    #[cfg_attr(feature = "typescript", tsify(type = "VectorLike", optional))]
    pub position: Vec3,
    #[cfg_attr(feature = "typescript", tsify(type = "RotationLike", optional))]
    pub rotation: Quat,
}

impl ShapeDescription {
    /// Reads an author's shape, naming any field at fault within `place`. A list of numbers is either
    /// written out, or is `{ start, length }`: a run of `packed`, which spares a mesh the trip through JSON.
    pub fn read(place: &str, value: Value, packed: &[f64]) -> Result<Self> {
        let mut fields = Fields::new(place, value, packed)?;
        let kinds = <Self as strum::VariantNames>::VARIANTS.iter().map(|&kind| kind.into()).collect();
        let shape = match fields.take_as::<String>("kind", Kind::OneOf { values: kinds })?.as_str() {
            "box" => Self::Box { size: fields.take("size")? },
            "sphere" => Self::Sphere { radius: fields.take("radius")? },
            "capsule" => Self::Capsule { radius: fields.take("radius")?, height: fields.take("height")? },
            "cylinder" => Self::Cylinder { radius: fields.take("radius")?, height: fields.take("height")? },
            "hull" => {
                Self::Hull { positions: fields.floats("positions")?, scale: fields.or("scale", Vec3::ONE)? }
            }
            "mesh" => Self::Mesh {
                positions: fields.floats("positions")?,
                indices: fields.has("indices").then(|| fields.indices("indices")).transpose()?,
                scale: fields.or("scale", Vec3::ONE)?,
            },
            "heightfield" => Self::Heightfield {
                heights: fields.floats("heights")?,
                rows: fields.take("rows")?,
                columns: fields.take("columns")?,
                width: fields.take("width")?,
                depth: fields.take("depth")?,
            },
            _ => {
                let parts = fields.take_as::<Vec<Value>>("parts", Kind::Json)?.into_iter().enumerate();
                let read = |(index, part)| ShapePart::read(&format!("{place}.parts[{index}]"), part, packed);
                Self::Compound { parts: parts.map(read).collect::<Result<_>>()? }
            }
        };
        fields.finish(shape)
    }

    pub fn build(&self) -> Result<Shape> {
        let scaled = |positions: &[f32], scale: &Vec3| -> Vec<f32> {
            positions.iter().enumerate().map(|(at, value)| value * scale[at % 3]).collect()
        };
        match self {
            Self::Box { size } => Shape::cuboid(*size),
            Self::Sphere { radius } => Shape::sphere(*radius),
            Self::Capsule { radius, height } => Shape::capsule(*radius, *height),
            Self::Cylinder { radius, height } => Shape::cylinder(*radius, *height),
            Self::Hull { positions, scale } => Shape::hull(&scaled(positions, scale)),
            Self::Mesh { positions, indices, scale } => {
                Shape::mesh(&scaled(positions, scale), indices.as_deref())
            }
            Self::Heightfield { heights, rows, columns, width, depth } => {
                Shape::heightfield(heights, *rows, *columns, [*width, *depth])
            }
            Self::Compound { parts } => {
                let build = |(index, part): (usize, &ShapePart)| {
                    let shape =
                        part.shape.build().map_err(|error| error.within(format_args!("parts[{index}]")))?;
                    Ok((Pose::from_parts(part.position, part.rotation.normalize()), shape))
                };
                Shape::compound(parts.iter().enumerate().map(build).collect::<Result<Vec<_>>>()?)
            }
        }
    }

    pub(super) fn hash(&self, digest: &mut Digest) {
        digest.text(self.into());
        let mut floats = |floats: &[f32]| {
            digest.number(floats.len() as u64);
            digest.bytes(bytemuck::cast_slice(floats));
        };
        match self {
            Self::Box { size } => floats(&size.to_array()),
            Self::Sphere { radius } => floats(&[*radius]),
            Self::Capsule { radius, height } | Self::Cylinder { radius, height } => {
                floats(&[*radius, *height])
            }
            Self::Hull { positions, scale } => {
                [positions, &scale.to_array()[..]].into_iter().for_each(floats)
            }
            Self::Mesh { positions, indices, scale } => {
                let indices = bytemuck::cast_slice(indices.as_deref().unwrap_or_default());
                [positions, indices, &scale.to_array()].into_iter().for_each(floats);
            }
            Self::Heightfield { heights, rows, width, depth, .. } => {
                [heights, &[*rows as f32, *width, *depth][..]].into_iter().for_each(floats);
            }
            Self::Compound { parts } => {
                floats(&[parts.len() as f32]);
                for ShapePart { shape, position, rotation } in parts {
                    digest.bytes(bytemuck::cast_slice(&position.to_array()));
                    digest.bytes(bytemuck::cast_slice(&rotation.to_array()));
                    shape.hash(digest);
                }
            }
        }
    }
}

impl ShapePart {
    fn read(place: &str, value: Value, packed: &[f64]) -> Result<Self> {
        let mut fields = Fields::new(place, value, packed)?;
        let part = Self {
            shape: ShapeDescription::read(&format!("{place}.shape"), fields.raw("shape"), packed)?,
            position: fields.or("position", Vec3::ZERO)?,
            rotation: fields.or("rotation", Quat::IDENTITY)?,
        };
        fields.finish(part)
    }
}
