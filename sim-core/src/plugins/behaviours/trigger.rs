//! Round areas that tell when a player's character enters and leaves them, however fast she goes.

use std::rc::Rc;

use crate::compose::{Phase, RunContext};
use crate::physics::{TriggerEnter, TriggerExit};
use crate::plugins::reach::{Approach, approaches};
use crate::schema::{EntityId, Shared};
use crate::step::{Disposer, System};
use crate::world::{Change, Entity, World};
use crate::{Result, define_trait};

define_trait! {
    /// Raises `TriggerEnter` and `TriggerExit` for players' characters. For another shape, or for other
    /// visitors, use a collider with `trigger: true`.
    pub struct Trigger("behaviours.trigger", Everyone) {
        /// Metres, from its position to the line between her feet and her head.
        pub radius: f32 = 1.0,
    }
}

define_trait! {
    /// On a `Trigger` that somebody stands in.
    pub struct Occupied("behaviours.occupied", Local) {
        /// In order of id.
        pub visitors: Shared<Vec<EntityId>> = Shared::default(),
    }
}

pub fn system() -> System {
    System::new(Phase::Rules, "trigger", mark)
        .describe("Marks each trigger that a player's character is in, and raises her entry and her exit.")
        .runs_on(RunContext::Both)
}

/// An event needs a living entity, so a trigger raises its exits as it is being destroyed.
pub fn set_up(world: &mut World) -> Result<Disposer> {
    let id = world.trait_id::<Trigger>()?;
    let listener = world.listen(Change::Removed, id, Rc::new(|world, trigger| settle(world, trigger, &[])));
    Ok(Box::new(move |world| {
        world.unlisten(id, listener);
        Ok(())
    }))
}

fn mark(world: &mut World) -> Result {
    let found = approaches::<Trigger>(world, |trigger| trigger.radius)?;
    let mut emptied = world.holders::<Occupied>();
    emptied.retain(|it| found.binary_search_by_key(&world.id(*it), |each| world.id(each.thing)).is_err());
    let outcome = emptied.into_iter().map(|trigger| settle(world, trigger, &[])).fold(Ok(()), Result::and);
    let by_trigger = found.chunk_by(|one, other| one.thing == other.thing);
    by_trigger.map(|visits| settle(world, visits[0].thing, visits)).fold(outcome, Result::and)
}

/// Brings a trigger up to date with all who came within it on this tick.
fn settle(world: &mut World, trigger: Entity, visits: &[Approach]) -> Result {
    if !world.is_alive(trigger) {
        return Ok(());
    }
    let before = world.get::<Occupied>(trigger).unwrap_or_default().visitors;
    let visits = visits.iter().filter(|visit| world.is_alive(visit.player));
    let mut visits: Vec<_> = visits.map(|visit| (world.id(visit.player), visit.stays)).collect();
    visits.sort_unstable();
    let after: Vec<_> = visits.iter().filter(|(_, stays)| *stays).map(|(visitor, _)| *visitor).collect();
    // A page hears of the room's triggers from the room.
    if world.authoritative() || world.id(trigger).0 < 0 {
        let entered: Vec<_> = visits.iter().map(|(id, _)| *id).filter(|id| !before.contains(id)).collect();
        entered.iter().try_for_each(|&visitor| world.emit(trigger, &TriggerEnter { visitor }))?;
        let mut left = before.iter().chain(&entered).filter(|visitor| !after.contains(visitor));
        left.try_for_each(|&visitor| world.emit(trigger, &TriggerExit { visitor }))?;
    }
    match after {
        _ if after == *before => Ok(()),
        _ if after.is_empty() => world.remove::<Occupied>(trigger),
        _ => world.set(trigger, Occupied { visitors: after.into() }),
    }
}
