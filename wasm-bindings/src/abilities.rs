//! Abilities. Their grants cross in [`crate::weapons`].

use sim_core::plugins::abilities::{self, Abilities};
use sim_core::plugins::weapons::catalog::Catalog;
use sim_core::schema::parse_json;
use wasm_bindgen::prelude::*;

use crate::convert::{entity, payload_from_json, to_json_text};
use crate::door::{Export, with_world};
use crate::registrations::register;
use crate::weapons::refusal_text;

#[wasm_bindgen(js_name = registerAbility)]
pub fn register_ability(name: String, definition: &str) -> Export<u32> {
    register(|world| {
        abilities::register_ability(world, &name, parse_json("registerAbility", definition)?)?;
        Ok(Box::new(move |world| Catalog::<Abilities>::unregister(world, &name)))
    })
}

#[wasm_bindgen(js_name = readAbility)]
pub fn read_ability(slot: u32, name: &str) -> Export<String> {
    with_world(|world| {
        Ok(to_json_text(&Catalog::<Abilities>::find(world, name)?.cast_by(world, entity(world, slot)?)))
    })
}

#[wasm_bindgen(js_name = castAbility)]
pub fn cast_ability(slot: u32, cast: &str) -> Export<Option<String>> {
    let cast = payload_from_json("castAbility", cast)?;
    with_world(|world| abilities::cast_ability(world, entity(world, slot)?, &cast).map(refusal_text))
}

#[wasm_bindgen(js_name = checkCast)]
pub fn check_cast(slot: u32, cast: &str) -> Export<Option<String>> {
    let cast = payload_from_json("checkCast", cast)?;
    with_world(|world| abilities::check_cast(world, entity(world, slot)?, &cast).map(refusal_text))
}

#[wasm_bindgen(js_name = cancelCast)]
pub fn cancel_cast(slot: u32) -> Export<bool> {
    with_world(|world| abilities::cancel_cast(world, entity(world, slot)?))
}

#[wasm_bindgen(js_name = findTargets)]
pub fn find_targets(slot: u32, range: f64) -> Export<Vec<u32>> {
    let found = with_world(|world| abilities::find_targets(world, entity(world, slot)?, range))?;
    Ok(found.into_iter().map(|foe| foe.slot()).collect())
}
