use std::cell::RefCell;

use serde_json::{Value, json};
use wasm_bindgen_test::wasm_bindgen_test;
use wasm_bindings::lifecycle;

use crate::host::{create, engine, scripted};

thread_local! {
    static CALLED: RefCell<Vec<u32>> = const { RefCell::new(Vec::new()) };
}

fn orchard() -> Value {
    let systems = [(1, json!({ "key": "weigh" })), (2, json!({ "key": "sow", "phase": "input" }))];
    scripted("orchard", &["characters"], &systems, json!([]))
}

#[wasm_bindgen_test]
fn plugins_step_by_phase_and_anchor_and_not_as_listed() {
    let press =
        json!({ "key": "press", "before": [{ "plugin": "orchard", "key": "weigh", "optional": false }] });
    let cider = scripted("cider", &["orchard"], &[(3, press)], json!([]));
    let note = |callback| CALLED.with_borrow_mut(|called| called.push(callback));
    create("solo", 1.0, &[cider, orchard(), engine("characters")], note).unwrap();
    lifecycle::step();
    assert_eq!(CALLED.take(), [2, 3, 1]);

    let dump: Value = serde_json::from_str(&lifecycle::dump_world().unwrap()).unwrap();
    let names: Vec<_> = dump["plugins"].as_array().unwrap().iter().map(|plugin| &plugin["name"]).collect();
    assert_eq!(names, ["core", "characters", "orchard", "cider"]);
}

#[wasm_bindgen_test]
fn a_missing_plugin_is_named() {
    let refusal = create("solo", 1.0, &[orchard()], |_| {}).unwrap_err().0;
    assert_eq!(refusal.code, "missing-plugin");
    assert!(refusal.message.contains("characters()"), "{refusal}");
}
