use glam::Vec3Swizzles;

use super::{WalkOutcome, move_each, walk, walking};
use crate::Result;
use crate::character::Intent;
use crate::compose::Phase;
use crate::math::Vec3;
use crate::plugins::vitals::Downed;
use crate::step::{Controlled, Input, System};
use crate::world::World;

pub fn system() -> System {
    System::new(Phase::Physics, "movement", movement)
        .describe(
            "Moves each player's character as her input says, or along her path, bases before their riders.",
        )
        .predicted()
}

fn movement(world: &mut World) -> Result {
    let players = world.visit::<Controlled>();
    move_each(world, players, |world, character, speed| {
        if world.has::<Downed>(character) {
            return walk::end(world, character, WalkOutcome::Cancelled).map(|()| Intent::default());
        }
        let Input { steer, jump, .. } = world.get(character).unwrap_or_default();
        if steer != Vec3::ZERO {
            walk::end(world, character, WalkOutcome::Cancelled)?;
        }
        let velocity = walking::steer(world, character, speed)?.unwrap_or(steer.xz() * speed);
        Ok(Intent { velocity, jump })
    })
}
