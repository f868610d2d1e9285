//! Moving from state to state. The new state is written before any action runs, so an action that
//! throws, sends again or destroys the entity leaves nothing half done.

use super::chart::{Chart, State, Transition};
use super::{Machines, RunningMachine, StateChanged, find, store};
use crate::Result;
use crate::math::{Tick, ticks_in};
use crate::plugins::agenda::NEVER;
use crate::plugins::{amounts, library};
use crate::world::{Change, Entity, World};

pub(super) fn start(world: &mut World, entity: Entity, chart: &Chart) -> Result {
    let (state, since) = (chart.innermost(0), world.tick());
    let lengths = wait_lengths(world, entity, chart, &state.chain)?;
    let waits = lengths.into_iter().map(|ticks| since.saturating_add(ticks)).collect();
    let (name, path) = (chart.name.clone(), state.path.clone());
    store(
        world,
        entity,
        &chart.name,
        Some(RunningMachine { name, state: path, since, waits, held: false, held_at: 0 }),
    )?;
    set_tags(world, entity, chart).and(enter(world, entity, chart, &state.chain))
}

pub(super) fn stop(world: &mut World, entity: Entity, chart: &Chart, running: &RunningMachine) -> Result {
    store(world, entity, &chart.name, None)?;
    let left = chart.state(&running.state).map_or(&[][..], |state| &state.chain);
    // The context goes with the tags, and the exits may still read it.
    exit(world, entity, chart, left).and(set_tags(world, entity, chart))
}

/// Says whether the machine moved.
pub(super) fn take(
    world: &mut World,
    entity: Entity,
    chart: &Chart,
    transition: &Transition,
) -> Result<bool> {
    let Some(target) = transition.to else {
        return library::run(world, transition.action, entity, None).map(|()| false);
    };
    let Some(mut running) = find(world, entity, &chart.name) else { return Ok(false) };
    let (from, to) = (chart.state(&running.state)?, chart.innermost(target));
    // The target is entered afresh even when the machine is in it already.
    let shared = from.chain.iter().zip(&to.chain).take_while(|(one, other)| one == other).count();
    let kept = shared.min(chart.states[target].chain.len() - 1);
    let lengths = wait_lengths(world, entity, chart, &to.chain[kept..])?;
    if world.get::<Machines>(entity).is_none_or(|now| now.named(&chart.name) != Some(&running)) {
        return Ok(false);
    }

    let clock = running.clock(world);
    running.waits.resize(kept, NEVER);
    running.waits.extend(lengths.into_iter().map(|ticks| clock.saturating_add(ticks)));
    (running.state, running.since) = (to.path.clone(), world.tick());
    store(world, entity, &chart.name, Some(running))?;
    let (machine, event) = (chart.name.clone(), transition.event.clone());
    world.emit(entity, &StateChanged { machine, from: from.path.clone(), to: to.path.clone(), event })?;
    set_tags(world, entity, chart)
        .and(exit(world, entity, chart, &from.chain[kept..]))
        .and(library::run(world, transition.action, entity, None))
        .and(enter(world, entity, chart, &to.chain[kept..]))
        .map(|()| true)
}

fn wait_lengths(world: &mut World, entity: Entity, chart: &Chart, states: &[usize]) -> Result<Vec<Tick>> {
    let length = |state: &usize| match &chart.states[*state].wait {
        Some(wait) => {
            amounts::amount("a wait's seconds", wait.seconds.get(world, entity, None)?).map(ticks_in)
        }
        None => Ok(NEVER),
    };
    states.iter().map(length).collect()
}

fn exit(world: &mut World, entity: Entity, chart: &Chart, states: &[usize]) -> Result {
    let exits = states.iter().rev().map(|state| chart.states[*state].exit);
    exits.map(|action| library::run(world, action, entity, None)).fold(Ok(()), Result::and)
}

fn enter(world: &mut World, entity: Entity, chart: &Chart, states: &[usize]) -> Result {
    let mut outcome = Ok(());
    for index in states {
        let action = chart.states[*index].enter;
        // An earlier action may have sent the machine elsewhere.
        if action.is_some() && current(world, entity, chart).is_some_and(|state| state.chain.contains(index))
        {
            outcome = outcome.and(library::run(world, action, entity, None));
        }
    }
    outcome
}

fn current<'a>(world: &World, entity: Entity, chart: &'a Chart) -> Option<&'a State> {
    chart.state(&world.get::<Machines>(entity)?.named(&chart.name)?.state).ok()
}

/// Gives an entity the tags of the states that it is in, and no others of this machine. Listeners hear
/// of each, and may move it again.
pub(super) fn set_tags(world: &mut World, entity: Entity, chart: &Chart) -> Result {
    let chain = |world: &World| current(world, entity, chart).map_or(&[][..], |state| &state.chain);
    let (mut inside, mut outcome) = (chain(world), Ok(()));
    for (index, tag) in chart.tags.iter().enumerate().rev() {
        if world.holds(entity, *tag) && !inside.contains(&index) {
            outcome = outcome.and(world.remove_trait(entity, *tag));
            inside = chain(world);
        }
    }
    for (index, tag) in chart.tags.iter().enumerate() {
        if inside.contains(&index) && !world.holds(entity, *tag) {
            world.attach(entity, *tag)?;
            outcome = outcome.and(world.announce(Change::Added, entity, *tag));
            inside = chain(world);
        }
    }
    outcome
}
