//! Rooms and pages. Both are bytes in and bytes out, on a clock that their host keeps.
//!
//! The transport between them must be reliable and ordered.

mod error;
mod page;
mod protocol;
mod room;
mod state;

pub use error::{Dismissal, NetError};
pub use page::{Page, PageOptions, PageStats, PageStatus};
pub use protocol::limits;
pub use protocol::{Hello, Report, SentCommand, Upstream};
pub use room::{ConnectionId, InterestRule, Output, Room, RoomOptions};

use crate::Result;
use crate::plugins::characters::admit_character;
use crate::step::{adopt_player, announce_spawn, schedule};
use crate::world::{Entity, Transform, World};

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
