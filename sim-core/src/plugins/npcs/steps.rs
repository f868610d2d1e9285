//! The steps of a routine.

use serde::Deserialize;

use super::NAME;
use crate::math::{Quat, TICKS_PER_SECOND, Tick, Vec3, atan2f, cosf, sinf};
use crate::navigation::PathStatus;
use crate::plugins::agenda::NEVER;
use crate::plugins::amounts;
use crate::plugins::characters::{Walking, stop_walking, walk_to};
use crate::plugins::library::{Closure, Supplied};
use crate::schema::Shared;
use crate::step::require_plugin;
use crate::world::{Entity, Transform, World};
use crate::{Result, define_trait};

/// How long an NPC stands after a step that failed, so that it does not search or throw on every tick.
pub(super) const SETBACK_TICKS: Tick = TICKS_PER_SECOND;

define_trait! {
    /// What an entity is saying aloud, for every page to show.
    pub struct Speech("npcs.speech", Everyone) {
        pub text: Shared<String> = Shared::default(),
        /// The tick on which it is over.
        pub until: u32 = NEVER,
    }
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Step {
    Walk(Supplied<Vec3>, f32),
    Wait(Supplied<f64>),
    Say(Supplied<String>, f64),
    /// With no point, it faces the player who interrupted it.
    Face(Option<Supplied<Vec3>>),
    Run(Closure),
}

impl Step {
    /// Gives the tick on which it is over. For a walk that is not known.
    pub fn begin(&self, world: &mut World, npc: Entity, player: Option<Entity>) -> Result<Tick> {
        let now = world.tick();
        match self {
            Self::Walk(point, within) => {
                let point = point.get(world, npc, player)?;
                match walk_to(world, npc, point, *within)? {
                    PathStatus::Failed => Ok(now.saturating_add(SETBACK_TICKS)),
                    PathStatus::Complete | PathStatus::Partial => Ok(NEVER),
                }
            }
            Self::Wait(seconds) => {
                let seconds = seconds.get(world, npc, player)?;
                // A wait without end must not look like a walk.
                Ok(amounts::deadline(world, "a routine's wait", seconds)?.min(NEVER - 1))
            }
            Self::Say(text, seconds) => {
                let text = text.get(world, npc, player)?;
                say(world, npc, &text, *seconds)?;
                amounts::deadline(world, "say's seconds", *seconds)
            }
            Self::Face(None) => player.map_or(Ok(()), |player| face_entity(world, npc, player)).map(|()| now),
            Self::Face(Some(point)) => {
                let point = point.get(world, npc, player)?;
                face(world, npc, point).map(|()| now)
            }
            Self::Run(action) => action.call(world, npc, player).map(|_| now),
        }
    }
}

pub fn say(world: &mut World, entity: Entity, text: &str, seconds: f64) -> Result {
    require_plugin(world, NAME)?;
    let speech = Speech {
        text: String::from(text).into(),
        until: amounts::deadline(world, "say's seconds", seconds)?,
    };
    if world.authoritative() { world.set(entity, speech) } else { Ok(()) }
}

pub(super) fn halt(world: &mut World, npc: Entity) -> Result {
    if world.has::<Walking>(npc) { stop_walking(world, npc) } else { Ok(()) }
}

pub(super) fn face_entity(world: &mut World, npc: Entity, other: Entity) -> Result {
    world.get::<Transform>(other).map_or(Ok(()), |there| face(world, npc, there.position))
}

fn face(world: &mut World, npc: Entity, point: Vec3) -> Result {
    let Some(Transform { position, .. }) = world.get(npc) else { return Ok(()) };
    let behind = position - point;
    if behind.x == 0.0 && behind.z == 0.0 {
        return Ok(());
    }
    let half = atan2f(behind.x, behind.z) / 2.0;
    world.set(npc, Transform { position, rotation: Quat::from_xyzw(0.0, sinf(half), 0.0, cosf(half)) })
}
