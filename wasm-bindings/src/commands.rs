//! Commands.

use serde::Serialize;
use sim_core::command::{self, Command, CommandError, CommandId, Commands, Outcome, Ticket};
use sim_core::schema::{Value, parse_json};
use sim_core::step::{first_character, require_plugin};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::convert::{to_js, to_json_text};
use crate::door::{Export, with_unchecked_world};
use crate::events::MessageShape;

#[derive(Serialize, Tsify)]
pub struct CrossingCommand {
    id: u32,
    sender: u32,
    origin: u32,
    serial: u32,
    #[tsify(type = "JsonValue")]
    payload: Value,
}

#[derive(Serialize, Tsify)]
pub struct CrossingOutcome {
    serial: u32,
    #[tsify(type = "string | null")]
    refusal: Option<String>,
}

#[wasm_bindgen(js_name = findCommand)]
pub fn find_command(plugin: &str, name: &str) -> Export<Ts<MessageShape>> {
    with_unchecked_world(|world| {
        require_plugin(world, plugin)?;
        let commands = world.resource::<Commands>();
        let commands = commands.borrow();
        let id = commands.named(name).ok_or_else(|| CommandError::UnknownCommand { name: name.into() })?;
        Ok(to_js(&MessageShape { id: id.0, fields: commands.declared(id).schema.fields.clone() }))
    })
}

/// Sends from the entity in slot `from`, or else from the first character. An error is a refusal.
#[wasm_bindgen(js_name = sendCommand)]
pub fn send_command(id: u32, from: Option<u32>, payload: &str, serial: u32) -> Export {
    with_unchecked_world(|world| {
        let command = world.resource::<Commands>().borrow().declared(CommandId(id)).name.clone();
        let payload = parse_json(&command, payload)?;
        let sender = from.map_or_else(|| first_character(world), |slot| world.at(slot));
        let sender = sender.ok_or(CommandError::NoSender { command })?;
        command::send(world, CommandId(id), sender, payload, Ticket { origin: 0, serial })
    })
}

/// This tick's `CrossingCommand`s of the given kinds, as JSON.
#[wasm_bindgen(js_name = readCommands)]
pub fn read_commands(ids: &[u32]) -> Export<Option<String>> {
    with_unchecked_world(|world| {
        let read = command::read(world, &ids.iter().copied().map(CommandId).collect::<Vec<_>>())?;
        let cross = |Command { id, sender, payload, ticket: Ticket { origin, serial }, .. }| {
            CrossingCommand { id: id.0, sender: sender.slot(), origin, serial, payload }
        };
        Ok((!read.is_empty()).then(|| to_json_text(&read.into_iter().map(cross).collect::<Vec<_>>())))
    })
}

#[wasm_bindgen(js_name = refuseCommand)]
pub fn refuse_command(origin: u32, serial: u32, reason: &str) -> Export {
    with_unchecked_world(|world| {
        command::refuse(world, Ticket { origin, serial }, reason);
        Ok(())
    })
}

/// The `CrossingOutcome`s of the host's own commands, as JSON.
#[wasm_bindgen(js_name = takeOutcomes)]
pub fn take_outcomes() -> Export<String> {
    with_unchecked_world(|world| {
        let outcomes = world.resource::<Commands>().borrow_mut().take_outcomes(0);
        let cross = |Outcome { ticket, refusal }| CrossingOutcome { serial: ticket.serial, refusal };
        Ok(to_json_text(&outcomes.into_iter().map(cross).collect::<Vec<_>>()))
    })
}
