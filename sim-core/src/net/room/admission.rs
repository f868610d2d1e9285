//! Connections: how they are greeted, seated, dropped and dismissed.

use super::inputs::Inputs;
use super::seat::{Link, Seat};
use super::{Connection, ConnectionId, Output, Room, Stage};
use crate::math::{TICKS_PER_SECOND, ticks_in};
use crate::net::Dismissal;
use crate::net::protocol::limits::{FRAME_BURST, FRAMES_PER_SECOND, MAX_FRAME_BYTES, MAX_NOTICE_BYTES};
use crate::net::protocol::{Downstream, Farewell, Hello, Report, Token, Upstream, Welcome};
use crate::recording::{Deed, perform};
use crate::step::{Player, Randomness, schedule};
use crate::world::World;
use crate::{Error, Result};

/// The rest of a longer reason is cut, as it may quote what a page sent.
const LONGEST_DETAIL: usize = 500;

impl Room {
    /// Takes on a new connection. One that is over the limit is dismissed at once.
    pub fn connect(&mut self) -> ConnectionId {
        self.last_connection += 1;
        let waiting =
            self.connections.values().filter(|connection| connection.stage != Stage::Seated).count();
        let connection = Connection { stage: Stage::Silent, heard_at: self.steps, credit: FRAME_BURST };
        self.connections.insert(self.last_connection, connection);
        if waiting >= self.options.max_waiting as usize {
            self.dismiss(self.last_connection, Dismissal::TooManyConnections, "");
        }
        self.last_connection
    }

    /// Takes a frame. A bad one changes nothing, and dismisses its sender. An error is the game's own.
    pub fn receive(&mut self, world: &mut World, id: ConnectionId, frame: &[u8]) -> Result {
        schedule(world)?;
        match self.read(id, frame) {
            Ok(Some(Upstream::Hello(hello))) => self.greet(world, id, hello),
            Ok(Some(Upstream::Report(report))) => return self.hear(world, id, report),
            Ok(Some(Upstream::Leave)) => return self.kick(world, id, Dismissal::Kicked, ""),
            Ok(None) => {}
            Err((reason, detail)) => self.dismiss(id, reason, &detail),
        }
        Ok(())
    }

    fn read(&mut self, id: ConnectionId, frame: &[u8]) -> Result<Option<Upstream>, (Dismissal, String)> {
        let link = self.seats.iter().filter_map(|seat| seat.link.as_ref()).find(|link| link.connection == id);
        let Some(connection) = self.connections.get_mut(&id) else { return Ok(None) };
        if frame.len() > MAX_FRAME_BYTES {
            return Err((Dismissal::FrameTooLarge, format!("{} bytes, of {MAX_FRAME_BYTES}", frame.len())));
        }
        let read = Upstream::read(frame, link.map(|link| link.last_input).unwrap_or_default());
        let message = read.map_err(|error| match error == Error::from(Dismissal::VersionDiffers) {
            true => (Dismissal::VersionDiffers, String::new()),
            false => (Dismissal::BadFrame, error.message.into()),
        })?;
        let commands = match (&message, &connection.stage) {
            (Upstream::Report(report), Stage::Seated) => report.commands.len(),
            (Upstream::Hello(_), Stage::Silent) | (Upstream::Leave, _) => 0,
            _ => return Err((Dismissal::BadFrame, "it is out of turn".into())),
        };
        let credit = connection.credit.checked_sub((1 + frame.len() / 1024 + commands / 4) as u32);
        connection.credit =
            credit.ok_or_else(|| (Dismissal::TooManyFrames, format!("{FRAMES_PER_SECOND} a second")))?;
        if connection.stage == Stage::Seated {
            connection.heard_at = self.steps;
        }
        Ok(Some(message))
    }

    fn greet(&mut self, world: &mut World, id: ConnectionId, Hello { credentials, resume }: Hello) {
        self.connections.entry(id).and_modify(|connection| connection.stage = Stage::Greeted(resume));
        if self.authenticates {
            self.output.push(Output::Authenticate(id, credentials));
        } else {
            self.seat(world, id, None);
        }
    }

    /// Answers [`Output::Authenticate`] with the player's id, or with why she is refused.
    pub fn vouch(&mut self, world: &mut World, id: ConnectionId, verdict: Result<String, String>) {
        match verdict {
            Ok(player_id) => self.seat(world, id, Some(player_id)),
            Err(reason) => self.dismiss(id, Dismissal::NotAuthenticated, &reason),
        }
    }

