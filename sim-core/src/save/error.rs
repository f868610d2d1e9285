use crate::error::Fault;

#[derive(Debug, thiserror::Error, strum::IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum SaveError {
    #[error("the save's {key} cannot be restored, so the save is left as it is: {cause}")]
    SaveRefused { key: String, cause: String },
    #[error("{cause}")]
    BadSave { cause: String },
    #[error(
        "{key} saves entity {entity}, which the scene spawned with no name, so a restore could not tell which it \
         is: give it a name, as <Entity name=\"…\"> or NameTrait({{ name }})"
    )]
    SavedWithoutName { key: String, entity: i64 },
    #[error("{key} saves two entities of the scene that are both named {name:?}: rename one")]
    SavedNameTaken { key: String, name: String },
    #[error(
        "{key} and {other} both save entity {entity}, so a restore would make two of it: list the traits of both \
         in one save"
    )]
    SavedTwice { key: String, other: String, entity: i64 },
    #[error("{call} works only while a save's {during} runs: call it there")]
    OutsideSave { call: &'static str, during: &'static str },
    #[error("this world keeps no saves: give it the option save: {{ store }}")]
    SavesOff,
}

impl Fault for SaveError {}

pub(super) fn bad(cause: String) -> crate::Error {
    SaveError::BadSave { cause }.into()
}
