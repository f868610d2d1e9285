//! A page's connection: its hello, the welcome, each frame as it arrives, and its end.

use super::mirror::{Inbox, Mirror};
use super::{Page, PageStatus, Session};
use crate::codec::BitReader;
use crate::math::TICKS_PER_SECOND;
use crate::net::NetError;
use crate::net::protocol::limits::MAX_UNACKNOWLEDGED_BYTES;
use crate::net::protocol::{Composition, Downstream, Geometry, Header, Hello, Upstream, Welcome};
use crate::random::Seed;
use crate::step::{SceneLog, build_scene, schedule, set_up_for_scene};
use crate::world::World;
use crate::{Error, Result};

impl Page {
    /// A transport has opened.
    pub fn open(&mut self) {
        if self.status != PageStatus::Closed {
            self.lose();
            self.uplink.restart();
            let resume = self.session.as_ref().map(|session| (session.token, self.inbox.count));
            self.uplink
                .send(&Upstream::Hello(Hello { credentials: self.options.credentials.clone(), resume }));
        }
    }

    /// The transport has closed. The host may open another.
    pub fn lose(&mut self) {
        if self.status == PageStatus::Playing {
            self.status = PageStatus::Reconnecting;
        }
        self.silence = 0.0;
    }

    /// Leaves the room for good. Every command that is still unanswered is refused.
    pub fn close(&mut self, world: &mut World) {
        if self.status == PageStatus::Playing {
            self.uplink.send(&Upstream::Leave);
        }
        self.status = PageStatus::Closed;
        world.set_predicted(None);
        self.answer_commands(world);
        self.prediction.deeds.abandon_commands(world);
    }

    /// Takes a frame. An error says why the page has closed.
    pub fn receive(&mut self, world: &mut World, frame: &[u8]) -> Result {
        if self.status == PageStatus::Closed {
            return Ok(());
        }
        (self.bytes_received, self.silence) = (self.bytes_received + frame.len() as f64, 0.0);
        let bits = &mut BitReader::new(frame);
        let read =
            schedule(world).and_then(|_| match (Downstream::read(bits).map_err(unreadable)?, self.status) {
                (Downstream::Farewell(farewell), _) => {
                    self.lose();
                    if farewell.reason.is_passing(self.session.is_some()) {
                        Ok(())
                    } else {
                        Err(farewell.error())
                    }
                }
                (Downstream::State(header), PageStatus::Playing) => {
                    self.uplink.unreported.1 += frame.len();
                    self.take_state(world, header, bits).map_err(unreadable)
                }
                // It was on its way when the page gave the link up.
                (Downstream::State(_), _) => Ok(()),
                (Downstream::Welcome(welcome), _) => {
                    bits.finish().map_err(unreadable).and_then(|()| self.accept(world, *welcome))
                }
            });
        read.inspect_err(|_| self.close(world))
    }

    fn accept(&mut self, world: &mut World, welcome: Welcome) -> Result {
        Composition::of(&*schedule(world)?, &self.options.build_id).check_against(&welcome.composition)?;
        let scene_seed = Seed(welcome.scene_seed);
        match &self.session {
            Some(session) if session.scene_seed != scene_seed => return Err(NetError::RoomRestarted.into()),
            Some(_) => {}
            None => {
                set_up_for_scene(world, scene_seed)?;
                self.options
                    .build
                    .clone()
                    .map_or(Ok(()), |build| build_scene(world, |world| build(world)))?;
            }
        }
        let mut mirror = Mirror::default();
        welcome
            .declarations
            .into_iter()
            .try_for_each(|declaration| mirror.catalogue.accept(world, declaration))?;
        if self.session.is_none() {
            Geometry::of(&world.resource::<SceneLog>().borrow().built).check_against(welcome.geometry)?;
        } else if !welcome.resumed {
            self.answer_commands(world);
            self.prediction.deeds.abandon_commands(world);
            self.inbox = Inbox { events: std::mem::take(&mut self.inbox.events), ..Inbox::default() };
        }

        let send_interval = welcome.send_interval.clamp(1, TICKS_PER_SECOND);
        self.session = Some(Session { token: welcome.token, scene_seed, send_interval });
        (self.status, self.mirror, self.unseen, self.times) = (PageStatus::Playing, mirror, None, None);
        self.clock.restart();
        self.prediction.reconnect();
        self.report(None);
        Ok(())
    }

    fn take_state(&mut self, world: &mut World, header: Header, bits: &mut BitReader) -> Result {
        let (previous, tick) = (self.mirror.tick().unwrap_or(header.tick), header.tick);
        header.lateness.iter().for_each(|lateness| self.clock.measure_report(*lateness));
        self.mirror.read(world, header, bits, &mut self.inbox)?;
        self.motion.tracks.sample(world, &self.mirror, previous);
        self.stage.news.add(&self.mirror.news);
        self.unseen.get_or_insert(tick);
        self.unsettled = true;

        // A hidden tab is not advanced and its timers stop, yet it gets frames. Answering them is its heartbeat.
        self.uplink.unreported.0 += tick - previous;
        let (ticks, bytes) = self.uplink.unreported;
        if ticks >= TICKS_PER_SECOND / 2 || bytes > MAX_UNACKNOWLEDGED_BYTES / 4 {
            self.report(None);
        }
        Ok(())
    }

    pub(super) fn report(&mut self, stamp: Option<u32>) {
        self.uplink.note_corrections(self.prediction.corrections);
        self.uplink.report(&mut self.prediction.deeds, [self.mirror.frames, self.inbox.count], stamp);
    }

    pub(super) fn answer_commands(&mut self, world: &mut World) {
        for (serial, refusal) in self.inbox.outcomes.drain(..) {
            self.prediction.deeds.answer(world, serial, refusal);
        }
    }
}

/// A difference that the author can mend keeps its own words.
pub(super) fn unreadable(error: Error) -> Error {
    if error.code.ends_with("-differs") {
        error
    } else {
        NetError::BadFrame { cause: error.message.into() }.into()
    }
}
