//! Events.

use serde::Serialize;
use sim_core::plugins::engine_event;
use sim_core::schema::{Field, Schema, Value, parse_json};
use sim_core::world::{EventId, EventRecord, World};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::convert::{entity, from_js, to_js, to_json_text};
use crate::door::{Export, with_unchecked_world};

/// An event or a command, as one world knows it.
#[derive(Serialize, Tsify)]
pub struct MessageShape {
    pub id: u32,
    pub fields: Vec<Field>,
}

/// Its entity may be dead, so it comes with the birth that tells its handle from another in that slot.
#[derive(Serialize, Tsify)]
pub struct CrossingEvent<'a> {
    slot: u32,
    birth: u64,
    #[tsify(type = "JsonValue")]
    value: &'a Value,
}

fn shape(world: &World, id: EventId) -> Ts<MessageShape> {
    to_js(&MessageShape { id: id.0, fields: world.events().schema(id).fields.clone() })
}

fn crossing<'a>(records: impl Iterator<Item = &'a EventRecord>) -> Option<String> {
    let cross = |EventRecord { entity, value, .. }: &'a _| CrossingEvent {
        slot: entity.slot(),
        birth: entity.birth(),
        value,
    };
    Some(records.map(cross).collect::<Vec<_>>())
        .filter(|records| !records.is_empty())
        .as_ref()
        .map(to_json_text)
}

#[wasm_bindgen(js_name = takeInEvent)]
pub fn take_in_event(schema: Ts<Schema>) -> Export<Ts<MessageShape>> {
    let schema = from_js("defineEvent", schema)?;
    with_unchecked_world(|world| world.register_event(schema).map(|id| shape(world, id)))
}

#[wasm_bindgen(js_name = takeInEngineEvent)]
pub fn take_in_engine_event(name: &str) -> Export<Ts<MessageShape>> {
    with_unchecked_world(|world| engine_event(world, name).map(|id| shape(world, id)))
}

#[wasm_bindgen(js_name = emitEvent)]
pub fn emit_event(slot: u32, event: u32, value: &str) -> Export {
    with_unchecked_world(|world| {
        let value = parse_json(&world.events().schema(EventId(event)).name, value)?;
        world.emit_json(entity(world, slot)?, EventId(event), value)
    })
}

/// The `CrossingEvent`s that the running system has not read, as JSON.
#[wasm_bindgen(js_name = readEvents)]
pub fn read_events(event: u32) -> Export<Option<String>> {
    with_unchecked_world(|world| world.read_records(EventId(event)).map(crossing))
}

/// The `CrossingEvent`s newer than `serial`, as JSON.
#[wasm_bindgen(js_name = eventsSince)]
pub fn events_since(event: u32, serial: f64) -> Export<Option<String>> {
    with_unchecked_world(|world| Ok(crossing(world.events().since(EventId(event), serial as u64))))
}

#[wasm_bindgen(js_name = eventSerial)]
pub fn event_serial() -> Export<f64> {
    with_unchecked_world(|world| Ok(world.events().serial() as f64))
}
