//! A page's two times, both in room ticks: her own, ahead of the room, and the others', behind it.
//!
//! Each is the host's clock plus an offset. The offsets come from measurements that do not depend on the
//! offsets themselves, so nothing oscillates.

use std::collections::VecDeque;

use crate::math::{TICKS_PER_SECOND, Tick};
use crate::net::protocol::PARTS;
use crate::net::protocol::limits::MAX_CATCH_UP_TICKS;

/// How many measurements count: about four seconds of them.
const WINDOW: usize = 80;
/// A delay that lasts for this many is the link's new latency.
const LASTING: usize = 10;
/// Ticks beyond the link's latency at which a delay is a stall, and not jitter to allow for.
const STALL: f64 = 15.0;
/// Ticks allowed for jitter that has not been measured yet.
const UNKNOWN_JITTER: f64 = 2.0;
/// An input must arrive a tick before its own. It aims to be one more early, and off the tick's edge.
const INPUT_MARGIN: f64 = 2.0 + 0.5 / PARTS;
/// The most that time bends while the link is steady, which nobody can see.
const GENTLE: f64 = 0.005;
/// Ticks of error at which time jumps.
const JUMP: f64 = 30.0;

/// A delay that is measured again and again, and an offset that follows the worst of it.
#[derive(Default)]
struct Delay {
    samples: VecDeque<f64>,
    allowance: Option<f64>,
}

impl Delay {
    fn measure(&mut self, sample: f64) {
        self.samples.push_back(if self.samples.is_empty() { sample + UNKNOWN_JITTER } else { sample });
        if self.samples.len() > WINDOW {
            self.samples.pop_front();
        }
    }

    fn follow(&mut self, elapsed: f64, margin: f64) -> Option<f64> {
        let latency = self.samples.iter().rev().take(LASTING).copied().reduce(f64::min)?;
        let worst =
            self.samples.iter().copied().filter(|sample| *sample <= latency + STALL).fold(latency, f64::max);
        let allowance = self.allowance.get_or_insert(worst + margin);
        *allowance += match worst + margin - *allowance {
            error if error.abs() > JUMP => error,
            // Too little loses inputs, so it grows briskly. Too much only costs a little delay.
            short if short > 0.0 => short.min(elapsed * (GENTLE + (short - 1.0).max(0.0) * 0.1).min(0.25)),
            spare if spare < -1.0 => spare.max(-elapsed * (GENTLE + (-spare - 3.0).max(0.0) * 0.05).min(0.1)),
            _ => 0.0,
        };
        Some(*allowance)
    }

    fn mean(&self) -> f64 {
        let recent = self.samples.iter().rev().take(LASTING);
        recent.clone().sum::<f64>() / recent.len().max(1) as f64
    }
}

#[derive(Default)]
pub struct Clock {
    /// The host's first time, in milliseconds.
    origin: Option<f64>,
    /// Ticks since then.
    pub now: f64,
    /// From the page's time at sending to the room's tick at arrival.
    up: Delay,
    /// From the room's tick at sending to the page's time at arrival.
    down: Delay,
}

impl Clock {
    /// Forgets the link, as the next may be another.
    pub fn restart(&mut self) {
        (self.up, self.down) = (Delay::default(), Delay::default());
    }

    /// Moves to the host's time, and gives the ticks that have passed, up to what one frame may step.
    pub fn advance(&mut self, milliseconds: f64) -> f64 {
        let now =
            (milliseconds - *self.origin.get_or_insert(milliseconds)) * f64::from(TICKS_PER_SECOND) / 1000.0;
        let elapsed = now.max(self.now) - self.now;
        self.now += elapsed;
        elapsed.min(MAX_CATCH_UP_TICKS.into())
    }

    pub fn stamp(&self, ticks_ago: f64) -> u32 {
        ((self.now - ticks_ago) * PARTS).round() as i64 as u32
    }

    pub fn measure_report(&mut self, lateness: i32) {
        let lateness = f64::from(lateness) / PARTS;
        // A stamp wraps after 52 days, and so does its lateness. The frames' delay says which turn it is on.
        let turn = 2f64.powi(32) / PARTS;
        self.up.measure(lateness - ((lateness + self.down.mean()) / turn).round() * turn);
    }

    pub fn measure_frame(&mut self, tick: Tick) {
        self.down.measure(self.now - f64::from(tick));
    }

    /// Her time and the others', once both ways have been measured.
    pub fn follow(&mut self, elapsed: f64, send_interval: Tick) -> Option<[f64; 2]> {
        let behind = self.down.follow(elapsed, f64::from(send_interval));
        Some([self.now + self.up.follow(elapsed, INPUT_MARGIN)?, self.now - behind?])
    }

    /// In ticks.
    pub fn round_trip(&self) -> f64 {
        (self.up.mean() + self.down.mean()).max(0.0)
    }
}
