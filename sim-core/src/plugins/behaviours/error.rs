use crate::error::Fault;

#[derive(Debug, thiserror::Error, strum::IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum BehaviourError {
    #[error(
        "behaviours() takes no options: give each entity's in its trait, as in ChaseTrait({{ speed: 4 }})"
    )]
    NoOptions,
    #[error("a chaser's collider cannot be fixed: give it body: \"kinematic\"")]
    FixedChaser,
}

impl Fault for BehaviourError {}
