//! Judging a shot, and firing it.

use std::f64::consts::TAU;

use super::bodies::{eye_of, gap_to};
use super::catalog::Catalog;
use super::harm::land_all;
use super::{
    Flight, Harm, NAME, Seen, ShotRefusal, Sight, WeaponDefinition, WeaponKind, Weapons, WeaponsOptions,
    launch,
};
use crate::command::{self, Command};
use crate::math::{Magnitude, TICKS_PER_SECOND, Tick, Vec3, cos, cosf, sin, sinf};
use crate::plugins::vitals::is_standing;
use crate::schema::{EntityId, Shared};
use crate::step::{Input, random, require_plugin};
use crate::world::{Entity, Side, Transform, World};
use crate::{Error, Result, define_record, define_trait};

const TICKS: f64 = TICKS_PER_SECOND as f64;
/// The cosine of the widest angle from the aim at which a homing shot finds a target of its own.
const LOCK_ON: f32 = 0.866;

define_record! {
    /// Fires a weapon: along `direction`, or else at `point`, or else at `target`, or else where she looks.
    #[derive(Default)]
    pub struct Fire("weapons.fire") {
        /// Without it, the first that she was granted.
        #[serde(default)]
        pub weapon: Option<String>,
        /// Without it, her eye.
        #[serde(default)]
        pub origin: Option<Vec3>,
        #[serde(default)]
        pub direction: Option<Vec3>,
        #[serde(default)]
        pub point: Option<Vec3>,
        /// What a projectile homes on. An instant shot is refused if cover hides it.
        #[serde(default)]
        pub target: Option<EntityId>,
    }
}

define_record! {
    /// On a shooter. Her own page raises it on the tick of the press.
    pub struct Fired("weapons.fired") {
        pub weapon: String,
        pub origin: Vec3,
        pub direction: Vec3,
    }
}

define_record! {
    pub struct Reload {
        pub weapon: String,
        /// The tick of its last shot, with the fraction that keeps an uneven rate exact.
        pub fired_at: f64,
    }
}

define_trait! {
    /// When each weapon last fired. A page keeps its own, as it counts on the shooter's ticks.
    pub struct Reloading("weapons.reloading", Server) {
        pub list: Shared<Vec<Reload>> = Shared::default(),
    }
}

/// A shot that has passed every check.
struct Shot {
    name: String,
    weapon: WeaponDefinition,
    sight: Sight,
    origin: Vec3,
    direction: Vec3,
    target: Option<Seen>,
    fired_at: f64,
}

pub(super) fn take_shots(world: &mut World) -> Result {
    let mut outcome = Ok(());
    for (command, fire) in command::read_as::<Fire>(world)? {
        let Command { sender, sent_on, view_tick, .. } = command;
        let judged = check_claims(world, sender, &fire, view_tick)
            .and_then(|()| judge(world, sender, fire, sent_on, Some(view_tick)));
        match judged {
            Ok(shot) => outcome = outcome.and(shoot(world, sender, shot)),
            Err(refusal) => command::refuse(world, command.ticket, refusal.message),
        }
    }
    outcome
}

/// Fires at once, for an NPC, a turret or a player whose input a system has read. Gives the refusal, if any.
pub fn fire_weapon(world: &mut World, shooter: Entity, fire: Fire) -> Result<Option<Error>> {
    Catalog::<Weapons>::check(world, fire.weapon.as_slice())?;
    world.require::<Transform>(shooter)?;
    if !world.authoritative() && (world.is_replaying() || world.predicted() != Some(shooter)) {
        return Ok(Some(ShotRefusal::RoomAlone.into()));
    }
    match judge(world, shooter, fire, world.tick(), None) {
        Ok(shot) => shoot(world, shooter, shot).map(|()| None),
        Err(refusal) => Ok(Some(refusal)),
    }
}

/// 0 when the weapon's rate allows a shot now. With no name, of her first weapon.
pub fn seconds_until_ready(world: &mut World, shooter: Entity, weapon: Option<String>) -> Result<f64> {
    require_plugin(world, NAME)?;
    let name = chosen(world, shooter, weapon)?;
    let weapon = Catalog::<Weapons>::find(world, &name)?.held_by(world, shooter);
    Ok((ready_at(world, shooter, &name, &weapon).ceil() - f64::from(world.tick())).max(0.0) / TICKS)
}

fn chosen(world: &World, shooter: Entity, weapon: Option<String>) -> Result<String> {
    let first = || Some(Catalog::<Weapons>::held(world, shooter).first()?.name.clone());
    Ok(weapon.or_else(first).ok_or(ShotRefusal::Unarmed)?)
}

fn ready_at(world: &World, shooter: Entity, name: &str, weapon: &WeaponDefinition) -> f64 {
    let list = world.get::<Reloading>(shooter).unwrap_or_default().list;
    let fired_at = list.iter().find(|reload| reload.weapon == name).map_or(-1e9, |reload| reload.fired_at);
    fired_at + TICKS / weapon.shots_per_second - 1e-9
}

/// Checks what only a player's word vouches for.
fn check_claims(world: &mut World, shooter: Entity, fire: &Fire, view_tick: f64) -> Result {
    let options = *world.resource::<WeaponsOptions>().borrow();
    let (seconds, limit) = ((f64::from(world.tick()) - 1.0 - view_tick) / TICKS, options.max_rewind_seconds);
    if world.side() == Side::Room && seconds > limit {
        return Err(ShotRefusal::PastRewindLimit { seconds, limit }.into());
    }
    let Some(origin) = fire.origin else { return Ok(()) };
    let (distance, limit) = (gap_to(world, shooter, origin)?, options.origin_tolerance);
    if distance > limit {
        return Err(ShotRefusal::ImpossibleOrigin { distance, limit }.into());
    }
    match Sight::of(world, shooter, None)?.is_clear(eye_of(world, shooter)?, origin, &[]) {
        true => Ok(()),
        false => Err(ShotRefusal::Cover { what: "origin" }.into()),
    }
}

