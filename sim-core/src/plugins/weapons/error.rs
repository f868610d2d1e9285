use crate::error::Fault;

#[derive(Debug, thiserror::Error, strum::IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum WeaponError {
    #[error(
        "this world has no {} named {name:?}: call register{noun}(world, {name:?}, {{ … }}) in a plugin's setup{known}",
        noun.to_lowercase()
    )]
    NotRegistered { noun: &'static str, name: String, known: String },
    #[error("register{noun} was given the name {name:?} twice in this world: rename one")]
    RegisteredTwice { noun: &'static str, name: String },
    #[error("{place}.{field} {problem}")]
    BadDefinition { place: String, field: &'static str, problem: &'static str },
}

impl Fault for WeaponError {}

/// Why a shot was not fired. Nothing has changed.
#[derive(Debug, thiserror::Error, strum::IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum ShotRefusal {
    #[error("the shooter holds no weapon")]
    Unarmed,
    #[error("the shooter does not hold {weapon}")]
    NotGranted { weapon: String },
    #[error("the shooter is down")]
    Downed,
    #[error("{weapon} is over its rate of {per_second} shots a second")]
    OverRate { weapon: String, per_second: f64 },
    #[error("the shot's origin is {distance:.1} m from the shooter, and may be {limit} m")]
    ImpossibleOrigin { distance: f32, limit: f32 },
    #[error("cover stands between the shooter and the shot's {what}")]
    Cover { what: &'static str },
    #[error("the shot was aimed {seconds:.2} s ago, past the rewind limit of {limit} s")]
    PastRewindLimit { seconds: f64, limit: f64 },
    #[error("the shot's target is dead, an ally, or has no health")]
    BadTarget,
    #[error("the shot has no direction")]
    NoDirection,
    #[error("a page fires only for its own character, and never in a replay")]
    RoomAlone,
}

impl Fault for ShotRefusal {}
