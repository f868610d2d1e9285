//! A recording's entries, and their bits.

use rustc_hash::FxHashMap;

use super::Deed;
use crate::Result;
use crate::codec::{BitReader, BitWriter, CodecError};
use crate::command::{CommandId, Ticket};
use crate::schema::parse_json;
use crate::step::Controls;

#[derive(Clone, Debug, PartialEq)]
pub enum Entry {
    Deed(Deed),
    /// The world steps.
    Tick,
    /// The step is over, or with `last` the recording is. `hash` is the low half of the world's.
    Check {
        hash: Option<u32>,
        last: bool,
    },
    /// The host cast into the physics scene, which brought that up to date.
    Look,
    /// The next trait or event that the world took in. One that is `native` was declared in Rust.
    Declare {
        event: bool,
        native: bool,
        schema: String,
    },
    /// The host wrote a row in place. These are the bits of its lanes, but for those that hold handles.
    Row {
        table: u32,
        slot: u32,
        lanes: Vec<u64>,
    },
    /// The host called the engine. In a loop, a spawn takes no slot that has just been freed.
    Call {
        name: String,
        arguments: String,
        in_loop: bool,
    },
    /// The engine called a function of the host's for the `count`th time. What that did follows.
    Enter {
        callback: u32,
        count: u32,
    },
    /// That function gave its answer.
    Return(f64),
}

/// What entries are written against. A writer's and a reader's change alike.
#[derive(Default)]
pub struct Context {
    /// By slot, her last controls and view tick.
    steering: FxHashMap<u32, (Controls, f64)>,
    /// Each call that has been made, with its last arguments.
    calls: Vec<(String, String)>,
}

const KIND_BITS: u32 = 4;

impl Context {
    pub fn write(&mut self, entry: &Entry, out: &mut BitWriter) {
        let mut start = |kind, numbers: &[u32]| {
            out.bits(kind, KIND_BITS);
            numbers.iter().for_each(|number| out.small(*number));
        };
        match entry {
            Entry::Tick => start(1, &[]),
            Entry::Check { hash, last } => {
                start(2, &[]);
                out.flag(hash.is_some());
                hash.iter().for_each(|hash| out.bits((*hash).into(), 32));
                out.flag(*last);
            }
            Entry::Look => start(3, &[]),
            Entry::Declare { event, native, schema } => {
                start(4, &[]);
                out.flag(*event);
                out.flag(*native);
                out.text(schema);
            }
            Entry::Row { table, slot, lanes } => {
                start(5, &[*table, *slot, lanes.len() as u32]);
                lanes.iter().for_each(|bits| out.wide(*bits));
            }
            Entry::Call { name, arguments, in_loop } => {
                let index =
                    self.calls.iter().position(|(known, _)| known == name).unwrap_or(self.calls.len());
                start(6, &[index as u32]);
                if index == self.calls.len() {
                    self.calls.push((name.clone(), String::new()));
                    out.text(name);
                }
                if out.flag(self.calls[index].1 != *arguments) {
                    self.calls[index].1.clone_from(arguments);
                    out.text(arguments);
                }
                out.flag(*in_loop);
            }
            Entry::Enter { callback, count } => start(7, &[*callback, *count]),
            Entry::Return(answer) => {
                start(8, &[]);
                out.wide(answer.to_bits());
            }
            Entry::Deed(Deed::Join { player_id }) => {
                start(9, &[]);
                out.text(player_id);
            }
            Entry::Deed(Deed::Leave { slot }) => start(10, &[*slot]),
            Entry::Deed(Deed::Connect { slot, connected }) => {
                start(11, &[*slot]);
                out.flag(*connected);
            }
            Entry::Deed(Deed::Steer { slot, controls, view_tick }) => {
                start(12, &[*slot]);
                let (last, viewed) = self.steering.insert(*slot, (*controls, *view_tick)).unwrap_or_default();
                controls.write(&last, out);
                // A page's view nearly always moves on by one tick, and otherwise differs in few bits.
                out.wide(view_tick.to_bits().swap_bytes() ^ (viewed + 1.0).to_bits().swap_bytes());
            }
            Entry::Deed(Deed::Command { slot, id, payload, ticket, sent_on, view_tick }) => {
                start(13, &[*slot, id.0, ticket.origin, ticket.serial, *sent_on]);
                out.text(&payload.to_string());
                out.wide(view_tick.to_bits());
            }
        }
    }

    /// Ends a block of entries.
    pub fn finish(out: &mut BitWriter) {
        out.bits(0, KIND_BITS);
    }

    /// Reads a whole block.
    pub fn read_all(&mut self, block: &[u8]) -> Result<Vec<Entry>> {
        let (bits, mut entries) = (&mut BitReader::new(block), Vec::new());
        while let Some(entry) = self.read(bits)? {
            entries.push(entry);
        }
        bits.finish().map(|()| entries)
    }

    fn read(&mut self, bits: &mut BitReader) -> Result<Option<Entry>> {
        Ok(Some(match bits.bits(KIND_BITS) {
            0 => return Ok(None),
            1 => Entry::Tick,
            2 => Entry::Check { hash: bits.flag().then(|| bits.bits(32) as u32), last: bits.flag() },
            3 => Entry::Look,
            4 => Entry::Declare { event: bits.flag(), native: bits.flag(), schema: bits.text()? },
            5 => Entry::Row {
                table: bits.small(),
                slot: bits.small(),
                lanes: (0..bits.count()?).map(|_| bits.wide()).collect(),
            },
            6 => {
                let index = bits.small() as usize;
                bits.require(index <= self.calls.len(), "call")?;
                if index == self.calls.len() {
                    self.calls.push((bits.text()?, String::new()));
                }
                if bits.flag() {
                    self.calls[index].1 = bits.text()?;
                }
                let (name, arguments) = self.calls[index].clone();
                Entry::Call { name, arguments, in_loop: bits.flag() }
            }
            7 => Entry::Enter { callback: bits.small(), count: bits.small() },
            8 => Entry::Return(f64::from_bits(bits.wide())),
            9 => Entry::Deed(Deed::Join { player_id: bits.text()? }),
            10 => Entry::Deed(Deed::Leave { slot: bits.small() }),
            11 => Entry::Deed(Deed::Connect { slot: bits.small(), connected: bits.flag() }),
            12 => {
                let slot = bits.small();
                let (controls, view_tick) = self.steering.entry(slot).or_default();
                *controls = Controls::read(controls, bits)?;
                *view_tick = f64::from_bits(bits.wide().swap_bytes() ^ (*view_tick + 1.0).to_bits());
                Entry::Deed(Deed::Steer { slot, controls: *controls, view_tick: *view_tick })
            }
            13 => Entry::Deed(Deed::Command {
                slot: bits.small(),
                id: CommandId(bits.small()),
                ticket: Ticket { origin: bits.small(), serial: bits.small() },
                sent_on: bits.small(),
                payload: parse_json("a command", &bits.text()?)?,
                view_tick: f64::from_bits(bits.wide()),
            }),
            _ => return Err(CodecError::OutOfRange("kind").into()),
        }))
    }
}
