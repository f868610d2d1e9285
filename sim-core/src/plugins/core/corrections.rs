use crate::compose::{Phase, RunContext};
use crate::math::Vec3;
use crate::step::System;
use crate::world::{Entity, Transform, World};
use crate::{Result, define_trait};

/// The share of an offset that outlasts a tick: a tenth is left after a quarter of a second.
const KEPT: f32 = 0.858;
/// Metres of offset that nobody can see.
const CLOSED: f32 = 0.001;
/// Metres beyond which easing would drag her across the level, so she is drawn in her place at once.
const FURTHEST: f32 = 8.0;

define_trait! {
    /// How far from her position a character is drawn, while the room's correction eases in.
    #[derive(Copy)]
    pub struct Correction("core.correction", Local) {
        pub offset: Vec3 = Vec3::ZERO,
    }
}

/// Keeps an entity drawn where it was, now that a correction has moved it from `position`.
pub fn ease_from(world: &mut World, entity: Entity, position: Vec3) -> Result {
    let Some(now) = world.get::<Transform>(entity).filter(|now| now.position != position) else {
        return Ok(());
    };
    match world.get::<Correction>(entity).unwrap_or_default().offset + (position - now.position) {
        offset if offset.length() < FURTHEST => world.set(entity, Correction { offset }),
        _ => world.remove::<Correction>(entity),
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