    fn seat(&mut self, world: &mut World, id: ConnectionId, player_id: Option<String>) {
        let Some(Connection { stage: Stage::Greeted(resume), .. }) = self.connections.get(&id) else {
            return;
        };
        let (resume, is_hers) =
            (*resume, |seat: &Seat| player_id.as_ref().is_none_or(|id| *id == seat.player_id));
        let resumed = resume.and_then(|(token, notices)| {
            let holds = |seat: &Seat| {
                is_hers(seat) && same(seat.token, token) && seat.notices.can_acknowledge(notices)
            };
            Some((self.seats.iter().position(holds)?, notices))
        });
        let found = resumed
            .map(|(index, _)| index)
            .or_else(|| player_id.as_ref().and(self.seats.iter().position(is_hers)));
        if found.is_none() && self.seats.len() >= self.options.max_players as usize {
            return self.dismiss(id, Dismissal::RoomFull, "");
        }

        let old = found.map(|index| self.seats.remove(index));
        old.iter()
            .flat_map(|old| &old.link)
            .for_each(|link| self.dismiss(link.connection, Dismissal::Replaced, ""));
        let mut seat = match (old, resumed) {
            (Some(mut seat), Some((_, notices))) => {
                seat.notices.resume(notices);
                seat.inputs = Inputs::default();
                seat
            }
            (old, _) => {
                self.last_seat += 1;
                let secret = self.secret.derive(&self.last_seat.to_le_bytes());
                let player_id = player_id.unwrap_or_else(|| format!("guest-{}", self.last_seat));
                let character = old.and_then(|old| old.living(world));
                Seat::new(self.last_seat, player_id, std::array::from_fn(|index| secret.0[index]), character)
            }
        };

        let catalogue = &mut self.broadcast.catalogue;
        catalogue.extend(world);
        let welcome = Welcome {
            composition: self.composition.clone(),
            geometry: self.geometry,
            scene_seed: world.resource::<Randomness>().borrow().scene_seed().0,
            send_interval: self.options.send_interval(),
            token: seat.token,
            resumed: resumed.is_some(),
            declarations: catalogue.declarations.clone(),
        };
        seat.link = Some(Link::new(id, catalogue.declarations.len()));
        self.seats.insert(found.unwrap_or(self.seats.len()), seat);
        self.connections
            .insert(id, Connection { stage: Stage::Seated, heard_at: self.steps, credit: FRAME_BURST });
        self.output.push(Output::Frame(id, Downstream::Welcome(Box::new(welcome)).to_bytes()));
    }

    fn hear(&mut self, world: &mut World, id: ConnectionId, report: Report) -> Result {
        let Some(index) = self.seat_on(id) else { return Ok(()) };
        self.corrections += u64::from(report.corrected);
        let seat = &mut self.seats[index];
        if let Err(error) = seat.hear(world, report) {
            self.dismiss(id, Dismissal::BadFrame, &error.message);
        } else if seat.character.is_none() {
            let spawned = perform(world, Deed::Join { player_id: seat.player_id.clone() });
            seat.character = spawned.as_ref().ok().copied().flatten();
            return spawned.map(drop).inspect_err(|error| match error.code {
                "save-refused" => self.refuse_save(id, false, "see the room's log"),
                _ => self.dismiss(id, Dismissal::SpawnFailed, ""),
            });
        }
        Ok(())
    }

    /// The transport has closed. Her character waits out the grace period.
    pub fn disconnect(&mut self, id: ConnectionId) {
        self.connections.remove(&id);
        if let Some(index) = self.seat_on(id) {
            (self.seats[index].link, self.seats[index].dropped_at) = (None, self.steps);
            self.seats.retain(|seat| seat.link.is_some() || seat.character.is_some());
        }
    }

    pub(super) fn dismiss(&mut self, id: ConnectionId, reason: Dismissal, detail: &str) {
        if self.connections.contains_key(&id) {
            let detail = detail[..detail.floor_char_boundary(LONGEST_DETAIL)].into();
            self.output.push(Output::Frame(id, Downstream::Farewell(Farewell { reason, detail }).to_bytes()));
            self.output.push(Output::Close(id, reason));
            self.disconnect(id);
        }
    }

    /// Dismisses a connection, with no grace for its character.
    pub(super) fn kick(
        &mut self,
        world: &mut World,
        id: ConnectionId,
        reason: Dismissal,
        detail: &str,
    ) -> Result {
        let seat = self.seat_on(id).map(|index| self.seats.remove(index));
        self.dismiss(id, reason, detail);
        seat.map_or(Ok(()), |seat| seat.vacate(world))
    }

    /// Ends what has run out of time, and tells the game who is connected.
    pub(super) fn sweep(&mut self, world: &mut World) -> Result {
        let [grace, hello, silence] =
            [self.options.grace_seconds, self.options.hello_seconds, self.options.silence_seconds]
                .map(ticks_in);
        let mut overdue = Vec::new();
        for (id, Connection { stage, heard_at, credit }) in &mut self.connections {
            *credit = FRAME_BURST.min(*credit + FRAMES_PER_SECOND / TICKS_PER_SECOND);
            let (limit, reason) = if *stage == Stage::Seated {
                (silence, Dismissal::Silent)
            } else {
                (hello, Dismissal::HelloTimeout)
            };
            overdue.extend((self.steps - *heard_at >= limit).then_some((*id, reason)));
        }
        overdue.into_iter().for_each(|(id, reason)| self.dismiss(id, reason, ""));

        let is_over = |seat: &mut Seat| {
            seat.notices.bytes > MAX_NOTICE_BYTES
                || seat.link.is_none() && self.steps - seat.dropped_at >= grace
        };
        let mut outcome = Ok(());
        for seat in self.seats.extract_if(.., is_over).collect::<Vec<_>>() {
            seat.link.iter().for_each(|link| self.dismiss(link.connection, Dismissal::TooFarBehind, ""));
            outcome = outcome.and(seat.vacate(world));
        }
        for seat in &self.seats {
            let (her, connected) = (seat.living(world), seat.link.is_some());
            if let Some(her) =
                her.filter(|her| world.get::<Player>(*her).is_some_and(|was| was.connected != connected))
            {
                outcome =
                    outcome.and(perform(world, Deed::Connect { slot: her.slot(), connected }).map(drop));
            }
        }
        outcome
    }

    fn seat_on(&self, id: ConnectionId) -> Option<usize> {
        self.seats.iter().position(|seat| seat.link.as_ref().is_some_and(|link| link.connection == id))
    }
}

/// Takes as long whichever byte differs.
fn same(one: Token, other: Token) -> bool {
    u128::from_le_bytes(one) ^ u128::from_le_bytes(other) == 0
}
