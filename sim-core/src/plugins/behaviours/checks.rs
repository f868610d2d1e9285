//! Refuses a behaviour whose first value makes no sense, at the call that adds it.

use std::rc::Rc;

use super::{Health, Interact, Pickup, Respawn, Trigger};
use crate::Result;
use crate::plugins::amounts::{amount, name, not_negative};
use crate::step::Disposer;
use crate::world::{Change, Entity, ListenerId, Trait, TraitId, World};

pub fn set_up(world: &mut World) -> Result<Disposer> {
    let listeners = [
        check(world, |health: Health| amount("HealthTrait's maximum", health.maximum))?,
        check(world, |interact: Interact| not_negative("InteractTrait's reach", interact.reach.into()))?,
        check(world, |trigger: Trigger| not_negative("TriggerTrait's radius", trigger.radius.into()))?,
        check(world, |respawn: Respawn| {
            not_negative("RespawnTrait's seconds", respawn.seconds)?;
            not_negative("RespawnTrait's safeSeconds", respawn.safe_seconds)
        })?,
        check(world, |pickup: Pickup| {
            name("PickupTrait's currency", &pickup.currency)?;
            amount("PickupTrait's amount", pickup.amount)?;
            not_negative("PickupTrait's radius", pickup.radius.into())
        })?,
    ];
    Ok(Box::new(move |world| {
        listeners.into_iter().for_each(|(id, listener)| world.unlisten(id, listener));
        Ok(())
    }))
}

/// A page takes the room's word, which may be for a value that was changed later.
fn check<T: Trait>(world: &mut World, judge: fn(T) -> Result<f64>) -> Result<(TraitId, ListenerId)> {
    let id = world.trait_id::<T>()?;
    let listener = move |world: &mut World, entity: Entity| match judge(world.require(entity)?) {
        Err(refusal) if world.authoritative() => world.remove_trait(entity, id).and(Err(refusal)),
        _ => Ok(()),
    };
    Ok((id, world.listen(Change::Added, id, Rc::new(listener))))
}
