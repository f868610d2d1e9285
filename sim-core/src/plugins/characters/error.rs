use crate::error::Fault;

#[derive(Debug, thiserror::Error, strum::IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum CharacterError {
    #[error(
        "{place}.height is {height}, which is less than twice her radius of {radius}: make her taller or narrower"
    )]
    ShortCharacter { place: String, height: f32, radius: f32 },
    #[error(
        "characters are not set up yet: add requires: [\"characters\"] to the plugin whose setup needs them"
    )]
    NotSetUp,
    #[error("characters() has no option {option:?}: it has {known}")]
    UnknownOption { option: String, known: String },
    #[error("{place} takes an object, such as {{ speed: 5 }}")]
    NotOptions { place: &'static str },
    #[error("{place} must be a vector of finite numbers, no longer than {limit}")]
    BadMove { place: &'static str, limit: f32 },
    #[error("there is no ground near her to start a walk from")]
    NoGround,
    #[error(
        "the point is {distance:.0} m away, and a walk command reaches {limit} m: walk to a nearer point first"
    )]
    WalkTooFar { distance: f32, limit: f32 },
    #[error("addSpeedModifier's {field} must be {wanted}, and is {value}")]
    BadModifier { field: &'static str, wanted: &'static str, value: f64 },
    #[error(
        "entity {entity} has {limit} speed modifiers already: give one of them the same source, or remove one"
    )]
    TooManyModifiers { entity: i64, limit: usize },
}

impl Fault for CharacterError {}
