//! Her save holds her bag, what she wears, and the names of the loot that she has taken.

use serde_json::{Value, json};

use super::bag::Contents;
use super::equipment::apply_bonuses;
use super::{Bag, Equipment, ItemStack, MOST_SLOTS, NAME, TakenLoot, WornItem, item_named, whole};
use crate::Result;
use crate::save::PluginSave;
use crate::schema::{from_json, to_json};
use crate::world::{Entity, World};

pub fn save() -> PluginSave {
    PluginSave::of_player(NAME, read, restore)
}

fn read(world: &mut World, her: Entity) -> Value {
    let Bag { slots, stacks } = world.get(her).unwrap_or_default();
    let worn = to_json(&*world.get::<Equipment>(her).unwrap_or_default().worn);
    let taken = to_json(&*world.get::<TakenLoot>(her).unwrap_or_default().names);
    json!({ "slots": slots, "stacks": to_json(&*stacks), "worn": worn, "taken": taken })
}

/// Her bag never shrinks, and a worn item that this game does not define goes into it.
fn restore(world: &mut World, her: Entity, data: Value) -> Result {
    let slots = whole("a bag's slots", from_json("slots", data["slots"].clone())?, 0, u32::MAX)?;
    let mut stacks: Vec<ItemStack> = from_json("stacks", data["stacks"].clone())?;
    let mut worn: Vec<WornItem> = from_json("worn", data["worn"].clone())?;
    let names: Vec<String> = from_json("taken", data["taken"].clone())?;

    let mut slots = world.get::<Bag>(her).map_or(slots, |fresh| fresh.slots.max(slots));
    for WornItem { item, .. } in worn.extract_if(.., |each| item_named(world, &each.item).is_err()) {
        let slot = (0..=MOST_SLOTS).find(|slot| stacks.iter().all(|it| it.slot != *slot)).unwrap_or(slots);
        stacks.push(ItemStack { slot, item, count: 1 });
        slots = slots.max(slot + 1);
    }
    Contents::from(Bag { slots, stacks: stacks.into() }).store(world, her)?;
    if !names.is_empty() {
        world.set(her, TakenLoot { names: names.into() })?;
    }
    world.set(her, Equipment { worn: worn.into() })?;
    apply_bonuses(world, her)
}
