//! Her save holds each stat's base, and her modifiers with the ticks that they have left.

use serde_json::{Value, json};

use super::{Modifier, Modifiers, NAME, Stat, Stats, declare_stats};
use crate::Result;
use crate::plugins::agenda::ticks_left;
use crate::plugins::amounts;
use crate::save::PluginSave;
use crate::schema::{from_json, to_json};
use crate::world::{Entity, World};

/// The source of the bonuses of what she wears, which the inventory works out again.
pub const EQUIPMENT: &str = "inventory.equipment";

pub fn save() -> PluginSave {
    PluginSave::of_player(NAME, read, restore)
}

fn read(world: &mut World, her: Entity) -> Value {
    let mut modifiers = world.get::<Modifiers>(her).unwrap_or_default().list.to_vec();
    modifiers.retain(|modifier| modifier.source != EQUIPMENT);
    modifiers.iter_mut().for_each(|modifier| modifier.until = ticks_left(world, modifier.until));
    let stats = to_json(&*world.get::<Stats>(her).unwrap_or_default().list);
    json!({ "stats": stats, "modifiers": to_json(&modifiers) })
}

/// The limits are this release's, and a source that both her spawn and her save have counts once.
fn restore(world: &mut World, her: Entity, data: Value) -> Result {
    let mut saved: Vec<Modifier> = from_json("modifiers", data["modifiers"].clone())?;
    saved.iter_mut().for_each(|modifier| modifier.until = world.tick().saturating_add(modifier.until));
    let mut list = world.get::<Modifiers>(her).unwrap_or_default().list.to_vec();
    list.retain(|fresh| saved.iter().all(|old| (&old.source, &old.stat) != (&fresh.source, &fresh.stat)));
    list.extend(saved);
    amounts::entries("stat modifiers", list.len())?;
    world.set(her, Modifiers { list: list.into() })?;

    let declared = world.get::<Stats>(her).unwrap_or_default();
    let mut stats: Vec<Stat> = from_json("stats", data["stats"].clone())?;
    for stat in &mut stats {
        if let Some(fresh) = declared.named(&stat.name) {
            (stat.min, stat.max) = (fresh.min, fresh.max);
        }
    }
    if stats.is_empty() { super::fields::copy(world, her) } else { declare_stats(world, her, stats) }
}
