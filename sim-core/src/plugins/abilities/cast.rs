//! A cast, from its press to its release.

use super::aim::{Aim, CastTarget, Mark};
use super::approach::{self, Approaching};
use super::release::{GLOBAL_COOLDOWN, release};
use super::{Abilities, AbilityDefinition, CastRefusal, CastRefused, NAME};
use crate::command;
use crate::compose::Phase;
use crate::math::{Vec3, seconds_in, ticks_in};
use crate::plugins::characters::{Walking, stop_walking};
use crate::plugins::cooldowns::read_cooldown;
use crate::plugins::resources::can_spend;
use crate::plugins::vitals::is_standing;
use crate::plugins::weapons::catalog::Catalog;
use crate::schema::{EntityId, Kind, Shared};
use crate::step::{Input, System, require_plugin};
use crate::world::{Entity, Transform, World};
use crate::{Error, Result, define_record, define_trait};

/// By the release, a target may be this many times the range away.
const LEASH: f64 = 1.5;

define_record! {
    /// Casts an ability at `target`, or else at `point`, or else at a foe in range.
    pub struct Cast("abilities.cast") {
        pub ability: String => Kind::Text { max_length: Some(256) },
        #[serde(default)]
        pub target: Option<EntityId>,
        #[serde(default)]
        pub point: Option<Vec3>,
    }
}

define_trait! {
    /// Held from the start of a cast that takes time until its release.
    pub struct Casting("abilities.casting", Everyone) {
        pub ability: Shared<String> = Shared::default(),
        pub target: EntityId = EntityId::NONE,
        /// What she casts at, if she has no target.
        pub point: Vec3 = Vec3::ZERO,
        /// The tick on which it began.
        pub since: u32 = 0,
        /// The tick of its release.
        pub until: u32 = 0,
    }
}

define_record! {
    /// On a caster, as any cast begins. One that takes no time is released on the same tick.
    pub struct CastStarted("abilities.castStarted") {
        pub ability: String,
        pub target: EntityId,
        pub seconds: f64,
    }
}

define_record! {
    /// On a caster whose cast or approach ends with no release, and at no cost.
    pub struct CastCancelled("abilities.castCancelled") {
        pub ability: String,
        /// For programs: `"moving"`, `"bad-target"`.
        pub code: String,
        pub reason: String,
    }
}

pub fn system() -> System {
    System::new(Phase::Rules, "cast", cast_all)
        .describe(
            "Brings each cast to its release or its end, then starts or refuses those that players sent.",
        )
        .answers("cast")
        .predicted()
}

fn cast_all(world: &mut World) -> Result {
    let mut outcome = Ok(());
    for caster in world.visit::<Casting>() {
        outcome = outcome.and(wind(world, caster));
    }
    for caster in world.visit::<Approaching>() {
        outcome = outcome.and(arrive(world, caster));
    }
    for (command, cast) in command::read_as::<Cast>(world)? {
        match start(world, command.sender, &cast) {
            Ok(Some(refusal)) => command::refuse(world, command.ticket, refusal.message),
            started => outcome = outcome.and(started.map(drop)),
        }
    }
    outcome
}

/// Casts at once, for an NPC or for a player whose input a system has read. Gives the refusal, if any.
pub fn cast_ability(world: &mut World, caster: Entity, cast: &Cast) -> Result<Option<Error>> {
    Catalog::<Abilities>::find(world, &cast.ability)?;
    world.require::<Transform>(caster)?;
    if !world.authoritative() && world.predicted() != Some(caster) {
        return Ok(Some(CastRefusal::RoomAlone.into()));
    }
    start(world, caster, cast)
}

/// The refusal that a cast would meet now. It changes nothing.
pub fn check_cast(world: &mut World, caster: Entity, cast: &Cast) -> Result<Option<Error>> {
    Catalog::<Abilities>::find(world, &cast.ability)?;
    world.require::<Transform>(caster)?;
    Ok(judge(world, caster, cast).err())
}

/// Ends a cast or an approach at no cost, as a stun would. Says whether there was one.
pub fn cancel_cast(world: &mut World, caster: Entity) -> Result<bool> {
    require_plugin(world, NAME)?;
    let was_casting = world.has::<Casting>(caster) || world.has::<Approaching>(caster);
    cancel(world, caster, CastRefusal::Interrupted.into()).map(|()| was_casting)
}

pub(super) fn cancel(world: &mut World, caster: Entity, why: Error) -> Result {
    let casting = world.get::<Casting>(caster).map(|casting| casting.ability);
    let Some(ability) = casting.or(world.get::<Approaching>(caster).map(|it| it.ability)) else {
        return Ok(());
    };
    let (ability, code, reason) = (ability.to_string(), why.code.into(), why.message.into());
    world.emit(caster, &CastCancelled { ability, code, reason })?;
    approach::end(world, caster).and(world.remove::<Casting>(caster))
}

pub(super) fn is_steering(world: &World, caster: Entity) -> bool {
    world.get::<Input>(caster).is_some_and(|input| input.steer != Vec3::ZERO || input.jump)
}

/// The ability as she would cast it, if she has it and is on her feet.
pub(super) fn ready(world: &mut World, caster: Entity, name: &str) -> Result<AbilityDefinition> {
    if !Catalog::<Abilities>::is_granted(world, caster, name) {
        return Err(CastRefusal::NotGranted.into());
    }
    if !is_standing(world, caster) {
        return Err(CastRefusal::Downed.into());
    }
    Ok(Catalog::<Abilities>::find(world, name)?.cast_by(world, caster))
}

