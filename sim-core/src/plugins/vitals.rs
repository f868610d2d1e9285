//! Health, and being down: what `behaviours`, `characters` and `resources` all judge by.

use super::agenda::NEVER;
use super::amounts;
use super::core::teleport;
use crate::schema::EntityId;
use crate::world::{Entity, Transform, Velocity, World};
use crate::{Result, define_record, define_trait};

define_trait! {
    /// At 0 the entity dies. Only the room changes it.
    #[derive(Copy)]
    pub struct Health("behaviours.health", Everyone) {
        pub current: f64 = 100.0,
        pub maximum: f64 = 100.0,
    }
}

define_trait! {
    /// Takes no damage.
    #[derive(Copy)]
    pub struct Invulnerable("behaviours.invulnerable", Everyone) {
        /// The tick on which it is over. The default never comes.
        pub until: u32 = NEVER,
    }
}

define_trait! {
    /// Makes an entity go down when it dies, and stand again after a wait.
    #[derive(Copy)]
    pub struct Respawn("behaviours.respawn", Server) {
        pub seconds: f64 = 5.0,
        /// How long it is invulnerable once it stands.
        pub safe_seconds: f64 = 0.0,
        /// It stands where this entity is. Otherwise a player's character stands at a spawn point, and
        /// anything else where it fell.
        pub at: EntityId = EntityId::NONE,
    }
}

define_trait! {
    /// Dead, but still in the world. It cannot walk, be hurt, be healed, or be chased.
    #[derive(Copy)]
    pub struct Downed("behaviours.downed", Everyone) {
        /// The tick on which it stands again. The default never comes.
        pub until: u32 = NEVER,
    }
}

define_record! {
    /// On an entity that was down, as it stands again.
    pub struct Respawned("behaviours.respawned") {}
}

/// Whether an entity is in the world, not down, and has some health left if it has any at all.
pub fn is_standing(world: &World, entity: Entity) -> bool {
    world.is_alive(entity)
        && !world.has::<Downed>(entity)
        && world.get::<Health>(entity).is_none_or(|health| health.current > 0.0)
}

/// Stands a downed entity up where it is, with `health` or else all of it.
pub fn stand_up(world: &mut World, entity: Entity, health: Option<f64>) -> Result {
    if let Some(Health { maximum, .. }) = world.get(entity) {
        world.set(entity, Health { current: health.unwrap_or(maximum).min(maximum), maximum })?;
    }
    world.emit(entity, &Respawned {})?;
    world.remove::<Downed>(entity)
}

/// Stands a downed entity up as its [`Respawn`] says. `return_home` places one that names no place.
pub fn respawn(world: &mut World, entity: Entity, return_home: fn(&mut World, Entity) -> Result) -> Result {
    let Respawn { safe_seconds, at, .. } = world.get(entity).unwrap_or_default();
    match world.find(at).filter(|_| at != EntityId::NONE).and_then(|place| world.get::<Transform>(place)) {
        Some(place) if world.has::<Transform>(entity) => {
            if world.has::<Velocity>(entity) {
                world.set(entity, Velocity::default())?;
            }
            teleport(world, entity, place.position)?;
        }
        _ => return_home(world, entity)?,
    }
    if safe_seconds > 0.0 {
        shield(world, entity, safe_seconds)?;
    }
    if world.is_alive(entity) { stand_up(world, entity, None) } else { Ok(()) }
}

/// Makes an entity invulnerable for at least `seconds` more.
pub(super) fn shield(world: &mut World, entity: Entity, seconds: f64) -> Result {
    let until = amounts::deadline(world, "makeInvulnerable's seconds", seconds)?;
    let until = world.get::<Invulnerable>(entity).map_or(until, |old| old.until.max(until));
    world.set(entity, Invulnerable { until })
}
