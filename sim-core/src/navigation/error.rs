use crate::error::Fault;

#[derive(Debug, thiserror::Error, strum::IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum NavigationError {
    #[error("{name} is {value}: give a number from {least} to {most}")]
    ImpossibleOption { name: &'static str, value: f32, least: f32, most: f32 },
    #[error("{name} is ({x}, {y}, {z}): give a point within {most} m of the origin on each axis")]
    PointOutOfRange { name: &'static str, x: f32, y: f32, z: f32, most: f32 },
    #[error(
        "the area covers {tiles} navmesh tiles and at most {most} are kept: give a smaller min and max, and \
         the rest is baked as it is needed"
    )]
    AreaTooLarge { tiles: u64, most: usize },
}

impl Fault for NavigationError {}
