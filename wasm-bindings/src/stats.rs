//! Stats, their modifiers, and the fields that follow them.

use sim_core::plugins::stats::{self, NewModifier, Stat};
use sim_core::schema::{from_json, parse_json};
use sim_core::world::TraitId;
use wasm_bindgen::prelude::*;

use crate::convert::entity;
use crate::door::{Export, hot, with_world};
use crate::registrations::register;

/// `names` is a JSON list, and `numbers` has the base, the minimum and the maximum of each. An infinite limit is none.
#[wasm_bindgen(js_name = declareStats)]
pub fn declare_stats(slot: u32, names: &str, numbers: &[f64]) {
    let stat = |(name, &[base, min, max]): (String, &[f64; 3])| {
        let limit = |limit: f64, none: f64| (limit != none).then_some(limit);
        Stat { name, base, min: limit(min, f64::NEG_INFINITY), max: limit(max, f64::INFINITY) }
    };
    hot(with_world(|world| {
        let names: Vec<String> = from_json("declareStats", parse_json("declareStats", names)?)?;
        let declared = names.into_iter().zip(numbers.as_chunks().0).map(stat).collect();
        stats::declare_stats(world, entity(world, slot)?, declared)
    }));
}

#[wasm_bindgen(js_name = setStatBase)]
pub fn set_stat_base(slot: u32, name: &str, base: f64) {
    hot(with_world(|world| stats::set_stat_base(world, entity(world, slot)?, name, base)));
}

#[wasm_bindgen(js_name = readStatBase)]
pub fn read_stat_base(slot: u32, name: &str) -> f64 {
    hot(with_world(|world| Ok(stats::declared_stat(world, entity(world, slot)?, name)?.base)))
}

#[wasm_bindgen(js_name = readStat)]
pub fn read_stat(slot: u32, name: &str) -> f64 {
    hot(with_world(|world| stats::read_stat(world, entity(world, slot)?, name)))
}

#[wasm_bindgen(js_name = hasStat)]
pub fn has_stat(slot: u32, name: &str) -> bool {
    hot(with_world(|world| stats::has_stat(world, entity(world, slot)?, name)))
}

#[wasm_bindgen(js_name = addModifier)]
#[expect(clippy::too_many_arguments, reason = "numbers cross far faster than an object does")]
pub fn add_modifier(
    slot: u32,
    stat: &str,
    source: String,
    flat: f64,
    percent: f64,
    more: f64,
    seconds: f64,
    replace: bool,
) {
    let modifier = NewModifier { source, flat, percent, more, seconds: Some(seconds), replace };
    hot(with_world(|world| stats::add_modifier(world, entity(world, slot)?, stat, &modifier)));
}

#[wasm_bindgen(js_name = removeModifiers)]
pub fn remove_modifiers(slot: u32, source: &str) {
    hot(with_world(|world| stats::remove_modifiers(world, entity(world, slot)?, source)));
}

#[wasm_bindgen(js_name = registerStatField)]
pub fn register_stat_field(stat: &str, table: u32, field: &str) -> Export<u32> {
    register(|world| stats::register_stat_field(world, stat, TraitId(table), field))
}
