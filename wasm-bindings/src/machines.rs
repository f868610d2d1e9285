//! State machines.

use sim_core::plugins::machines::{self, MachineReading};
use wasm_bindgen::prelude::*;

use crate::convert::{answer, entity};
use crate::door::{hot, with_world};

#[wasm_bindgen(js_name = startMachine)]
pub fn start_machine(slot: u32, name: &str) {
    hot(with_world(|world| machines::start_machine(world, entity(world, slot)?, name)));
}

#[wasm_bindgen(js_name = stopMachine)]
pub fn stop_machine(slot: u32, name: &str) {
    hot(with_world(|world| machines::stop_machine(world, entity(world, slot)?, name)));
}

#[wasm_bindgen(js_name = sendToMachine)]
pub fn send(slot: u32, name: &str, event: &str) -> bool {
    hot(with_world(|world| machines::send(world, entity(world, slot)?, name, event)))
}

#[wasm_bindgen(js_name = holdWaits)]
pub fn hold_waits(slot: u32, name: &str, held: bool) {
    hot(with_world(|world| machines::hold_waits(world, entity(world, slot)?, name, held)));
}

/// Says whether it runs, and answers with its state, its seconds there, those left, and whether it is held.
#[wasm_bindgen(js_name = readMachine)]
pub fn read_machine(slot: u32, name: &str) -> bool {
    hot(with_world(|world| {
        let reading = machines::read_machine(world, entity(world, slot)?, name)?;
        let give = |MachineReading { state, seconds, seconds_left, held }| {
            answer(&[state as f64, seconds, seconds_left, held.into()]);
        };
        Ok(reading.map(give).is_some())
    }))
}
