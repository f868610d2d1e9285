//! A player's inputs, from their arrival to their tick. However many arrive, a tick takes one.

use std::collections::VecDeque;

use crate::math::Tick;
use crate::net::protocol::limits::MAX_LEAD_TICKS;
use crate::net::protocol::{Presses, held_after};
use crate::step::Controls;

struct Waiting {
    tick: Tick,
    controls: Controls,
    view_tick: f64,
}

#[derive(Default)]
pub struct Inputs {
    /// In order of tick, with no two on one.
    waiting: VecDeque<Waiting>,
    pub presses: Presses,
    held: Controls,
    missed: Tick,
    view_tick: f64,
}

impl Inputs {
    pub fn push(&mut self, now: Tick, tick: Tick, controls: Controls, view_lag: f64) {
        let view_tick = (f64::from(tick) - view_lag).max(0.0);
        let tick = tick.min(now + MAX_LEAD_TICKS);
        // Her page has set its clock back, so what it sent for later is void. Its presses still run.
        let void = self.waiting.partition_point(|waiting| waiting.tick < tick);
        self.waiting.drain(void..).for_each(|waiting| self.presses.push(waiting.controls));
        self.waiting.push_back(Waiting { tick, controls, view_tick });
    }

    /// Her controls on `tick`, and the tick at which she saw the others then.
    pub fn take(&mut self, tick: Tick) -> (Controls, f64) {
        self.missed = self.missed.saturating_add(1);
        self.view_tick += 1.0;
        while let Some(Waiting { controls, view_tick, .. }) =
            self.waiting.pop_front_if(|next| next.tick <= tick)
        {
            self.presses.push(controls);
            (self.held, self.missed, self.view_tick) = (controls, 0, view_tick);
        }
        (self.presses.spend(held_after(self.held, self.missed)), self.view_tick.min(tick.into()))
    }
}
