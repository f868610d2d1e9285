use sim_core::plugins::tracks::{self, Track, TrackSample};
use sim_core::world::{Entity, patched};
use wasm_bindgen::prelude::*;

use crate::convert::{answer, entity};
use crate::door::{Export, with_world};
use crate::physics::Options;

#[wasm_bindgen(js_name = spawnTrack)]
pub fn spawn_track(options: &str) -> Export<u32> {
    let track = patched("spawnTrack", Track::default(), Options::parse("spawnTrack", options)?.rest)?;
    with_world(|world| tracks::spawn_track(world, track).map(Entity::slot))
}

/// Answers with the sample's fields, in order.
#[wasm_bindgen(js_name = sampleTrack)]
pub fn sample_track(slot: u32, distance: f32) -> Export {
    let TrackSample { position, forward, right, up, width, friction, length } =
        with_world(|world| tracks::sample_track(world, entity(world, slot)?, distance))?;
    let parts = [position.into(), forward.into(), right.into(), up.into(), [width, friction, length]];
    answer(parts.map(|part| part.map(f64::from)).as_flattened());
    Ok(())
}
