use crate::compose::{Phase, RunContext};
use crate::math::Vec3;
use crate::step::System;
use crate::world::World;
use crate::{Result, define_trait};

/// The share of an offset that outlasts a tick: a tenth is left after a quarter of a second.
const KEPT: f32 = 0.858;
/// Metres of offset that nobody can see.
const CLOSED: f32 = 0.001;

define_trait! {
    /// How far from her position a character is drawn, while the room's correction eases in.
    #[derive(Copy)]
    pub struct Correction("core.correction", Local) {
        pub offset: Vec3 = Vec3::ZERO,
    }
}

pub fn system() -> System {
    System::new(Phase::Motion, "blendCorrections", blend)
        .describe("Shrinks the gap between where a corrected character is drawn and where she is.")
        .runs_on(RunContext::Client)
}

fn blend(world: &mut World) -> Result {
    for character in world.holders::<Correction>() {
        match world.require::<Correction>(character)?.offset * KEPT {
            offset if offset.length() < CLOSED => world.remove::<Correction>(character)?,
            offset => world.set(character, Correction { offset })?,
        }
    }
    Ok(())
}
