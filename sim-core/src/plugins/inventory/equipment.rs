//! What an entity wears. Its bonuses are worked out from the trait and replace the last, so however
//! the trait came by its value, each counts once.

use super::bag::Contents;
use super::error::allowed;
use super::{NAME, Refusal, Verdict, item_named};
use crate::plugins::abilities::{grant_abilities, revoke_abilities};
use crate::plugins::changes::changed;
use crate::plugins::stats::set_modifiers;
use crate::schema::Shared;
use crate::step::{require_plugin, schedule};
use crate::world::{Entity, World};
use crate::{Result, define_record, define_trait};

/// The source of every modifier and ability that equipment gives.
const SOURCE: &str = crate::plugins::stats::EQUIPMENT;

define_record! {
    pub struct WornItem {
        /// Such as "hand" or "ring".
        pub slot: String,
        pub item: String,
    }
}

define_trait! {
    /// What an entity has equipped, in order of slot. Every page can draw it.
    pub struct Equipment("inventory.equipment", Everyone) {
        pub worn: Shared<Vec<WornItem>> = Shared::default(),
    }
}

/// Takes an item from the bag and wears it. What was in its slot goes into the bag.
pub fn equip_item(world: &mut World, entity: Entity, name: &str) -> Verdict {
    let item = item_named(world, name)?;
    let mut contents = allowed!(Contents::open(world, entity));
    allowed!(contents.take_one(name));
    let wear = allowed!(item.equip.as_ref().ok_or_else(|| Refusal::NotEquipment(name.into())));
    swap(world, entity, contents, &wear.slot, Some(name))
}

/// Puts what is worn in a slot back into the bag, if it fits.
pub fn unequip_item(world: &mut World, entity: Entity, slot: &str) -> Verdict {
    require_plugin(world, NAME)?;
    let contents = allowed!(Contents::open(world, entity));
    swap(world, entity, contents, slot, None)
}

fn swap(world: &mut World, entity: Entity, mut contents: Contents, slot: &str, new: Option<&str>) -> Verdict {
    let mut worn = world.get::<Equipment>(entity).unwrap_or_default().worn.to_vec();
    match worn.iter().position(|each| each.slot == slot).map(|place| worn.remove(place).item) {
        Some(old) if contents.put(&old, item_named(world, &old)?.max_stack, 1) == 0 => {
            return Ok(Err(Refusal::BagFull));
        }
        None if new.is_none() => return Ok(Err(Refusal::NothingWorn(slot.into()))),
        _ => {}
    }
    worn.extend(new.map(|item| WornItem { slot: slot.into(), item: item.into() }));
    worn.sort_by(|one, other| one.slot.cmp(&other.slot));
    contents.store(world, entity)?;
    world.set(entity, Equipment { worn: worn.into() }).and(apply_bonuses(world, entity)).map(Ok)
}

/// Brings bonuses into line with equipment that a save or the game wrote.
pub(super) fn follow_changes(world: &mut World) -> Result {
    let changed = changed::<Equipment>(world)?;
    changed.into_iter().map(|entity| apply_bonuses(world, entity)).fold(Ok(()), Result::and)
}

pub(super) fn apply_bonuses(world: &mut World, entity: Entity) -> Result {
    let (mut modifiers, mut abilities, mut outcome) = (Vec::new(), Vec::new(), Ok(()));
    for WornItem { item, .. } in world.get::<Equipment>(entity).unwrap_or_default().worn.iter() {
        outcome = outcome.and(item_named(world, item).map(|item| {
            modifiers.extend(item.equip.iter().flat_map(|wear| wear.modifiers.clone()));
            abilities.extend(item.equip.iter().flat_map(|wear| wear.abilities.clone()));
        }));
    }
    let schedule = schedule(world)?;
    if schedule.has_plugin("stats") {
        outcome = outcome.and(set_modifiers(world, entity, SOURCE, &modifiers));
    }
    if schedule.has_plugin("abilities") && world.is_alive(entity) {
        outcome = outcome
            .and(revoke_abilities(world, entity, SOURCE))
            .and(grant_abilities(world, entity, SOURCE, &abilities));
    }
    outcome
}
