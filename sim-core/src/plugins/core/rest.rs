use crate::Result;
use crate::compose::{Phase, RunContext};
use crate::math::{TICKS_PER_SECOND, Tick};
use crate::physics::{Mirror, Resting};
use crate::step::System;
use crate::world::{SelfMoving, World};

const STILL_TICKS: Tick = TICKS_PER_SECOND / 2;

pub fn system() -> System {
    System::new(Phase::Physics, "restColliders", rest)
        .describe(
            "Tags a kinematic collider as resting once it has been still for half a second, until it moves.",
        )
        .runs_on(RunContext::Both)
}

fn rest(world: &mut World) -> Result {
    if !Mirror::is_needed(world) {
        return Ok(());
    }
    let (now, mut verdicts) = (world.tick(), Vec::new());
    Mirror::current(world)?.borrow_mut().stirring.retain(|&slot, &mut moved| {
        let rests = now.abs_diff(moved) >= STILL_TICKS;
        // One with a mover of its own, such as a chaser, would be baked into the ground that it stands on.
        verdicts.extend(world.at(slot).map(|entity| (entity, rests && !world.has::<SelfMoving>(entity))));
        !rests
    });
    for (entity, rests) in verdicts {
        if !rests {
            world.remove::<Resting>(entity)?;
        } else if world.is_alive(entity) {
            world.set(entity, Resting {})?;
        }
    }
    Ok(())
}
