mod scene;

use std::cell::RefCell;

use serde_json::json;
use sim_core::plugins::{create_world, engine_plugin};
use sim_core::random::Seed;
use sim_core::step::{WorldOptions, hash_world, step};

#[test]
fn characters_bodies_chasers_and_tracks_end_on_the_pinned_hash() {
    let plugins = scene::PLUGINS.map(|name| engine_plugin(name, json!({})).unwrap());
    let options = WorldOptions { seed: Seed::from_number(scene::SEED), ..WorldOptions::default() };
    let world = RefCell::new(create_world(plugins, options).unwrap());
    scene::run(&|work| work(&mut world.borrow_mut()), &|| step(&mut world.borrow_mut()).unwrap(), &|| {
        hash_world(&world.borrow())
    });
}
