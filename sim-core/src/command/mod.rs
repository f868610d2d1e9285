//! Commands: what a player asks of the world. Each is checked, waits for the next tick, is read by
//! the one system that answers it, and ends in one outcome.

mod error;
mod queue;
mod rate;

use serde::{Deserialize, Serialize};
use serde_json::Value;

pub use error::CommandError;
pub use queue::{Command, CommandId, Commands, Declared, Outcome, Ticket};

use crate::Result;
use crate::schema::{EntityId, Field, Kind, Missing, Named, conform_fields, from_json};
use crate::world::{Entity, World, WorldError};

/// How many of one command a sender may send in a second, unless it says otherwise.
pub const DEFAULT_RATE: f64 = 4.0;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct CommandSchema {
    /// Its name within its plugin.
    pub key: String,
    pub fields: Vec<Field>,
    #[serde(default = "default_rate")]
    pub per_second: f64,
    /// The Rust type's name, for a command declared in Rust.
    #[serde(skip)]
    pub native: Option<&'static str>,
}

fn default_rate() -> f64 {
    DEFAULT_RATE
}

impl CommandSchema {
    pub fn of<C: Named>(per_second: f64) -> Self {
        let key = C::NAME.split_once('.').map_or(C::NAME, |(_, key)| key).into();
        Self { key, fields: C::fields(), per_second, native: Some(C::TYPE_NAME) }
    }
}

/// Checks a command and queues it for the next tick, or on a page for the room. An error is a refusal,
/// and changes nothing. Otherwise the outcome comes later, under `ticket`.
pub fn send(world: &mut World, id: CommandId, sender: Entity, payload: Value, ticket: Ticket) -> Result {
    let command = admit(world, id, sender, payload, ticket, world.tick())?;
    let commands = world.resource::<Commands>();
    let commands = &mut *commands.borrow_mut();
    if world.authoritative() { &mut commands.queued } else { &mut commands.outbox }.push(command);
    Ok(())
}

/// Checks a command's sender, payload and rate. `sent_on` is the tick that its rate is counted on.
pub fn admit(
    world: &mut World,
    id: CommandId,
    sender: Entity,
    payload: Value,
    ticket: Ticket,
    sent_on: crate::math::Tick,
) -> Result<Command> {
    let commands = world.resource::<Commands>();
    let commands = &mut *commands.borrow_mut();
    let declared = commands.declared(id);
    let payload = conform_fields(&declared.name, &declared.schema.fields, payload, Missing::Refused)?;
    let command = Command { id, sender, payload, ticket, sent_on, view_tick: sent_on.into() };
    check_entities(world, declared, &command)?;
    commands.count_against_rate(id, world.id(sender), sent_on)?;
    Ok(command)
}

/// Takes this tick's commands of the given kinds, in arrival order, for the system that answers them.
pub fn read(world: &mut World, ids: &[CommandId]) -> Result<Vec<Command>> {
    let system = world.running().ok_or(WorldError::OutsideSystem { call: "readCommands" })?.clone();
    let commands = world.resource::<Commands>();
    let commands = &mut *commands.borrow_mut();
    if let Some(other) =
        ids.iter().map(|id| commands.declared(*id)).find(|declared| declared.answerer != system.index)
    {
        let (command, key) = (other.name.clone(), other.schema.key.clone());
        return Err(CommandError::NotAnswered { system: system.name.to_string(), command, key }.into());
    }
    let mut read = commands.take_due(ids);
    // An entity may have died, or lost its trait, while the command waited.
    read.retain(|command| match check_entities(world, commands.declared(command.id), command) {
        Ok(()) => true,
        Err(refusal) => {
            commands.refuse(command.ticket, refusal.message.into());
            false
        }
    });
    Ok(read)
}

/// As [`read`], for one command declared in Rust.
pub fn read_as<C: Named>(world: &mut World) -> Result<Vec<(Command, C)>> {
    let commands = world.resource::<Commands>();
    if commands.borrow().is_idle() {
        return Ok(Vec::new());
    }
    let id = commands
        .borrow()
        .named(C::NAME)
        .ok_or_else(|| CommandError::UnknownCommand { name: C::NAME.into() })?;
    let typed =
        |command: Command| from_json(C::NAME, command.payload.clone()).map(|payload| (command, payload));
    read(world, &[id])?.into_iter().map(typed).collect()
}

/// As [`read`], for several commands declared in Rust. Each comes with its name.
pub fn read_named(world: &mut World, names: &[&'static str]) -> Result<Vec<(&'static str, Command)>> {
    let commands = world.resource::<Commands>();
    if commands.borrow().is_idle() {
        return Ok(Vec::new());
    }
    let id = |name: &&str| {
        commands.borrow().named(name).ok_or(CommandError::UnknownCommand { name: (*name).into() })
    };
    let ids = names.iter().map(id).collect::<Result<Vec<_>, _>>()?;
    let named = |command: Command| Some((names[ids.iter().position(|id| *id == command.id)?], command));
    Ok(read(world, &ids)?.into_iter().filter_map(named).collect())
}

/// Turns down a command that was read on this tick.
pub fn refuse(world: &mut World, ticket: Ticket, reason: impl Into<String>) {
    world.resource::<Commands>().borrow_mut().refuse(ticket, reason.into());
}

/// Calls `visit` with each entity that a conformed value names: its field, its id and the trait it must hold.
pub fn each_entity(
    fields: &[Field],
    payload: &Value,
    visit: &mut dyn FnMut(&str, EntityId, Option<&str>) -> Result,
) -> Result {
    for field in fields {
        let mut pending = vec![(&field.kind, &payload[&field.name])];
        while let Some((kind, value)) = pending.pop() {
            match (kind, value) {
                (Kind::Entity { holding }, Value::Number(id)) => {
                    visit(&field.name, EntityId(id.as_i64().unwrap_or(0)), holding.as_deref())?;
                }
                (Kind::List { item }, Value::Array(items)) => {
                    pending.extend(items.iter().map(|value| (&**item, value)))
                }
                (Kind::Record { fields }, _) => each_entity(fields, value, visit)?,
                _ => {}
            }
        }
    }
    Ok(())
}

fn check_entities(world: &World, declared: &Declared, command: &Command) -> Result {
    if !world.is_alive(command.sender) {
        return Err(CommandError::NoSender { command: declared.name.clone() }.into());
    }
    each_entity(&declared.schema.fields, &command.payload, &mut |field, id, holding| {
        let place = || format!("{}.{field}", declared.name);
        let entity = world.find(id).ok_or_else(|| CommandError::EntityGone { place: place() })?;
        match holding {
            Some(name) if !world.trait_named(name).is_some_and(|id| world.holds(entity, id)) => {
                Err(CommandError::EntityLacksTrait { place: place(), name: name.into() }.into())
            }
            _ => Ok(()),
        }
    })
}
