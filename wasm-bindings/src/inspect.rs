//! Profiling the step, and describing one entity.

use sim_core::step;
use wasm_bindgen::prelude::*;

use crate::convert::{entity, to_json_text};
use crate::door::{Export, with_world};

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = performance)]
    fn now() -> f64;
}

#[wasm_bindgen(js_name = setProfiling)]
pub fn set_profiling(on: bool) -> Export {
    with_world(|world| step::set_profiling(world, on.then_some(now)))
}

/// `Timings`, as JSON.
#[wasm_bindgen(js_name = readProfile)]
pub fn read_profile() -> Export<String> {
    with_world(|world| Ok(to_json_text(&step::read_profile(world)?)))
}

/// A `DescribedEntity`, as JSON.
#[wasm_bindgen(js_name = describeEntity)]
pub fn describe_entity(slot: u32) -> Export<String> {
    with_world(|world| Ok(to_json_text(&step::describe_entity(world, entity(world, slot)?)?)))
}
