use crate::error::Fault;

#[derive(Debug, thiserror::Error, strum::IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum ResourceError {
    #[error("there is no resource {name:?}: define it with defineResource({name:?}, {{ maximum }})")]
    UnknownResource { name: String },
    #[error("health is no resource in this world: call registerHealth(world) in a plugin's setup")]
    HealthNotRegistered,
    #[error("the resource \"health\" is HealthTrait's: call registerHealth(world), or choose another name")]
    HealthDefined,
}

impl Fault for ResourceError {}
