//! Where things stood on a room's last ticks, so that a deed is judged against what its doer saw.

use std::collections::VecDeque;

use super::Controlled;
use crate::Result;
use crate::math::{Magnitude, Tick};
use crate::world::{Entity, Side, Teleports, TraitId, Transform, Watch, World};

#[derive(Clone, Copy)]
struct Stood {
    entity: Entity,
    teleports: u32,
    transform: Transform,
}

/// What one tick changed.
#[derive(Default)]
struct Frame {
    tick: Tick,
    /// The furthest that anything went, teleports aside.
    stride: f32,
    /// Where those that moved had stood, in order of slot.
    before: Vec<Stood>,
}

/// It costs what moves, and nothing while no player holds a trait that looks back.
pub struct PoseHistory {
    /// The traits of players who are judged by what they saw.
    pub lookers: Vec<TraitId>,
    kept: TraitId,
    depth: Tick,
    moves: Watch,
    /// By slot, as the last tick ended.
    latest: Vec<Option<Stood>>,
    frames: VecDeque<Frame>,
}

impl PoseHistory {
    /// Has a room remember the holders of `kept` for `depth` ticks.
    pub fn start(world: &mut World, kept: TraitId, depth: Tick) -> Result {
        if world.side() == Side::Room {
            let (lookers, latest, frames) = Default::default();
            let moves = world.watch::<Transform>()?;
            world.insert_resource(Self { lookers, kept, depth, moves, latest, frames });
        }
        Ok(())
    }

    pub(super) fn record(&mut self, world: &mut World) {
        let looks = |player: &Entity| self.lookers.iter().any(|id| world.holds(*player, *id));
        if !world.holders::<Controlled>().iter().any(looks) {
            return self.frames.clear();
        }
        let (tick, moved, was_idle) = (world.tick(), world.take_changes(self.moves), self.frames.is_empty());
        let spare = self.frames.pop_front_if(|oldest| tick.wrapping_sub(oldest.tick) > self.depth);
        let mut frame = Frame { tick, stride: 0.0, ..spare.unwrap_or_default() };
        frame.before.clear();
        self.latest.resize(self.latest.len().max(moved.last().map_or(0, |last| *last as usize + 1)), None);
        let (transforms, teleports) = (world.table_of::<Transform>(), world.table_of::<Teleports>());
        for slot in moved {
            let now = world.at(slot).filter(|_| world.table(self.kept).holds(slot)).and_then(|entity| {
                let Teleports { count } = teleports.and_then(|table| table.get(slot)).unwrap_or_default();
                Some(Stood { entity, teleports: count, transform: transforms?.get(slot)? })
            });
            let before = std::mem::replace(&mut self.latest[slot as usize], now);
            if let Some((before, now)) = before.zip(now).filter(|_| !was_idle) {
                if (before.entity, before.teleports) == (now.entity, now.teleports) {
                    let stride = (now.transform.position - before.transform.position).magnitude();
                    frame.stride = frame.stride.max(stride as f32);
                }
                frame.before.push(before);
            }
        }
        self.frames.push_back(frame);
    }

    fn after(&self, tick: Tick) -> impl Iterator<Item = &Frame> {
        self.frames.range(self.frames.partition_point(|frame| frame.tick <= tick)..)
    }

    /// How far anything may have gone since `tick`, the tick in progress included.
    pub fn drift_since(&self, tick: f64) -> f32 {
        self.after(tick as Tick).chain(self.frames.back()).map(|frame| frame.stride).sum()
    }

    /// Where an entity stood at a tick, or between two. Nothing, if it has appeared or teleported since.
    pub fn pose_at(&self, world: &World, entity: Entity, tick: f64) -> Option<Transform> {
        let Teleports { count } = world.get(entity).unwrap_or_default();
        let at = |tick| {
            let next_move = self.after(tick).find_map(|Frame { before, .. }| {
                Some(before[before.binary_search_by_key(&entity.slot(), |stood| stood.entity.slot()).ok()?])
            });
            let stood = next_move.or(*self.latest.get(entity.slot() as usize)?)?;
            (stood.entity == entity && stood.teleports == count).then_some(stood.transform)
        };
        let (from, to, share) =
            (at(tick as Tick)?, at((tick as Tick).saturating_add(1))?, tick.fract() as f32);
        let position = from.position + (to.position - from.position) * share;
        Some(Transform { position, rotation: from.rotation.lerp(to.rotation, share) })
    }
}
