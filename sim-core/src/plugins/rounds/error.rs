use crate::error::Fault;

#[derive(Debug, thiserror::Error, strum::IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum RoundError {
    #[error("no level is named {name:?}: {known}")]
    UnknownLevel { name: String, known: String },
    #[error("the level {name:?} is locked: win the one before it first")]
    LevelLocked { name: String },
    #[error("a round is in play: wait for it to end")]
    RoundInPlay,
    #[error("no round has been played yet: start one")]
    NothingToRestart,
    #[error("{place} is 0: give more, or leave it out")]
    EmptyGoal { place: &'static str },
}

impl Fault for RoundError {}
