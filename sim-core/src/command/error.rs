use crate::error::Fault;

#[derive(Debug, thiserror::Error, strum::IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum CommandError {
    #[error("this world has no command {name}: declare it in its plugin's commands")]
    UnknownCommand { name: String },
    #[error("{command} has no living character to come from: place one first, or pass {{ from }}")]
    NoSender { command: String },
    #[error(
        "{command} is over its rate of {per_second} a second: send it less often, or raise its perSecond"
    )]
    OverRate { command: String, per_second: f64 },
    #[error("{place} names an entity that is gone or out of view")]
    EntityGone { place: String },
    #[error("{place} needs an entity that holds the {name} trait")]
    EntityLacksTrait { place: String, name: String },
    #[error(
        "{system} reads {command}, which it does not answer: read it only in the system that has \
         `answers: [{key:?}]`"
    )]
    NotAnswered { system: String, command: String, key: String },
    #[error("{command} needs exactly one system with `answers: [{key:?}]`, and has {count}")]
    AnswererCount { command: String, key: String, count: usize },
    #[error("{command} was not taken: the system that answers it did not call readCommands on that tick")]
    Unread { command: String },
    #[error("{system} failed on the tick that it read this command")]
    AnswerFailed { system: String },
}

impl Fault for CommandError {}
