//! Spawning colliders, and pushing the dynamic ones.

use super::error::bounded;
use super::traits::{BodyKind, Collider};
use super::{Body, PhysicsError, scene};
use crate::Result;
use crate::math::Vec3;
use crate::world::{Entity, SelfMoving, Transform, Velocity, World};

/// Spawns an entity with a collider. A kinematic or dynamic one also gets `velocity`.
pub fn spawn_collider(
    world: &mut World,
    collider: Collider,
    transform: Transform,
    velocity: Velocity,
) -> Result<Entity> {
    check(&collider, velocity)?;
    let entity = world.spawn()?;
    world.set(entity, transform)?;
    add_collider(world, entity, collider, velocity).map(|()| entity)
}

/// Gives an entity a collider where it stands. If it holds a velocity already, it keeps that one.
pub fn add_collider(world: &mut World, entity: Entity, collider: Collider, velocity: Velocity) -> Result {
    check(&collider, velocity)?;
    if collider.body != BodyKind::Fixed && !world.has::<Velocity>(entity) {
        world.set(entity, velocity)?;
    }
    if collider.body == BodyKind::Dynamic {
        world.set(entity, SelfMoving {})?;
    }
    world.set(entity, collider)
}

fn check(collider: &Collider, velocity: Velocity) -> Result {
    collider.material()?;
    if collider.body == BodyKind::Fixed && velocity != Velocity::default() {
        return Err(PhysicsError::FixedWithVelocity.into());
    }
    Ok(())
}

/// Changes a dynamic body's momentum at once, at `point` or else at its centre of mass, and wakes it. On a
/// page nothing happens, as the body is the room's.
pub fn apply_impulse(world: &mut World, entity: Entity, impulse: Vec3, point: Option<Vec3>) -> Result {
    bounded("impulse", impulse)?;
    bounded("point", point.unwrap_or_default())?;
    if world.require::<Collider>(entity)?.body != BodyKind::Dynamic {
        return Err(PhysicsError::NotDynamic { entity: world.id(entity).0 }.into());
    }
    let shared = scene(world)?;
    let mut scene = shared.borrow_mut();
    scene.push(entity.slot(), impulse, point);
    let Some(body) = scene.get(entity.slot()).filter(|collider| collider.body == Body::Dynamic) else {
        return Ok(());
    };
    let velocity = body.velocity;
    drop(scene);
    world.set(entity, velocity)
}
