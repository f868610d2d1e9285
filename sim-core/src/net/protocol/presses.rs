//! The rules for late and missing input, which the room applies and a page's replay foresees.

use std::collections::VecDeque;

use super::limits::{MAX_WAITING_PRESSES, REPEAT_TICKS};
use crate::math::Tick;
use crate::step::Controls;

/// What a player is taken to hold, `missed` ticks after her last input.
pub fn held_after(last: Controls, missed: Tick) -> Controls {
    if missed <= REPEAT_TICKS {
        last.without_presses()
    } else {
        Controls { yaw: last.yaw, pitch: last.pitch, ..Controls::default() }
    }
}

/// Presses that are due. Each runs once, so two of one button take two ticks.
#[derive(Default)]
pub struct Presses {
    waiting: VecDeque<(bool, u64)>,
    /// How many inputs have had their presses run or dropped.
    pub spent: u32,
}

impl Presses {
    pub fn push(&mut self, controls: Controls) {
        if controls == controls.without_presses() {
            return;
        }
        self.waiting.push_back((controls.jump, controls.pressed as u64));
        if self.waiting.len() > MAX_WAITING_PRESSES {
            self.waiting.pop_front();
            self.spent = self.spent.wrapping_add(1);
        }
    }

    /// Adds this tick's presses to what she holds.
    pub fn spend(&mut self, mut controls: Controls) -> Controls {
        while let Some((jump, bits)) = self
            .waiting
            .pop_front_if(|(jump, bits)| !(*jump && controls.jump) && *bits & controls.pressed as u64 == 0)
        {
            controls.jump |= jump;
            controls.press(bits);
            self.spent = self.spent.wrapping_add(1);
        }
        controls
    }
}
