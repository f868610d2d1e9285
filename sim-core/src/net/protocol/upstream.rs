//! The frames that a page sends.

use super::limits::{LAST_TICK, MAX_CATCH_UP_TICKS, MAX_PENDING_COMMANDS};
use super::{Token, VERSION};
use crate::Result;
use crate::codec::{BitReader, BitWriter};
use crate::math::Tick;
use crate::net::Dismissal;
use crate::step::Controls;

#[derive(Clone, Debug, PartialEq)]
pub enum Upstream {
    Hello(Hello),
    /// The first says that the page accepts the welcome.
    Report(Report),
    /// She is going for good, so her character need not wait.
    Leave,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Hello {
    pub credentials: String,
    /// From her last welcome, with the count of notices that she has had since she first joined.
    pub resume: Option<(Token, u32)>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Report {
    /// How many state frames she has had on this connection.
    pub frames: u32,
    pub notices: u32,
    /// The page has had one more correction. A flag, so that no page can claim more than it sends frames.
    pub corrected: bool,
    /// The page's clock when the first input was due, in [parts](super::PARTS) of a tick.
    pub stamp: Option<u32>,
    pub commands: Vec<SentCommand>,
    pub first_tick: Tick,
    /// How far behind her own tick she sees the others, in parts of a tick.
    pub view_lag: u32,
    /// One for each tick from the first.
    pub inputs: Vec<Controls>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct SentCommand {
    /// Counts her commands from 0, across connections.
    pub serial: u32,
    pub tick: Tick,
    /// As in a [`Report`].
    pub view_lag: u32,
    /// Its place among the world's commands.
    pub id: u32,
    /// As JSON.
    pub payload: String,
}

const HELLO: u64 = 1;
const REPORT: u64 = 2;
const LEAVE: u64 = 3;

impl Upstream {
    /// `last` is the last input on this connection, which the next is written against.
    pub fn write(&self, last: Controls) -> Vec<u8> {
        let out = &mut BitWriter::default();
        match self {
            Self::Hello(Hello { credentials, resume }) => {
                out.bits(HELLO, 8);
                out.bits(VERSION.into(), 16);
                out.text(credentials);
                out.flag(resume.is_some());
                if let Some((token, notices)) = resume {
                    out.bytes(token);
                    out.wide((*notices).into());
                }
            }
            Self::Report(report) => {
                out.bits(REPORT, 8);
                report.write(last, out);
            }
            Self::Leave => out.bits(LEAVE, 8),
        }
        out.to_bytes()
    }

    pub fn read(frame: &[u8], last: Controls) -> Result<Self> {
        let bits = &mut BitReader::new(frame);
        let kind = bits.bits(8);
        bits.require((HELLO..=LEAVE).contains(&kind), "kind")?;
        let message = match kind {
            HELLO => {
                let version = bits.bits(16);
                bits.require(true, "version")?;
                if version != u64::from(VERSION) {
                    return Err(Dismissal::VersionDiffers.into());
                }
                let credentials = bits.text()?;
                let resume =
                    if bits.flag() { Some((bits.array(), bits.up_to(u32::MAX, "count")?)) } else { None };
                Self::Hello(Hello { credentials, resume })
            }
            REPORT => Self::Report(Report::read(last, bits)?),
            _ => Self::Leave,
        };
        bits.finish().map(|()| message)
    }
}

impl Report {
    fn write(&self, mut last: Controls, out: &mut BitWriter) {
        out.wide(self.frames.into());
        out.wide(self.notices.into());
        out.flag(self.corrected);
        out.flag(self.stamp.is_some());
        self.stamp.into_iter().for_each(|stamp| out.wide(stamp.into()));
        out.small(self.commands.len() as u32);
        for SentCommand { serial, tick, view_lag, id, payload } in &self.commands {
            [serial, tick, view_lag, id].into_iter().for_each(|number| out.wide((*number).into()));
            out.text(payload);
        }
        out.wide(self.first_tick.into());
        out.wide(self.view_lag.into());
        out.small(self.inputs.len() as u32);
        for input in &self.inputs {
            input.write(&last, out);
            last = *input;
        }
    }

    fn read(mut last: Controls, bits: &mut BitReader) -> Result<Self> {
        let (frames, notices) = (bits.up_to(u32::MAX, "count")?, bits.up_to(u32::MAX, "count")?);
        let corrected = bits.flag();
        let stamp = if bits.flag() { Some(bits.up_to(u32::MAX, "time")?) } else { None };
        let mut report = Self { frames, notices, corrected, stamp, ..Self::default() };
        let count = bits.count()?;
        bits.require(count as usize <= MAX_PENDING_COMMANDS, "count of commands")?;
        for _ in 0..count {
            report.commands.push(SentCommand {
                serial: bits.up_to(u32::MAX, "serial")?,
                tick: bits.up_to(LAST_TICK, "tick")?,
                view_lag: bits.up_to(u32::MAX, "view")?,
                id: bits.up_to(u32::MAX, "command")?,
                payload: bits.text()?,
            });
        }
        report.first_tick = bits.up_to(LAST_TICK, "tick")?;
        report.view_lag = bits.up_to(u32::MAX, "view")?;
        let count = bits.count()?;
        bits.require(count <= MAX_CATCH_UP_TICKS, "count of inputs")?;
        for _ in 0..count {
            last = Controls::read(&last, bits)?;
            report.inputs.push(last);
        }
        Ok(report)
    }
}
