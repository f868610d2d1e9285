//! What the room last said, kept apart from the columns. It takes each frame as it arrives, in memory
//! that does not grow while nobody advances the page.

use std::collections::VecDeque;

use fixedbitset::FixedBitSet;
use rustc_hash::FxHashMap;

use crate::Result;
use crate::codec::BitReader;
use crate::math::Tick;
use crate::net::protocol::limits::MAX_WAITING_EVENTS;
use crate::net::protocol::{Header, Notice};
use crate::net::state::{Catalogue, Ledger, Write, read_slots};
use crate::schema::{EntityId, Missing, Value, conform_fields, parse_json};
use crate::world::{EventId, World};

/// An entity in view.
#[derive(Clone, Copy)]
pub struct Listed {
    pub id: EntityId,
    /// If a scene built it.
    pub key: Option<u64>,
}

pub struct Heard {
    pub channel: EventId,
    pub entity: EntityId,
    pub tick: Tick,
    pub foreseeable: bool,
    pub value: Value,
}

/// The notices that wait for the next tick. It outlasts a connection.
#[derive(Default)]
pub struct Inbox {
    pub events: VecDeque<Heard>,
    pub outcomes: Vec<(u32, Option<String>)>,
    /// The latest, if nobody has advanced the page for long.
    pub writes: Vec<Write>,
    /// How many have come since she was seated.
    pub count: u32,
}

#[derive(Default)]
pub struct Mirror {
    pub catalogue: Catalogue,
    /// The latest frame's.
    pub header: Option<Header>,
    pub frames: u32,
    /// By the room's slot.
    pub roster: FxHashMap<u32, Listed>,
    pub slots_by_key: FxHashMap<u64, u32>,
    pub ledger: Ledger,
    /// Her own traits, under slot 0.
    pub own: Ledger,
    /// What the latest frame changed.
    pub news: News,
}

#[derive(Default)]
pub struct News {
    /// Every slot may have changed.
    pub fresh: bool,
    /// The slots that an entity entered or left.
    pub roster: FixedBitSet,
    /// By sheet, the slots whose rows changed.
    pub rows: Vec<FixedBitSet>,
}

impl News {
    pub fn restart(&mut self, sheets: usize) {
        self.fresh = false;
        self.roster.clear();
        self.rows.resize_with(sheets, FixedBitSet::new);
        self.rows.iter_mut().for_each(FixedBitSet::clear);
    }

    pub fn add(&mut self, later: &Self) {
        self.fresh |= later.fresh;
        self.roster.union_with(&later.roster);
        self.rows.resize_with(later.rows.len(), FixedBitSet::new);
        self.rows.iter_mut().zip(&later.rows).for_each(|(rows, later)| rows.union_with(later));
    }
}

impl Mirror {
    pub fn tick(&self) -> Option<Tick> {
        self.header.as_ref().map(|header| header.tick)
    }

    pub fn character(&self) -> EntityId {
        self.header.as_ref().map_or(EntityId::NONE, |header| header.character)
    }

    /// Reads the rest of a state frame.
    pub fn read(
        &mut self,
        world: &mut World,
        header: Header,
        bits: &mut BitReader,
        inbox: &mut Inbox,
    ) -> Result {
        bits.require(self.tick().map_or(header.fresh, |last| last <= header.tick), "tick")?;
        for _ in 0..bits.count()? {
            self.catalogue.accept(world, parse_json("a declaration", &bits.text()?)?)?;
        }
        for _ in 0..bits.count()? {
            self.read_notice(world, bits, inbox)?;
        }

        if header.fresh || header.character != self.character() {
            self.own = Ledger::default();
        }
        self.own.read(&self.catalogue.sheets, bits, &mut [])?;

        self.news.restart(self.catalogue.sheets.len());
        if header.fresh {
            (self.news.fresh, self.ledger) = (true, Ledger::default());
            self.roster.clear();
            self.slots_by_key.clear();
        }
        self.read_roster(bits)?;
        self.ledger.read(&self.catalogue.sheets, bits, &mut self.news.rows)?;
        (self.header, self.frames) = (Some(header), self.frames.wrapping_add(1));
        bits.finish()
    }

    fn read_notice(&self, world: &World, bits: &mut BitReader, inbox: &mut Inbox) -> Result {
        inbox.count = inbox.count.wrapping_add(1);
        match Notice::read(bits)? {
            Notice::Outcome { serial, refusal } => inbox.outcomes.push((serial, refusal)),
            Notice::Writes(writes) if inbox.writes.len() > MAX_WAITING_EVENTS => inbox.writes = writes,
            Notice::Writes(writes) => inbox.writes.extend(writes),
            Notice::Event { channel, entity, tick, foreseeable, value } => {
                bits.require((channel as usize) < self.catalogue.channels.len(), "event")?;
                let channel = self.catalogue.channels[channel as usize];
                let schema = world.events().schema(channel);
                let value = parse_json(&schema.name, &value)?;
                let value = conform_fields(&schema.name, &schema.fields, value, Missing::Defaults)?;
                inbox.events.push_back(Heard { channel, entity, tick, foreseeable, value });
                if inbox.events.len() > MAX_WAITING_EVENTS {
                    inbox.events.pop_front();
                }
            }
        }
        Ok(())
    }

    fn read_roster(&mut self, bits: &mut BitReader) -> Result {
        read_slots(bits, |_, slot| {
            if let Some(Listed { key: Some(key), .. }) = self.roster.remove(&slot) {
                self.slots_by_key.remove(&key);
            }
            self.ledger.forget(slot);
            self.news.roster.grow_and_insert(slot as usize);
            Ok(())
        })?;
        let mut id = 0i64;
        read_slots(bits, |bits, slot| {
            id = id.wrapping_add(bits.signed()).wrapping_add(1);
            bits.require((0..1 << f64::MANTISSA_DIGITS).contains(&id) && (id == 0) == (slot == 0), "entity")?;
            let key = bits.flag().then(|| bits.bits(64)).filter(|_| slot != 0);
            self.slots_by_key.extend(key.map(|key| (key, slot)));
            self.roster.insert(slot, Listed { id: EntityId(id), key });
            self.news.roster.grow_and_insert(slot as usize);
            Ok(())
        })
    }
}
