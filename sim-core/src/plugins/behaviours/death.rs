//! What follows when health runs out: the news, then removal or a wait on the ground.

use serde_json::Value;

use super::{Damage, NAME};
use crate::compose::Phase;
use crate::math::{Vec3, ticks_in};
use crate::plugins::agenda::{NEVER, due};
use crate::plugins::amounts;
use crate::plugins::characters::{is_player_character, respawn_character};
use crate::plugins::vitals::{self, Downed, Health, Invulnerable, Respawn};
use crate::schema::EntityId;
use crate::step::{Controlled, System, require_plugin};
use crate::world::{Entity, Transform, Watch, World};
use crate::{Result, define_record, define_trait};

define_record! {
    /// On an entity whose health has run out, once, before it is removed or goes down.
    pub struct Died("behaviours.died") {
        /// The source of the last blow.
        pub killer: EntityId,
        pub weapon: String,
        pub zone: String,
        /// Where it fell.
        pub position: Vec3,
        pub data: Value,
    }
}

define_trait! {
    /// Has died, and waits for `behaviours.reapDead`. Health given to it before then saves it.
    pub struct Dying("behaviours.dying", Server) {}
}

struct HealthChanges(Watch);

pub fn systems() -> [System; 3] {
    [
        System::new(Phase::Rules, "capHealth", cap_health)
            .describe("Keeps each health between 0 and its maximum, and tells of those that ran out."),
        System::new(Phase::Rules, "reapDead", reap_dead)
            .describe("Removes the dead, or downs those that a player drives or that respawn."),
        System::new(Phase::Rules, "respawnDowned", respawn_downed)
            .describe("Stands each downed entity again once its wait is over, players' characters aside."),
    ]
}

pub(super) fn announce(world: &mut World, entity: Entity, blow: Damage) -> Result {
    let Damage { source: killer, weapon, zone, data, .. } = blow;
    let position = world.get::<Transform>(entity).unwrap_or_default().position;
    world.emit(entity, &Died { killer, weapon, zone, position, data })?;
    world.set(entity, Dying {})
}

fn cap_health(world: &mut World) -> Result {
    let watch = match world.find_resource::<HealthChanges>() {
        Some(changes) => changes.borrow().0,
        None => {
            let watch = world.watch::<Health>()?;
            world.insert_resource(HealthChanges(watch));
            watch
        }
    };
    let mut outcome = Ok(());
    for slot in world.take_changes(watch) {
        outcome = outcome.and(world.at(slot).map_or(Ok(()), |entity| cap(world, entity)));
    }
    let ended = due::<Invulnerable>(world, |shield| Some(shield.until))?;
    ended.into_iter().map(|entity| world.remove::<Invulnerable>(entity)).fold(outcome, Result::and)
}

fn cap(world: &mut World, entity: Entity) -> Result {
    let Some(Health { current, maximum }) = world.get(entity) else { return Ok(()) };
    let capped = current.min(maximum).max(0.0);
    if capped != current {
        world.set(entity, Health { current: capped, maximum })?;
    }
    if current.is_nan() || maximum.is_nan() {
        let table = world.trait_id::<Health>()?;
        return Err(amounts::not_a_number(world, entity, table));
    }
    if capped == 0.0 && !world.has::<Dying>(entity) && !world.has::<Downed>(entity) {
        return announce(world, entity, Damage::default());
    }
    Ok(())
}

fn reap_dead(world: &mut World) -> Result {
    world.holders::<Dying>().into_iter().map(|entity| reap(world, entity)).fold(Ok(()), Result::and)
}

fn reap(world: &mut World, entity: Entity) -> Result {
    let respawn = world.get::<Respawn>(entity);
    if world.get::<Health>(entity).is_none_or(|health| health.current > 0.0) {
        return world.remove::<Dying>(entity);
    }
    if respawn.is_none() && !world.has::<Controlled>(entity) {
        return world.destroy(entity);
    }
    let until = respawn.map_or(NEVER, |respawn| world.tick().saturating_add(ticks_in(respawn.seconds)));
    world.set(entity, Downed { until }).and(world.remove::<Dying>(entity))
}

fn respawn_downed(world: &mut World) -> Result {
    let mut outcome = Ok(());
    for entity in due::<Downed>(world, |downed| Some(downed.until))? {
        if world.has::<Downed>(entity) && !is_player_character(world, entity) {
            outcome = outcome.and(respawn(world, entity).map(drop));
        }
    }
    outcome
}

/// Ends a downed entity's wait now. Says whether it was down; on a page it does nothing.
pub fn respawn(world: &mut World, entity: Entity) -> Result<bool> {
    require_plugin(world, NAME)?;
    match world.authoritative() && world.has::<Downed>(entity) {
        true if is_player_character(world, entity) => respawn_character(world, entity).map(|()| true),
        true => vitals::respawn(world, entity, |_, _| Ok(())).map(|()| true),
        false => Ok(false),
    }
}

/// Stands a downed entity where it lies, with `health` or else all of it. Says whether it was down.
pub fn revive(world: &mut World, entity: Entity, health: Option<f64>) -> Result<bool> {
    require_plugin(world, NAME)?;
    amounts::amount("revive's health", health.unwrap_or_default())?;
    if !world.authoritative() || !world.has::<Downed>(entity) {
        return Ok(false);
    }
    vitals::stand_up(world, entity, health).map(|()| true)
}
