use crate::error::Fault;

#[derive(Debug, thiserror::Error, strum::IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum BehaviourError {
    #[error("she is {distance:.1} m away, and its reach is {reach} m")]
    OutOfReach { distance: f32, reach: f32 },
    #[error("behaviours()'s interactsPerSecond is {rate}: give a number from 0.01 to 1000")]
    BadInteractRate { rate: f64 },
    #[error("it cannot be used now")]
    InteractDisabled,
    #[error("she is down")]
    SenderDown,
    #[error("a chaser's collider cannot be fixed: give it body: \"kinematic\"")]
    FixedChaser,
}

impl Fault for BehaviourError {}
