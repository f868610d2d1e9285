//! Recordings: everything that reached a world from outside its step, so that the step can run again.
//!
//! A room's part is [`Deed`]s. A host's part is its calls, which only that host can make again.

mod deed;
mod entry;
mod error;
mod file;
mod header;
mod playback;
mod recorder;

pub use deed::{Deed, perform};
pub use entry::{Context, Entry};
pub use error::RecordingError;
pub use file::VERSION;
pub use header::Header;
pub use playback::{Cue, Playback};
pub use recorder::{Recorder, record_tick};
