use crate::error::Fault;

#[derive(Debug, thiserror::Error, strum::IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum SchemaError {
    #[error("{place} needs {wanted}, not {given}")]
    WrongValue { place: String, wanted: String, given: String },
    #[error("{place} is missing: give it {wanted}")]
    MissingField { place: String, wanted: String },
    #[error("{place} has no field {field:?}: {known}")]
    UnknownField { place: String, field: String, known: String },
    #[error("{place} is nested more than {limit} deep: flatten it")]
    TooDeep { place: String, limit: usize },
    #[error("{place}: {cause}")]
    Unreadable { place: String, cause: String },
}

impl Fault for SchemaError {}
