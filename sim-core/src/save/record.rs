//! One saved entity: `{ id, traits }`, or for a scene's `{ name, traits }` or `{ name, gone: true }`.

use rustc_hash::FxHashMap;
use serde_json::{Map, Value};

use super::error::bad;
use super::references::Targets;
use super::rows;
use crate::Result;
use crate::math::Tick;
use crate::schema::{EntityId, Row, Schema, Shared};
use crate::world::{Change, Entity, TraitId, World};

#[derive(Clone)]
pub(super) enum Identity {
    Spawned(EntityId),
    Named(Shared<String>),
    /// The scene's, and the game has destroyed it.
    Gone(Shared<String>),
}

/// Bit `n` of a mask stands for the save's trait `n`.
#[derive(Clone)]
pub(super) struct Record {
    pub identity: Identity,
    holds: u64,
    /// A trait in neither mask came to the save later, and a scene's entity keeps it as it was built.
    lacks: u64,
    cells: Row,
}

fn width(schema: &Schema) -> usize {
    schema.spans().last().map_or(0, |(_, span)| span.end)
}

impl Record {
    pub fn bare(identity: Identity) -> Self {
        Self { identity, holds: 0, lacks: 0, cells: Row::new() }
    }

    pub fn of(world: &World, tables: &[TraitId], entity: Entity, identity: Identity) -> Self {
        let mut record = Self::bare(identity);
        record.cells.reserve_exact(tables.iter().map(|id| world.table(*id).lanes().len()).sum());
        for (index, table) in tables.iter().map(|id| world.table(*id)).enumerate() {
            if table.holds(entity.slot()) {
                record.holds |= 1 << index;
                record.cells.extend(table.cells(entity.slot()));
            } else if matches!(record.identity, Identity::Named(_)) {
                record.lacks |= 1 << index;
            }
        }
        record
    }

    pub fn json(&self, schemas: &[Schema], now: Tick, name: &dyn Fn(EntityId) -> Option<String>) -> Value {
        let (mut traits, mut cells) = (Map::new(), &self.cells[..]);
        for (index, schema) in schemas.iter().enumerate() {
            if self.holds >> index & 1 == 1 {
                traits.insert(schema.name.clone(), rows::write(schema, cells, now, name));
                cells = &cells[width(schema)..];
            } else if self.lacks >> index & 1 == 1 {
                traits.insert(schema.name.clone(), Value::Null);
            }
        }
        let entries: [(_, Value); 2] = match &self.identity {
            Identity::Spawned(id) => [("id", id.0.into()), ("traits", traits.into())],
            Identity::Named(name) => [("name", name.as_str().into()), ("traits", traits.into())],
            Identity::Gone(name) => [("name", name.as_str().into()), ("gone", true.into())],
        };
        Value::Object(entries.into_iter().map(|(key, value)| (key.into(), value)).collect())
    }

    pub fn read(
        world: &mut World,
        (tables, schemas): (&[TraitId], &[Schema]),
        saved: &Value,
        identity: Identity,
        targets: &mut Targets,
    ) -> Result<Self> {
        let mut record = Self::bare(identity);
        if matches!(record.identity, Identity::Gone(_)) {
            return Ok(record);
        }
        let traits = saved["traits"].as_object().ok_or_else(|| bad("an entity has no traits".into()))?;
        if let Some(name) = traits.keys().find(|name| schemas.iter().all(|schema| schema.name != **name)) {
            let fix = "list it in the save's entities, or remove it in a migration";
            return Err(bad(format!("an entity holds the trait {name:?}: {fix}")));
        }
        for (index, (id, schema)) in tables.iter().zip(schemas).enumerate() {
            match traits.get(&schema.name) {
                None => {}
                Some(Value::Null) => record.lacks |= 1 << index,
                Some(value) => {
                    let (defaults, now) = (world.table(*id).defaults().to_vec(), world.tick());
                    let find = &mut |reference: &str| targets.await_id(world, reference);
                    record.cells.extend(rows::read(schema, defaults, value, now, find)?);
                    record.holds |= 1 << index;
                }
            }
        }
        Ok(record)
    }

    /// Writes its traits, and leaves in `added` those that the listeners have yet to hear of.
    pub fn lay(
        &self,
        world: &mut World,
        tables: &[TraitId],
        entity: Entity,
        added: &mut Vec<(Entity, TraitId)>,
    ) -> Result {
        let mut cells = &self.cells[..];
        for (index, id) in tables.iter().enumerate() {
            if self.holds >> index & 1 == 1 {
                added.extend(world.attach(entity, *id)?.then_some((entity, *id)));
                world.set_row(entity, *id, cells)?;
                cells = &cells[world.table(*id).lanes().len()..];
            } else if self.lacks >> index & 1 == 1 {
                world.remove_trait(entity, *id)?;
            }
        }
        Ok(())
    }

    pub fn relink(
        &mut self,
        world: &World,
        tables: &[TraitId],
        arrived: &FxHashMap<i64, EntityId>,
    ) -> Result {
        let mut start = 0;
        for (_, id) in tables.iter().enumerate().filter(|(index, _)| self.holds >> index & 1 == 1) {
            rows::relink(world.table(*id).schema(), &mut self.cells[start..], arrived)?;
            start += world.table(*id).lanes().len();
        }
        Ok(())
    }
}

pub(super) fn announce(world: &mut World, added: Vec<(Entity, TraitId)>) -> Result {
    added.into_iter().map(|(entity, id)| world.announce(Change::Added, entity, id)).fold(Ok(()), Result::and)
}
