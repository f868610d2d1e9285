//! Her save holds where she stood, and in which level.

use serde_json::{Value, json};

use super::{Footing, NAME};
use crate::Result;
use crate::plugins::core::teleport;
use crate::plugins::vitals::is_standing;
use crate::save::{PluginSave, is_same_place, place_name};
use crate::schema::{from_json, to_json};
use crate::world::{Entity, Transform, World, patched};

pub fn save() -> PluginSave {
    PluginSave::of_player(NAME, read, restore)
}

/// One who leaves while she is down comes back at a spawn point.
fn read(world: &mut World, her: Entity) -> Value {
    match world.get::<Transform>(her).filter(|_| is_standing(world, her)) {
        Some(Transform { position, rotation }) => json!({
            "world": place_name(world),
            "transform": { "position": to_json(&position), "rotation": to_json(&rotation) },
        }),
        None => Value::Null,
    }
}

fn restore(world: &mut World, her: Entity, mut data: Value) -> Result {
    if data.is_null() || !is_same_place(world, &from_json::<String>("world", data["world"].clone())?) {
        return Ok(());
    }
    let transform =
        patched("transform", Transform::default(), from_json("transform", data["transform"].take())?)?;
    world.set(her, transform)?;
    world.set(her, Footing { position: transform.position, ..Footing::default() })?;
    teleport(world, her, transform.position)
}
