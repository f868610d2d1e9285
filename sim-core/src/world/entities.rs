//! Slots and ids. An entity keeps its slot for life; a later one may take the slot, never the handle.

use std::cell::OnceCell;

use fixedbitset::FixedBitSet;
use rustc_hash::FxHashMap;

use super::WorldError;
use crate::Result;
use crate::schema::EntityId;

pub const MAX_ENTITIES: usize = 1 << 22;

/// A handle that is good in one world until its entity is destroyed. Fields hold an [`EntityId`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Entity {
    slot: u32,
    birth: u64,
}

impl Entity {
    /// Holds the world's own traits. It is in no query.
    pub const WORLD: Self = Self { slot: 0, birth: 1 };

    /// The entity's index in every column.
    pub fn slot(self) -> u32 {
        self.slot
    }

    /// Tells it from every other entity that its slot has held.
    pub fn birth(self) -> u64 {
        self.birth
    }
}

pub(super) struct Entities {
    /// By slot, the count of spawns up to its entity's, or 0 when it is free. JavaScript reads f64.
    pub births: Vec<f64>,
    /// By slot, the id of its entity, or of the last one that it had.
    pub ids: Vec<f64>,
    pub alive: FixedBitSet,
    /// Changes with `alive`.
    pub version: u64,
    /// By slot, bit `id % 64` of every trait that its entity has held, so that its end visits few tables.
    pub trait_hints: Vec<u64>,
    count: usize,
    /// Made by the first search by id, so that a world which never searches does not keep it up.
    slots: OnceCell<FxHashMap<EntityId, u32>>,
    free: Vec<u32>,
    /// Freed, but a loop or an event record may still point at them.
    pub cooling: Vec<u32>,
    /// By slot, the event records that name its entity.
    pub pins: FxHashMap<u32, u32>,
    used: usize,
    pub last_birth: u64,
    pub issued: i64,
}

impl Entities {
    pub fn new() -> Self {
        Self {
            births: vec![1.0],
            ids: vec![0.0],
            alive: FixedBitSet::with_capacity(1),
            version: 0,
            trait_hints: vec![0],
            count: 0,
            slots: OnceCell::new(),
            free: Vec::new(),
            cooling: Vec::new(),
            pins: FxHashMap::default(),
            used: 1,
            last_birth: 1,
            issued: 0,
        }
    }

    pub fn len(&self) -> usize {
        self.count
    }

    pub fn issue(&mut self) -> i64 {
        self.issued += 1;
        self.issued
    }

    pub fn is_alive(&self, entity: Entity) -> bool {
        self.births.get(entity.slot as usize) == Some(&(entity.birth as f64))
    }

    pub fn at(&self, slot: u32) -> Option<Entity> {
        let birth = *self.births.get(slot as usize)? as u64;
        (birth != 0).then_some(Entity { slot, birth })
    }

    pub fn find(&self, id: EntityId) -> Option<Entity> {
        let index = || self.alive.ones().map(|slot| (self.id(slot as u32), slot as u32)).collect();
        self.at(*self.slots.get_or_init(index).get(&id)?)
    }

    pub fn id(&self, slot: u32) -> EntityId {
        EntityId(self.ids[slot as usize] as i64)
    }

    pub fn spawn(&mut self, id: EntityId, in_loop: bool) -> Result<Entity> {
        if !in_loop {
            self.free.append(&mut self.cooling);
        }
        let slot = match self.free.pop() {
            Some(slot) => slot,
            None => self.fresh_slot()?,
        };
        self.last_birth += 1;
        self.version += 1;
        self.births[slot as usize] = self.last_birth as f64;
        self.ids[slot as usize] = id.0 as f64;
        self.alive.insert(slot as usize);
        self.trait_hints[slot as usize] = 0;
        self.count += 1;
        if let Some(slots) = self.slots.get_mut() {
            slots.insert(id, slot);
        }
        Ok(Entity { slot, birth: self.last_birth })
    }

    pub fn rename(&mut self, entity: Entity, id: EntityId) -> Result {
        self.check_unused(id)?;
        let old = self.id(entity.slot);
        if let Some(slots) = self.slots.get_mut() {
            slots.remove(&old);
            slots.insert(id, entity.slot);
        }
        self.ids[entity.slot as usize] = id.0 as f64;
        Ok(())
    }

    pub fn free(&mut self, slot: u32) {
        self.version += 1;
        self.births[slot as usize] = 0.0;
        self.alive.remove(slot as usize);
        self.count -= 1;
        let id = self.id(slot);
        if let Some(slots) = self.slots.get_mut() {
            slots.remove(&id);
        }
        if !self.pins.contains_key(&slot) {
            self.cooling.push(slot);
        }
    }

    pub fn pin(&mut self, slot: u32) {
        *self.pins.entry(slot).or_default() += 1;
    }

    pub fn unpin(&mut self, slot: u32) {
        let pins = self.pins.get_mut(&slot).expect("each record pinned its entity");
        *pins -= 1;
        if *pins == 0 {
            self.pins.remove(&slot);
            if self.at(slot).is_none() {
                self.cooling.push(slot);
            }
        }
    }

    /// Starts slots and ids again, as in a new world. Births go on, so no old handle comes to life.
    pub fn restart(&mut self) {
        debug_assert_eq!(self.len(), 0);
        self.free.clear();
        self.cooling.clear();
        self.pins.clear();
        self.used = 1;
        self.issued = 0;
    }

    pub fn check_unused(&self, id: EntityId) -> Result {
        if id == EntityId::NONE || self.find(id).is_some() {
            return Err(WorldError::IdTaken { id: id.0 }.into());
        }
        Ok(())
    }

    fn fresh_slot(&mut self) -> Result<u32> {
        if self.used > MAX_ENTITIES {
            return Err(WorldError::TooManyEntities { limit: MAX_ENTITIES }.into());
        }
        if self.used == self.births.len() {
            let capacity = (self.used * 2).max(64);
            self.births.resize(capacity, 0.0);
            self.ids.resize(capacity, 0.0);
            self.trait_hints.resize(capacity, 0);
            self.alive.grow(capacity);
        }
        self.used += 1;
        Ok(self.used as u32 - 1)
    }
}
