//! The core: the step's own machinery, which every world runs.

mod carried;
mod corrections;
mod day_clock;
mod follow;
mod input;
mod lifetime;
mod motion;
mod physics;
mod rest;

pub use carried::{Carried, carry_holders_of};
pub use corrections::{Correction, ease_from};
pub use day_clock::DayClock;
pub use follow::{Attachment, attach};
pub use lifetime::Lifetime;
pub use motion::{advanced, teleport};

pub use crate::world::Teleports;

use crate::physics::{ColliderTrait, ContactEnd, ContactStart, Physics, Resting, TriggerEnter, TriggerExit};
use crate::step::{
    Controlled, Controls, Hidden, Input, Luck, Name, Player, Plugin, Plugins, Systems, ViewTick,
};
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
        .owns::<Name>()
        .owns::<Hidden>()
        .owns::<Player>()
        .owns::<ViewTick>()
        .owns::<Controlled>()
        .owns::<Controls>()
        .owns::<Input>()
        .owns::<Luck>()
        .owns::<ColliderTrait>()
        .owns::<Resting>()
        .owns::<Physics>()
        .owns::<Attachment>()
        .owns::<Lifetime>()
        .emits::<ContactStart>()
        .emits::<ContactEnd>()
        .emits::<TriggerEnter>()
        .emits::<TriggerExit>()
        .setup(|world| {
            let (triggers, attachments) = (physics::setup(world)?, carry_holders_of::<Attachment>(world)?);
            let lifetimes = lifetime::setup(world)?;
            Ok(Some(Box::new(|world| lifetimes(world).and(attachments(world)).and(triggers(world)))))
        })
        .system(input::system())
        .system(motion::system())
        .system(corrections::system())
        .system(day_clock::system())
        .system(physics::system())
        .system(follow::system())
        .system(rest::system())
}
