use crate::error::Fault;

#[derive(Debug, thiserror::Error, strum::IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum NpcError {
    #[error("the dialog {dialog:?} has no node {node:?}: name one that .node() declares")]
    UnknownNode { dialog: String, node: String },
    #[error("the routines {routines:?} have no {routine:?}: name one that .routine() declares")]
    UnknownRoutine { routines: String, routine: String },
    #[error("the routines {routines:?} do not handle {event:?}: add .on({event:?}, …)")]
    UnhandledEvent { routines: String, event: String },
}

impl Fault for NpcError {}

/// Why a player's pick was not taken.
#[derive(Debug, thiserror::Error)]
pub enum PickRefusal {
    #[error("there is no conversation")]
    NoConversation,
    #[error("the conversation has moved on")]
    Stale,
    #[error("there is no choice {0}")]
    NoSuchChoice(u32),
    #[error("that choice is no longer open")]
    Closed,
}
