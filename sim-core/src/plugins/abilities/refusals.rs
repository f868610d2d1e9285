//! The casts that were lately refused, for an inspector.

use crate::compose::{Phase, RunContext};
use crate::schema::Shared;
use crate::step::System;
use crate::world::World;
use crate::{Result, define_record, define_trait};

const MOST_KEPT: usize = 32;

define_record! {
    /// On a caster whose cast did not start.
    pub struct CastRefused("abilities.castRefused", Owner) {
        pub ability: String,
        /// For programs: `"cooldown"`, `"out-of-range"`.
        pub code: String,
        pub reason: String,
    }
}

define_record! {
    pub struct KeptRefusal {
        pub tick: u32,
        pub ability: String,
        pub code: String,
        pub reason: String,
    }
}

define_trait! {
    /// A caster's last 32 refusals, oldest first. Each world keeps its own.
    pub struct CastRefusals("abilities.refusals", Local) {
        pub list: Shared<Vec<KeptRefusal>> = Shared::default(),
    }
}

pub fn system() -> System {
    System::new(Phase::Rules, "keepRefusals", keep_refusals)
        .describe("Files each refused cast on its caster, for the ability inspector.")
        .runs_on(RunContext::Both)
}

fn keep_refusals(world: &mut World) -> Result {
    for (caster, CastRefused { ability, code, reason }) in world.read_events()? {
        if world.is_alive(caster) {
            let list = world.get::<CastRefusals>(caster).unwrap_or_default().list;
            let mut list = list[list.len().saturating_sub(MOST_KEPT - 1)..].to_vec();
            list.push(KeptRefusal { tick: world.tick(), ability, code, reason });
            world.set(caster, CastRefusals { list: list.into() })?;
        }
    }
    Ok(())
}
