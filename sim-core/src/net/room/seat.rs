//! A player's place in a room, which outlasts her connections.

use std::collections::VecDeque;
use std::rc::Rc;

use fixedbitset::FixedBitSet;

use super::ConnectionId;
use super::inputs::Inputs;
use crate::Result;
use crate::codec::{BitWriter, CodecError};
use crate::command::{self, Command, CommandError, CommandId, Commands, Ticket, each_entity};
use crate::math::Tick;
use crate::net::protocol::limits::{MAX_BACKDATE_TICKS, MAX_LEAD_TICKS, MAX_UNACKNOWLEDGED_BYTES};
use crate::net::protocol::{Notice, PARTS, Report, SentCommand, Token};
use crate::net::state::{Ledger, Writes};
use crate::recording::{Deed, perform};
use crate::schema::{EntityId, Missing, conform_fields, parse_json};
use crate::step::Controls;
use crate::world::{Entity, World};

pub struct Seat {
    /// The origin of her commands' tickets.
    pub number: u32,
    pub player_id: String,
    pub token: Token,
    /// None until her page accepts the welcome. The game may have destroyed it since.
    pub character: Option<Entity>,
    pub link: Option<Link>,
    /// On the room's own count of steps.
    pub dropped_at: Tick,
    /// The room's slots that her page holds.
    pub view: FixedBitSet,
    pub notices: Notices,
    pub inputs: Inputs,
    pub refused_commands: u32,
    /// Followed if the room explains.
    pub writes: Writes,
    next_command: u32,
    commands: VecDeque<(Tick, Command)>,
    /// The latest tick that she has dated anything with.
    dated: Tick,
}

/// What lasts for one connection.
#[derive(Default)]
pub struct Link {
    pub connection: ConnectionId,
    /// Her page has accepted the welcome.
    pub accepted: bool,
    /// Her page has had every frame, so the next may be a change.
    pub in_step: bool,
    pub last_input: Controls,
    pub lateness: Option<i32>,
    /// How many of the room's declarations she has had.
    pub declared: usize,
    /// Her own traits, as they were last sent, and whose they are.
    pub own: (EntityId, Ledger),
    frames_acknowledged: u32,
    /// The size of each frame since.
    unacknowledged: VecDeque<usize>,
    unacknowledged_bytes: usize,
}

/// Kept until her page says that it has them.
#[derive(Default)]
pub struct Notices {
    queue: VecDeque<Rc<BitWriter>>,
    acknowledged: u32,
    /// How many of the queue this connection has carried.
    sent: usize,
    pub bytes: usize,
}

fn out_of_range(what: &'static str) -> Result {
    Err(CodecError::OutOfRange(what).into())
}

impl Notices {
    pub fn push(&mut self, notice: Rc<BitWriter>) {
        self.bytes += notice.position() / 8;
        self.queue.push_back(notice);
    }

    pub fn write(&mut self, out: &mut BitWriter) {
        out.small((self.queue.len() - self.sent) as u32);
        self.queue.range(self.sent..).for_each(|notice| out.append(notice));
        self.sent = self.queue.len();
    }

    pub fn can_acknowledge(&self, count: u32) -> bool {
        count.wrapping_sub(self.acknowledged) as usize <= self.sent
    }

    fn acknowledge(&mut self, count: u32) {
        let news = count.wrapping_sub(self.acknowledged) as usize;
        self.bytes -= self.queue.drain(..news).map(|notice| notice.position() / 8).sum::<usize>();
        (self.acknowledged, self.sent) = (count, self.sent - news);
    }

    /// A new connection starts after the last one that she had.
    pub fn resume(&mut self, count: u32) {
        self.acknowledge(count);
        self.sent = 0;
    }
}

impl Link {
    pub fn new(connection: ConnectionId, declared: usize) -> Self {
        Self { connection, declared, ..Self::default() }
    }

    /// A page that falls behind gets nothing more until it has read all that it was sent.
    pub fn is_ready(&self) -> bool {
        self.accepted
            && if self.in_step {
                self.unacknowledged_bytes <= MAX_UNACKNOWLEDGED_BYTES
            } else {
                self.unacknowledged.is_empty()
            }
    }

    /// A fresh state does not count against the cap, or a large one would call for another for ever.
    pub fn note_sent(&mut self, bytes: usize) {
        let bytes = if self.in_step { bytes } else { 0 };
        self.unacknowledged.push_back(bytes);
        self.unacknowledged_bytes += bytes;
        self.in_step = true;
    }
}

impl Seat {
    pub fn new(number: u32, player_id: String, token: Token, character: Option<Entity>) -> Self {
        Self {
            number,
            player_id,
            token,
            character,
            link: None,
            dropped_at: 0,
            view: FixedBitSet::new(),
            notices: Notices::default(),
            inputs: Inputs::default(),
            refused_commands: 0,
            writes: Writes::default(),
            next_command: 0,
            commands: VecDeque::new(),
            dated: 0,
        }
    }

    pub fn living(&self, world: &World) -> Option<Entity> {
        self.character.filter(|character| world.is_alive(*character))
    }

