//! Where the store's columns lie in memory, so that JavaScript reads and writes them in place.

use serde::Serialize;
use sim_core::plugins::engine_trait;
use sim_core::schema::{Kind, Schema, Width};
use sim_core::world::{TraitId, World};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::convert::{answer_address, from_js, to_js};
use crate::door::{Export, with_unchecked_world};

#[derive(Serialize, Tsify)]
pub struct TableShape {
    id: u32,
    fields: Vec<FieldShape>,
}

#[derive(Serialize, Tsify)]
pub struct FieldShape {
    name: String,
    kind: Kind,
    width: Width,
    /// The first of its lanes, and how many it has.
    lane: u32,
    lanes: u32,
}

fn shape(world: &World, id: TraitId) -> Ts<TableShape> {
    let fields = world.table(id).schema().spans().map(|(field, span)| FieldShape {
        name: field.name.clone(),
        kind: field.kind.clone(),
        width: field.kind.lanes().0,
        lane: span.start as u32,
        lanes: span.len() as u32,
    });
    to_js(&TableShape { id: id.0, fields: fields.collect() })
}

#[wasm_bindgen(js_name = takeInTrait)]
pub fn take_in_trait(schema: Ts<Schema>) -> Export<Ts<TableShape>> {
    let schema = from_js("defineTrait", schema)?;
    with_unchecked_world(|world| world.register(schema).map(|id| shape(world, id)))
}

#[wasm_bindgen(js_name = takeInEngineTrait)]
pub fn take_in_engine_trait(name: &str) -> Export<Ts<TableShape>> {
    with_unchecked_world(|world| engine_trait(world, name).map(|id| shape(world, id)))
}

/// The addresses of the signals and the answer, the capacity in slots, the addresses of the births and
/// the ids, and then the id of each table that has moved since the last call.
#[wasm_bindgen(js_name = worldLayout)]
pub fn world_layout() -> Export<Vec<usize>> {
    with_unchecked_world(|world| {
        let fixed = [std::ptr::from_ref(world.signals()).expose_provenance(), answer_address()];
        let moved = world.take_moved().into_iter().map(|id| id.0 as usize);
        Ok(fixed.into_iter().chain(world.entity_layout()).chain(moved).collect())
    })
}

/// The capacity in slots, then the addresses of the holders, the touched bits and each lane.
#[wasm_bindgen(js_name = tableLayout)]
pub fn table_layout(table: u32) -> Export<Vec<usize>> {
    with_unchecked_world(|world| Ok(world.table_layout(TraitId(table))))
}
