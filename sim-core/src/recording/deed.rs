//! All that a room does to its world between steps. Playback does the same, with no room.

use serde_json::Value;

use super::{Entry, Recorder};
use crate::Result;
use crate::command::{Command, CommandId, Commands, Ticket};
use crate::math::Tick;
use crate::plugins::characters::admit_character;
use crate::step::{Arriving, Controls, Player, ViewTick, adopt_player, announce_spawn, schedule};
use crate::world::{Entity, Transform, World};

/// A player's character is named by her slot, which is the same in every run.
#[derive(Clone, Debug, PartialEq)]
pub enum Deed {
    Join {
        player_id: String,
    },
    Leave {
        slot: u32,
    },
    Connect {
        slot: u32,
        connected: bool,
    },
    Steer {
        slot: u32,
        controls: Controls,
        view_tick: f64,
    },
    /// One that the room has checked.
    Command {
        slot: u32,
        id: CommandId,
        payload: Value,
        ticket: Ticket,
        sent_on: Tick,
        view_tick: f64,
    },
}

/// Does a deed, and notes it if the world is being recorded. Gives the character that it concerns.
pub fn perform(world: &mut World, deed: Deed) -> Result<Option<Entity>> {
    if let Some(recorder) = world.find_resource::<Recorder>() {
        recorder.borrow_mut().declare(world);
        recorder.borrow_mut().note(&Entry::Deed(deed.clone()));
    }
    let her = match &deed {
        Deed::Join { player_id } => return join(world, player_id).map(Some),
        Deed::Leave { slot }
        | Deed::Connect { slot, .. }
        | Deed::Steer { slot, .. }
        | Deed::Command { slot, .. } => world.at(*slot),
    };
    let Some(her) = her else { return Ok(None) };
    match deed {
        Deed::Join { .. } => {}
        Deed::Leave { .. } => world.destroy(her)?,
        Deed::Connect { connected, .. } => {
            world.edit(her, |player: &mut Player| player.connected = connected)?
        }
        Deed::Steer { controls, view_tick, .. } => {
            world.set(her, controls)?;
            world.set(her, ViewTick { tick: view_tick })?;
        }
        Deed::Command { id, payload, ticket, sent_on, view_tick, .. } => {
            let command = Command { id, sender: her, payload, ticket, sent_on, view_tick };
            world.resource::<Commands>().borrow_mut().queued.push(command);
        }
    }
    Ok(Some(her))
}

fn join(world: &mut World, player_id: &str) -> Result<Entity> {
    let arriving = world.resource::<Arriving>();
    arriving.borrow_mut().0 = Some(Player { id: player_id.to_string().into(), connected: true });
    let spawned = spawn_player(world);
    arriving.borrow_mut().0 = None;
    spawned
}

/// Spawns what a joining player drives: a character, or in a game without them a bare entity.
fn spawn_player(world: &mut World) -> Result<Entity> {
    if schedule(world)?.has_plugin("characters") {
        return admit_character(world);
    }
    let entity = world.spawn()?;
    let spawned = adopt_player(world, entity)
        .and_then(|()| world.set(entity, Transform::default()))
        .and_then(|()| announce_spawn(world, entity, &serde_json::json!({})));
    spawned.map(|()| entity).inspect_err(|_| drop(world.destroy(entity)))
}
