//! Her inputs and commands, kept until the room has run them.

use std::collections::VecDeque;

use crate::command::{Command, Commands, Outcome};
use crate::math::Tick;
use crate::net::NetError;
use crate::net::protocol::limits::{MAX_COMMAND_BYTES, MAX_PENDING_COMMANDS, MAX_REPLAY_TICKS};
use crate::net::protocol::{Presses, SentCommand, held_after};
use crate::step::Controls;
use crate::world::{Entity, World};

struct Pending {
    sent: SentCommand,
    command: Command,
    /// This connection has carried it.
    carried: bool,
}

#[derive(Default)]
pub struct Deeds {
    /// In order of tick. A tick that the page skipped has none.
    inputs: VecDeque<(Tick, Controls)>,
    /// The inputs with presses that the room has not run, and how many it has.
    presses: VecDeque<(Tick, Controls)>,
    presses_spent: u32,
    commands: VecDeque<Pending>,
    next_command: u32,
}

/// Deals the deeds out again, a tick at a time, as the room will if they reach it now.
#[derive(Default)]
pub struct Redeal {
    presses: Presses,
    presses_dealt: usize,
    commands_dealt: usize,
}

impl Deeds {
    pub fn record_input(&mut self, tick: Tick, controls: Controls) {
        while self.inputs.pop_back_if(|(later, _)| *later >= tick).is_some() {}
        self.inputs.push_back((tick, controls));
        if self.inputs.len() > MAX_REPLAY_TICKS as usize {
            self.inputs.pop_front();
        }
        if controls != controls.without_presses() {
            self.presses.push_back((tick, controls));
        }
    }

    /// Dates the commands that the host has sent since the last tick, and queues them for prediction.
    pub fn record_commands(&mut self, world: &mut World, tick: Tick, view_lag: u32) {
        let commands = world.resource::<Commands>();
        let commands = &mut *commands.borrow_mut();
        for command in commands.outbox.drain(..) {
            let payload = command.payload.to_string();
            let refusal = match payload.len() {
                bytes if bytes > MAX_COMMAND_BYTES => {
                    NetError::CommandTooLarge { bytes, limit: MAX_COMMAND_BYTES }
                }
                _ if self.commands.len() >= MAX_PENDING_COMMANDS => {
                    NetError::TooManyCommands { limit: MAX_PENDING_COMMANDS }
                }
                _ => {
                    let sent =
                        SentCommand { serial: self.next_command, tick, view_lag, id: command.id.0, payload };
                    self.next_command += 1;
                    commands.queued.push(command.clone());
                    self.commands.push_back(Pending { sent, command, carried: false });
                    continue;
                }
            };
            commands.outcomes.push(Outcome { ticket: command.ticket, refusal: Some(refusal.to_string()) });
        }
    }

    /// The next commands for this connection to carry, as many as fit in a frame.
    pub fn take_uncarried(&mut self) -> Vec<SentCommand> {
        let mut bytes = 0;
        let fitting = self.commands.iter_mut().filter(|pending| !pending.carried).take_while(|pending| {
            bytes += pending.sent.payload.len() + if bytes == 0 { 0 } else { 24 };
            bytes <= MAX_COMMAND_BYTES
        });
        let carry = |pending: &mut Pending| {
            pending.carried = true;
            pending.sent.clone()
        };
        fitting.map(carry).collect()
    }

    /// Gives the host the outcome of one of her commands.
    pub fn answer(&mut self, world: &mut World, serial: u32, refusal: Option<String>) {
        let index = self.commands.iter().position(|pending| pending.sent.serial == serial);
        if let Some(Pending { command, .. }) = index.and_then(|index| self.commands.remove(index)) {
            world
                .resource::<Commands>()
                .borrow_mut()
                .outcomes
                .push(Outcome { ticket: command.ticket, refusal });
        }
    }

    /// Her seat is gone, and with it the room's count of her commands.
    pub fn abandon_commands(&mut self, world: &mut World) {
        let commands = world.resource::<Commands>();
        let Commands { outbox, outcomes, .. } = &mut *commands.borrow_mut();
        for Command { ticket, .. } in
            self.commands.drain(..).map(|pending| pending.command).chain(outbox.drain(..))
        {
            outcomes.push(Outcome { ticket, refusal: Some(NetError::Unanswered.to_string()) });
        }
        self.next_command = 0;
    }

    /// A new connection carries every unanswered command again, and no old input.
    pub fn reconnect(&mut self) {
        self.commands.iter_mut().for_each(|pending| pending.carried = false);
        self.inputs.clear();
        self.presses.clear();
        self.presses_spent = 0;
    }

    /// Forgets what a frame for `tick` has settled. Gives the tick up to which the room has run all her deeds.
    pub fn settle(&mut self, tick: Tick, presses_spent: u32) -> Tick {
        let spent = presses_spent.wrapping_sub(std::mem::replace(&mut self.presses_spent, presses_spent));
        self.presses.drain(..self.presses.len().min(spent as usize));
        while self.inputs.get(1).is_some_and(|(next, _)| *next <= tick) {
            self.inputs.pop_front();
        }
        let unrun = self.presses.front().map(|(tick, _)| *tick).into_iter();
        unrun.chain(self.commands.front().map(|pending| pending.sent.tick)).fold(tick, Tick::min)
    }

    /// Skips what was dealt up to `tick`, for a replay that starts after the room's latest frame.
    pub fn redeal_after(&self, tick: Tick) -> Redeal {
        Redeal {
            presses: Presses::default(),
            presses_dealt: self.presses.iter().take_while(|(due, _)| *due <= tick).count(),
            commands_dealt: self.commands.iter().take_while(|pending| pending.sent.tick <= tick).count(),
        }
    }

    /// Puts back her controls and commands for `tick`.
    pub fn redeal(&self, world: &mut World, her: Entity, tick: Tick, deal: &mut Redeal) -> crate::Result {
        while let Some((_, controls)) = self.presses.get(deal.presses_dealt).filter(|(due, _)| *due <= tick) {
            deal.presses.push(*controls);
            deal.presses_dealt += 1;
        }
        while let Some(pending) =
            self.commands.get(deal.commands_dealt).filter(|pending| pending.sent.tick <= tick)
        {
            world.resource::<Commands>().borrow_mut().queued.push(pending.command.clone());
            deal.commands_dealt += 1;
        }
        let last = self
            .inputs
            .partition_point(|(sent, _)| *sent <= tick)
            .checked_sub(1)
            .map(|index| self.inputs[index]);
        let held = last.map_or_else(Controls::default, |(sent, controls)| held_after(controls, tick - sent));
        world.set(her, deal.presses.spend(held))
    }
}
