//! What the build turns into TypeScript: the engine's plugins, traits, events and shared constants.

use serde_json::json;
use sim_core::plugins::every_plugin;
use sim_core::schema::{MAX_COORDINATE, MAX_DEPTH, Schema, Value, to_json};
use sim_core::step::Plugin;
use sim_core::world::Signals;
use wasm_bindgen::prelude::*;

use crate::convert::{ANSWERS, NO_SLOT};

fn describe_schema(schema: &Schema) -> Value {
    json!({ "name": schema.name, "type": schema.native, "tag": schema.fields.is_empty() })
}

fn describe(Plugin { outline, traits, events, commands, actions, .. }: &Plugin) -> Value {
    let systems = outline.systems.iter();
    json!({
        "name": outline.name,
        "systems": systems.map(|s| json!({ "key": s.key, "phase": s.phase, "about": s.description })).collect::<Value>(),
        "commands": commands.iter().map(|command| json!({ "key": command.key, "type": command.native })).collect::<Value>(),
        "actions": actions.iter().map(|action| json!(action.key)).collect::<Value>(),
        "traits": traits.iter().map(|entry| describe_schema(&(entry.schema)())).collect::<Value>(),
        "events": events.iter().map(describe_schema).collect::<Value>(),
    })
}

#[wasm_bindgen]
pub fn manifest() -> String {
    let signals = Signals::NAMES.iter().enumerate().map(|(index, name)| (name.to_string(), json!(index)));
    json!({
        "plugins": every_plugin().iter().map(describe).collect::<Value>(),
        "constants": {
            "MAX_CATCH_UP_TICKS": sim_core::net::limits::MAX_CATCH_UP_TICKS,
            "MAX_FRAME_BYTES": sim_core::net::limits::MAX_FRAME_BYTES,
            "ROOM_DEFAULTS": to_json(&sim_core::net::RoomOptions::default()),
            "SIGNAL": Value::Object(signals.collect()),
            "NO_SLOT": NO_SLOT,
            "ANSWERS": ANSWERS,
            "MAX_COORDINATE": MAX_COORDINATE,
            "MAX_DEPTH": MAX_DEPTH,
            "GLOBAL_COOLDOWN": sim_core::plugins::abilities::GLOBAL_COOLDOWN,
            "TICKS_PER_SECOND": sim_core::math::TICKS_PER_SECOND,
        },
    })
    .to_string()
}
