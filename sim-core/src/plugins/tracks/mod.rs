//! Tracks: movers that run along a spline, as a sled, a kart or a runner does, and triggers on the way.

mod error;
mod movers;
mod spline;
mod track;
mod triggers;

pub use error::TrackError;
pub use movers::TrackMover;
pub use track::{Track, TrackSample, TrackZone, sample_track, spawn_track};
pub use triggers::{TrackEnter, TrackExit, TrackTrigger};

use super::core::carry_holders_of;
use crate::step::Plugin;

pub fn tracks() -> Plugin {
    Plugin::engine("tracks", "Movers that run along splines, and triggers by distance along them.")
        .owns::<Track>()
        .owns::<TrackMover>()
        .owns::<TrackTrigger>()
        .emits::<TrackEnter>()
        .emits::<TrackExit>()
        .setup(|world| carry_holders_of::<TrackMover>(world).map(Some))
        .system(movers::copy_input_system())
        .system(movers::move_system())
        .system(triggers::system())
}
