//! Weapons, and the grants that they share with abilities.

use serde::Serialize;
use sim_core::Error;
use sim_core::plugins::abilities::Abilities;
use sim_core::plugins::weapons::catalog::Catalog;
use sim_core::plugins::weapons::{self, Weapons};
use sim_core::schema::parse_json;
use tsify::Tsify;
use wasm_bindgen::prelude::*;

use crate::convert::{entity, payload_from_json, to_json_text};
use crate::door::{Export, hot, with_world};
use crate::registrations::register;

#[derive(Serialize, Tsify)]
pub struct Refusal {
    /// For programs: `"cooldown"`, `"over-rate"`.
    code: String,
    /// For people.
    reason: String,
}

/// A `Refusal` as JSON.
pub fn refusal_text(refusal: Option<Error>) -> Option<String> {
    refusal
        .map(|Error { code, message }| to_json_text(&Refusal { code: code.into(), reason: message.into() }))
}

#[wasm_bindgen(js_name = registerWeapon)]
pub fn register_weapon(name: String, definition: &str) -> Export<u32> {
    register(|world| {
        weapons::register_weapon(world, &name, parse_json("registerWeapon", definition)?)?;
        Ok(Box::new(move |world| Catalog::<Weapons>::unregister(world, &name)))
    })
}

#[wasm_bindgen(js_name = readWeapon)]
pub fn read_weapon(slot: u32, name: &str) -> Export<String> {
    with_world(|world| {
        Ok(to_json_text(&Catalog::<Weapons>::find(world, name)?.held_by(world, entity(world, slot)?)))
    })
}

#[wasm_bindgen(js_name = fireWeapon)]
pub fn fire_weapon(slot: u32, shot: &str) -> Export<Option<String>> {
    let shot = payload_from_json("fireWeapon", shot)?;
    with_world(|world| weapons::fire_weapon(world, entity(world, slot)?, shot).map(refusal_text))
}

#[wasm_bindgen(js_name = secondsUntilReady)]
pub fn seconds_until_ready(slot: u32, weapon: Option<String>) -> f64 {
    hot(with_world(|world| weapons::seconds_until_ready(world, entity(world, slot)?, weapon)))
}

#[wasm_bindgen]
pub fn grant(abilities: bool, slot: u32, source: &str, names: Vec<String>) -> Export {
    let grant = if abilities { Catalog::<Abilities>::grant } else { Catalog::<Weapons>::grant };
    with_world(|world| grant(world, entity(world, slot)?, source, &names))
}

#[wasm_bindgen]
pub fn revoke(abilities: bool, slot: u32, source: Option<String>, names: Option<Vec<String>>) -> Export {
    let revoke = if abilities { Catalog::<Abilities>::revoke } else { Catalog::<Weapons>::revoke };
    with_world(|world| revoke(world, entity(world, slot)?, source.as_deref(), names.as_deref()))
}

/// Their names, as JSON.
#[wasm_bindgen]
pub fn granted(abilities: bool, slot: u32) -> Export<String> {
    let names = if abilities { Catalog::<Abilities>::names } else { Catalog::<Weapons>::names };
    with_world(|world| Ok(to_json_text(&names(world, entity(world, slot)?)?)))
}
