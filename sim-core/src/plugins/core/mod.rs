//! The core: the step's own machinery, which every world runs.

mod corrections;
mod day_clock;
mod input;
mod motion;

pub use corrections::Correction;
pub use day_clock::DayClock;
pub use motion::{Teleports, teleport};

use crate::step::{Controlled, Controls, Input, Luck, Plugin, Plugins, Systems};
use crate::world::{Transform, Velocity};

pub fn core() -> Plugin {
    Plugin::engine("core", "The step's own machinery, which every world runs.")
        .owns::<Plugins>()
        .owns::<Systems>()
        .owns::<Transform>()
        .owns::<Velocity>()
        .owns::<Teleports>()
        .owns::<Correction>()
        .owns::<DayClock>()
        .owns::<Controlled>()
        .owns::<Controls>()
        .owns::<Input>()
        .owns::<Luck>()
        .system(input::system())
        .system(motion::system())
        .system(corrections::system())
        .system(day_clock::system())
}
