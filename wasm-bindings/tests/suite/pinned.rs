#[path = "../../../sim-core/tests/suite/pinned/scene.rs"]
mod scene;

use wasm_bindgen_test::wasm_bindgen_test;
use wasm_bindings::door::with_world;
use wasm_bindings::lifecycle;

use crate::host::{create, engine};

#[wasm_bindgen_test]
fn characters_bodies_chasers_and_tracks_end_on_the_pinned_hash() {
    create("solo", scene::SEED, &scene::PLUGINS.map(engine), |_| {}).unwrap();
    let lend = |work: &mut dyn FnMut(&mut _)| {
        with_world(|world| {
            work(world);
            Ok(())
        })
        .unwrap()
    };
    scene::run(&lend, &lifecycle::step, &|| lifecycle::hash_world().unwrap());
}
