use crate::compose::Phase;
use crate::math::seconds_in;
use crate::step::System;
use crate::world::{Entity, World};
use crate::{Result, define_trait};

define_trait! {
    /// The time of day. Add it to the world, or to an entity that stands for a place with its own sky.
    #[derive(Copy)]
    pub struct DayClock("core.dayClock", Everyone) {
        /// From 0 up to 24.
        pub hour: f64 = 12.0; precision 0.001,
        /// The seconds that a whole day takes. At 0 the clock stands still.
        pub day_seconds: f64 = 1200.0,
    }
}

pub fn system() -> System {
    System::new(Phase::Rules, "advanceDayClock", advance)
        .describe("Turns each day clock by one tick's share of its day.")
}

fn advance(world: &mut World) -> Result {
    for entity in world.holders::<DayClock>().into_iter().chain([Entity::WORLD]) {
        if let Some(clock) = world.get::<DayClock>(entity).filter(|clock| clock.day_seconds > 0.0) {
            let hour = (clock.hour + 24.0 * seconds_in(1) / clock.day_seconds).rem_euclid(24.0);
            world.set(entity, DayClock { hour, ..clock })?;
        }
    }
    Ok(())
}
