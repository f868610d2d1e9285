use serde_json::{Value, json};
use sim_core::command::CommandSchema;
use sim_core::define_record;
use sim_core::schema::Kind;
use wasm_bindgen_test::wasm_bindgen_test;
use wasm_bindings::{characters, commands, lifecycle};

use crate::host::{create, engine, scripted};

define_record! {
    pub struct Buy("shop.buy") {
        pub slot: u32 => Kind::integer(1, 3),
    }
}

fn id() -> u32 {
    let shape = commands::find_command("shop", "shop.buy").unwrap().js_value();
    js_sys::Reflect::get(&shape, &"id".into()).unwrap().as_f64().unwrap() as u32
}

/// The answering system, which calls back into the engine from behind the door.
fn sell(_: u32) {
    let Some(read) = commands::read_commands(&[id()]).unwrap() else { return };
    for command in serde_json::from_str::<Vec<Value>>(&read).unwrap() {
        if command["payload"]["slot"] == 3 {
            commands::refuse_command(0, command["serial"].as_u64().unwrap() as u32, "sold out").unwrap();
        }
    }
}

#[wasm_bindgen_test]
fn a_command_is_taken_or_refused_by_its_system_or_its_schema() {
    let system = (1, json!({ "key": "sell", "answers": ["buy"] }));
    let shop = scripted("shop", &[], &[system], json!([CommandSchema::of::<Buy>(4.0)]));
    create("solo", 1.0, &[engine("characters"), shop], sell).unwrap();
    characters::place_character("{}").unwrap();

    commands::send_command(id(), None, r#"{"slot":1}"#, 1).unwrap();
    commands::send_command(id(), None, r#"{"slot":3}"#, 2).unwrap();
    let refusal = commands::send_command(id(), None, r#"{"slot":1.5}"#, 3).unwrap_err().0;
    assert!(refusal.message.contains("a whole number from 1 to 3"), "{refusal}");
    lifecycle::step();
    assert_eq!(
        serde_json::from_str::<Value>(&commands::take_outcomes().unwrap()).unwrap(),
        json!([{ "serial": 1, "refusal": null }, { "serial": 2, "refusal": "sold out" }])
    );
}
