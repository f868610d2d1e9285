//! The page: it predicts her, and shows the rest as the room streams it.
//!
//! Its host hands it each frame as it arrives, calls [`Page::advance`] by its frame clock, and sends what
//! [`Page::take_frame`] gives after either.

mod cast;
mod clock;
mod deeds;
mod echoes;
mod explanation;
mod link;
mod mirror;
mod motion;
mod prediction;
mod snapshot;
mod stage;
mod tracks;
mod uplink;
mod writer;

use clock::Clock;
pub use explanation::Misprediction;
use mirror::{Inbox, Mirror};
use motion::Motion;
use prediction::Prediction;
use serde::Serialize;
use stage::Stage;
use uplink::Uplink;
use writer::Writer;

use super::NetError;
use super::protocol::limits::{MAX_CATCH_UP_TICKS, PAGE_SILENCE_TICKS};
use super::protocol::{PARTS, Token};
use crate::Result;
use crate::math::{TICKS_PER_SECOND, Tick};
use crate::random::Seed;
use crate::schema::EntityId;
use crate::step::{Controls, Networked, SystemFn, ViewTick, schedule};
use crate::world::{Entity, Side, World};

/// However wrong its clock, a page stays within an hour of the room's latest frame.
const FURTHEST_TICKS: Tick = 3600 * TICKS_PER_SECOND;

#[derive(Clone, Default)]
pub struct PageOptions {
    pub build_id: String,
    /// What the room's host checks.
    pub credentials: String,
    /// Spawns the scene that the room's `build` does. It runs at the welcome, after the setups.
    pub build: Option<SystemFn>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub enum PageStatus {
    #[default]
    Connecting,
    Playing,
    /// The link is lost. The host should open another transport.
    Reconnecting,
    Closed,
}

#[derive(Clone, Copy, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct PageStats {
    /// The replays that moved her present position.
    pub corrections: u32,
    pub replays: u32,
    pub bytes_received: f64,
    pub bytes_sent: f64,
    pub round_trip_ms: f64,
    /// How far she is ahead of the room.
    pub lead_ticks: f64,
    /// How far the others are shown behind the latest frame.
    pub buffer_ticks: f64,
}

struct Session {
    token: Token,
    scene_seed: Seed,
    send_interval: Tick,
}

#[derive(Default)]
pub struct Page {
    options: PageOptions,
    status: PageStatus,
    session: Option<Session>,
    uplink: Uplink,
    bytes_received: f64,
    /// The ticks that it has been advanced by since its last frame.
    silence: f64,

    clock: Clock,
    /// Her time and the others', once the link is measured.
    times: Option<[f64; 2]>,
    /// The tick of the oldest frame that came since the last advance.
    unseen: Option<Tick>,
    /// The tick that the present must leap to, with no steps between.
    leap: Option<Tick>,
    /// The stamp of this frame's report, if it has one to send.
    stamp: Option<u32>,

    mirror: Mirror,
    inbox: Inbox,
    /// A frame has come since the last tick.
    unsettled: bool,
    stage: Stage,
    motion: Motion,
    prediction: Prediction,
}

impl Page {
    /// Takes charge of a world from [`assemble`](crate::step::assemble), whose setups wait for the welcome.
    pub fn new(world: &mut World, options: PageOptions) -> Result<Self> {
        if world.side() != Side::Page {
            return Err(NetError::WrongSide { wanted: "page" }.into());
        }
        world.insert_resource(Networked);
        Ok(Self { options, ..Self::default() })
    }

    pub fn status(&self) -> PageStatus {
        self.status
    }

    pub fn take_frame(&mut self) -> Option<Vec<u8>> {
        self.uplink.frames.pop_front()
    }

    /// Starts or stops noting why the room disagrees, which costs a look at her after every system.
    pub fn explain(&mut self, explains: bool) {
        self.prediction.explainer = explains.then(Default::default);
    }

    pub fn take_mispredictions(&mut self) -> Vec<Misprediction> {
        self.prediction
            .explainer
            .as_mut()
            .map(|explainer| std::mem::take(&mut explainer.found))
            .unwrap_or_default()
    }

