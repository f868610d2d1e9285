//! Spending, gaining and reserving resources.

use sim_core::plugins::resources;
use wasm_bindgen::prelude::*;

use crate::convert::entity;
use crate::door::{Export, hot, with_world};
use crate::registrations::register;

#[wasm_bindgen(js_name = readAvailable)]
pub fn read_available(slot: u32, name: &str) -> f64 {
    hot(with_world(|world| resources::available(world, entity(world, slot)?, name)))
}

#[wasm_bindgen(js_name = canSpend)]
pub fn can_spend(slot: u32, name: &str, amount: f64) -> bool {
    hot(with_world(|world| resources::can_spend(world, entity(world, slot)?, name, amount)))
}

#[wasm_bindgen(js_name = spendResource)]
pub fn spend_resource(slot: u32, name: &str, amount: f64) -> bool {
    hot(with_world(|world| resources::spend(world, entity(world, slot)?, name, amount)))
}

#[wasm_bindgen(js_name = gainResource)]
pub fn gain_resource(slot: u32, name: &str, amount: f64) -> f64 {
    hot(with_world(|world| resources::gain(world, entity(world, slot)?, name, amount)))
}

#[wasm_bindgen(js_name = reserveResource)]
pub fn reserve_resource(slot: u32, name: &str, key: &str, amount: f64) -> bool {
    hot(with_world(|world| resources::reserve(world, entity(world, slot)?, name, key, amount)))
}

#[wasm_bindgen(js_name = releaseResource)]
pub fn release_resource(slot: u32, name: &str, key: &str) -> f64 {
    hot(with_world(|world| resources::release(world, entity(world, slot)?, name, key)))
}

#[wasm_bindgen(js_name = registerHealth)]
pub fn register_health(rate: f64) -> Export<u32> {
    register(|world| resources::register_health(world, rate))
}
