use std::collections::BTreeMap;

use super::TrackMover;
use super::track::{Course, Track};
use crate::compose::{Phase, RunContext};
use crate::schema::{EntityId, Shared};
use crate::step::System;
use crate::world::{Entity, World};
use crate::{Result, define_record, define_trait};

define_trait! {
    /// A stretch of a track that notices movers, however fast they cross it.
    pub struct TrackTrigger("tracks.trigger", Everyone) {
        pub track: EntityId = EntityId::NONE,
        pub from: f32 = 0.0,
        /// At or below `from`, the trigger is a line there. On a closed track it may pass the length.
        pub to: f32 = 0.0,
        pub min_lateral: f32 = -1e9,
        pub max_lateral: f32 = 1e9,
        /// A mover that is higher passes over it.
        pub max_height: f32 = 1e9,
        /// The movers in it now, in order of id.
        pub inside: Shared<Vec<EntityId>> = Shared::default(),
        /// A mover entered on this tick.
        pub entered: bool = false,
        /// A mover left on this tick.
        pub left: bool = false,
    }
}

define_record! {
    /// On a track trigger, when a mover enters it.
    pub struct TrackEnter("tracks.enter") {
        pub mover: EntityId,
    }
}

define_record! {
    /// On a track trigger, when a mover leaves it or is destroyed in it.
    pub struct TrackExit("tracks.exit") {
        pub mover: EntityId,
    }
}

pub fn system() -> System {
    System::new(Phase::Motion, "markTriggers", mark_all)
        .describe("Notes the movers that are in each track trigger, and those that entered or left it.")
        .runs_on(RunContext::Both)
}

/// A mover's last tick. In f64, so that adding a lap is exact, and no line falls between two ticks.
struct Run {
    id: EntityId,
    start: f64,
    end: f64,
    lateral: f32,
    height: f32,
}

/// The runs on one track, in order of where they end.
#[derive(Default)]
struct Traffic {
    runs: Vec<Run>,
    longest: f64,
    /// The track's length, if it is closed.
    lap: Option<f64>,
}

impl Traffic {
    fn add(&mut self, id: EntityId, mover: TrackMover) {
        let (mut start, end) = (f64::from(mover.previous_distance), f64::from(mover.distance));
        if let Some(lap) = self.lap.filter(|_| (end - start) * f64::from(mover.speed) < 0.0) {
            start -= lap.copysign(mover.speed.into());
        }
        self.longest = self.longest.max((end - start).abs());
        self.runs.push(Run { id, start, end, lateral: mover.lateral, height: mover.height });
    }

    /// Each mover that touched a trigger on this tick, and whether it is still in it, in order of id.
    fn touching(&self, trigger: &TrackTrigger) -> BTreeMap<EntityId, bool> {
        let mut touching = BTreeMap::new();
        for shift in [0.0].into_iter().chain(self.lap.into_iter().flat_map(|lap| [-lap, lap])) {
            let [from, to] = [trigger.from, trigger.to.max(trigger.from)].map(|end| f64::from(end) + shift);
            let first = self.runs.partition_point(|run| run.end < from - self.longest);
            for run in self.runs[first..].iter().take_while(|run| run.end <= to + self.longest) {
                let crossed = run.start.min(run.end) <= to && run.start.max(run.end) >= from;
                let in_lane = (trigger.min_lateral..=trigger.max_lateral).contains(&run.lateral);
                if crossed && in_lane && run.height <= trigger.max_height {
                    *touching.entry(run.id).or_default() |= (from..=to).contains(&run.end);
                }
            }
        }
        touching
    }
}

fn mark_all(world: &mut World) -> Result {
    let mut triggers = world.holders::<TrackTrigger>();
    triggers.retain(|trigger| world.authoritative() || world.id(*trigger).0 < 0);
    if triggers.is_empty() {
        return Ok(());
    }
    let traffic = traffic_by_track(world);
    let empty = Traffic::default();
    for entity in triggers {
        if let Some(trigger) = world.get::<TrackTrigger>(entity) {
            let touching = traffic.get(&trigger.track).unwrap_or(&empty).touching(&trigger);
            mark(world, entity, trigger, &touching)?;
        }
    }
    Ok(())
}

fn traffic_by_track(world: &mut World) -> BTreeMap<EntityId, Traffic> {
    let mut by_track = BTreeMap::new();
    for track in world.holders::<Track>() {
        // `tracks.move` reports a track that is not sound.
        if let Ok(course) = Course::of(world, track) {
            let lap = course.track.closed.then(|| course.length().into());
            by_track.insert(world.id(track), Traffic { lap, ..Traffic::default() });
        }
    }
    for entity in world.holders::<TrackMover>() {
        if let Some(mover) = world.get::<TrackMover>(entity)
            && let Some(traffic) = by_track.get_mut(&mover.track)
        {
            traffic.add(world.id(entity), mover);
        }
    }
    by_track.values_mut().for_each(|traffic| traffic.runs.sort_by(|a, b| a.end.total_cmp(&b.end)));
    by_track
}

fn mark(
    world: &mut World,
    entity: Entity,
    trigger: TrackTrigger,
    touching: &BTreeMap<EntityId, bool>,
) -> Result {
    if touching.is_empty() && trigger.inside.is_empty() && !trigger.entered && !trigger.left {
        return Ok(());
    }
    let came: Vec<_> = touching.keys().filter(|id| trigger.inside.binary_search(id).is_err()).collect();
    let gone = |id: &&EntityId| touching.get(id) != Some(&true);
    let went: Vec<_> = trigger.inside.iter().chain(came.iter().copied()).filter(gone).collect();
    came.iter().try_for_each(|&&mover| world.emit(entity, &TrackEnter { mover }))?;
    went.iter().try_for_each(|&&mover| world.emit(entity, &TrackExit { mover }))?;
    let (entered, left) = (!came.is_empty(), !went.is_empty());
    let inside = match entered || left {
        true => Shared::new(touching.iter().filter(|(_, inside)| **inside).map(|(id, _)| *id).collect()),
        false => trigger.inside.clone(),
    };
    world.set(entity, TrackTrigger { inside, entered, left, ..trigger })
}
