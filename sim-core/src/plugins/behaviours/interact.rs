//! Things that a player can use when she stands near them.

use super::BehaviourError;
use crate::command::{read_as, refuse};
use crate::compose::{Phase, RunContext};
use crate::plugins::reach::{approaches, distance_to};
use crate::plugins::vitals::is_standing;
use crate::schema::{EntityId, Kind, Shared};
use crate::step::System;
use crate::world::{Entity, Trait, Transform, World};
use crate::{Result, define_record, define_trait};

define_trait! {
    /// Lets a player's character use this entity, with the `interact` command.
    pub struct Interact("behaviours.interact", Everyone) {
        /// Metres, from its position to the line between her feet and her head.
        pub reach: f32 = 2.0,
        /// What a page shows while she is near, such as "Open".
        pub prompt: Shared<String> = Shared::default(),
        pub enabled: bool = true,
    }
}

define_trait! {
    /// On an `Interact` that a player's character could use now; on a page, that its own could.
    pub struct InReach("behaviours.inReach", Local) {
        /// The nearest who could.
        pub character: EntityId = EntityId::NONE,
    }
}

define_record! {
    pub struct InteractWith("behaviours.interact") {
        pub target: EntityId => Kind::Entity { holding: Some(Interact::schema().name) },
    }
}

define_record! {
    /// On an `Interact`, as a player's character uses it.
    pub struct Interacted("behaviours.interacted") {
        pub character: EntityId,
    }
}

pub fn systems() -> [System; 2] {
    [
        System::new(Phase::Rules, "interact", mark)
            .describe("Marks each Interact that a player's character is near enough to use.")
            .runs_on(RunContext::Both),
        System::new(Phase::Rules, "takeInteracts", take_interacts)
            .describe("Takes each interact command whose sender is within reach.")
            .answers("interact"),
    ]
}

fn mark(world: &mut World) -> Result {
    let mut near = approaches::<Interact>(world, |thing| if thing.enabled { thing.reach } else { -1.0 })?;
    near.retain(|each| {
        let counts = world.authoritative() || world.predicted() == Some(each.player);
        counts && each.stays && is_standing(world, each.player)
    });
    near.dedup_by_key(|each| each.thing);
    let is_near =
        |world: &World, thing| near.binary_search_by_key(&world.id(thing), |it| world.id(it.thing)).is_ok();
    let mut left = world.holders::<InReach>();
    left.retain(|thing| !is_near(world, *thing));
    let marks: Vec<_> =
        near.iter().map(|each| (each.thing, InReach { character: world.id(each.player) })).collect();
    let mut outcome = left.into_iter().map(|thing| world.remove::<InReach>(thing)).fold(Ok(()), Result::and);
    for (thing, mark) in marks {
        if world.is_alive(thing) && world.get(thing).as_ref() != Some(&mark) {
            outcome = outcome.and(world.set(thing, mark));
        }
    }
    outcome
}

fn take_interacts(world: &mut World) -> Result {
    for (command, InteractWith { target }) in read_as(world)? {
        if let Some(target) = world.find(target) {
            match check(world, command.sender, target) {
                Ok(()) => world.emit(target, &Interacted { character: world.id(command.sender) })?,
                Err(refusal) => refuse(world, command.ticket, refusal.message),
            }
        }
    }
    Ok(())
}

fn check(world: &World, character: Entity, target: Entity) -> Result {
    let Interact { reach, enabled, .. } = world.require(target)?;
    let place = world.require::<Transform>(target)?.position;
    match distance_to(world, character, place).unwrap_or(f32::INFINITY) {
        _ if !is_standing(world, character) => Err(BehaviourError::SenderDown.into()),
        _ if !enabled => Err(BehaviourError::InteractDisabled.into()),
        distance if distance > reach => Err(BehaviourError::OutOfReach { distance, reach }.into()),
        _ => Ok(()),
    }
}