fn judge(
    world: &mut World,
    shooter: Entity,
    fire: Fire,
    sent_on: Tick,
    seen_at: Option<f64>,
) -> Result<Shot> {
    let name = chosen(world, shooter, fire.weapon)?;
    if !Catalog::<Weapons>::is_granted(world, shooter, &name) {
        return Err(ShotRefusal::NotGranted { weapon: name.chars().take(60).collect() }.into());
    }
    if !is_standing(world, shooter) {
        return Err(ShotRefusal::Downed.into());
    }
    let weapon = Catalog::<Weapons>::find(world, &name)?.held_by(world, shooter);
    let (sent_on, ready) = (f64::from(sent_on), ready_at(world, shooter, &name, &weapon));
    if sent_on < ready {
        return Err(ShotRefusal::OverRate { weapon: name, per_second: weapon.shots_per_second }.into());
    }
    let fired_at = if sent_on - ready < 1.0 { ready } else { sent_on };

    let (sight, origin) =
        (Sight::of(world, shooter, seen_at)?, fire.origin.unwrap_or(eye_of(world, shooter)?));
    let seen = |id| world.find(id).and_then(|target| sight.foe(world, target)).ok_or(ShotRefusal::BadTarget);
    let target = fire.target.map(seen).transpose()?;
    let towards = fire.point.or(target.map(|foe| foe.centre)).map(|point| point - origin);
    let direction = fire.direction.or(towards).unwrap_or_else(|| looking(world, shooter));
    let direction = direction.unit().ok_or(ShotRefusal::NoDirection)?;
    if let Some(foe) = target.filter(|_| weapon.kind == WeaponKind::Instant) {
        let depth = (foe.centre - origin).dot(direction).min(weapon.range as f32);
        let strikes = sight.trace(world, origin, direction, depth.max(0.0), weapon.radius);
        if strikes.iter().all(|strike| strike.entity != foe.entity)
            && strikes.iter().any(|strike| strike.is_cover)
        {
            return Err(ShotRefusal::Cover { what: "target" }.into());
        }
    }
    Ok(Shot { name, weapon, sight, origin, direction, target, fired_at })
}

fn looking(world: &World, shooter: Entity) -> Vec3 {
    match world.get(shooter) {
        Some(Input { yaw, pitch, .. }) => {
            Vec3::new(-sinf(yaw) * cosf(pitch), sinf(pitch), -cosf(yaw) * cosf(pitch))
        }
        None => world.get::<Transform>(shooter).unwrap_or_default().rotation * Vec3::NEG_Z,
    }
}

fn shoot(world: &mut World, shooter: Entity, shot: Shot) -> Result {
    let Shot { name, origin, direction, fired_at, .. } = &shot;
    let mut list = world.get::<Reloading>(shooter).unwrap_or_default().list.to_vec();
    list.retain(|reload| reload.weapon != *name);
    list.push(Reload { weapon: name.clone(), fired_at: *fired_at });
    world.emit(shooter, &Fired { weapon: name.clone(), origin: *origin, direction: *direction })?;
    world.set(shooter, Reloading { list: list.into() })?;
    if world.authoritative() { world.unfocused(|world| scatter(world, shot)) } else { Ok(()) }
}

fn scatter(
    world: &mut World,
    Shot { name, weapon, sight, origin, direction: aim, target, .. }: Shot,
) -> Result {
    let WeaponDefinition { damage, radius, blast_radius, slow, pierce, homing, gravity, .. } = weapon;
    let harm = Shared::new(Harm { weapon: name, amount: damage, critical: false, slow, blast_radius });
    let range = weapon.range as f32;
    let is_ahead = |foe: &Seen| {
        (foe.centre - origin).unit().is_some_and(|line| line.dot(aim) >= LOCK_ON)
            && sight.is_clear(origin, foe.centre, &[foe.entity])
    };
    let lock_on = || sight.foes_around(world, origin, range).into_iter().find(is_ahead);
    let target = if homing > 0.0 { target.or_else(lock_on) } else { None };
    let target = target.map_or(EntityId::NONE, |foe| world.id(foe.entity));

    let mut pellet = || {
        let direction = stray(world, aim, weapon.spread)?;
        if weapon.kind == WeaponKind::Projectile {
            let harm = harm.clone();
            let flight =
                Flight { left: range, radius, gravity, homing, target, pierce, harm, ..Flight::default() };
            return launch(world, &sight, origin, direction * weapon.speed as f32, flight);
        }
        let strikes = sight.first_strikes(world, [origin, direction], range, radius, pierce as usize + 1);
        land_all(world, &sight, &harm, [origin, direction], &strikes, true)
    };
    (0..weapon.pellets).map(|_| pellet()).fold(Ok(()), Result::and)
}

/// A direction within `spread` of `aim`, each as likely as any other.
fn stray(world: &mut World, aim: Vec3, spread: f64) -> Result<Vec3> {
    if spread == 0.0 {
        return Ok(aim);
    }
    let (along, turn) = (1.0 - random(world, NAME)? * (1.0 - cos(spread)), random(world, NAME)? * TAU);
    let (aside, (right, up)) = ((1.0 - along * along).max(0.0).sqrt(), aim.any_orthonormal_pair());
    Ok(aim * along as f32 + right * (aside * cos(turn)) as f32 + up * (aside * sin(turn)) as f32)
}
