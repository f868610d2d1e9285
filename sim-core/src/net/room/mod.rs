//! The room: it judges. Its host hands it frames, steps it 60 times a second and carries out its [`Output`].

mod admission;
mod broadcast;
mod census;
mod inputs;
mod interest;
mod options;
mod saves;
mod seat;

use std::collections::BTreeMap;

use broadcast::Broadcast;
pub use interest::InterestRule;
pub use options::RoomOptions;
use seat::Seat;

use super::protocol::{Composition, Geometry, Token};
use super::{Dismissal, NetError};
use crate::Result;
use crate::command::{Commands, Outcome};
use crate::math::Tick;
use crate::random::Seed;
use crate::recording::record_tick;
use crate::schema::to_json;
use crate::step::{Networked, SceneLog, schedule, step_watched};
use crate::world::{Entity, Side, World};

pub type ConnectionId = u32;

/// What the room asks of its host, in order.
#[derive(Debug, PartialEq)]
pub enum Output {
    Frame(ConnectionId, Vec<u8>),
    /// Close the transport once its frames are out. The room has forgotten it already.
    Close(ConnectionId, Dismissal),
    /// Check these credentials, and answer with [`Room::vouch`].
    Authenticate(ConnectionId, String),
}

#[derive(PartialEq)]
enum Stage {
    Silent,
    Greeted(Option<(Token, u32)>),
    Seated,
}

struct Connection {
    stage: Stage,
    heard_at: Tick,
    /// The frames that it may still send at once.
    credit: u32,
}

pub struct Room {
    options: RoomOptions,
    composition: Composition,
    geometry: Geometry,
    secret: Seed,
    authenticates: bool,
    /// The clock of its timeouts.
    steps: Tick,
    connections: BTreeMap<ConnectionId, Connection>,
    last_connection: ConnectionId,
    seats: Vec<Seat>,
    last_seat: u32,
    corrections: u64,
    broadcast: Broadcast,
    output: Vec<Output>,
}

impl Room {
    /// Takes charge of a world whose `build` has run. `secret` makes the tokens for reconnecting, so it must
    /// be securely random, whatever the world's seed.
    pub fn new(world: &mut World, options: RoomOptions, secret: Seed) -> Result<Self> {
        if world.side() != Side::Room {
            return Err(NetError::WrongSide { wanted: "room" }.into());
        }
        let options = RoomOptions::read(to_json(&options))?;
        world.insert_resource(Networked);
        let geometry = Geometry::of(&world.resource::<SceneLog>().borrow().built);
        Ok(Self {
            composition: Composition::of(&*schedule(world)?, &options.build_id),
            geometry,
            secret,
            authenticates: false,
            steps: 0,
            connections: BTreeMap::new(),
            last_connection: 0,
            seats: Vec::new(),
            last_seat: 0,
            corrections: 0,
            broadcast: Broadcast::new(&options),
            output: Vec::new(),
            options,
        })
    }

    /// From now on, each hello waits for [`Self::vouch`].
    pub fn require_authentication(&mut self) {
        self.authenticates = true;
    }

    pub fn set_interest_rule(&mut self, rule: InterestRule) {
        self.broadcast.interest.rule = Some(rule);
    }

    /// Steps one tick, and sends when a send is due. An error is the game's own, and costs no page its frame.
    pub fn step(&mut self, world: &mut World) -> Result {
        let schedule = schedule(world)?;
        self.steps += 1;
        let mut outcome = self.sweep(world);
        for seat in &mut self.seats {
            outcome = outcome.and(seat.feed(world));
        }
        let mut last = None;
        let mut watch = |world: &mut World, next| {
            let last: Option<usize> = std::mem::replace(&mut last, next);
            let foreseeable = last.is_some_and(|index| schedule.systems[index].runs_on(Side::Page));
            self.broadcast.gather_events(world, foreseeable);
            if self.options.explain {
                self.broadcast.catalogue.extend(world);
                for seat in &mut self.seats {
                    let (her, sheets) = (seat.living(world), &self.broadcast.catalogue.sheets);
                    her.iter().for_each(|her| seat.writes.follow(world, *her, sheets, last));
                }
            }
        };
        outcome = outcome.and(record_tick(world, &mut |world| step_watched(world, &mut watch)));

        let commands = world.resource::<Commands>();
        let decided: Vec<_> =
            commands.borrow_mut().outcomes.extract_if(.., |outcome| outcome.ticket.origin != 0).collect();
        for Outcome { ticket, refusal } in decided {
            if let Some(seat) = self.seats.iter_mut().find(|seat| seat.number == ticket.origin) {
                seat.answer(ticket.serial, refusal);
            }
        }
        if self.steps.is_multiple_of(self.options.send_interval()) {
            outcome = outcome.and(self.send(world));
        }
        outcome
    }

    /// Sends every page what has changed. [`Self::step`] does so at the send rate.
    pub fn send(&mut self, world: &mut World) -> Result {
        self.broadcast.gather_events(world, false);
        self.seats.iter_mut().for_each(Seat::explain);
        self.broadcast.send(world, &mut self.seats, &mut self.output)
    }

    pub fn take_output(&mut self) -> Vec<Output> {
        std::mem::take(&mut self.output)
    }

    /// The character that a connection drives.
    pub fn character_on(&self, world: &World, id: ConnectionId) -> Option<Entity> {
        self.seats
            .iter()
            .find(|seat| seat.link.as_ref().is_some_and(|link| link.connection == id))?
            .living(world)
    }

    /// The players who are connected.
    pub fn player_count(&self) -> usize {
        self.seats.iter().filter(|seat| seat.link.is_some()).count()
    }

    /// How many corrections its pages have reported since this was last asked.
    pub fn take_corrections(&mut self) -> u64 {
        std::mem::take(&mut self.corrections)
    }

    /// How many commands have been refused since this was last asked.
    pub fn take_refused_commands(&mut self) -> u32 {
        self.seats.iter_mut().map(|seat| std::mem::take(&mut seat.refused_commands)).sum()
    }

    /// Whether nobody is connected or waited for.
    pub fn is_empty(&self) -> bool {
        self.seats.is_empty() && self.connections.is_empty()
    }

    /// Removes a player and her character, and tells her page why.
    pub fn remove_player(&mut self, world: &mut World, character: Entity, reason: &str) -> Result {
        for seat in self.seats.extract_if(.., |seat| seat.character == Some(character)).collect::<Vec<_>>() {
            seat.link.iter().for_each(|link| self.dismiss(link.connection, Dismissal::Kicked, reason));
            seat.vacate(world)?;
        }
        Ok(())
    }

    /// Sends the last outcomes and state, then dismisses everyone. Their characters leave as usual.
    pub fn close(&mut self, world: &mut World, reason: &str) -> Result {
        let mut outcome = schedule(world).and_then(|_| self.send(world));
        for id in self.connections.keys().copied().collect::<Vec<_>>() {
            self.dismiss(id, Dismissal::RoomClosed, reason);
        }
        for seat in self.seats.drain(..) {
            outcome = outcome.and(seat.vacate(world));
        }
        outcome
    }
}