    pub fn stats(&self) -> PageStats {
        let (latest, round_trip) =
            (f64::from(self.mirror.tick().unwrap_or_default()), self.clock.round_trip());
        let [own, others] = self.times.unwrap_or([latest; 2]);
        PageStats {
            corrections: self.prediction.corrections,
            replays: self.prediction.replays,
            bytes_received: self.bytes_received,
            bytes_sent: self.uplink.bytes_sent,
            round_trip_ms: round_trip * 1000.0 / f64::from(TICKS_PER_SECOND),
            lead_ticks: (own - latest - round_trip / 2.0).max(0.0),
            buffer_ticks: latest - others,
        }
    }

    /// Steps the ticks that are due at the host's time, and gives how far the next one is along. An error
    /// is the game's own, unless the page has closed.
    pub fn advance(&mut self, world: &mut World, milliseconds: f64) -> Result<f64> {
        let due = self.begin_frame(world, milliseconds);
        let outcome = (0..due).map(|_| self.settle(world).and(self.step(world))).fold(Ok(()), Result::and);
        let alpha = self.end_frame();
        outcome.map(|()| alpha)
    }

    /// The first part of [`Self::advance`], for a host with work of its own between the others. Gives how
    /// many times to call [`Self::settle`] and then [`Self::step`].
    pub fn begin_frame(&mut self, world: &World, milliseconds: f64) -> Tick {
        let was = self.clock.now;
        let elapsed = self.clock.advance(milliseconds);
        self.silence += elapsed;
        if self.silence > PAGE_SILENCE_TICKS.into() {
            self.lose();
        }
        self.unseen.take().iter().for_each(|tick| self.clock.measure_frame(*tick));
        let (Some(session), false) = (&self.session, self.status == PageStatus::Closed) else { return 0 };
        let (Some([own, others]), Some(latest)) =
            (self.clock.follow(elapsed, session.send_interval), self.mirror.tick())
        else {
            // Stamps alone, once a tick, until the room has timed one.
            self.stamp = (self.clock.now.floor() > was.floor()).then(|| self.clock.stamp(0.0));
            return 0;
        };

        let own = own.clamp((latest + 1).into(), (latest + FURTHEST_TICKS).into());
        let (tick, had_times) = (own as Tick, self.times.replace([own, others.min(own)]).is_some());
        let due = match tick.checked_sub(world.tick()) {
            Some(due) if had_times && due <= MAX_CATCH_UP_TICKS && latest <= world.tick() => due,
            _ => {
                self.leap = Some(tick - 1);
                1
            }
        };
        self.stamp = (due > 0).then(|| self.clock.stamp(own - f64::from(tick + 1 - due)));
        due
    }

    /// Applies what the room has sent, and replays her if it disagrees. The world stays at its tick.
    pub fn settle(&mut self, world: &mut World) -> Result {
        if self.status == PageStatus::Closed || self.mirror.header.is_none() {
            return Ok(());
        }
        schedule(world)?;
        let (leap, unsettled) = (self.leap.take(), std::mem::take(&mut self.unsettled));
        leap.iter().for_each(|tick| world.set_tick(*tick));
        let mut writer = Writer::new();
        if let Err(error) = self.apply_mirror(world, unsettled, &mut writer) {
            self.close(world);
            return Err(link::unreadable(error));
        }
        let mut outcome = writer.finish(world);
        if !unsettled && leap.is_none() {
            return outcome;
        }

        self.answer_commands(world);
        let header = self.mirror.header.as_ref();
        let run_up_to =
            header.map_or(0, |header| self.prediction.deeds.settle(header.tick, header.presses_spent));
        match world.find(self.mirror.character()) {
            Some(her) if world.predicted() != Some(her) => {
                outcome = outcome.and(self.prediction.adopt(world, her, &self.mirror))
            }
            her => world.set_predicted(her),
        }
        let writes = std::mem::take(&mut self.inbox.writes);
        if let Some(explainer) = &mut self.prediction.explainer {
            explainer.settle(self.mirror.tick().unwrap_or_default(), writes);
        }
        outcome = outcome.and(self.prediction.reconcile(world, &self.mirror, &mut self.motion, leap));
        self.prediction.echoes.expire(run_up_to);
        outcome
    }

