//! As little of the package's JavaScript as the exports need.

use js_sys::{JSON, Object, Reflect};
use serde_json::{Value, json};
use tsify::Ts;
use wasm_bindgen::prelude::*;
use wasm_bindings::door::Export;
use wasm_bindings::lifecycle;

/// Makes the world. `door` runs the callbacks of its scripted plugins.
pub fn create(side: &str, seed: f64, sources: &[Value], door: fn(u32)) -> Export {
    let door = Closure::<dyn Fn(u32) -> f64>::new(move |callback| {
        door(callback);
        0.0
    });
    let fail = Closure::<dyn Fn(String, String)>::new(|code, message| panic!("{code}: {message}"));
    let host = Object::new();
    Reflect::set(&host, &"door".into(), &door.into_js_value()).unwrap();
    Reflect::set(&host, &"fail".into(), &fail.into_js_value()).unwrap();
    Reflect::set(&js_sys::global(), &"stepwellHost".into(), &host).unwrap();

    let entry = |(identity, source)| json!({ "identity": identity, "source": source });
    let plugins: Vec<_> = sources.iter().enumerate().map(entry).collect();
    let plan = json!({ "plugins": plugins, "library": 0, "side": side, "seed": seed, "entropy": [] });
    // The engine sets a hook of its own, and the runner's is the one that reports a failed assertion.
    let reporter = std::panic::take_hook();
    let created = lifecycle::create(Ts::new_unchecked(JSON::parse(&plan.to_string()).unwrap()));
    std::panic::set_hook(reporter);
    created
}

pub fn engine(name: &str) -> Value {
    json!({ "engine": { "name": name, "options": "{}" } })
}

/// A plugin as TypeScript hands it over. Each system is its callback, and what it has beyond the defaults.
pub fn scripted(name: &str, requires: &[&str], systems: &[(u32, Value)], commands: Value) -> Value {
    let outline = |(_, given): &(u32, Value)| {
        let mut outline = json!({
            "phase": "rules", "description": "", "runsOn": "server", "character": false, "replays": false,
            "before": [], "after": [], "answers": [],
        });
        given.as_object().unwrap().iter().for_each(|(key, value)| outline[key] = value.clone());
        outline
    };
    let outline = json!({
        "name": name, "description": "", "requires": requires, "options": {}, "traits": [],
        "systems": systems.iter().map(outline).collect::<Vec<_>>(),
    });
    let callbacks: Vec<_> = systems.iter().map(|(callback, _)| callback).collect();
    json!({ "scripted": { "outline": outline, "systems": callbacks, "commands": commands, "actions": [] } })
}
