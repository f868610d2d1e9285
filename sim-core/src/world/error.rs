use crate::error::Fault;
use crate::math::Tick;

#[derive(Debug, thiserror::Error, strum::IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum WorldError {
    #[error("this entity is destroyed, so it cannot {action}: check entity.isAlive() first")]
    DeadEntity { action: String },
    #[error("entity {entity} has no {name} trait: add it first, or check entity.has(…)")]
    MissingTrait { entity: i64, name: String },
    #[error("this world is full at {limit} entities: destroy some before spawning more")]
    TooManyEntities { limit: usize },
    #[error("this world is full at {limit} traits: define traits once, at module scope")]
    TooManyTraits { limit: usize },
    #[error("no memory is left for the {name} trait of {entities} entities: use fewer entities or fields")]
    OutOfMemory { name: String, entities: usize },
    #[error("this world already has another {name}: rename one of the two")]
    NameTaken { name: String },
    #[error("entity {id} exists already")]
    IdTaken { id: i64 },
    #[error(
        "entity {entity}: {name}.{field} was set to {value} on tick {tick}, and keeps its last value: \
         it needs {wanted}"
    )]
    BadWrite { entity: i64, name: String, field: String, value: String, tick: Tick, wanted: &'static str },
    #[error(
        "{system} is predicted, so on a page it may change only the player's character, and cannot {action}: \
         put that line under `if (step.authoritative)`"
    )]
    NotPredicted { system: String, action: String },
    #[error(
        "{system} is predicted, and a replay has no events to give it: call readEvents in a system \
         without `character: true`"
    )]
    EventsInPrediction { system: String },
    #[error("{call} works only inside a system, with the step that it was handed")]
    OutsideSystem { call: &'static str },
}

impl Fault for WorldError {}
