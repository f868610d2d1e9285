//! The exports, in a browser. Each test makes the instance's one world anew.
#![cfg(target_arch = "wasm32")]

mod commands;
mod composition;
mod host;
mod pinned;
mod replay;

wasm_bindgen_test::wasm_bindgen_test_configure!(run_in_browser);
