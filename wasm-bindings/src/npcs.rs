//! Conversations and routines.

use sim_core::plugins::npcs;
use wasm_bindgen::prelude::*;

use crate::convert::entity;
use crate::door::{Export, with_world};

#[wasm_bindgen(js_name = startConversation)]
pub fn start_conversation(player: u32, npc: u32, dialog: Option<String>) -> Export {
    with_world(|world| {
        npcs::start_conversation(world, entity(world, player)?, entity(world, npc)?, dialog.as_deref())
    })
}

#[wasm_bindgen(js_name = endConversation)]
pub fn end_conversation(player: u32) -> Export {
    with_world(|world| npcs::end_conversation(world, entity(world, player)?))
}

#[wasm_bindgen(js_name = setRoutine)]
pub fn set_routine(npc: u32, routine: &str) -> Export {
    with_world(|world| npcs::set_routine(world, entity(world, npc)?, routine))
}

#[wasm_bindgen(js_name = interruptRoutine)]
pub fn interrupt_routine(npc: u32, event: &str, player: u32) -> Export {
    with_world(|world| npcs::interrupt_routine(world, entity(world, npc)?, event, world.at(player)))
}

#[wasm_bindgen]
pub fn say(slot: u32, text: &str, seconds: f64) -> Export {
    with_world(|world| npcs::say(world, entity(world, slot)?, text, seconds))
}
