//! Placing and moving characters.

use sim_core::Result;
use sim_core::character::Intent;
use sim_core::math::{Vec2, Vec3};
use sim_core::plugins::characters::{self, Moved};
use sim_core::schema::{Value, parse_json};
use sim_core::world::{Entity, World};
use wasm_bindgen::prelude::*;

use crate::convert::{NO_SLOT, answer, entity};
use crate::door::{Export, hot, with_world};

fn spawn(spawn: fn(&mut World, &Value) -> Result<Entity>, props: &str) -> Export<u32> {
    with_world(|world| spawn(world, &parse_json("props", props)?).map(Entity::slot))
}

#[wasm_bindgen(js_name = placeCharacter)]
pub fn place_character(props: &str) -> Export<u32> {
    spawn(characters::place_character, props)
}

#[wasm_bindgen(js_name = spawnCharacter)]
pub fn spawn_character(props: &str) -> Export<u32> {
    spawn(characters::spawn_npc, props)
}

#[wasm_bindgen(js_name = addSpawnPoint)]
pub fn add_spawn_point(props: &str) -> Export<u32> {
    spawn(characters::add_spawn_point, props)
}

#[wasm_bindgen(js_name = admitCharacter)]
pub fn admit_character() -> Export<u32> {
    with_world(|world| characters::admit_character(world).map(Entity::slot))
}

#[wasm_bindgen(js_name = returnToSpawn)]
pub fn return_to_spawn(slot: u32) -> Export {
    with_world(|world| characters::return_to_spawn(world, entity(world, slot)?))
}

/// Answers the displacement, the normal and whether she is grounded, and gives the obstacle's slot.
fn report_move(slot: u32, act: impl FnOnce(&mut World, Entity) -> Result<Moved>) -> u32 {
    hot(with_world(|world| {
        let Moved { displacement: by, normal, grounded, obstacle } = act(world, entity(world, slot)?)?;
        answer(&[by.x, by.y, by.z, normal.x, normal.y, normal.z, grounded.into()].map(f64::from));
        Ok(world.find(obstacle).filter(|found| *found != Entity::WORLD).map_or(NO_SLOT, Entity::slot))
    }))
}

#[wasm_bindgen(js_name = moveCharacter)]
pub fn move_character(slot: u32, x: f32, z: f32, jump: bool) -> u32 {
    let intent = Intent { velocity: Vec2::new(x, z), jump };
    report_move(slot, |world, her| characters::move_character(world, her, intent))
}

#[wasm_bindgen(js_name = moveAndSlide)]
pub fn move_and_slide(slot: u32, x: f32, y: f32, z: f32) -> u32 {
    report_move(slot, |world, her| characters::move_and_slide(world, her, Vec3::new(x, y, z)))
}

#[wasm_bindgen(js_name = addSpeedModifier)]
pub fn add_speed_modifier(slot: u32, source: &str, factor: f64, seconds: f64) -> Export {
    with_world(|world| characters::add_speed_modifier(world, entity(world, slot)?, source, factor, seconds))
}

#[wasm_bindgen(js_name = removeSpeedModifier)]
pub fn remove_speed_modifier(slot: u32, source: &str) -> Export {
    with_world(|world| characters::remove_speed_modifier(world, entity(world, slot)?, source))
}

#[wasm_bindgen(js_name = readSpeed)]
pub fn read_speed(slot: u32) -> f32 {
    hot(with_world(|world| characters::speed_of(world, entity(world, slot)?)))
}
