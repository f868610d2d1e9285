//! Rounds and levels.

use sim_core::plugins::rounds;
use wasm_bindgen::prelude::*;

use crate::convert::{answer, entity};
use crate::door::{Export, hot, with_world};

#[wasm_bindgen(js_name = startRound)]
pub fn start_round(level: Option<String>) -> Export {
    with_world(|world| rounds::start_round(world, level.as_deref()))
}

#[wasm_bindgen(js_name = readyRound)]
pub fn ready_round(level: Option<String>) -> Export {
    with_world(|world| rounds::ready_round(world, level.as_deref()))
}

#[wasm_bindgen(js_name = endRound)]
pub fn end_round(won: bool, reason: &str) -> Export<bool> {
    with_world(|world| rounds::end_round(world, won, reason))
}

#[wasm_bindgen(js_name = addScore)]
pub fn add_score(points: f64) {
    hot(with_world(|world| rounds::add_score(world, points)));
}

/// Answers with the seconds played, and those left.
#[wasm_bindgen(js_name = readRoundClock)]
pub fn read_round_clock() {
    hot(with_world(|world| rounds::read_round(world).map(|round| answer(&round.clock(world.tick())))));
}

#[wasm_bindgen(js_name = isLevelUnlocked)]
pub fn is_level_unlocked(slot: u32, level: &str) -> Export<bool> {
    with_world(|world| rounds::is_level_unlocked(world, entity(world, slot)?, level))
}
