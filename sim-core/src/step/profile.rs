//! The time that each system takes, by a clock that the host hands in. It is no part of the state.

use serde::Serialize;

use super::schedule;
use crate::Result;
use crate::world::World;

/// Milliseconds since any fixed moment.
pub type Clock = fn() -> f64;

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Timings {
    pub ticks: u32,
    /// Milliseconds in all, replays included, for each system in step order.
    pub spent: Vec<f64>,
}

pub(super) struct Profile {
    clock: Clock,
    /// When the running system began, unless that system started the profile.
    began: Option<f64>,
    timings: Timings,
}

impl Profile {
    pub fn begin(&mut self) {
        self.began = Some((self.clock)());
    }

    pub fn end(&mut self, system: usize) {
        if let Some(began) = self.began.take() {
            self.timings.spent[system] += (self.clock)() - began;
        }
    }

    pub fn count_tick(&mut self) {
        self.timings.ticks += 1;
    }
}

/// Starts timing the world's systems from nothing, or with no clock stops.
pub fn set_profiling(world: &World, clock: Option<Clock>) -> Result {
    let schedule = schedule(world)?;
    let timings = Timings { ticks: 0, spent: vec![0.0; schedule.systems.len()] };
    schedule.profile.replace(clock.map(|clock| Profile { clock, began: None, timings }));
    Ok(())
}

pub fn read_profile(world: &World) -> Result<Timings> {
    Ok(schedule(world)?.profile.borrow().as_ref().map(|profile| profile.timings.clone()).unwrap_or_default())
}
