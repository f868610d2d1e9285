//! Starting, reading and clearing cooldowns.

use sim_core::plugins::cooldowns::{self, CooldownReading};
use wasm_bindgen::prelude::*;

use crate::convert::{answer, entity};
use crate::door::{hot, with_unchecked_world};

#[wasm_bindgen(js_name = startCooldown)]
pub fn start_cooldown(slot: u32, name: &str, seconds: f64) {
    hot(with_unchecked_world(|world| cooldowns::start_cooldown(world, entity(world, slot)?, name, seconds)));
}

/// Says whether it is running, and if so answers the seconds left and its full length.
#[wasm_bindgen(js_name = readCooldown)]
pub fn read_cooldown(slot: u32, name: &str) -> bool {
    hot(with_unchecked_world(|world| {
        let reading = cooldowns::read_cooldown(world, entity(world, slot)?, name)?;
        Ok(reading
            .map(|CooldownReading { seconds_left, seconds }| answer(&[seconds_left, seconds]))
            .is_some())
    }))
}

/// With no name, clears them all.
#[wasm_bindgen(js_name = clearCooldown)]
pub fn clear_cooldown(slot: u32, name: Option<String>) {
    hot(with_unchecked_world(|world| match name {
        Some(name) => cooldowns::clear_cooldown(world, entity(world, slot)?, &name),
        None => cooldowns::clear_cooldowns(world, entity(world, slot)?),
    }));
}
