//! Using an item.

use super::bag::Contents;
use super::error::allowed;
use super::item::Usage;
use super::{Refusal, Verdict, item_named};
use crate::plugins::behaviours::heal;
use crate::plugins::cooldowns::{read_cooldown, start_cooldown};
use crate::plugins::library;
use crate::plugins::resources::gain;
use crate::plugins::stats::set_modifiers;
use crate::plugins::vitals::is_standing;
use crate::world::{Entity, World};
use crate::{Result, define_record};

define_record! {
    /// On an entity, as it uses an item.
    pub struct ItemUsed("inventory.itemUsed") {
        pub item: String,
    }
}

pub fn use_item(world: &mut World, entity: Entity, name: &str) -> Verdict {
    let item = item_named(world, name)?;
    allowed!(allowed!(Contents::open(world, entity)).take_one(name));
    let usage = allowed!(item.usage.as_ref().ok_or_else(|| Refusal::NoUse(name.into())));
    let cools = usage.cooldown_seconds > 0.0;
    if !is_standing(world, entity) {
        return Ok(Err(Refusal::Down));
    }
    if cools && read_cooldown(world, entity, &usage.cooldown)?.is_some() {
        return Ok(Err(Refusal::CoolingDown(name.into())));
    }
    if !library::holds(world, usage.condition, entity, None)? {
        return Ok(Err(Refusal::NotNow(name.into())));
    }

    // Opened again, as the condition may have changed it. It is paid for before any effect can use it twice.
    let mut contents = allowed!(Contents::open(world, entity));
    allowed!(contents.take_one(name));
    if cools {
        start_cooldown(world, entity, &usage.cooldown, usage.cooldown_seconds)?;
    }
    if usage.consumed {
        contents.store(world, entity)?;
    }
    world.emit(entity, &ItemUsed { item: name.into() })?;
    take_effect(world, entity, name, usage).map(Ok)
}

fn take_effect(world: &mut World, entity: Entity, name: &str, usage: &Usage) -> Result {
    // Modifiers go first, as one may raise the maximum that the rest fill up to.
    if !usage.modifiers.is_empty() {
        set_modifiers(world, entity, &format!("item:{name}"), &usage.modifiers)?;
    }
    if usage.heal > 0.0 {
        heal(world, entity, usage.heal)?;
    }
    for (resource, amount) in &usage.gain {
        gain(world, entity, resource, *amount)?;
    }
    library::run(world, usage.action, entity, None)
}
