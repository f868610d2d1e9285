use crate::error::Fault;
use crate::math::Vec3;
use crate::schema::MAX_COORDINATE;

#[derive(Debug, thiserror::Error, strum::IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum PhysicsError {
    #[error("`{field}` is {value}. Give {wanted}.")]
    OutOfRange { field: &'static str, value: String, wanted: &'static str },
    #[error(
        "A capsule's `height` includes both caps, but {height} is less than twice its `radius` of {radius}. \
         Make it taller or thinner."
    )]
    ShortCapsule { radius: f32, height: f32 },
    #[error("`{field}` holds {length} numbers, which is not a whole number of {of}. Give three for each.")]
    NotTriples { field: &'static str, length: usize, of: &'static str },
    #[error("`{field}[{index}]` is {value}. Give a finite number within 10,000 km of the origin.")]
    BadCoordinate { field: &'static str, index: usize, value: f32 },
    #[error("`{field}` holds {count} {of}, and the limit is {limit}. Simplify the shape, or split it.")]
    ShapeTooLarge { field: &'static str, count: usize, of: &'static str, limit: usize },
    #[error(
        "The hull is flat: its `positions` lie in one plane, or nearly, so it has no volume. \
         Give it some thickness, or use a mesh."
    )]
    FlatHull,
    #[error("The mesh is empty: it has no triangle with an area. Give `positions` for at least one.")]
    EmptyMesh,
    #[error(
        "`indices[{at}]` is {index}, out of range for {vertices} vertices. Indices count vertices from 0."
    )]
    IndexOutOfRange { at: usize, index: u32, vertices: usize },
    #[error(
        "`heights` holds {length} numbers, but {rows} `rows` of {columns} `columns` need one for each point."
    )]
    HeightCount { length: usize, rows: u32, columns: u32 },
    #[error("The compound is empty. Give at least one shape in `parts`.")]
    EmptyCompound,
    #[error(
        "A mesh or a heightfield has no inside, so it cannot be {role}. Use a hull, or a compound of hulls."
    )]
    HollowShape { role: &'static str },
    #[error("{place} must be an object, such as {{ kind: \"box\", size: [1, 1, 1] }}.")]
    NotAShape { place: String },
    #[error("{place}.{field} is missing. Give it a value.")]
    MissingShapeField { place: String, field: &'static str },
    #[error("{place} has no field {field:?}; it has {known}.")]
    UnknownShapeField { place: String, field: String, known: String },
    #[error("{place} must be an array or a typed array of numbers.")]
    NotNumbers { place: String },
    #[error("{place}[{index}] must be {wanted}, but is {number}.")]
    BadNumber { place: String, index: usize, number: f64, wanted: &'static str },
    #[error(
        "Entity {entity} is not a dynamic body, so nothing can push it. Spawn it with body: \"dynamic\"."
    )]
    NotDynamic { entity: i64 },
    #[error("A fixed collider cannot have a velocity. Spawn it with body: \"kinematic\" or \"dynamic\".")]
    FixedWithVelocity,
}

impl Fault for PhysicsError {}

/// Refuses `value` unless `holds`, which NaN must fail.
pub(crate) fn require(
    holds: bool,
    field: &'static str,
    value: impl ToString,
    wanted: &'static str,
) -> Result<(), PhysicsError> {
    if holds { Ok(()) } else { Err(PhysicsError::OutOfRange { field, value: value.to_string(), wanted }) }
}

pub(crate) fn bounded(field: &'static str, point: Vec3) -> Result<Vec3, PhysicsError> {
    require(point.abs().cmple(Vec3::splat(MAX_COORDINATE)).all(), field, point, "three numbers within ±1e9")?;
    Ok(point)
}