fn check_cost(world: &mut World, caster: Entity, ability: &AbilityDefinition) -> Result {
    for (resource, amount) in &ability.cost {
        if !can_spend(world, caster, resource, *amount)? {
            return Err(CastRefusal::Cost { resource: resource.clone() }.into());
        }
    }
    Ok(())
}

fn check_means(world: &mut World, caster: Entity, name: &str) -> Result<AbilityDefinition> {
    let ability = ready(world, caster, name)?;
    let refusal = if world.has::<Casting>(caster) {
        CastRefusal::Busy
    } else if read_cooldown(world, caster, name)?.is_some() {
        CastRefusal::Cooldown
    } else if ability.global_cooldown && read_cooldown(world, caster, GLOBAL_COOLDOWN)?.is_some() {
        CastRefusal::GlobalCooldown
    } else if roots(&ability) && is_steering(world, caster) {
        CastRefusal::Moving
    } else {
        return check_cost(world, caster, &ability).map(|()| ability);
    };
    Err(refusal.into())
}

fn roots(ability: &AbilityDefinition) -> bool {
    ticks_in(ability.cast_seconds) > 0 && !ability.cast_while_moving
}

/// Gives the ability, its aim, and whether she is in range of it.
fn judge(world: &mut World, caster: Entity, cast: &Cast) -> Result<(AbilityDefinition, Aim, bool)> {
    let ability = check_means(world, caster, &cast.ability)?;
    let aim = Aim::choose(world, caster, &ability, cast.target, cast.point)?;
    match aim.check_reach(ability.range) {
        Ok(()) => Ok((ability, aim, true)),
        Err(CastRefusal::OutOfRange) => {
            approach::check(world, caster, &ability, &aim).map(|()| (ability, aim, false))
        }
        Err(refusal) => Err(refusal.into()),
    }
}

fn start(world: &mut World, caster: Entity, cast: &Cast) -> Result<Option<Error>> {
    let refusal = match judge(world, caster, cast) {
        Ok((ability, aim, in_range)) => {
            cancel(world, caster, CastRefusal::Interrupted.into())?;
            if in_range {
                return begin(world, caster, &cast.ability, &ability, &aim).map(|()| None);
            }
            match approach::set_out(world, caster, &cast.ability, &aim) {
                Ok(()) => return Ok(None),
                Err(refusal) => refusal,
            }
        }
        Err(refusal) => refusal,
    };
    let (ability, code, reason) = (cast.ability.clone(), refusal.code.into(), refusal.message.to_string());
    if world.is_alive(caster) {
        world.emit(caster, &CastRefused { ability, code, reason })?;
    }
    Ok(Some(refusal))
}

fn arrive(world: &mut World, caster: Entity) -> Result {
    let Some(Approaching { ability: name, target, point, arrived: true, .. }) = world.get(caster) else {
        return Ok(());
    };
    let judged = check_means(world, caster, &name)
        .and_then(|ability| Ok((Aim::at(world, caster, &ability, Mark { target, point })?, ability)));
    match judged {
        Ok((aim, ability)) => {
            approach::end(world, caster).and_then(|()| begin(world, caster, &name, &ability, &aim))
        }
        Err(why) => cancel(world, caster, why),
    }
}

fn begin(world: &mut World, caster: Entity, name: &str, ability: &AbilityDefinition, aim: &Aim) -> Result {
    let (Mark { target, point }, ticks) = (aim.mark, ticks_in(ability.cast_seconds));
    world.emit(caster, &CastStarted { ability: name.into(), target, seconds: seconds_in(ticks) })?;
    if target != EntityId::NONE {
        world.set(caster, CastTarget { target })?;
    }
    if ticks == 0 {
        return release(world, caster, name, ability, aim);
    }
    if roots(ability) && world.has::<Walking>(caster) {
        stop_walking(world, caster)?;
    }
    let (ability, since) = (name.to_owned().into(), world.tick());
    world.set(caster, Casting { ability, target, point, since, until: since.saturating_add(ticks) })
}

fn wind(world: &mut World, caster: Entity) -> Result {
    let Some(casting) = world.get::<Casting>(caster) else { return Ok(()) };
    match check_progress(world, caster, &casting) {
        Ok(None) => Ok(()),
        Ok(Some((ability, aim))) => {
            world.remove::<Casting>(caster).and(release(world, caster, &casting.ability, &ability, &aim))
        }
        Err(why) => cancel(world, caster, why),
    }
}

/// Gives what to release once the cast is complete. An error is why it is off.
fn check_progress(
    world: &mut World,
    caster: Entity,
    casting: &Casting,
) -> Result<Option<(AbilityDefinition, Aim)>> {
    let &Casting { target, point, until, .. } = casting;
    let ability = ready(world, caster, &casting.ability)?;
    if !ability.cast_while_moving && (is_steering(world, caster) || world.has::<Walking>(caster)) {
        return Err(CastRefusal::Moving.into());
    }
    if target != EntityId::NONE && !world.find(target).is_some_and(|target| is_standing(world, target)) {
        return Err(CastRefusal::BadTarget.into());
    }
    if world.tick() < until {
        return Ok(None);
    }
    check_cost(world, caster, &ability)?;
    let aim = Aim::at(world, caster, &ability, Mark { target, point })?;
    aim.check_reach(ability.range * LEASH)?;
    Ok(Some((ability, aim)))
}
