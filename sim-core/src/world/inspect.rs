//! The whole state of the store, as data and as a hash. Neither depends on slots or on import order.

use std::collections::BTreeMap;

use serde::Serialize;
use serde_json::{Map, Value};

use super::{Entity, Table, World};
use crate::hash::Digest;
use crate::math::Tick;
use crate::schema::{Cell, EntityId, Row};

#[derive(Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Dump {
    pub tick: Tick,
    /// The world's own traits, by name.
    #[cfg_attr(feature = "typescript", tsify(type = "Record<string, Record<string, JsonValue>>"))]
    pub traits: Map<String, Value>,
    /// In order of id.
    pub entities: Vec<DumpedEntity>,
}

#[derive(Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct DumpedEntity {
    pub id: i64,
    /// By name. A vector is `[x, y, z]`, and an entity field is its target's id, or null.
    #[cfg_attr(feature = "typescript", tsify(type = "Record<string, Record<string, JsonValue>>"))]
    pub traits: Map<String, Value>,
}

impl Table {
    fn dump(&self, slot: u32) -> (String, Value) {
        (self.schema.name.clone(), self.schema.json(&self.cells(slot).collect::<Row>()))
    }
}

impl World {
    pub fn dump(&self) -> Dump {
        let everyone = self.entities().chain([Entity::WORLD]);
        let mut traits: BTreeMap<_, _> = everyone.map(|entity| (self.id(entity), Map::new())).collect();
        for (_, table) in self.state_tables() {
            for (id, slot) in self.holders_by_id(table) {
                let (name, value) = table.dump(slot);
                traits.entry(id).or_default().insert(name, value);
            }
        }
        Dump {
            tick: self.tick(),
            traits: traits.remove(&EntityId::NONE).unwrap_or_default(),
            entities: traits.into_iter().map(|(id, traits)| DumpedEntity { id: id.0, traits }).collect(),
        }
    }

    /// One entity, as the dump gives it.
    pub fn dump_entity(&self, entity: Entity) -> DumpedEntity {
        let slot = entity.slot();
        let held = self.state_tables().into_iter().filter(|(_, table)| table.holders.contains(slot as usize));
        let traits = held.map(|(_, table)| table.dump(slot)).collect();
        DumpedEntity { id: self.id(entity).0, traits }
    }

    /// Hashes the tick, and every trait that is not scratch in order of name and id.
    pub fn digest(&self, digest: &mut Digest) {
        digest.number(self.tick().into());
        let mut words = Vec::new();
        for (_, table) in self.state_tables().into_iter().filter(|(_, table)| table.count > 0) {
            digest.text(&table.schema.name);
            digest.number(table.count as u64);
            for batch in self.holders_by_id(table).chunks(256) {
                words.clear();
                for (id, slot) in batch {
                    words.push(id.0.cast_unsigned().to_le());
                    words.extend(table.cells(*slot).map(|cell| Cell::bits(&cell).to_le()));
                }
                digest.bytes(bytemuck::cast_slice(&words));
            }
        }
    }

    fn holders_by_id(&self, table: &Table) -> Vec<(EntityId, u32)> {
        let slots = table.holders.ones().map(|slot| slot as u32);
        let mut holders: Vec<_> = slots.map(|slot| (self.entities.id(slot), slot)).collect();
        holders.sort_unstable();
        holders
    }
}
