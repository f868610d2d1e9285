//! What JavaScript cannot do to the store in place: changes of structure, held values and queries.

use std::rc::Rc;

use serde::Deserialize;
use sim_core::schema::{Cell, EntityId, Value, parse_json};
use sim_core::world::{Change, Entity, ListenerId, Query, QueryId, TraitId};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::convert::{NO_SLOT, answer, entity, from_js, handed};
use crate::door::{self, Export, hot, with_unchecked_world};

/// Spawns an entity that holds the first `tables` traits in the answer, with their defaults and unheard.
#[wasm_bindgen]
pub fn spawn(tables: usize) -> u32 {
    hot(with_unchecked_world(|world| {
        let entity = world.spawn()?;
        let attached =
            (0..tables).try_for_each(|index| world.attach(entity, TraitId(handed(index) as u32)).map(drop));
        attached.inspect_err(|_| world.discard(entity)).map(|()| entity.slot())
    }))
}

#[wasm_bindgen]
pub fn destroy(slot: u32) {
    hot(with_unchecked_world(|world| world.destroy(entity(world, slot)?)));
}

/// Takes back a spawn that failed before any listener heard of it.
#[wasm_bindgen]
pub fn discard(slot: u32) -> Export {
    with_unchecked_world(|world| entity(world, slot).map(|entity| world.discard(entity)))
}

#[wasm_bindgen(js_name = findSlot)]
pub fn find_slot(id: f64) -> u32 {
    hot(with_unchecked_world(|world| Ok(world.find(EntityId(id as i64)).map_or(NO_SLOT, Entity::slot))))
}

/// Adds a trait with its defaults, unheard, and says whether the entity lacked it.
#[wasm_bindgen]
pub fn attach(slot: u32, table: u32) -> bool {
    hot(with_unchecked_world(|world| world.attach(entity(world, slot)?, TraitId(table))))
}

/// Takes back an `attach` whose value was refused.
#[wasm_bindgen]
pub fn detach(slot: u32, table: u32) -> Export {
    with_unchecked_world(|world| entity(world, slot).map(|entity| world.detach(entity, TraitId(table))))
}

#[wasm_bindgen(js_name = announceAdded)]
pub fn announce_added(slot: u32, table: u32) -> Export {
    with_unchecked_world(|world| world.announce(Change::Added, entity(world, slot)?, TraitId(table)))
}

#[wasm_bindgen]
pub fn remove(slot: u32, table: u32) {
    hot(with_unchecked_world(|world| world.remove_trait(entity(world, slot)?, TraitId(table))));
}

/// Fails, with the reason, unless the running code may write this trait of this entity.
#[wasm_bindgen(js_name = checkHeld)]
pub fn check_held(slot: u32, table: u32) -> Export {
    with_unchecked_world(|world| world.check_held(entity(world, slot)?, TraitId(table)))
}

#[wasm_bindgen]
pub fn patch(slot: u32, table: u32, changes: &str) -> Export {
    with_unchecked_world(|world| {
        let changes = parse_json(&world.table(TraitId(table)).schema().name, changes)?;
        world.patch(entity(world, slot)?, TraitId(table), changes)
    })
}

/// The text, list, record or JSON in a lane, as JSON.
#[wasm_bindgen(js_name = readHeld)]
pub fn read_held(slot: u32, table: u32, lane: usize) -> Export<String> {
    with_unchecked_world(|world| {
        let table = world.table(TraitId(table));
        Ok(match table.holds(slot).then(|| table.lanes()[lane].get(slot)) {
            Some(Cell::Held(held)) => held.json(),
            _ => Value::Null,
        }
        .to_string())
    })
}

#[wasm_bindgen]
pub fn listen(removal: bool, table: u32, callback: u32) -> Export<u32> {
    with_unchecked_world(|world| {
        let change = if removal { Change::Removed } else { Change::Added };
        let listener = Rc::new(move |world: &mut _, entity: Entity| {
            door::call(world, callback, entity.slot(), None).map(drop)
        });
        Ok(world.listen(change, TraitId(table), listener).0)
    })
}

#[wasm_bindgen]
pub fn unlisten(table: u32, listener: u32) -> Export {
    with_unchecked_world(|world| {
        world.unlisten(TraitId(table), ListenerId(listener));
        Ok(())
    })
}

#[derive(Deserialize, Tsify)]
pub struct QueryTables {
    all: Vec<u32>,
    none: Vec<u32>,
    any: Vec<Vec<u32>>,
}

#[wasm_bindgen(js_name = takeInQuery)]
pub fn take_in_query(tables: Ts<QueryTables>) -> Export<u32> {
    let QueryTables { all, none, any } = from_js("createQuery", tables)?;
    let ids = |tables: Vec<u32>| tables.into_iter().map(TraitId).collect();
    let query = Query { all: ids(all), none: ids(none), any: any.into_iter().map(ids).collect() };
    with_unchecked_world(|world| Ok(world.query_id(query).0))
}

/// Answers with the list's revision, its address, its length, and the youngest birth so far.
#[wasm_bindgen(js_name = querySlots)]
pub fn query_slots(query: u32) {
    hot(with_unchecked_world(|world| {
        let last_birth = world.last_birth() as f64;
        let (slots, revision) = world.query_slots(QueryId(query));
        answer(&[revision.into(), slots.as_ptr().expose_provenance() as f64, slots.len() as f64, last_birth]);
        Ok(())
    }));
}
