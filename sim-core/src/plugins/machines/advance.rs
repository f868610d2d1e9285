//! The system. It looks only at machines whose wait has ended, or whose state has a `when`.

use fixedbitset::FixedBitSet;

use super::chart::Chart;
use super::{Machines, RunningMachine, find, moves, store};
use crate::Result;
use crate::compose::{Phase, RunContext};
use crate::plugins::agenda::{NEVER, due};
use crate::plugins::library::{self, definition};
use crate::step::System;
use crate::world::{Entity, Watch, World};

struct Roster {
    changes: Watch,
    /// The slots with a machine that has a condition to try on every tick.
    polled: FixedBitSet,
}

pub fn system() -> System {
    System::new(Phase::Rules, "advance", advance)
        .describe("Moves on each machine whose wait has ended, or whose condition holds.")
        .runs_on(RunContext::Both)
}

/// A page moves only the entities that it alone has.
fn is_ours(world: &World, entity: Entity) -> bool {
    world.authoritative() || world.id(entity).0 < 0
}

fn advance(world: &mut World) -> Result {
    let roster = match world.find_resource::<Roster>() {
        Some(roster) => roster,
        None => {
            let changes = world.watch::<Machines>()?;
            world.insert_resource(Roster { changes, polled: FixedBitSet::new() })
        }
    };
    let (changes, mut outcome) = (roster.borrow().changes, Ok(()));
    for slot in world.take_changes(changes) {
        let entity = world.at(slot).filter(|entity| is_ours(world, *entity));
        let mut polls = false;
        outcome = outcome.and(entity.map_or(Ok(()), |entity| review(world, entity, &mut polls)));
        let polled = &mut roster.borrow_mut().polled;
        polled.grow(slot as usize + 1);
        polled.set(slot as usize, polls);
    }

    let running =
        |held: &Machines| held.list.iter().filter(|it| !it.held).map(RunningMachine::deadline).min();
    let mut entities = due::<Machines>(world, running)?;
    entities.extend(roster.borrow().polled.ones().filter_map(|slot| world.at(slot as u32)));
    entities.retain(|entity| is_ours(world, *entity));
    entities.sort_by_key(|entity| world.id(*entity));
    entities.dedup();
    for entity in entities {
        let Some(Machines { list }) = world.get(entity) else { continue };
        for running in list.iter() {
            outcome = outcome.and(advance_one(world, entity, &running.name));
        }
    }
    outcome
}

/// Takes note of a trait that has changed. A save may have written it, and left the tags behind.
fn review(world: &mut World, entity: Entity, polls: &mut bool) -> Result {
    let Some(Machines { list }) = world.get(entity) else { return Ok(()) };
    let review_one = |running: &RunningMachine| {
        let chart = definition::<Chart>(world, &running.name)?;
        *polls |=
            chart.state(&running.state)?.chain.iter().any(|state| !chart.states[*state].when.is_empty());
        moves::set_tags(world, entity, &chart)
    };
    list.iter().map(review_one).fold(Ok(()), Result::and)
}

/// One move at most, so that two states whose conditions lead to each other cannot hang the tick.
fn advance_one(world: &mut World, entity: Entity, name: &str) -> Result {
    let machines = world.get::<Machines>(entity);
    let Some(running) = machines.as_ref().and_then(|machines| machines.named(name)) else { return Ok(()) };
    let chart = definition::<Chart>(world, name)?;
    // Any of the author's functions may have sent the machine an event.
    let has_moved =
        |world: &World| world.get(entity) != machines && find(world, entity, name).as_ref() != Some(running);
    for (depth, state) in chart.state(&running.state)?.chain.iter().enumerate().rev() {
        let state = &chart.states[*state];
        for transition in &state.when {
            let holds = library::holds(world, transition.condition, entity, None)?;
            if holds && !has_moved(world) && moves::take(world, entity, &chart, transition)?
                || has_moved(world)
            {
                return Ok(());
            }
        }
        if !running.held && running.waits.get(depth).is_some_and(|until| *until <= world.tick()) {
            let mut spent = running.clone();
            spent.waits[depth] = NEVER;
            store(world, entity, name, Some(spent))?;
            let Some(wait) = &state.wait else { return Ok(()) };
            return moves::take(world, entity, &chart, &wait.transition).map(drop);
        }
    }
    Ok(())
}
