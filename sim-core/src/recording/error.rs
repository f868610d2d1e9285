use crate::error::Fault;

#[derive(Debug, thiserror::Error, strum::IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum RecordingError {
    #[error("this is not a recording: give the bytes that a recorder wrote, from their start and unpacked")]
    NotARecording,
    #[error("this recording has format {version}, and this engine reads up to {known}: update stepwell")]
    RecordingTooNew { version: u8, known: u8 },
    #[error("this recording is damaged after byte {offset} ({cause}): use another copy")]
    RecordingDamaged { offset: u64, cause: String },
    #[error(
        "this recording was made by the build {recorded:?}, and this is {given:?}: play it with that build"
    )]
    BuildDiffers { recorded: String, given: String },
    #[error(
        "this game differs from the recorded one in {what}: the recording has {recorded}, and the game has \
         {given}. Play it with the plugins that made it"
    )]
    CompositionDiffers { what: String, recorded: String, given: String },
}

impl Fault for RecordingError {}
