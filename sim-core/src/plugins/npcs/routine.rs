//! Routines: lists of steps that an NPC goes round, and others that interrupt them.

use std::rc::Rc;

use serde::Deserialize;

use super::steps::{self, Step};
use super::{NAME, Noticing, NpcError, Talking};
use crate::math::Tick;
use crate::plugins::agenda::NEVER;
use crate::plugins::library::{Definition, LibraryError, definition};
use crate::schema::{EntityId, Shared};
use crate::step::require_plugin;
use crate::world::{Entity, World};
use crate::{Result, define_record, define_trait};

pub(super) const APPROACH: &str = "approach";
pub(super) const CONVERSATION: &str = "conversation";

define_trait! {
    /// An entity follows the routines of this name.
    pub struct Routines("npcs.routines", Server) {
        pub name: Shared<String> = Shared::default(),
    }
}

define_trait! {
    /// The routines that an NPC's progress belongs to, so that it starts afresh when it is given others.
    struct Following("npcs.following", Local) {
        name: Shared<String> = Shared::default(),
    }
}

define_record! {
    pub struct RoutinePlace {
        pub routine: String,
        pub step: u32,
        /// What was left of a step that takes time, or 0 to begin it again.
        pub ticks_left: u32,
    }
}

define_trait! {
    /// Where an NPC is in its routines.
    pub struct RoutineProgress("npcs.routineProgress", Server) {
        /// Empty while it only listens to a player.
        pub routine: Shared<String> = Shared::default(),
        pub step: u32 = 0,
        pub begun: bool = false,
        /// The tick on which it is next looked at. The end of a walk wakes it sooner.
        pub until: u32 = 0,
        /// During an interruption, the one place that it goes back to.
        pub resumes: Shared<Vec<RoutinePlace>> = Shared::default(),
        /// Who interrupted it.
        pub player: EntityId = EntityId::NONE,
    }
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Timetable {
    name: String,
    start: String,
    routines: Vec<Routine>,
    /// Each event, and the routine that it sets off.
    on: Vec<(String, String)>,
    approach_radius: f32,
}

#[derive(Deserialize)]
struct Routine {
    name: String,
    steps: Vec<Step>,
    next: Option<String>,
}

impl Definition for Timetable {
    const KIND: &str = "routine set";
    const CALL: &str = "routines";

    fn prepare(&mut self, _: &mut World) -> Result {
        match self.routines.iter().find(|routine| routine.steps.is_empty()) {
            Some(empty) => Err(LibraryError::LeadsNowhere { place: empty.name.clone() }.into()),
            None => Ok(()),
        }
    }
}

impl Timetable {
    pub fn of(world: &mut World, npc: Entity) -> Result<Rc<Self>> {
        definition(world, &world.require::<Routines>(npc)?.name)
    }

    fn routine(&self, name: &str) -> Result<&Routine> {
        let unknown =
            || NpcError::UnknownRoutine { routines: self.name.clone(), routine: name.into() }.into();
        self.routines.iter().find(|routine| routine.name == name).ok_or_else(unknown)
    }

    pub fn answer_to(&self, event: &str) -> Option<&str> {
        self.on.iter().find(|(known, _)| known == event).map(|(_, routine)| routine.as_str())
    }
}

impl RoutineProgress {
    fn at_start_of(routine: &str) -> Self {
        Self { routine: String::from(routine).into(), ..Self::default() }
    }
}

/// Starts an NPC on its routines, unless it is on them already.
pub(super) fn adopt(world: &mut World, npc: Entity) -> Result {
    let Some(Routines { name }) = world.get(npc).filter(|_| world.authoritative()) else { return Ok(()) };
    if world.get::<Following>(npc).is_some_and(|following| following.name == name) {
        return Ok(());
    }
    dismiss(world, npc)?;
    world.set(npc, Following { name })?;
    let timetable = Timetable::of(world, npc)?;
    if timetable.answer_to(APPROACH).is_some() {
        world.set(npc, Noticing { radius: timetable.approach_radius })?;
    }
    world.set(npc, RoutineProgress::at_start_of(&timetable.start))
}

pub(super) fn dismiss(world: &mut World, npc: Entity) -> Result {
    let halted = if world.has::<RoutineProgress>(npc) { steps::halt(world, npc) } else { Ok(()) };
    halted
        .and(world.remove::<RoutineProgress>(npc))
        .and(world.remove::<Noticing>(npc))
        .and(world.remove::<Following>(npc))
}

/// Makes a routine the one that an NPC goes round. An interruption finishes first.
pub fn set_routine(world: &mut World, npc: Entity, routine: &str) -> Result {
    require_plugin(world, NAME)?;
    if !world.authoritative() {
        return Ok(());
    }
    Timetable::of(world, npc)?.routine(routine)?;
    match world.get::<RoutineProgress>(npc).filter(|progress| !progress.resumes.is_empty()) {
        Some(progress) => {
            let resumes = vec![RoutinePlace { routine: routine.into(), step: 0, ticks_left: 0 }].into();
            world.set(npc, RoutineProgress { resumes, ..progress })
        }
        None => world.set(npc, RoutineProgress::at_start_of(routine)).and(steps::halt(world, npc)),
    }
}

/// Sets off the routine that `.on(event, …)` names. The NPC then goes back to what it was doing.
pub fn interrupt_routine(world: &mut World, npc: Entity, event: &str, player: Option<Entity>) -> Result {
    require_plugin(world, NAME)?;
    if !world.authoritative() {
        return Ok(());
    }
    let timetable = Timetable::of(world, npc)?;
    let unhandled = || NpcError::UnhandledEvent { routines: timetable.name.clone(), event: event.into() };
    let routine = timetable.answer_to(event).ok_or_else(unhandled)?;
    interrupt(world, npc, routine, player.map_or(EntityId::NONE, |player| world.id(player)))
}

pub(super) fn interrupt(world: &mut World, npc: Entity, routine: &str, player: EntityId) -> Result {
    let progress: RoutineProgress = world.require(npc)?;
    let mut resumes = progress.resumes.clone();
    if resumes.is_empty() {
        let (step, ticks_left) = match progress.until {
            _ if !progress.begun => (progress.step, 0),
            NEVER => (progress.step, 0),
            until if until > world.tick() => (progress.step, until - world.tick()),
            _ => (progress.step.saturating_add(1), 0),
        };
        resumes = vec![RoutinePlace { routine: progress.routine.to_string(), step, ticks_left }].into();
    }
    world.set(npc, RoutineProgress { resumes, player, ..RoutineProgress::at_start_of(routine) })?;
    steps::halt(world, npc)
}

/// Does an NPC's steps until one takes time. Its place is written before each, so that a step which
/// throws is not done again, and one that changes the routine is obeyed.
pub(super) fn carry_on(world: &mut World, npc: Entity) -> Result {
    let (timetable, now) = (Timetable::of(world, npc)?, world.tick());
    // Steps that take no time are each done once a tick at most, however the routines lead to each other.
    let mut done = Vec::new();
    while let Some(mut progress) = world.get::<RoutineProgress>(npc).filter(|progress| progress.until <= now)
    {
        if progress.begun {
            (progress.step, progress.begun) = (progress.step.saturating_add(1), false);
        }
        let routine =
            (!progress.routine.is_empty()).then(|| timetable.routine(&progress.routine)).transpose()?;
        let Some(step) = routine.and_then(|routine| routine.steps.get(progress.step as usize)) else {
            let next = after(world, npc, &timetable, routine, progress, now);
            world.set(npc, next)?;
            continue;
        };
        if done.contains(&std::ptr::from_ref(step)) {
            return world.set(npc, progress);
        }
        done.push(step);
        let begun = RoutineProgress { begun: true, until: now, ..progress };
        world.set(npc, begun.clone())?;
        let until = step.begin(world, npc, world.find(begun.player).filter(|it| *it != Entity::WORLD));
        if world.get(npc).as_ref() == Some(&begun) {
            let until = until.clone().unwrap_or(now.saturating_add(steps::SETBACK_TICKS));
            world.set(npc, RoutineProgress { until, ..begun })?;
        }
        until?;
    }
    Ok(())
}

/// What follows a routine's last step.
fn after(
    world: &World,
    npc: Entity,
    timetable: &Timetable,
    routine: Option<&Routine>,
    progress: RoutineProgress,
    now: Tick,
) -> RoutineProgress {
    let next = routine.and_then(|routine| routine.next.as_deref());
    match (progress.resumes.first(), next) {
        (Some(_), _) if world.has::<Talking>(npc) => RoutineProgress { until: NEVER, ..progress },
        (_, Some(next)) => RoutineProgress::at_start_of(next),
        (Some(&RoutinePlace { ref routine, step, ticks_left }), None) => RoutineProgress {
            step,
            begun: ticks_left > 0,
            until: now.saturating_add(ticks_left),
            ..RoutineProgress::at_start_of(routine)
        },
        (None, None) => RoutineProgress::at_start_of(routine.map_or(&timetable.start, |it| &it.name)),
    }
}
