//! Spinning and bobbing. A page moves only its own entities: the room's reach it by the stream.

use std::f64::consts::TAU;

use crate::compose::{Phase, RunContext};
use crate::math::{DT, Quat, seconds_in, sinf};
use crate::step::System;
use crate::world::{Entity, Trait, Transform, World};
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
    /// Where a bob stands. Heights are worked out from `rest`, so no rounding error builds up. They
    /// are kept as f64, which no write has to be checked for.
    pub struct Bobbing("behaviours.bobbing", Server) {
        /// The share of a cycle that has passed.
        turn: f64 = 0.0,
        rest: f64 = 0.0,
        offset: f64 = 0.0,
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

/// The holders of `T` that this world moves, each with its value.
fn movable<T: Trait>(world: &World) -> impl Iterator<Item = (Entity, T)> {
    let (table, holders) = (world.table_of::<T>(), world.holders::<T>().into_iter());
    let own = holders.filter(|entity| world.authoritative() || world.id(*entity).0 < 0);
    own.filter_map(move |entity| Some((entity, table?.get(entity.slot())?)))
}

fn spin(world: &mut World) -> Result {
    let Some(rotations) = world.column(Transform::ROTATION) else { return Ok(()) };
    let mut last = (0.0, Quat::IDENTITY);
    let turn = |(entity, Spin { speed }): (Entity, Spin)| {
        let rotation = rotations.get(entity.slot()).filter(|_| speed != 0.0 && speed.is_finite())?;
        if last.0 != speed {
            last = (speed, Quat::from_rotation_y(speed * DT));
        }
        let rotation = last.1 * Quat::from_array(rotation);
        Some((entity, (rotation * rotation.length_squared().sqrt().recip()).to_array()))
    };
    world.write_column(Transform::ROTATION, &mut movable(world).filter_map(turn).collect())
}

fn bob(world: &mut World) -> Result {
    let Some(positions) = world.column(Transform::POSITION) else { return Ok(()) };
    let states = world.table_of::<Bobbing>();
    let swing = |(entity, Bob { height, seconds }): (Entity, Bob)| {
        let [x, y, z] = positions.get(entity.slot())?;
        let Bobbing { turn, rest, offset } = states?.get(entity.slot()).unwrap_or_default();
        let (rest, offset) = (rest as f32, offset as f32);
        // Something else may have moved it since.
        let rest = if rest + offset == y { rest } else { y - offset };
        let turn = if seconds > 0.0 { (turn + seconds_in(1) / f64::from(seconds)).fract() } else { 0.0 };
        let offset = if height.is_finite() { height * sinf((turn * TAU) as f32) } else { 0.0 };
        Some(((entity, [x, rest + offset, z]), Bobbing { turn, rest: rest.into(), offset: offset.into() }))
    };
    let (mut rows, states): (Vec<_>, Vec<_>) = movable(world).filter_map(swing).unzip();
    rows.iter().zip(states).try_for_each(|((entity, _), state)| world.set(*entity, state))?;
    world.write_column(Transform::POSITION, &mut rows)
}
