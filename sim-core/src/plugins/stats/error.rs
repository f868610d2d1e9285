use crate::error::Fault;

#[derive(Debug, thiserror::Error, strum::IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum StatError {
    #[error(
        "entity {entity} has no stat {name:?} ({known}): declare it with declareStats(entity, {{ {name:?}: {{ base }} }})"
    )]
    UnknownStat { entity: i64, name: String, known: String },
    #[error("the stat {name:?} has a min of {min}, above its max of {max}: swap them")]
    BackwardStat { name: String, min: f64, max: f64 },
    #[error("the stat {name:?} cannot drive {owner}.{field}, which is no number field: choose from {known}")]
    NotNumberField { name: String, owner: String, field: String, known: String },
    #[error("{owner}.{field} follows the stat {first:?} already, and cannot follow {name:?} too: keep one")]
    FieldTaken { name: String, first: String, owner: String, field: String },
}

impl Fault for StatError {}
