//! Spinning and bobbing. A page moves only its own entities: the room's reach it by the stream.

use std::f64::consts::TAU;

use crate::compose::{Phase, RunContext};
use crate::math::{DT, Quat, seconds_in, sin};
use crate::step::System;
use crate::world::{Entity, Transform, World};
use crate::{Result, define_trait};

define_trait! {
    /// Turns an entity round the world's y axis.
    pub struct Spin("behaviours.spin", Server) {
        /// Radians a second, anticlockwise as seen from above.
        pub speed: f32 = 1.0,
    }
}

define_trait! {
    /// Makes an entity rise and fall about the height that it stands at.
    pub struct Bob("behaviours.bob", Server) {
        /// Metres above and below.
        pub height: f32 = 0.25,
        /// How long one rise and fall takes. At 0 it rests.
        pub seconds: f32 = 2.0,
    }
}

define_trait! {
    /// Where a bob stands. Heights are worked out from `rest`, so no rounding error builds up.
    pub struct Bobbing("behaviours.bobbing", Server) {
        /// The share of a cycle that has passed.
        turn: f64 = 0.0,
        rest: f32 = 0.0,
        offset: f32 = 0.0,
    }
}

pub fn systems() -> [System; 2] {
    [
        System::new(Phase::Rules, "spin", spin)
            .describe("Turns each spinning entity round the y axis.")
            .runs_on(RunContext::Both),
        System::new(Phase::Rules, "bob", bob)
            .describe("Raises and lowers each bobbing entity.")
            .runs_on(RunContext::Both),
    ]
}

fn movable(world: &World, entity: Entity) -> Option<Transform> {
    world.get(entity).filter(|_| world.authoritative() || world.id(entity).0 < 0)
}

fn spin(world: &mut World) -> Result {
    let mut last = (0.0, Quat::IDENTITY);
    for entity in world.holders::<Spin>() {
        let Some((Spin { speed }, transform)) = world.get(entity).zip(movable(world, entity)) else {
            continue;
        };
        if speed != 0.0 && speed.is_finite() {
            if last.0 != speed {
                last = (speed, Quat::from_rotation_y(speed * DT));
            }
            let rotation = last.1 * transform.rotation;
            let rotation = rotation * rotation.length_squared().sqrt().recip();
            world.set(entity, Transform { rotation, ..transform })?;
        }
    }
    Ok(())
}

fn bob(world: &mut World) -> Result {
    for entity in world.holders::<Bob>() {
        let Some((Bob { height, seconds }, mut transform)) = world.get(entity).zip(movable(world, entity))
        else {
            continue;
        };
        let (Bobbing { turn, rest, offset }, y) =
            (world.get(entity).unwrap_or_default(), transform.position.y);
        // Something else may have moved it since.
        let rest = if rest + offset == y { rest } else { y - offset };
        let turn = if seconds > 0.0 { (turn + seconds_in(1) / f64::from(seconds)).fract() } else { 0.0 };
        let offset = if height.is_finite() { height * sin(turn * TAU) as f32 } else { 0.0 };
        transform.position.y = rest + offset;
        world.set(entity, transform)?;
        world.set(entity, Bobbing { turn, rest, offset })?;
    }
    Ok(())
}
