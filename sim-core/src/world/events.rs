//! Events: records that each reading system gets once, whether it runs before or after the emitter.

use std::collections::VecDeque;

use rustc_hash::FxHashMap;
use serde_json::Value;

use super::{Entity, World, WorldError};
use crate::Result;
use crate::math::{TICKS_PER_SECOND, Tick};
use crate::schema::{Missing, Named, Schema, conform_fields, from_json, to_json};

/// How long a record waits for a system that has read its kind before, but does not on every tick.
const PATIENCE: Tick = 60 * TICKS_PER_SECOND;

/// An event's place in one world.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct EventId(pub u32);

#[derive(Clone, Debug)]
pub struct EventRecord {
    /// Counts the records of every kind, from 1.
    pub serial: u64,
    pub tick: Tick,
    /// It may have died since. Its slot and id are kept for it while the record lasts.
    pub entity: Entity,
    pub value: Value,
}

struct Channel {
    schema: Schema,
    records: VecDeque<EventRecord>,
    /// By system, the serial that it has read up to.
    cursors: FxHashMap<usize, u64>,
}

#[derive(Default)]
pub struct Events {
    channels: Vec<Channel>,
    serial: u64,
    /// What a page's running system has emitted, until the page knows whether it is new.
    withheld: Option<Vec<(Entity, EventId, Value)>>,
}

impl Events {
    pub fn named(&self, name: &str) -> Option<EventId> {
        self.channels
            .iter()
            .position(|channel| channel.schema.name == name)
            .map(|index| EventId(index as u32))
    }

    pub fn ids(&self) -> impl Iterator<Item = EventId> + use<> {
        (0..self.channels.len() as u32).map(EventId)
    }

    pub fn schema(&self, id: EventId) -> &Schema {
        &self.channels[id.0 as usize].schema
    }

    /// The serial of the newest record.
    pub fn serial(&self) -> u64 {
        self.serial
    }

    /// The records newer than `serial`. Whoever looks after every step misses none.
    pub fn since(&self, id: EventId, serial: u64) -> impl Iterator<Item = &EventRecord> {
        let records = &self.channels[id.0 as usize].records;
        records.range(records.partition_point(|record| record.serial <= serial)..)
    }

    pub(super) fn clear(&mut self) {
        for channel in &mut self.channels {
            channel.records.clear();
            channel.cursors.clear();
        }
    }
}

impl World {
    pub fn events(&self) -> &Events {
        &self.events
    }

    pub fn register_event(&mut self, schema: Schema) -> Result<EventId> {
        match self.events.named(&schema.name) {
            Some(id) if *self.events.schema(id) == schema => Ok(id),
            Some(_) => Err(WorldError::NameTaken { name: format!("event named {:?}", schema.name) }.into()),
            None => {
                let channel = Channel { schema, records: VecDeque::new(), cursors: FxHashMap::default() };
                self.events.channels.push(channel);
                Ok(EventId(self.events.channels.len() as u32 - 1))
            }
        }
    }

    pub fn event_id<E: Named>(&mut self) -> Result<EventId> {
        self.events.named(E::NAME).map_or_else(|| self.register_event(E::schema()), Ok)
    }

    pub fn emit<E: Named>(&mut self, entity: Entity, event: &E) -> Result {
        let id = self.event_id::<E>()?;
        self.emit_json(entity, id, to_json(event))
    }

    pub fn emit_json(&mut self, entity: Entity, id: EventId, value: Value) -> Result {
        let Schema { name, fields, .. } = self.events.schema(id);
        self.check_alive(entity, || format!("emit {name}"))?;
        self.guard(Some(entity), || format!("emit {name} on another entity"))?;
        let value = conform_fields(name, fields, value, Missing::Defaults)?;
        match &mut self.events.withheld {
            Some(withheld) => {
                self.entities.pin(entity.slot());
                withheld.push((entity, id, value));
            }
            None => self.deliver(entity, id, value),
        }
        Ok(())
    }

    /// Delivers those of the withheld events that are new, then starts or stops withholding.
    pub fn sift_events(
        &mut self,
        withhold: bool,
        mut is_new: impl FnMut(&Self, Entity, EventId, &Value) -> bool,
    ) {
        if withhold && self.events.withheld.as_ref().is_some_and(Vec::is_empty) {
            return;
        }
        for (entity, id, value) in
            std::mem::replace(&mut self.events.withheld, withhold.then(Vec::new)).unwrap_or_default()
        {
            if is_new(self, entity, id, &value) {
                self.deliver(entity, id, value);
            }
            self.entities.unpin(entity.slot());
        }
    }

    /// Files a record whose value is already conformed.
    pub fn deliver(&mut self, entity: Entity, id: EventId, value: Value) {
        self.entities.pin(entity.slot());
        self.events.serial += 1;
        let record = EventRecord { serial: self.events.serial, tick: self.tick(), entity, value };
        self.events.channels[id.0 as usize].records.push_back(record);
    }

    /// The records that the running system has not read yet.
    pub fn read_events<E: Named>(&mut self) -> Result<Vec<(Entity, E)>> {
        let id = self.event_id::<E>()?;
        let records = self.read_records(id)?;
        records.map(|record| Ok((record.entity, from_json(E::NAME, record.value.clone())?))).collect()
    }

    pub fn read_records(&mut self, id: EventId) -> Result<impl Iterator<Item = &EventRecord>> {
        let system = self.running().ok_or(WorldError::OutsideSystem { call: "readEvents" })?;
        if system.predicted {
            return Err(WorldError::EventsInPrediction { system: system.name.to_string() }.into());
        }
        let (reader, replaying, newest) = (system.index, system.replaying, self.events.serial);
        let cursors = &mut self.events.channels[id.0 as usize].cursors;
        let read = if replaying { newest } else { cursors.insert(reader, newest).unwrap_or(0) };
        Ok(self.events.since(id, read))
    }

    /// Drops the records that have had a whole tick to be read in, and that no reader still waits for.
    pub fn expire_events(&mut self) {
        let now = self.tick();
        for Channel { records, cursors, .. } in &mut self.events.channels {
            let spent = |record: &mut EventRecord| {
                let age = now.abs_diff(record.tick);
                age > PATIENCE || age > 1 && cursors.values().all(|read| *read >= record.serial)
            };
            while let Some(record) = records.pop_front_if(spent) {
                self.entities.unpin(record.entity.slot());
            }
        }
    }
}
