use glam::Vec3Swizzles;

use super::move_each;
use crate::Result;
use crate::character::Intent;
use crate::compose::Phase;
use crate::step::{Controlled, Input, System};
use crate::world::World;

pub fn system() -> System {
    System::new(Phase::Physics, "movement", movement)
        .describe("Moves each player's character as her input says, bases before their riders.")
        .predicted()
}

fn movement(world: &mut World) -> Result {
    let players = world.visit::<Controlled>();
    move_each(world, players, |world, character, speed| {
        let Input { steer, jump, .. } = world.get(character).unwrap_or_default();
        Ok(Intent { velocity: steer.xz() * speed, jump })
    })
}
