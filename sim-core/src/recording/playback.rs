//! Plays a recording into a world. It keeps one block at a time.

use std::cell::RefCell;
use std::collections::VecDeque;

use super::file::Blocks;
use super::{Context, Deed, Entry, Header, RecordingError, perform};
use crate::Result;
use crate::command::Commands;
use crate::math::Tick;
use crate::physics::scene;
use crate::plugins::{engine_event, engine_trait};
use crate::schema::{Cell, Schema, from_json, parse_json, to_json};
use crate::step::{SceneLog, digest_world, step};
use crate::world::{EventId, Lane, TraitId, World};

/// Why [`Playback::play`] has come back to its host.
#[derive(Debug, PartialEq)]
pub enum Cue {
    /// It needs more bytes.
    Hungry,
    /// A tick is over, and its hash is the recorded one if it had any.
    Ticked,
    /// Make this call, as the recording's host did.
    Call {
        name: String,
        arguments: String,
        in_loop: bool,
    },
    /// The function that was [entered](Playback::enter) is over.
    Return(f64),
    /// The world is not as it was. It last was on `agreed`.
    Differs {
        agreed: Tick,
    },
    End,
}

#[derive(Default)]
pub struct Playback {
    blocks: Blocks,
    header: Option<Header>,
    context: Context,
    entries: VecDeque<Entry>,
    /// By their ids in the recording.
    tables: Vec<TraitId>,
    events: Vec<EventId>,
    agreed: Tick,
    /// What the game's own code failed with, since its host last looked. It did when it was recorded, too.
    pub faults: Vec<crate::Error>,
}

impl Playback {
    pub fn feed(&mut self, bytes: &[u8]) {
        self.blocks.feed(bytes);
    }

    /// Nothing, until enough bytes have come. Make the world by it, and [check](Header::check) that world.
    pub fn header(&mut self) -> Result<Option<&Header>> {
        if self.header.is_none()
            && let Some(block) = self.blocks.take()?
        {
            let read = parse_json("header", &String::from_utf8_lossy(&block))
                .and_then(|header| from_json("header", header));
            self.header = Some(read.map_err(|error| self.blocks.damaged(error))?);
        }
        Ok(self.header.as_ref())
    }

    pub fn table(&self, recorded: u32) -> Result<TraitId> {
        self.tables.get(recorded as usize).copied().ok_or_else(|| self.blocks.damaged("an unknown trait"))
    }

    pub fn event(&self, recorded: u32) -> Result<EventId> {
        self.events.get(recorded as usize).copied().ok_or_else(|| self.blocks.damaged("an unknown event"))
    }

    /// Whether a function of the recording's host did anything on its `count`th call. If so, play that now.
    pub fn enter(&mut self, callback: u32, count: u32) -> bool {
        self.entries.pop_front_if(|next| *next == Entry::Enter { callback, count }).is_some()
    }

    /// Plays up to the next cue. The game's code may call back in, so it is not borrowed meanwhile.
    pub fn play(this: &RefCell<Self>, world: &mut World) -> Result<Cue> {
        loop {
            let Some(entry) = this.borrow_mut().next(world)? else { return Ok(Cue::Hungry) };
            let outcome = match entry {
                Entry::Deed(deed) => perform(world, deed).map(drop),
                Entry::Tick => step(world),
                Entry::Look => scene(world).map(drop),
                Entry::Row { table, slot, lanes } => {
                    let table = this.borrow().table(table)?;
                    write_row(world, table, slot, &lanes)
                }
                Entry::Declare { event, native, schema } => {
                    this.borrow_mut().declare(world, event, native, &schema).map(Ok)?
                }
                Entry::Check { hash, last } => return Ok(this.borrow_mut().check(world, hash, last)),
                Entry::Call { name, arguments, in_loop } => {
                    return Ok(Cue::Call { name, arguments, in_loop });
                }
                Entry::Return(answer) => return Ok(Cue::Return(answer)),
                // The engine did not call that function this time.
                Entry::Enter { .. } => return Ok(Cue::Differs { agreed: this.borrow().agreed }),
            };
            this.borrow_mut().faults.extend(outcome.err());
        }
    }

    fn next(&mut self, world: &mut World) -> Result<Option<Entry>> {
        while self.entries.is_empty() && self.header()?.is_some() {
            let Some(block) = self.blocks.take()? else { break };
            self.entries = self.context.read_all(&block).map_err(|error| self.blocks.damaged(error))?.into();
        }
        match self.entries.pop_front() {
            Some(Entry::Deed(Deed::Command { id, .. }))
                if id.0 as usize >= world.resource::<Commands>().borrow().all().len() =>
            {
                Err(self.blocks.damaged("an unknown command"))
            }
            entry => Ok(entry),
        }
    }

    fn check(&mut self, world: &mut World, hash: Option<u32>, last: bool) -> Cue {
        // A room or a host would have taken these.
        world.resource::<Commands>().borrow_mut().outcomes.clear();
        world.resource::<SceneLog>().borrow_mut().built.clear();
        world.check_writes();
        if let Some(hash) = hash {
            if hash != digest_world(world) as u32 {
                return Cue::Differs { agreed: self.agreed };
            }
            self.agreed = world.tick();
        }
        if last { Cue::End } else { Cue::Ticked }
    }

    fn declare(&mut self, world: &mut World, event: bool, native: bool, schema: &str) -> Result {
        let read = parse_json("schema", schema).and_then(|schema| from_json("schema", schema));
        let schema: Schema = read.map_err(|error| self.blocks.damaged(error))?;
        let name = schema.name.clone();
        let own = match event {
            true => world.events().named(&name).map(|id| world.events().schema(id)),
            false => world.trait_named(&name).map(|id| world.table(id).schema()),
        };
        if let Some(own) = own.filter(|own| !native && **own != schema) {
            let what = format!("the {} {name}", if event { "event" } else { "trait" });
            let [recorded, given] = [&schema, own].map(|schema| to_json(schema).to_string());
            return Err(RecordingError::CompositionDiffers { what, recorded, given }.into());
        }
        match (event, native) {
            (true, true) => {
                self.events.push(world.events().named(&name).map_or_else(|| engine_event(world, &name), Ok)?)
            }
            (true, false) => self.events.push(world.register_event(schema)?),
            (false, true) => self.tables.push(engine_trait(world, &name)?),
            (false, false) => self.tables.push(world.register(schema)?),
        }
        Ok(())
    }
}

fn write_row(world: &mut World, table: TraitId, slot: u32, lanes: &[u64]) -> Result {
    let Some(entity) = world.at(slot) else { return Ok(()) };
    let mut lanes = lanes.iter();
    for index in 0..world.table(table).lanes().len() {
        let mut bits = || lanes.next().copied().unwrap_or_default();
        let cell = match world.table(table).lanes()[index] {
            Lane::F64(_) => Cell::F64(f64::from_bits(bits())),
            Lane::F32 { .. } => Cell::F32(f32::from_bits(bits() as u32)),
            Lane::U32(_) => Cell::U32(bits() as u32),
            Lane::Held { .. } => continue,
        };
        world.set_cell(entity, table, index, &cell)?;
    }
    Ok(())
}
