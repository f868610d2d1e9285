//! The frames that a room sends.
//!
//! A state frame is a [`Header`], new declarations, [`Notice`]s, her own traits, then what is in view.

use super::Welcome;
use super::limits::LAST_TICK;
use crate::codec::{BitReader, BitWriter};
use crate::math::Tick;
use crate::net::Dismissal;
use crate::net::state::Write;
use crate::schema::{EntityId, from_json, parse_json, to_json};
use crate::{Error, Result};

pub enum Downstream {
    Welcome(Box<Welcome>),
    /// The rest of the frame follows it.
    State(Header),
    Farewell(Farewell),
}

pub struct Header {
    /// The state is as it was after this tick.
    pub tick: Tick,
    /// The page must forget what it had: all of the state follows.
    pub fresh: bool,
    /// The most by which the room's tick passed a report's stamp, since the last frame.
    pub lateness: Option<i32>,
    pub presses_spent: u32,
    pub character: EntityId,
}

pub struct Farewell {
    pub reason: Dismissal,
    pub detail: String,
}

/// What reaches a player once and in order, whatever becomes of her link.
pub enum Notice {
    Event {
        /// Its place among the declared events.
        channel: u32,
        entity: EntityId,
        tick: Tick,
        /// A system that pages run too emitted it, so this one may have it already.
        foreseeable: bool,
        /// As JSON.
        value: String,
    },
    Outcome {
        serial: u32,
        refusal: Option<String>,
    },
    /// What the room's systems did to her since its last frame, if it explains.
    Writes(Vec<Write>),
}

const WELCOME: u64 = 1;
const STATE: u64 = 2;
const FAREWELL: u64 = 3;

impl Downstream {
    pub fn write(&self, out: &mut BitWriter) {
        match self {
            Self::Welcome(welcome) => {
                out.bits(WELCOME, 8);
                out.text(&to_json(welcome).to_string());
            }
            Self::State(Header { tick, fresh, lateness, presses_spent, character }) => {
                out.bits(STATE, 8);
                out.wide((*tick).into());
                out.flag(*fresh);
                out.flag(lateness.is_some());
                lateness.iter().for_each(|lateness| out.signed((*lateness).into()));
                out.wide((*presses_spent).into());
                out.wide(character.0.cast_unsigned());
            }
            Self::Farewell(Farewell { reason, detail }) => {
                out.bits(FAREWELL, 8);
                out.bits(*reason as u64, 8);
                out.text(detail);
            }
        }
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let mut out = BitWriter::default();
        self.write(&mut out);
        out.to_bytes()
    }

    pub fn read(bits: &mut BitReader) -> Result<Self> {
        let kind = bits.bits(8);
        bits.require((WELCOME..=FAREWELL).contains(&kind), "kind")?;
        Ok(match kind {
            WELCOME => Self::Welcome(from_json("the welcome", parse_json("the welcome", &bits.text()?)?)?),
            STATE => Self::State(Header {
                tick: bits.up_to(LAST_TICK, "tick")?,
                fresh: bits.flag(),
                lateness: bits.flag().then(|| bits.signed() as i32),
                presses_spent: bits.up_to(u32::MAX, "count")?,
                character: read_id(bits)?,
            }),
            _ => {
                let reason = Dismissal::from_repr(bits.bits(8) as u8).unwrap_or(Dismissal::RoomClosed);
                Self::Farewell(Farewell { reason, detail: bits.text()? })
            }
        })
    }
}

impl Farewell {
    pub fn error(&self) -> Error {
        match self.detail.as_str() {
            "" => self.reason.into(),
            detail => {
                Error { code: self.reason.into(), message: format!("{}: {detail}", self.reason).into() }
            }
        }
    }
}

impl Notice {
    pub fn to_bits(&self) -> BitWriter {
        let mut out = BitWriter::default();
        out.flag(matches!(self, Self::Event { .. }));
        match self {
            Self::Event { channel, entity, tick, foreseeable, value } => {
                out.small(*channel);
                out.wide(entity.0.cast_unsigned());
                out.wide((*tick).into());
                out.flag(*foreseeable);
                out.text(value);
            }
            Self::Outcome { serial, refusal } => {
                out.flag(true);
                out.wide((*serial).into());
                out.flag(refusal.is_some());
                refusal.iter().for_each(|refusal| out.text(refusal));
            }
            Self::Writes(writes) => {
                out.flag(false);
                out.small(writes.len() as u32);
                let numbers = writes.iter().flat_map(|write| [write.sheet, write.field, write.system]);
                numbers.for_each(|number| out.small(number));
            }
        }
        out
    }

    pub fn read(bits: &mut BitReader) -> Result<Self> {
        Ok(if bits.flag() {
            Self::Event {
                channel: bits.small(),
                entity: read_id(bits)?,
                tick: bits.up_to(LAST_TICK, "tick")?,
                foreseeable: bits.flag(),
                value: bits.text()?,
            }
        } else if bits.flag() {
            let serial = bits.up_to(u32::MAX, "serial")?;
            Self::Outcome { serial, refusal: if bits.flag() { Some(bits.text()?) } else { None } }
        } else {
            let count = bits.count()?;
            let write = |_| Write { sheet: bits.small(), field: bits.small(), system: bits.small() };
            Self::Writes((0..count).map(write).collect())
        })
    }
}

fn read_id(bits: &mut BitReader) -> Result<EntityId> {
    let id = bits.wide();
    bits.require(id < 1 << f64::MANTISSA_DIGITS, "entity").map(|()| EntityId(id.cast_signed()))
}
