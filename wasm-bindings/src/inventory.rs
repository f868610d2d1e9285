//! Bags, items and loot. A verb gives the reason that it was refused, or nothing.

use sim_core::math::Vec3;
use sim_core::plugins::inventory::{self, Loot, Verdict};
use sim_core::schema::{Field, Kind, from_json, parse_json};
use sim_core::world::{Entity, World, patched};
use wasm_bindgen::prelude::*;

use crate::convert::entity;
use crate::door::{Export, hot, with_world};

fn verb(slot: u32, act: &dyn Fn(&mut World, Entity) -> Verdict) -> Export<Option<String>> {
    with_world(|world| Ok(act(world, entity(world, slot)?)?.err().map(|refusal| refusal.to_string())))
}

#[wasm_bindgen(js_name = countItem)]
pub fn count_item(slot: u32, item: &str) -> f64 {
    hot(with_world(|world| inventory::count_item(world, entity(world, slot)?, item))) as f64
}

#[wasm_bindgen(js_name = addItem)]
pub fn add_item(slot: u32, item: &str, count: f64) -> u32 {
    hot(with_world(|world| inventory::add_item(world, entity(world, slot)?, item, count)))
}

#[wasm_bindgen(js_name = removeItem)]
pub fn remove_item(slot: u32, item: &str, count: f64) -> u32 {
    hot(with_world(|world| inventory::remove_item(world, entity(world, slot)?, item, count)))
}

#[wasm_bindgen(js_name = transferItem)]
pub fn transfer_item(from: u32, to: u32, item: &str, count: f64) -> u32 {
    hot(with_world(|world| {
        inventory::transfer_item(world, entity(world, from)?, entity(world, to)?, item, count)
    }))
}

#[wasm_bindgen(js_name = moveItem)]
pub fn move_item(slot: u32, from: f64, to: f64, count: Option<f64>) -> Export<Option<String>> {
    verb(slot, &|world, entity| inventory::move_item(world, entity, from, to, count))
}

#[wasm_bindgen(js_name = dropItem)]
pub fn drop_item(slot: u32, from: f64, count: Option<f64>) -> Export<Option<String>> {
    verb(slot, &|world, entity| inventory::drop_item(world, entity, from, count))
}

#[wasm_bindgen(js_name = useItem)]
pub fn use_item(slot: u32, item: &str) -> Export<Option<String>> {
    verb(slot, &|world, entity| inventory::use_item(world, entity, item))
}

#[wasm_bindgen(js_name = equipItem)]
pub fn equip_item(slot: u32, item: &str) -> Export<Option<String>> {
    verb(slot, &|world, entity| inventory::equip_item(world, entity, item))
}

#[wasm_bindgen(js_name = unequipItem)]
pub fn unequip_item(slot: u32, worn_as: &str) -> Export<Option<String>> {
    verb(slot, &|world, entity| inventory::unequip_item(world, entity, worn_as))
}

#[wasm_bindgen(js_name = spawnLoot)]
pub fn spawn_loot(loot: &str, position: &str) -> Export<u32> {
    const CALL: &str = "spawnLoot";
    with_world(|world| {
        let loot = patched(CALL, Loot::default(), from_json(CALL, parse_json(CALL, loot)?)?)?;
        let position = Field::new("position", Kind::Vec3).conform(CALL, parse_json(CALL, position)?)?;
        inventory::spawn_loot(world, loot, from_json::<Vec3>(CALL, position)?).map(Entity::slot)
    })
}
