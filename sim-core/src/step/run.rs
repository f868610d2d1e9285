//! Running one tick.

use super::lifecycle::exclusively;
use super::profile::Profile;
use super::{Networked, PoseHistory, Scheduled, StepError, Trail, schedule};
use crate::Result;
use crate::command::Commands;
use crate::world::{Running, World};

/// Called before each system that runs, with its place in the step, and with none after the last.
pub type Watcher<'a> = &'a mut dyn FnMut(&mut World, Option<usize>);

/// Steps one tick. A system that fails costs no other its turn; the first error comes out at the end.
pub fn step(world: &mut World) -> Result {
    if world.find_resource::<Networked>().is_some() {
        return Err(StepError::Networked { call: "step" }.into());
    }
    step_watched(world, &mut |_, _| {})
}

pub fn step_watched(world: &mut World, watcher: Watcher) -> Result {
    exclusively(world, "step", |world| {
        let outcome = crate::save::settle(world).and(run(world, false, watcher));
        world.find_resource::<PoseHistory>().inspect(|history| history.borrow_mut().record(world));
        world.expire_events();
        outcome
    })
}

/// Steps the next tick again for the predicted character alone. The caller has rewound her and the
/// tick, and put that tick's controls and commands back.
pub fn replay(world: &mut World) -> Result {
    replay_watched(world, &mut |_, _| {})
}

pub fn replay_watched(world: &mut World, watcher: Watcher) -> Result {
    exclusively(world, "step", |world| run(world, true, watcher))
}

fn run(world: &mut World, replaying: bool, watcher: Watcher) -> Result {
    let (schedule, side) = (schedule(world)?, world.side());
    let commands = world.resource::<Commands>();
    let trail = world.find_resource::<Trail>();
    let mut outcome = world.take_fault();
    world.set_tick(world.tick() + 1);
    commands.borrow_mut().begin_tick();

    let profile = |note: &dyn Fn(&mut Profile)| schedule.profile.borrow_mut().as_mut().map_or((), note);
    let takes_part = |system: &Scheduled| if replaying { system.replays() } else { system.runs_on(side) };
    for (index, system) in schedule.systems.iter().enumerate().filter(|(_, system)| takes_part(system)) {
        watcher(world, Some(index));
        let predicted = system.outline.character;
        world.set_running(Some(Running { index, name: system.name.clone(), predicted, replaying }));
        profile(&|profile| profile.begin());
        let ran = (system.function)(world);
        profile(&|profile| profile.end(index));
        if ran.is_err() {
            commands.borrow_mut().refuse_all_read_by(index, &system.name);
        }
        outcome = outcome.and(ran.and(world.take_fault()).map_err(|error| error.within(&system.name)));
        trail.iter().for_each(|trail| trail.borrow_mut().mark(world, &system.name));
    }
    world.set_running(None);
    watcher(world, None);
    if !replaying {
        profile(&Profile::count_tick);
    }

    commands.borrow_mut().end_tick(world.tick(), world.authoritative() && !replaying);
    outcome
}
