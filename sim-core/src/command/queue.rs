//! A world's commands, from their arrival to their outcome.

use serde_json::Value;

use super::rate::Rates;
use super::{CommandError, CommandSchema};
use crate::Result;
use crate::math::{TICKS_PER_SECOND, Tick};
use crate::schema::EntityId;
use crate::world::Entity;

/// A command's place among the world's, in order of name, so page and room agree on it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct CommandId(pub u32);

/// Ties an outcome to its command.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Ticket {
    /// 0 for the world's own host, else the connection that a room knows the sender by.
    pub origin: u32,
    pub serial: u32,
}

#[derive(Clone, Debug)]
pub struct Declared {
    /// `plugin.command`.
    pub name: String,
    pub schema: CommandSchema,
    /// The place in the step of the system that answers it.
    pub answerer: usize,
}

#[derive(Clone, Debug)]
pub struct Command {
    pub id: CommandId,
    pub sender: Entity,
    pub payload: Value,
    pub ticket: Ticket,
    /// The tick that its rate is counted on: the sender's own, bounded by the room's clock.
    pub sent_on: Tick,
    /// The tick at which the sender saw the others as she sent it. From a page, it is her own claim.
    pub view_tick: f64,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Outcome {
    pub ticket: Ticket,
    pub refusal: Option<String>,
}

#[derive(Default)]
pub struct Commands {
    declared: Vec<Declared>,
    rates: Rates,
    /// Checked, and waiting for the next tick.
    pub queued: Vec<Command>,
    /// On a page: checked, and waiting to go to the room.
    pub outbox: Vec<Command>,
    due: Vec<Command>,
    /// Read on this tick, each with its system, which may still refuse it.
    read: Vec<(usize, Outcome)>,
    /// Decided, and waiting for their senders to take them.
    pub outcomes: Vec<Outcome>,
}

impl Commands {
    pub fn new(mut declared: Vec<Declared>) -> Self {
        declared.sort_by(|one, other| one.name.cmp(&other.name));
        Self { declared, ..Self::default() }
    }

    pub fn all(&self) -> &[Declared] {
        &self.declared
    }

    pub fn declared(&self, id: CommandId) -> &Declared {
        &self.declared[id.0 as usize]
    }

    pub fn named(&self, name: &str) -> Option<CommandId> {
        let index = self.declared.binary_search_by(|declared| declared.name.as_str().cmp(name)).ok()?;
        Some(CommandId(index as u32))
    }

    /// Whether this tick has no command left to read.
    pub fn is_idle(&self) -> bool {
        self.due.is_empty()
    }

    /// Takes the outcomes of one origin's commands.
    pub fn take_outcomes(&mut self, origin: u32) -> Vec<Outcome> {
        self.outcomes.extract_if(.., |outcome| outcome.ticket.origin == origin).collect()
    }

    pub(super) fn count_against_rate(&mut self, id: CommandId, sender: EntityId, sent_on: Tick) -> Result {
        let Declared { name, schema, .. } = &self.declared[id.0 as usize];
        if self.rates.admit(sender, id, schema.per_second, sent_on) {
            return Ok(());
        }
        Err(CommandError::OverRate { command: name.clone(), per_second: schema.per_second }.into())
    }

    pub(super) fn take_due(&mut self, ids: &[CommandId]) -> Vec<Command> {
        let taken: Vec<_> = self.due.extract_if(.., |command| ids.contains(&command.id)).collect();
        for Command { id, ticket, .. } in &taken {
            self.read
                .push((self.declared[id.0 as usize].answerer, Outcome { ticket: *ticket, refusal: None }));
        }
        taken
    }

    pub(super) fn refuse(&mut self, ticket: Ticket, reason: String) {
        if let Some((_, outcome)) = self.read.iter_mut().find(|(_, outcome)| outcome.ticket == ticket) {
            outcome.refusal.get_or_insert(reason);
        }
    }

    /// No command that a failed system read may be reported as done.
    pub fn refuse_all_read_by(&mut self, system: usize, name: &str) {
        for (_, outcome) in self.read.iter_mut().filter(|(reader, _)| *reader == system) {
            outcome
                .refusal
                .get_or_insert_with(|| CommandError::AnswerFailed { system: name.into() }.to_string());
        }
    }

    pub fn begin_tick(&mut self) {
        self.due.append(&mut self.queued);
    }

    /// Decides this tick's commands. A page only predicts, so its outcomes come from the room.
    pub fn end_tick(&mut self, now: Tick, authoritative: bool) {
        let unread = self.due.drain(..).map(|command| {
            let refusal = CommandError::Unread { command: self.declared[command.id.0 as usize].name.clone() };
            Outcome { ticket: command.ticket, refusal: Some(refusal.to_string()) }
        });
        let decided = self.read.drain(..).map(|(_, outcome)| outcome).chain(unread);
        self.outcomes.extend(decided.filter(|_| authoritative));
        if now.is_multiple_of(TICKS_PER_SECOND) {
            self.rates.forget_quiet(now);
        }
    }
}
