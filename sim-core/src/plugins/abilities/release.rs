//! A cast's release: what it costs, which her page predicts, and what it strikes, which the room decides.

use super::aim::{Aim, Mark};
use super::{AbilitiesOptions, AbilityDefinition, AbilityKind, DamageRange, NAME};
use crate::math::{Magnitude, Vec3};
use crate::plugins::characters::modify_speed;
use crate::plugins::cooldowns::start_cooldown;
use crate::plugins::resources::spend;
use crate::plugins::weapons::{Flight, Harm, Seen, Slow, inflict, launch};
use crate::schema::EntityId;
use crate::step::random;
use crate::world::{Entity, World};
use crate::{Result, define_record};

/// The name of the cooldown that every ability shares.
pub const GLOBAL_COOLDOWN: &str = "abilities.global";
/// A projectile follows its target for this many times its range.
const PURSUIT: f64 = 3.0;
/// How near to a foe a projectile must pass, in metres.
const BOLT_RADIUS: f32 = 0.1;

define_record! {
    /// On a caster, as she pays for a cast and it takes effect.
    pub struct CastReleased("abilities.castReleased") {
        pub ability: String,
        pub target: EntityId,
        /// Where its target stands, the point that it was cast at, or else where she stands.
        pub point: Vec3,
    }
}

pub(super) fn release(
    world: &mut World,
    caster: Entity,
    name: &str,
    ability: &AbilityDefinition,
    aim: &Aim,
) -> Result {
    world.emit(caster, &CastReleased { ability: name.into(), target: aim.mark.target, point: aim.ground })?;
    for (resource, amount) in &ability.cost {
        spend(world, caster, resource, *amount)?;
    }
    if ability.cooldown_seconds > 0.0 {
        start_cooldown(world, caster, name, ability.cooldown_seconds)?;
    }
    let shared = world.resource::<AbilitiesOptions>().borrow().global_cooldown_seconds;
    if ability.global_cooldown && shared > 0.0 {
        start_cooldown(world, caster, GLOBAL_COOLDOWN, shared)?;
    }
    if let Some(Slow { percent, seconds }) = ability.haste {
        // Apart from the slow of the same ability, which a foe may cast on her.
        modify_speed(world, caster, &format!("{name}.haste"), 1.0 + percent / 100.0, seconds)?;
    }
    if world.authoritative() { world.unfocused(|world| strike(world, name, ability, aim)) } else { Ok(()) }
}

fn strike(world: &mut World, name: &str, ability: &AbilityDefinition, aim: &Aim) -> Result {
    let &Aim { ref sight, mark: Mark { target, .. }, eye, ground, centre, .. } = aim;
    let radius = ability.radius as f32;
    let blows = match ability.kind {
        AbilityKind::Buff => return Ok(()),
        AbilityKind::Projectile => {
            let harm = Harm { blast_radius: radius, ..roll(world, name, ability, 1.0)? }.into();
            let (left, end) = if aim.foe.is_some() {
                (ability.range * PURSUIT, centre)
            } else {
                (ability.range * 1.5, ground)
            };
            let flight = Flight {
                left: left as f32,
                radius: BOLT_RADIUS,
                homing: f32::MAX,
                target,
                harm,
                ..Flight::default()
            };
            return launch(
                world,
                sight,
                eye,
                (end - eye).unit().unwrap_or(Vec3::NEG_Y) * ability.speed,
                flight,
            );
        }
        AbilityKind::Area => {
            let around = aim.foe.map(|foe| foe.entity);
            let foes = sight.exposed(world, [ground, centre], radius, around);
            foes.into_iter().map(|foe| (centre, foe, 1.0)).collect()
        }
        AbilityKind::Chain => chain(world, ability, aim),
    };
    let mut land = |(from, foe, share)| {
        let harm = roll(world, name, ability, share)?;
        inflict(world, sight, &harm, from, foe)
    };
    blows.into_iter().map(&mut land).fold(Ok(()), Result::and)
}

/// Each link's start, its foe, and its share of the damage.
fn chain(world: &World, ability: &AbilityDefinition, aim: &Aim) -> Vec<(Vec3, Seen, f64)> {
    let mut links: Vec<_> = aim.foe.map(|foe| (aim.eye, foe, 1.0)).into_iter().collect();
    while let Some(&(_, last, share)) = links.last().filter(|_| links.len() <= ability.jumps as usize) {
        let is_next = |foe: &Seen| {
            links.iter().all(|(_, struck, _)| struck.entity != foe.entity)
                && aim.sight.is_clear(last.centre, foe.centre, &[last.entity, foe.entity])
        };
        let near = aim.sight.foes_around(world, last.position, ability.radius as f32);
        let Some(next) = near.into_iter().find(is_next) else { break };
        links.push((last.centre, next, share * (1.0 - ability.falloff / 100.0)));
    }
    links
}

fn roll(world: &mut World, name: &str, ability: &AbilityDefinition, share: f64) -> Result<Harm> {
    let (DamageRange { min, max }, draw) = (ability.damage, random(world, NAME)?);
    let is_whole = min.fract() == 0.0 && max.fract() == 0.0;
    let amount = min + if is_whole { (draw * (max - min + 1.0)).floor() } else { draw * (max - min) };
    let critical = random(world, NAME)? < ability.critical_chance;
    let amount = amount * share * if critical { ability.critical_multiplier } else { 1.0 };
    Ok(Harm { weapon: name.into(), amount, critical, slow: ability.slow, blast_radius: 0.0 })
}
