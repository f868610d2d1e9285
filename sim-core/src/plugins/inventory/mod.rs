//! Inventory: bags, items that are used or equipped, and loot on the ground. Only the room changes them.

mod bag;
mod commands;
mod equipment;
mod error;
mod item;
mod loot;
mod save;
mod usage;

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::Value;

pub use bag::{Bag, ItemStack, MOST_SLOTS};
pub use commands::{DropItem, EquipItem, MoveItem, SplitItem, UnequipItem, UseItem};
pub use equipment::{Equipment, WornItem, equip_item, unequip_item};
pub use error::{InventoryError, Refusal, Verdict};
pub use loot::{Dropped, Loot, Looted, TakenLoot, drop_item, spawn_loot};
pub use usage::{ItemUsed, use_item};

use super::library::definition;
use crate::schema::from_json;
use crate::step::{Plugin, require_plugin};
use crate::world::{Entity, World};
use crate::{Result, crossing};
use bag::Contents;
use error::allowed;
use item::Item;

const NAME: &str = "inventory";
/// The most of an item that one call handles.
const MOST_ITEMS: u32 = 1_000_000_000;

crossing! {
    #[derive(Clone, Copy, Debug, Serialize, Deserialize)]
    #[serde(default, deny_unknown_fields)]
    pub struct InventoryOptions {
        /// The size of each player's bag. 20 unless given.
        pub slots: u32,
    }
}

impl Default for InventoryOptions {
    fn default() -> Self {
        Self { slots: Bag::default().slots }
    }
}

pub fn inventory(options: Value) -> Result<Plugin> {
    let options: InventoryOptions = from_json("inventory()", options)?;
    let slots = whole("inventory()'s slots", options.slots.into(), 0, MOST_SLOTS)?;
    Ok(Plugin::engine(NAME, "Bags, items that are used or equipped, and loot.")
        .options(&options)
        .save(save::save())
        .owns::<Bag>()
        .owns::<Equipment>()
        .owns::<Loot>()
        .owns::<Dropped>()
        .owns::<TakenLoot>()
        .emits::<Looted>()
        .emits::<ItemUsed>()
        .command::<MoveItem>(commands::PER_SECOND)
        .command::<SplitItem>(commands::PER_SECOND)
        .command::<DropItem>(commands::PER_SECOND)
        .command::<EquipItem>(commands::PER_SECOND)
        .command::<UnequipItem>(commands::PER_SECOND)
        .command::<UseItem>(commands::PER_SECOND)
        .setup(|world| loot::set_up(world).map(Some))
        .on_character_spawn(move |world, her, props| outfit(world, her, slots, props))
        .system(commands::verbs_system())
        .system(commands::uses_system())
        .system(loot::system()))
}

fn outfit(world: &mut World, her: Entity, slots: u32, props: &Value) -> Result {
    if !world.authoritative() {
        return Ok(());
    }
    world.set(her, world.get(her).unwrap_or(Bag { slots, ..Bag::default() }))?;
    world.set(her, world.get::<Equipment>(her).unwrap_or_default())?;
    let items: Option<BTreeMap<String, f64>> = from_json("a character's items", props["items"].clone())?;
    items.into_iter().flatten().try_for_each(|(item, count)| add_item(world, her, &item, count).map(drop))
}

fn whole(place: &'static str, value: f64, least: u32, most: u32) -> Result<u32> {
    match value as u32 {
        whole if f64::from(whole) == value && (least..=most).contains(&whole) => Ok(whole),
        _ => Err(InventoryError::BadCount { place, value, least, most }.into()),
    }
}

fn item_named(world: &mut World, name: &str) -> Result<std::rc::Rc<Item>> {
    require_plugin(world, NAME)?;
    definition(world, name)
}

/// How many of an item are in the bag. What is equipped is not.
pub fn count_item(world: &mut World, entity: Entity, item: &str) -> Result<u64> {
    item_named(world, item)?;
    Ok(world.get::<Bag>(entity).map_or(0, |bag| bag.count(item)))
}

/// Gives how many fitted: on a page, none.
pub fn add_item(world: &mut World, entity: Entity, item: &str, count: f64) -> Result<u32> {
    let max_stack = item_named(world, item)?.max_stack;
    let count = whole("addItem's count", count, 0, MOST_ITEMS)?;
    change(world, entity, &|contents| contents.put(item, max_stack, count))
}

/// Gives how many there were to remove: on a page, none.
pub fn remove_item(world: &mut World, entity: Entity, item: &str, count: f64) -> Result<u32> {
    item_named(world, item)?;
    let count = whole("removeItem's count", count, 0, MOST_ITEMS)?;
    change(world, entity, &|contents| contents.take(item, count))
}

fn change(world: &mut World, entity: Entity, work: &dyn Fn(&mut Contents) -> u32) -> Result<u32> {
    if !world.authoritative() {
        return Ok(0);
    }
    let mut contents = Contents::from(world.require::<Bag>(entity)?);
    match work(&mut contents) {
        0 => Ok(0),
        count => contents.store(world, entity).map(|()| count),
    }
}

/// Hands over as many as the one bag has and the other has room for, and gives that number.
pub fn transfer_item(world: &mut World, from: Entity, to: Entity, item: &str, count: f64) -> Result<u32> {
    let held =
        count_item(world, from, item)?.min(whole("transferItem's count", count, 0, MOST_ITEMS)?.into());
    if from == to {
        return Ok(0);
    }
    let fitted = add_item(world, to, item, held as f64)?;
    remove_item(world, from, item, fitted.into())
}

/// Moves a stack, or `count` of it, to another slot of the same bag.
pub fn move_item(world: &mut World, entity: Entity, from: f64, to: f64, count: Option<f64>) -> Verdict {
    require_plugin(world, NAME)?;
    let (from, to) = (whole("moveItem's from", from, 0, u32::MAX)?, whole("moveItem's to", to, 0, u32::MAX)?);
    let count = count.map(|count| whole("moveItem's count", count, 1, MOST_ITEMS)).transpose()?;
    let mut contents = allowed!(Contents::open(world, entity));
    let max_stack = item_named(world, &allowed!(contents.at(from)).item)?.max_stack;
    allowed!(contents.shift(from, to, count, max_stack));
    contents.store(world, entity).map(Ok)
}
