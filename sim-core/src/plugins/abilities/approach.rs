//! Walking into range of a cast's target.

use super::aim::{Aim, Mark};
use super::cast::{cancel, is_steering, ready};
use super::{AbilityDefinition, CastRefusal};
use crate::compose::Phase;
use crate::math::Vec3;
use crate::navigation::PathStatus;
use crate::plugins::characters::{Character, Walking, stop_walking, walk_to};
use crate::schema::{EntityId, Shared};
use crate::step::System;
use crate::world::{Entity, World};
use crate::{Result, define_trait};

/// Metres. It bounds the ground that one command can make a room bake.
const FARTHEST: f32 = 200.0;
/// Goals lie on a grid of this many to the metre, so that page and room choose the same one for a target
/// that they see a little apart.
const GRID: f32 = 4.0;

define_trait! {
    /// Held by a caster who is walking into range, to cast once she is there.
    pub struct Approaching("abilities.approaching", Owner) {
        pub ability: Shared<String> = Shared::default(),
        pub target: EntityId = EntityId::NONE,
        /// What she casts at, if she has no target.
        pub point: Vec3 = Vec3::ZERO,
        /// Where she is walking to.
        pub goal: Vec3 = Vec3::ZERO,
        /// She is in range, and casts later on this tick.
        pub arrived: bool = false,
    }
}

pub fn system() -> System {
    System::new(Phase::Input, "approach", approach_all)
        .describe("Keeps each caster who is out of range walking towards her target, and stops her in range.")
        .replays()
}

fn approach_all(world: &mut World) -> Result {
    let mut outcome = Ok(());
    for caster in world.visit::<Approaching>() {
        if let Err(why) = approach(world, caster) {
            outcome = outcome.and(cancel(world, caster, why));
        }
    }
    outcome
}

pub(super) fn check(world: &World, caster: Entity, ability: &AbilityDefinition, aim: &Aim) -> Result {
    let may = ability.approach
        && aim.distance <= FARTHEST
        && world.has::<Character>(caster)
        && !is_steering(world, caster);
    if may { Ok(()) } else { Err(CastRefusal::OutOfRange.into()) }
}

pub(super) fn set_out(world: &mut World, caster: Entity, ability: &str, aim: &Aim) -> Result {
    let goal = aim.ground.map(|part| (part * GRID).round_ties_even() / GRID + 0.0);
    if walk_to(world, caster, goal, 0.0)? == PathStatus::Failed {
        return Err(CastRefusal::Unreachable.into());
    }
    let (ability, Mark { target, point }) = (ability.to_owned().into(), aim.mark);
    world.set(caster, Approaching { ability, target, point, goal, arrived: false })
}

/// Ends her approach, and its walk unless another has taken its place.
pub(super) fn end(world: &mut World, caster: Entity) -> Result {
    let Some(Approaching { goal, .. }) = world.get(caster) else { return Ok(()) };
    if world.get::<Walking>(caster).is_some_and(|walking| walking.goal == goal) {
        stop_walking(world, caster)?;
    }
    world.remove::<Approaching>(caster)
}

/// An error is why the cast is off.
fn approach(world: &mut World, caster: Entity) -> Result {
    let Some(approaching @ Approaching { target, point, goal, .. }) = world.get(caster) else {
        return Ok(());
    };
    let walk = world.get::<Walking>(caster);
    if is_steering(world, caster) || walk.as_ref().is_some_and(|walk| walk.goal != goal) {
        return Err(CastRefusal::Interrupted.into());
    }
    let ability = ready(world, caster, &approaching.ability)?;
    let aim = Aim::at(world, caster, &ability, Mark { target, point })?;
    if aim.check_reach(ability.range).is_ok() {
        stop_walking(world, caster)?;
        return world.set(caster, Approaching { arrived: true, ..approaching });
    }
    if walk.is_none() {
        return Err(CastRefusal::Unreachable.into());
    }
    if aim.ground.distance(goal) > (ability.range as f32 / 2.0).clamp(0.5, 2.0) {
        check(world, caster, &ability, &aim)?;
        set_out(world, caster, &approaching.ability, &aim)?;
    }
    Ok(())
}
