use crate::error::Fault;

#[derive(Debug, thiserror::Error, strum::IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum NetError {
    #[error(
        "this page is build {page:?} and its room is build {room:?}: reload the page, or give both one buildId"
    )]
    BuildDiffers { page: String, room: String },
    #[error(
        "this page and its room have different {what}. The page has [{page}]; the room has [{room}]. Give \
         both the same list of plugins"
    )]
    CompositionDiffers { what: &'static str, page: String, room: String },
    #[error(
        "{place} differs between this page and its room. The page has {page}; the room has {room}. Import \
         one definition on both sides"
    )]
    SchemaDiffers { place: String, page: String, room: String },
    #[error(
        "this page and its room built different colliders ({detail}): give both the same build or scene, \
         and draw its numbers from random(world)"
    )]
    SceneDiffers { detail: String },
    #[error("the room was started afresh, with another seed: join it again")]
    RoomRestarted,
    #[error(
        "the room sent a frame that cannot be read, as {cause}: use one version of stepwell on both sides"
    )]
    BadFrame { cause: String },
    #[error("the link to the room was lost before this command was answered, so it may or may not have run")]
    Unanswered,
    #[error("{limit} commands are waiting for the room already: wait for an answer before sending more")]
    TooManyCommands { limit: usize },
    #[error("this command takes {bytes} bytes, and one may take {limit}: send less in it")]
    CommandTooLarge { bytes: usize, limit: usize },
    #[error("this page has no prediction to replay: step the room until its character has appeared")]
    NothingToReplay,
    #[error("a {side} cannot be driven from inside its own step: call it from the code that runs the {side}")]
    Busy { side: &'static str },
    #[error("a {wanted} needs a world that was made for that side")]
    WrongSide { wanted: &'static str },
}

impl Fault for NetError {}

/// Why a room closes a connection. The page's error has it as its code.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error, strum::IntoStaticStr, strum::FromRepr)]
#[strum(serialize_all = "kebab-case")]
#[repr(u8)]
pub enum Dismissal {
    #[error("the room speaks another version of the protocol: use one version of stepwell on both sides")]
    VersionDiffers,
    #[error("the room could not read a frame")]
    BadFrame,
    #[error("a frame was over the room's size limit")]
    FrameTooLarge,
    #[error("frames came faster than the room's limit")]
    TooManyFrames,
    #[error("the room has too many connections: try again later")]
    TooManyConnections,
    #[error("the room is full: try another, or raise its maxPlayers")]
    RoomFull,
    #[error("the room was not greeted and answered for in time")]
    HelloTimeout,
    #[error("the room did not accept these credentials")]
    NotAuthenticated,
    #[error("the room heard nothing from this page for too long")]
    Silent,
    #[error("this player has connected from somewhere else")]
    Replaced,
    #[error("this page fell too far behind the room's events: join it again")]
    TooFarBehind,
    #[error("the room could not spawn this player's character: see its log")]
    SpawnFailed,
    #[error("the room has removed this player")]
    Kicked,
    #[error("the room has closed")]
    RoomClosed,
    #[error("the room cannot open this player's save, and has left it as it is")]
    SaveRefused,
    #[error("the room cannot reach this player's save: try again later")]
    SaveUnavailable,
}

impl Fault for Dismissal {}

impl Dismissal {
    /// Whether the page should connect again. One that was `seated` has a character to get back to.
    pub fn is_passing(self, seated: bool) -> bool {
        self == Self::Silent || seated && matches!(self, Self::HelloTimeout | Self::TooManyConnections)
    }
}