    /// Takes all of a report, or on an error none of it.
    pub fn hear(&mut self, world: &mut World, report: Report) -> Result {
        let Some(link) = &mut self.link else { return Ok(()) };
        let frames = report.frames.wrapping_sub(link.frames_acknowledged) as usize;
        if frames > link.unacknowledged.len() || !self.notices.can_acknowledge(report.notices) {
            return out_of_range("acknowledgement");
        }
        if report.commands.first().is_some_and(|first| first.serial > self.next_command)
            || report
                .commands
                .array_windows()
                .any(|[one, next]| one.serial.checked_add(1) != Some(next.serial))
        {
            return out_of_range("serial");
        }

        link.unacknowledged_bytes -= link.unacknowledged.drain(..frames).sum::<usize>();
        (link.frames_acknowledged, link.accepted) = (report.frames, true);
        link.last_input = report.inputs.last().copied().unwrap_or(link.last_input);
        let now = world.tick();
        // Both clocks wrap, and so does their difference.
        let lateness =
            report.stamp.map(|stamp| now.wrapping_mul(PARTS as u32).wrapping_sub(stamp).cast_signed());
        link.lateness = link.lateness.max(lateness);
        self.notices.acknowledge(report.notices);

        for sent in report.commands {
            if sent.serial == self.next_command {
                self.next_command = self.next_command.saturating_add(1);
                self.take_command(world, sent);
            }
        }
        for (tick, controls) in (report.first_tick..).zip(report.inputs) {
            self.inputs.push(now, tick, controls, f64::from(report.view_lag) / PARTS);
            self.date(now, tick);
        }
        Ok(())
    }

    /// Her own dates count, but they never go back, and never stray far from the room's clock.
    fn date(&mut self, now: Tick, tick: Tick) -> Tick {
        self.dated = tick.max(self.dated).clamp(now.saturating_sub(MAX_BACKDATE_TICKS), now + MAX_LEAD_TICKS);
        self.dated
    }

    fn take_command(&mut self, world: &mut World, sent: SentCommand) {
        let (serial, due) = (sent.serial, sent.tick.min(world.tick() + MAX_LEAD_TICKS));
        match self.admit(world, sent) {
            Ok(command) => self.commands.push_back((due, command)),
            Err(refusal) => self.answer(serial, Some(refusal.message.into())),
        }
    }

    fn admit(&mut self, world: &mut World, sent: SentCommand) -> Result<Command> {
        let SentCommand { serial, tick, view_lag, id, payload } = sent;
        let payload = {
            let commands = world.resource::<Commands>();
            let commands = commands.borrow();
            let unknown = || CommandError::UnknownCommand { name: format!("number {id}") };
            let command::Declared { name, schema, .. } =
                commands.all().get(id as usize).ok_or_else(unknown)?;
            if self.living(world).is_none() {
                return Err(CommandError::NoSender { command: name.clone() }.into());
            }
            let payload =
                conform_fields(name, &schema.fields, parse_json(name, &payload)?, Missing::Refused)?;
            // One refusal for the unseen and the dead, so that it tells her nothing.
            each_entity(&schema.fields, &payload, &mut |field, id, _| match world.find(id) {
                Some(entity) if self.view.contains(entity.slot() as usize) => Ok(()),
                _ => Err(CommandError::EntityGone { place: format!("{name}.{field}") }.into()),
            })?;
            payload
        };
        let (sender, ticket) =
            (self.character.unwrap_or(Entity::WORLD), Ticket { origin: self.number, serial });
        let dated = self.date(world.tick(), tick);
        let view_tick = (f64::from(tick) - f64::from(view_lag) / PARTS).clamp(0.0, world.tick().into());
        Ok(Command { view_tick, ..command::admit(world, CommandId(id), sender, payload, ticket, dated)? })
    }

    pub fn answer(&mut self, serial: u32, refusal: Option<String>) {
        self.refused_commands = self.refused_commands.saturating_add(refusal.is_some().into());
        self.notices.push(Rc::new(Notice::Outcome { serial, refusal }.to_bits()));
    }

    /// Tells her page what the systems have done to her, unless it is not reading.
    pub fn explain(&mut self) {
        let writes = std::mem::take(&mut self.writes.seen);
        if !writes.is_empty() && self.link.as_ref().is_some_and(Link::is_ready) {
            self.notices.push(Rc::new(Notice::Writes(writes).to_bits()));
        }
    }

    /// Hands the world her controls and commands for the next tick.
    pub fn feed(&mut self, world: &mut World) -> Result {
        let (tick, slot) = (world.tick() + 1, self.living(world).map(Entity::slot));
        while let Some((_, command)) = self.commands.pop_front_if(|(due, _)| *due <= tick) {
            let Command { id, payload, ticket, sent_on, view_tick, .. } = command;
            if let Some(slot) = slot {
                perform(world, Deed::Command { slot, id, payload, ticket, sent_on, view_tick })?;
            } else {
                let command = world.resource::<Commands>().borrow().declared(id).name.clone();
                self.answer(ticket.serial, Some(CommandError::NoSender { command }.to_string()));
            }
        }
        let (controls, view_tick) = self.inputs.take(tick);
        slot.map_or(Ok(()), |slot| perform(world, Deed::Steer { slot, controls, view_tick }).map(drop))
    }

    /// Destroys her character.
    pub fn vacate(&self, world: &mut World) -> Result {
        self.living(world).map_or(Ok(()), |her| perform(world, Deed::Leave { slot: her.slot() }).map(drop))
    }
}
