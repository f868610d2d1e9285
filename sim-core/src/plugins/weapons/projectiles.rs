//! Projectiles. The room sweeps each along its path; a page draws them from the stream.

use super::harm::{Harm, land_all};
use super::sight::Sight;
use crate::math::{DT, Magnitude, Quat, Vec3, cosf, sinf};
use crate::schema::{EntityId, Shared};
use crate::world::{Entity, SelfMoving, Transform, Velocity, World};
use crate::{Result, define_trait};

define_trait! {
    /// A shot or a spell in flight. It looks along -z.
    pub struct Projectile("weapons.projectile", Everyone) {
        /// The name of the weapon or the ability.
        pub weapon: Shared<String> = Shared::default(),
        pub source: EntityId = EntityId::NONE,
    }
}

define_trait! {
    /// How a projectile flies, and what it does on arrival.
    pub struct Flight("weapons.flight", Server) {
        /// The metres that it has yet to go.
        pub left: f32 = 0.0,
        pub radius: f32 = 0.0,
        pub gravity: f32 = 0.0,
        /// Radians a second, towards `target`.
        pub homing: f32 = 0.0,
        pub target: EntityId = EntityId::NONE,
        pub pierce: u32 = 0,
        /// Those that it has passed through.
        pub pierced: Shared<Vec<EntityId>> = Shared::default(),
        /// Its shooter's, who may die before it lands.
        pub team: Shared<String> = Shared::default(),
        pub harm: Shared<Harm> = Shared::default(),
    }
}

/// Spawns a projectile. One that was aimed in the past flies through that past at once, up to the present.
pub fn launch(world: &mut World, sight: &Sight, origin: Vec3, velocity: Vec3, flight: Flight) -> Result {
    let projectile = world.spawn()?;
    let (weapon, rotation) = (flight.harm.weapon.clone().into(), facing(velocity));
    world.set(projectile, Transform { position: origin, rotation })?;
    world.set(projectile, Velocity { linear: velocity, angular: Vec3::ZERO })?;
    world.set(projectile, SelfMoving {})?;
    world.set(projectile, Flight { team: sight.team.clone(), ..flight })?;
    world.set(projectile, Projectile { weapon, source: sight.fighter })?;

    let (mut past, last, mut outcome) = (sight.clone(), f64::from(world.tick()) - 1.0, Ok(()));
    while let Some(tick) = past.tick.map(|tick| tick + 1.0).filter(|tick| *tick <= last)
        && world.is_alive(projectile)
    {
        past.tick = Some(tick);
        outcome = outcome.and(fly(world, &mut past, projectile));
    }
    outcome
}

pub(super) fn fly_all(world: &mut World) -> Result {
    let projectiles = if world.authoritative() { world.holders::<Flight>() } else { Vec::new() };
    if projectiles.is_empty() {
        return Ok(());
    }
    let mut sight = Sight::of(world, Entity::WORLD, None)?;
    projectiles.into_iter().map(|projectile| fly(world, &mut sight, projectile)).fold(Ok(()), Result::and)
}

fn fly(world: &mut World, sight: &mut Sight, projectile: Entity) -> Result {
    let parts = || {
        Some((world.get(projectile)?, world.get(projectile)?, world.get(projectile)?, world.get(projectile)?))
    };
    let Some((
        flight,
        Transform { position, rotation },
        Velocity { linear, angular },
        Projectile { source, .. },
    )) = parts()
    else {
        return Ok(());
    };
    let mut flight: Flight = flight;
    (sight.fighter, sight.team) = (source, flight.team.clone());

    let mut velocity = linear;
    if flight.homing > 0.0
        && let Some(foe) = world.find(flight.target).and_then(|target| sight.foe(world, target))
    {
        velocity = turned(velocity, foe.centre - position, flight.homing * DT);
    }
    velocity.y -= flight.gravity * DT;
    let direction = velocity.unit().unwrap_or(Vec3::NEG_Y);
    let stride = (velocity.magnitude() as f32 * DT).min(flight.left).max(0.0);

    let mut strikes = sight.trace(world, position, direction, stride, flight.radius.clamp(0.0, 1000.0));
    strikes.retain(|strike| strike.is_cover || !flight.pierced.contains(&world.id(strike.entity)));
    let stops = strikes.len() > flight.pierce as usize || strikes.last().is_some_and(|last| last.is_cover);
    strikes.truncate((flight.pierce as usize).saturating_add(1));
    let harm = flight.harm.clone();
    flight.left -= stride;
    // It is settled before it lands, so a filter that throws cannot make it land twice.
    let settled = if stops || flight.left <= 0.0 {
        world.destroy(projectile)
    } else {
        if !strikes.is_empty() {
            flight.pierce -= strikes.len() as u32;
            let passed = strikes.iter().map(|strike| world.id(strike.entity));
            flight.pierced = flight.pierced.iter().copied().chain(passed).collect::<Vec<_>>().into();
        }
        if velocity != linear {
            world.set(projectile, Velocity { linear: velocity, angular })?;
        }
        let rotation = if velocity == linear { rotation } else { facing(velocity) };
        world.set(projectile, Transform { position: position + direction * stride, rotation })?;
        world.set(projectile, flight)
    };
    settled.and(land_all(world, sight, &harm, [position, direction], &strikes, stops))
}

fn facing(velocity: Vec3) -> Quat {
    Quat::from_rotation_arc(Vec3::NEG_Z, velocity.unit().unwrap_or(Vec3::NEG_Z))
}

/// `velocity`, turned towards `wanted` by at most `angle`.
fn turned(velocity: Vec3, wanted: Vec3, angle: f32) -> Vec3 {
    let Some((ahead, wanted)) = velocity.unit().zip(wanted.unit()) else { return velocity };
    let (speed, cosine) = (velocity.magnitude() as f32, ahead.dot(wanted));
    if angle >= std::f32::consts::PI || cosine >= cosf(angle) {
        return wanted * speed;
    }
    let aside = (wanted - ahead * cosine).unit().unwrap_or_else(|| ahead.any_orthonormal_vector());
    (ahead * cosf(angle) + aside * sinf(angle)) * speed
}
