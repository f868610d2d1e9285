//! What a page sends on one connection.

use std::collections::VecDeque;

use super::deeds::Deeds;
use crate::math::Tick;
use crate::net::protocol::{Report, Upstream};
use crate::step::Controls;

#[derive(Default)]
pub struct Uplink {
    pub frames: VecDeque<Vec<u8>>,
    pub bytes_sent: f64,
    /// The inputs of the ticks that this frame has stepped.
    report: Report,
    last_input: Controls,
    reported_corrections: u32,
    /// The state frames and their bytes that have come since the last report.
    pub unreported: (Tick, usize),
}

impl Uplink {
    pub fn restart(&mut self) {
        let Self { bytes_sent, reported_corrections, .. } = *self;
        *self = Self { bytes_sent, reported_corrections, ..Self::default() };
    }

    pub fn send(&mut self, message: &Upstream) {
        let frame = message.write(self.last_input);
        self.bytes_sent += frame.len() as f64;
        self.frames.push_back(frame);
    }

    pub fn push_input(&mut self, tick: Tick, controls: Controls, view_lag: u32) {
        if self.report.inputs.is_empty() {
            (self.report.first_tick, self.report.view_lag) = (tick, view_lag);
        }
        self.report.inputs.push(controls);
    }

    /// The next report tells of one more of the page's `corrections`, if any is untold.
    pub fn note_corrections(&mut self, corrections: u32) {
        self.report.corrected = self.reported_corrections < corrections;
        self.reported_corrections += u32::from(self.report.corrected);
    }

    /// Sends her new commands and inputs, and what she has had from the room.
    pub fn report(&mut self, deeds: &mut Deeds, [frames, notices]: [u32; 2], stamp: Option<u32>) {
        let mut commands = deeds.take_uncarried();
        loop {
            let more = deeds.take_uncarried();
            if more.is_empty() {
                break;
            }
            let commands = std::mem::replace(&mut commands, more);
            self.send(&Upstream::Report(Report { frames, notices, commands, ..Report::default() }));
        }
        let report = Report { frames, notices, stamp, commands, ..std::mem::take(&mut self.report) };
        let last_input = report.inputs.last().copied();
        self.send(&Upstream::Report(report));
        self.last_input = last_input.unwrap_or(self.last_input);
        self.unreported = (0, 0);
    }
}