    fn apply_mirror(&mut self, world: &mut World, unsettled: bool, writer: &mut Writer) -> Result {
        let (view, Self { mirror, stage, motion, prediction, inbox, .. }) =
            (self.view_at(world.tick()), self);
        if unsettled {
            prediction.hear(mirror)?;
        }
        let find =
            |world: &World, id| if id == EntityId::NONE { Some(Entity::WORLD) } else { world.find(id) };
        let earlier: Vec<_> = inbox.events.iter().map(|heard| find(world, heard.entity)).collect();
        let left = stage.cast.follow(world, mirror, &mut stage.news, writer);
        stage.reset_rows(world, mirror, motion, writer)?;
        motion.settle(world, mirror, stage, view, writer);
        stage.news.restart(mirror.catalogue.sheets.len());

        for (heard, earlier) in inbox.events.drain(..).zip(earlier) {
            let entity = find(world, heard.entity).or(earlier.filter(|entity| world.is_alive(*entity)));
            prediction.echoes.hear(world, entity, heard);
        }
        left.into_iter().for_each(|entity| writer.note(world.destroy(entity)));
        Ok(())
    }

    /// Poses the others for the next tick, and steps it with her controls and commands.
    pub fn step(&mut self, world: &mut World) -> Result {
        if self.status == PageStatus::Closed || self.mirror.header.is_none() {
            return Ok(());
        }
        let (tick, mut writer) = (world.tick() + 1, Writer::new());
        let view = self.view_at(tick);
        writer.note(self.motion.pose_ground(world, tick));
        self.motion.pose_others(world, &self.stage.cast, view, &mut writer);
        let mut outcome = writer.finish(world);

        let her = world.predicted().and_then(|her| Some((her, world.get::<Controls>(her)?)));
        let controls = her.map(|(_, controls)| controls).unwrap_or_default();
        let view_lag = ((f64::from(tick) - view) * PARTS).round() as u32;
        let linked = self.status == PageStatus::Playing;
        if linked {
            self.prediction.deeds.record_input(tick, controls);
            self.uplink.push_input(tick, controls, view_lag);
        }
        self.prediction.deeds.record_commands(world, tick, view_lag);
        // With no link the room holds her still, so her page does too.
        let still = Controls { yaw: controls.yaw, pitch: controls.pitch, ..Controls::default() };
        if let Some((her, _)) = her {
            outcome = outcome
                .and(world.set(her, ViewTick { tick: view }))
                .and(world.set(her, if linked { controls } else { still }));
        }
        outcome = outcome.and(self.prediction.step(world, &self.mirror.catalogue.sheets));
        match world.predicted().filter(|_| !linked) {
            Some(her) => outcome.and(world.set(her, controls.without_presses())),
            None => outcome,
        }
    }

    /// The last part of [`Self::advance`].
    pub fn end_frame(&mut self) -> f64 {
        if let Some(stamp) = self.stamp.take().filter(|_| self.status == PageStatus::Playing) {
            self.report(Some(stamp));
        }
        self.times.map_or(1.0, |[own, _]| own.fract())
    }

    /// Restores her and reruns her last `ticks`, or all that the room has not settled, as a disagreement
    /// would. Gives how many it reran.
    pub fn force_replay(&mut self, world: &mut World, ticks: Tick) -> Result<Tick> {
        let outcome = if self.unsettled && self.times.is_some() { self.settle(world) } else { Ok(()) };
        let replayed = self.prediction.force_replay(world, &self.mirror, &mut self.motion, ticks);
        outcome.and(replayed.unwrap_or_else(|| Err(NetError::NothingToReplay.into())))
    }

    /// Applies the latest frame, with the others where it has them and not behind the buffer.
    pub fn show_latest(&mut self, world: &mut World) -> Result {
        let latest = self.mirror.tick().unwrap_or_default();
        (self.leap, self.times) = ((latest > world.tick()).then_some(latest), Some([latest.into(); 2]));
        let (outcome, mut writer) = (self.settle(world), Writer::new());
        self.motion.pose_others(world, &self.stage.cast, f64::INFINITY, &mut writer);
        outcome.and(writer.finish(world))
    }

    /// The room's tick at which the others are shown, on one of hers.
    fn view_at(&self, tick: Tick) -> f64 {
        self.times.map_or(0.0, |[own, others]| f64::from(tick) - (own - others))
    }
}
