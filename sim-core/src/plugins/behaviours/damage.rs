//! Dealing damage, and healing it.

use std::rc::Rc;

use serde_json::Value;

use super::{NAME, death};
use crate::plugins::amounts;
use crate::plugins::vitals::{self, Health, Invulnerable, is_standing};
use crate::schema::{EntityId, to_json};
use crate::step::{Disposer, require_plugin};
use crate::world::{Entity, World};
use crate::{Result, define_record};

define_record! {
    /// On an entity that has lost health to a blow. The amount is what it lost.
    #[derive(Default)]
    pub struct Damaged("behaviours.damaged") {
        pub amount: f64,
        /// Who dealt it.
        pub source: EntityId,
        pub weapon: String,
        /// The part that it struck.
        pub zone: String,
        pub critical: bool,
        /// Whatever else the game says of it.
        pub data: Value,
    }
}

/// A blow, before filters and the victim's health have had their say.
pub type Damage = Damaged;

/// Takes the victim and a blow, and gives the amount to deal. At 0 the blow is stopped.
pub type DamageFilter = Rc<dyn Fn(&mut World, Entity, &Damage) -> Result<f64>>;

#[derive(Default)]
struct Filters(Rc<[DamageFilter]>);

/// Filters run in the order in which they were registered, each on what the last one left.
pub fn register_damage_filter(world: &mut World, filter: DamageFilter) -> Result<Disposer> {
    require_plugin(world, NAME)?;
    let filters = world.resource::<Filters>();
    let Filters(list) = &mut *filters.borrow_mut();
    *list = list.iter().chain([&filter]).cloned().collect();
    Ok(Box::new(move |world| {
        let filters = world.resource::<Filters>();
        let Filters(list) = &mut *filters.borrow_mut();
        *list = list.iter().filter(|other| !Rc::ptr_eq(other, &filter)).cloned().collect();
        Ok(())
    }))
}

/// The health of an entity that a blow would hurt.
fn exposed(world: &World, entity: Entity) -> Option<Health> {
    let is_safe = world.get::<Invulnerable>(entity).is_some_and(|shield| shield.until > world.tick());
    world.get(entity).filter(|_| !is_safe && is_standing(world, entity))
}

/// Gives the health that the victim lost: none on a page, where the room's word is waited for.
pub fn deal_damage(world: &mut World, victim: Entity, mut damage: Damage) -> Result<f64> {
    require_plugin(world, NAME)?;
    amounts::amount("dealDamage's amount", damage.amount)?;
    if !world.authoritative() {
        return Ok(0.0);
    }
    let filters = world.resource::<Filters>();
    let listed = filters.borrow().0.clone();
    // One filter may dispose of another.
    for filter in listed.iter().filter(|it| filters.borrow().0.iter().any(|kept| Rc::ptr_eq(kept, it))) {
        if damage.amount == 0.0 || exposed(world, victim).is_none() {
            break;
        }
        damage.amount =
            amounts::amount("a damage filter's result", filter(world, victim, &damage)?.max(0.0))?;
    }
    // A filter may have healed, killed or destroyed the victim.
    let Some(Health { current, maximum }) = exposed(world, victim).filter(|_| damage.amount > 0.0) else {
        return Ok(0.0);
    };
    let current = current.min(maximum).max(0.0);
    damage.amount = damage.amount.min(current);
    world.set(victim, Health { current: current - damage.amount, maximum })?;
    // Each part of it has been checked, and to conform it again would cost more than all the rest.
    let event = world.event_id::<Damaged>()?;
    world.deliver(victim, event, to_json(&damage));
    let dealt = damage.amount;
    if dealt == current {
        death::announce(world, victim, damage)?;
    }
    Ok(dealt)
}

/// Gives the health that was restored: none to the dead, and none on a page.
pub fn heal(world: &mut World, entity: Entity, amount: f64) -> Result<f64> {
    require_plugin(world, NAME)?;
    amounts::amount("heal's amount", amount)?;
    match world.get(entity).filter(|_| world.authoritative() && is_standing(world, entity)) {
        Some(Health { current, maximum }) if current < maximum => {
            world.set(entity, Health { current: (current + amount).min(maximum), maximum })?;
            Ok(amount.min(maximum - current))
        }
        _ => Ok(0.0),
    }
}

/// For at least `seconds` more. Removing [`Invulnerable`] ends it.
pub fn make_invulnerable(world: &mut World, entity: Entity, seconds: f64) -> Result {
    require_plugin(world, NAME)?;
    vitals::shield(world, entity, seconds)
}
