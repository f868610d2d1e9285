use crate::Result;
use crate::compose::Phase;
use crate::math::{DT, Quat, Vec3};
use crate::physics::Mirror;
use crate::step::System;
use crate::world::{Entity, Query, SelfMoving, Teleports, Transform, Velocity, World};

/// Moves an entity at once, with nothing interpolated across the gap.
pub fn teleport(world: &mut World, entity: Entity, position: Vec3) -> Result {
    world.edit(entity, |transform: &mut Transform| transform.position = position)?;
    let count = world.get::<Teleports>(entity).unwrap_or_default().count.wrapping_add(1);
    world.set(entity, Teleports { count })
}

pub fn system() -> System {
    System::new(Phase::Motion, "move", move_all)
        .describe("Carries along by its velocity each entity that has no mover of its own.")
        .predicted()
}

fn move_all(world: &mut World) -> Result {
    if world.is_replaying() && world.predicted().is_some_and(|her| world.has::<SelfMoving>(her)) {
        return Ok(());
    }
    if Mirror::is_needed(world) {
        // A collider that has just been made dynamic gains its `SelfMoving` here.
        Mirror::current(world)?;
    }
    let all = vec![world.trait_id::<Transform>()?, world.trait_id::<Velocity>()?];
    let none = vec![world.trait_id::<SelfMoving>()?];
    let query = world.query_id(Query { all, none, any: Vec::new() });
    if let Some(her) = world.predicted().filter(|her| world.is_focused() && world.matches(*her, query)) {
        advance(world, her)?;
    }
    if world.is_replaying() {
        return Ok(());
    }
    // The room's entities reach a page by the stream. Its own are in no replay, so they are safe to move.
    world.unfocused(|world| {
        for entity in world.query(query) {
            if world.authoritative() || world.id(entity).0 < 0 {
                advance(world, entity)?;
            }
        }
        Ok(())
    })
}

fn advance(world: &mut World, entity: Entity) -> Result {
    match world.require(entity)? {
        velocity if velocity == Velocity::default() => Ok(()),
        velocity => world.edit(entity, |transform| *transform = advanced(*transform, velocity)),
    }
}

/// Where a velocity leads in one tick.
pub fn advanced(
    Transform { position, mut rotation }: Transform,
    Velocity { linear, angular }: Velocity,
) -> Transform {
    if angular != Vec3::ZERO {
        rotation = (Quat::from_scaled_axis(angular * DT) * rotation).normalize();
    }
    Transform { position: position + linear * DT, rotation }
}
