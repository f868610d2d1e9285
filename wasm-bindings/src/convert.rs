//! Values between JavaScript and Rust.

use std::cell::Cell;

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_wasm_bindgen::{Deserializer, Serializer};
use sim_core::Result;
use sim_core::schema::{Missing, Record, SchemaError, conform_fields, from_json, parse_json};
use sim_core::world::{Entity, World, WorldError};
use tsify::{Ts, Tsify};

/// The slot of a dead entity, or of none.
pub const NO_SLOT: u32 = u32::MAX >> 2;
pub const ANSWERS: usize = 32;

thread_local! {
    static ANSWER: [Cell<f64>; ANSWERS] = const { [const { Cell::new(0.0) }; ANSWERS] };
}

/// Leaves numbers where JavaScript reads them as `memory.answer`, so a hot export makes no object.
pub fn answer(numbers: &[f64]) {
    ANSWER.with(|cells| cells.iter().zip(numbers).for_each(|(cell, number)| cell.set(*number)));
}

/// A number that JavaScript left in `memory.answer` for this call.
#[inline]
pub fn handed(index: usize) -> f64 {
    ANSWER.with(|cells| cells[index].get())
}

pub fn answer_address() -> usize {
    ANSWER.with(|cells| cells.as_ptr().expose_provenance())
}

/// The entity in a slot that JavaScript passed.
#[inline]
pub fn entity(world: &World, slot: u32) -> Result<Entity> {
    world.at(slot).ok_or_else(|| WorldError::DeadEntity { action: "be used".into() }.into())
}

/// Reads an argument, naming `place` and the field at fault. It takes typed arrays, and passes over
/// fields that `T` does not have.
pub fn from_js<T: Tsify + DeserializeOwned>(place: &str, value: Ts<T>) -> Result<T> {
    serde_path_to_error::deserialize(Deserializer::from(value.js_value()))
        .map_err(|error| SchemaError::at_path(place, &error).into())
}

/// Reads a record that `toJson` wrote, with a trait's rules for vectors, entities and unknown fields.
pub fn record_from_json<R: Record>(place: &str, json: &str) -> Result<R> {
    from_json(place, conform_fields(place, &R::fields(), parse_json(place, json)?, Missing::Defaults)?)
}

/// As [`record_from_json`], with a command's rules: no field that it needs left out, and no dead entity.
pub fn payload_from_json<R: Record>(place: &str, json: &str) -> Result<R> {
    from_json(place, conform_fields(place, &R::fields(), parse_json(place, json)?, Missing::Refused)?)
}

pub fn to_js<T: Tsify + Serialize>(value: &T) -> Ts<T> {
    let serializer = Serializer::new().serialize_maps_as_objects(true);
    Ts::new_unchecked(value.serialize(&serializer).expect("engine values fit in JavaScript"))
}

/// For a large value, which `JSON.parse` builds faster than a call for each of its parts would.
pub fn to_json_text(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("engine values have text keys")
}
