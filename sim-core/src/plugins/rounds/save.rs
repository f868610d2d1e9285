//! Her save holds the levels that she has unlocked and won.

use serde_json::{Value, json};

use super::{NAME, Progress};
use crate::Result;
use crate::save::PluginSave;
use crate::schema::{from_json, to_json};
use crate::world::{Entity, World};

pub fn save() -> PluginSave {
    PluginSave::of_player(NAME, read, restore)
}

fn read(world: &mut World, her: Entity) -> Value {
    let Progress { unlocked, won } = world.get(her).unwrap_or_default();
    json!({ "unlocked": to_json(&*unlocked), "won": to_json(&*won) })
}

fn restore(world: &mut World, her: Entity, data: Value) -> Result {
    let names = |key| from_json::<Vec<String>>(key, data[key].clone()).map(Into::into);
    let progress = Progress { unlocked: names("unlocked")?, won: names("won")? };
    if progress == Progress::default() { Ok(()) } else { world.set(her, progress) }
}
