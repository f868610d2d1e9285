//! The definitions that TypeScript keeps for the whole process, and the authors' functions in them.

use std::cell::Cell;
use std::rc::Rc;

use sim_core::Result;
use sim_core::plugins::library::{self, Closure, Library};
use sim_core::schema::{Value, parse_json};
use sim_core::step::Plugin;
use sim_core::world::{Entity, World};
use wasm_bindgen::prelude::*;

use crate::convert::NO_SLOT;
use crate::door;

thread_local! {
    static REPLY: Cell<Option<String>> = const { Cell::new(None) };
}

/// The last thing that a callback does, when its answer is more than yes or no.
#[wasm_bindgen]
pub fn reply(json: String) {
    REPLY.set(Some(json));
}

pub(crate) fn take_reply() -> Option<String> {
    REPLY.take()
}

/// Holds the callback that finds a definition.
struct Scripted(u32);

pub fn lend(plugin: Plugin, callback: u32) -> Plugin {
    library::with_library(plugin, Rc::new(Scripted(callback)))
}

fn ask(world: &mut World, callback: u32, slot: u32, question: Option<&str>) -> Result<Value> {
    let yes = door::call(world, callback, slot, question)? != 0.0;
    REPLY.take().map_or(Ok(if yes { true.into() } else { Value::Null }), |json| parse_json("a reply", &json))
}

impl Library for Scripted {
    fn find(&self, world: &mut World, kind: &str, name: &str) -> Result<Value> {
        ask(world, self.0, NO_SLOT, Some(&Value::from([kind, name]).to_string()))
    }

    fn call(
        &self,
        world: &mut World,
        closure: Closure,
        entity: Entity,
        other: Option<Entity>,
    ) -> Result<Value> {
        ask(world, closure.0, entity.slot(), other.map(|other| other.slot().to_string()).as_deref())
    }
}
