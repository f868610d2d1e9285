//! The system that runs routines. An NPC is looked at only when its step ends or a player comes to it.

use std::collections::{BTreeMap, BTreeSet};

use super::routine::{self, APPROACH, CONVERSATION, RoutineProgress, Routines, Timetable};
use super::{Conversation, Speech, steps};
use crate::compose::{Phase, RunContext};
use crate::plugins::agenda::{NEVER, due};
use crate::plugins::changes::changed;
use crate::plugins::characters::{WalkEnd, WalkOutcome, Walking};
use crate::plugins::reach::approaches;
use crate::plugins::vitals::is_standing;
use crate::schema::EntityId;
use crate::step::System;
use crate::world::{Entity, World};
use crate::{Result, define_trait};

/// Metres beyond its radius that a player must go before an NPC notices her afresh.
const FORGETS_BEYOND: f32 = 1.0;

define_trait! {
    /// On an NPC whose routines answer a player's approach.
    pub struct Noticing("npcs.noticing", Server) {
        pub radius: f32 = 3.0,
    }
}

define_trait! {
    /// On an NPC that some player is talking with.
    pub struct Talking("npcs.talking", Everyone) {}
}

/// Each NPC with each player whom it has noticed, and who has not left since.
#[derive(Default)]
struct Noticed(BTreeSet<(EntityId, EntityId)>);

pub fn system() -> System {
    System::new(Phase::Rules, "runRoutines", run_routines)
        .describe("Tells each NPC's routine what has happened to it, and does the step that it is on.")
        .runs_on(RunContext::Both)
}

fn run_routines(world: &mut World) -> Result {
    if !world.authoritative() {
        return Ok(());
    }
    let mut outcome = Ok(());
    for npc in changed::<Routines>(world)? {
        outcome = outcome.and(routine::adopt(world, npc));
    }
    outcome = outcome.and(end_walks(world)).and(attend_conversations(world)).and(notice_players(world));
    for entity in due::<Speech>(world, |speech| Some(speech.until))? {
        outcome = outcome.and(world.remove::<Speech>(entity));
    }
    for npc in due::<RoutineProgress>(world, |progress| Some(progress.until))? {
        if is_standing(world, npc) {
            outcome = outcome.and(routine::carry_on(world, npc));
        }
    }
    outcome
}

/// Has an NPC that waits on no clock looked at again.
fn wake(world: &mut World, npc: Entity, delay: u32) -> Result {
    match world.get::<RoutineProgress>(npc) {
        Some(progress) if progress.until == NEVER && !world.has::<Walking>(npc) => {
            world.set(npc, RoutineProgress { until: world.tick().saturating_add(delay), ..progress })
        }
        _ => Ok(()),
    }
}

fn end_walks(world: &mut World) -> Result {
    world.read_events()?.into_iter().try_for_each(|(npc, WalkEnd { outcome })| {
        wake(world, npc, if outcome == WalkOutcome::Unreachable { steps::SETBACK_TICKS } else { 0 })
    })
}

fn attend_conversations(world: &mut World) -> Result {
    let conversations = world.holders::<Conversation>().into_iter().rev();
    let players: BTreeMap<_, _> =
        conversations.filter_map(|player| Some((world.get::<Conversation>(player)?.npc, player))).collect();
    let mut outcome = Ok(());
    for npc in world.holders::<Talking>() {
        if !players.contains_key(&world.id(npc)) {
            outcome = outcome.and(world.remove::<Talking>(npc)).and(wake(world, npc, 0));
        }
    }
    for (npc, player) in players {
        if let Some(npc) = world.find(npc).filter(|npc| !world.has::<Talking>(*npc)) {
            outcome = outcome.and(world.set(npc, Talking {})).and(attend(world, npc, player));
        }
    }
    outcome
}

fn attend(world: &mut World, npc: Entity, player: Entity) -> Result {
    if !world.has::<RoutineProgress>(npc) {
        return Ok(());
    }
    let (timetable, id) = (Timetable::of(world, npc)?, world.id(player));
    steps::face_entity(world, npc, player)?;
    routine::interrupt(world, npc, timetable.answer_to(CONVERSATION).unwrap_or_default(), id)
}

fn notice_players(world: &mut World) -> Result {
    let noticed = world.resource::<Noticed>();
    let before = std::mem::take(&mut noticed.borrow_mut().0);
    let mut outcome = Ok(());
    for near in approaches::<Noticing>(world, |it| it.radius + FORGETS_BEYOND)? {
        let (npc, pair) = (near.thing, (world.id(near.thing), world.id(near.player)));
        let is_within = world.get::<Noticing>(npc).is_some_and(|it| near.distance <= it.radius);
        let is_known = before.contains(&pair);
        if is_known || is_within {
            noticed.borrow_mut().0.insert(pair);
        }
        if is_within && !is_known && is_standing(world, near.player) && is_standing(world, npc) {
            outcome = outcome.and(greet(world, npc, pair.1));
        }
    }
    outcome
}

fn greet(world: &mut World, npc: Entity, player: EntityId) -> Result {
    if world.get::<RoutineProgress>(npc).is_none_or(|progress| !progress.resumes.is_empty()) {
        return Ok(());
    }
    let timetable = Timetable::of(world, npc)?;
    timetable.answer_to(APPROACH).map_or(Ok(()), |routine| routine::interrupt(world, npc, routine, player))
}
