//! One event may reach a page three ways: from its own systems, from a replay, and from the room. It is
//! delivered by whichever comes first.

use rustc_hash::FxHashMap;

use super::mirror::Heard;
use crate::math::{TICKS_PER_SECOND, Tick};
use crate::schema::{EntityId, Value};
use crate::step::Scheduled;
use crate::world::{Entity, EventId, Side, World};

/// How long after its tick the other side's copy of an event may still come.
const MEMORY: Tick = TICKS_PER_SECOND / 2;

struct Echo {
    /// When it was first emitted, and when the latest replay did.
    first: Tick,
    latest: Tick,
    value: Value,
    /// A predicted system emitted it on her, and the replay in progress has not yet.
    predicted: bool,
    awaits_replay: bool,
}

#[derive(Default)]
pub struct Echoes {
    /// What the page delivered, and the room has not yet.
    foreseen: FxHashMap<(EntityId, u32), Vec<Echo>>,
    /// What the room delivered, and the page's own systems may yet emit.
    heard: FxHashMap<(EntityId, u32), Vec<Tick>>,
}

impl Echoes {
    /// Between two systems: delivers those of the events that `last` emitted which are new.
    pub fn sift(&mut self, world: &mut World, last: Option<&Scheduled>, another_follows: bool) {
        world.sift_events(another_follows, |world, entity, channel, value| {
            let key = (world.id(entity), channel.0);
            let shared = last.filter(|system| system.runs_on(Side::Room) && key.0.0 >= 0);
            let predicted = shared.is_some_and(Scheduled::replays) && world.predicted() == Some(entity);
            shared.is_none() || self.is_new(key, world.tick(), value, predicted)
        });
    }

    fn is_new(&mut self, key: (EntityId, u32), tick: Tick, value: &Value, predicted: bool) -> bool {
        if !predicted && self.heard.get_mut(&key).and_then(Vec::pop).is_some() {
            return false;
        }
        let echoes = self.foreseen.entry(key).or_default();
        let repeated = closest(echoes, value, |echo| echo.awaits_replay, |_| true);
        match repeated.map(|index| &mut echoes[index]) {
            Some(echo) => (echo.latest, echo.awaits_replay) = (tick, false),
            None => echoes.push(Echo {
                first: tick,
                latest: tick,
                value: value.clone(),
                predicted,
                awaits_replay: false,
            }),
        }
        repeated.is_none()
    }

    /// Brackets a replay, which will emit her predicted events again.
    pub fn set_replaying(&mut self, replaying: bool) {
        self.foreseen
            .values_mut()
            .flatten()
            .for_each(|echo| echo.awaits_replay = replaying && echo.predicted);
    }

    /// Delivers an event from the room, unless the page foresaw it. `entity` may have died.
    pub fn hear(&mut self, world: &mut World, entity: Option<Entity>, heard: Heard) {
        let Heard { channel: channel @ EventId(number), entity: id, tick, foreseeable, value } = heard;
        if foreseeable {
            let echoes = self.foreseen.entry((id, number)).or_default();
            // The room may run a press later than the page did, and never sooner.
            if let Some(index) = closest(echoes, &value, |_| true, |echo| echo.first.min(echo.latest) <= tick)
            {
                return drop(echoes.remove(index));
            }
            self.heard.entry((id, number)).or_default().push(tick);
        }
        match entity {
            Some(entity) => world.deliver(entity, channel, value),
            // It came and went between two frames.
            None => {
                if let Ok(phantom) = world.spawn_as(id) {
                    world.deliver(phantom, channel, value);
                    world.discard(phantom);
                }
            }
        }
    }

    /// Forgets what can no longer be matched, now that the room has run all that she did up to `tick`.
    pub fn expire(&mut self, tick: Tick) {
        self.foreseen.retain(|_, echoes| {
            echoes.retain(|echo| echo.latest + MEMORY >= tick);
            !echoes.is_empty()
        });
        self.heard.retain(|_, ticks| {
            ticks.retain(|heard| heard + MEMORY >= tick);
            !ticks.is_empty()
        });
    }
}

/// Among those that are `open`, the first with this value, or else the first that is `plausible`.
fn closest(
    echoes: &[Echo],
    value: &Value,
    open: impl Fn(&Echo) -> bool,
    plausible: impl Fn(&Echo) -> bool,
) -> Option<usize> {
    let same = echoes.iter().position(|echo| open(echo) && echo.value == *value);
    same.or_else(|| echoes.iter().position(|echo| open(echo) && plausible(echo)))
}
