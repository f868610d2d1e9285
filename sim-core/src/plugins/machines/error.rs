use crate::error::Fault;

#[derive(Debug, thiserror::Error, strum::IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum MachineError {
    #[error("entity {entity} does not run the machine {machine:?}: call startMachine first")]
    MachineNotRunning { entity: i64, machine: String },
    #[error("no state of the machine {machine:?} handles {event:?}: send an event that an `on` names")]
    UnknownEvent { machine: String, event: String },
    #[error("the machine {machine:?} has no state {state:?}: start it again with startMachine")]
    UnknownState { machine: String, state: String },
}

impl Fault for MachineError {}
