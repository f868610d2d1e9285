//! A world's start, reset and end.

use std::cell::RefCell;
use std::rc::Rc;

use super::{Disposer, Plugin, Plugins, Randomness, Schedule, StepError, Systems, build_scene};
use crate::command::Commands;
use crate::random::Seed;
use crate::world::{Entity, Side, World};
use crate::{Result, save};

#[derive(Clone, Copy, Debug, Default)]
pub struct WorldOptions {
    pub side: Side,
    pub seed: Seed,
    /// What scenes draw from. A page takes the room's; otherwise it derives from `seed`.
    pub scene_seed: Option<Seed>,
}

/// Marks a world that a room or a page drives, so that nothing else may step or reset it.
pub struct Networked;

/// What outlives a reset.
pub(super) struct Life {
    pub schedule: Rc<Schedule>,
    options: WorldOptions,
    disposers: Vec<Disposer>,
    /// What the world is in the middle of.
    busy: Option<&'static str>,
}

impl Life {
    pub fn of(world: &World) -> Result<Rc<RefCell<Self>>> {
        Ok(world.find_resource().ok_or(StepError::WorldDestroyed)?)
    }
}

/// Runs `work`, during which no code may step, reset or destroy the world.
pub(super) fn exclusively(
    world: &mut World,
    call: &'static str,
    work: impl FnOnce(&mut World) -> Result,
) -> Result {
    let life = Life::of(world)?;
    if let Some(busy) = life.borrow().busy {
        let inside = world.running().map_or_else(|| format!("a {busy}"), |system| system.name.to_string());
        return Err(StepError::NestedStep { call, inside }.into());
    }
    life.borrow_mut().busy = Some(call);
    let outcome = work(world);
    life.borrow_mut().busy = None;
    outcome
}

/// Composes `plugins`, the core first among them, and runs their setups.
pub fn start(plugins: Vec<Plugin>, options: WorldOptions) -> Result<World> {
    let mut world = assemble(plugins, options)?;
    exclusively(&mut world, "setup", set_up)?;
    Ok(world)
}

/// As [`start`], for a page: its setups wait for the scene's seed, which comes with the welcome.
pub fn assemble(plugins: Vec<Plugin>, options: WorldOptions) -> Result<World> {
    let mut world = World::new(options.side);
    let schedule = Rc::new(Schedule::new(plugins)?);
    for plugin in &schedule.plugins {
        for entry in &plugin.traits {
            (entry.register)(&mut world)?;
        }
        for event in &plugin.events {
            world.register_event(event.clone())?;
        }
    }
    world.insert_resource(Life { schedule, options, disposers: Vec::new(), busy: None });
    furnish(&mut world)?;
    Ok(world)
}

/// Runs the setups of a world from [`assemble`].
pub fn set_up_for_scene(world: &mut World, scene_seed: Seed) -> Result {
    let life = Life::of(world)?;
    life.borrow_mut().options.scene_seed = Some(scene_seed);
    world.insert_resource(Randomness::new(life.borrow().options.seed, Some(scene_seed)));
    exclusively(world, "setup", set_up)
}

/// Puts the world back as it was made: disposers, then every entity and world trait, then setups.
pub fn reset(world: &mut World) -> Result {
    if world.find_resource::<Networked>().is_some() {
        return Err(StepError::Networked { call: "reset" }.into());
    }
    exclusively(world, "reset", |world| {
        let life = Life::of(world)?;
        let (saves, parted) = save::before_reset(world);
        let outcome = parted.and(dispose(world)).and(world.clear());
        world.share_resource(life);
        save::after_reset(world, saves);
        outcome.and(furnish(world).and_then(|()| set_up(world)))
    })
}

/// Runs the disposers. The world cannot step again.
pub fn destroy(world: &mut World) -> Result {
    exclusively(world, "destroy", |world| {
        save::stop(world);
        dispose(world).and(world.clear())
    })
}

fn furnish(world: &mut World) -> Result {
    let life = Life::of(world)?;
    let (schedule, options) = (life.borrow().schedule.clone(), life.borrow().options);
    world.insert_resource(Randomness::new(options.seed, options.scene_seed));
    world.insert_resource(Commands::new(schedule.commands.clone()));
    world.set(Entity::WORLD, Plugins::of(&schedule))?;
    world.set(Entity::WORLD, Systems::of(&schedule))
}

fn set_up(world: &mut World) -> Result {
    let (life, schedule) = (Life::of(world)?, super::schedule(world)?);
    for setup in schedule.plugins.iter().filter_map(|plugin| plugin.setup.as_ref()) {
        // A setup runs on the room and on every page, as a scene does.
        match build_scene(world, |world| setup(world)) {
            Ok(disposer) => life.borrow_mut().disposers.extend(disposer),
            Err(error) => return Result::<()>::Err(error).and(dispose(world)),
        }
    }
    Ok(())
}

/// Runs every disposer, last setup first, whichever of them fail.
fn dispose(world: &mut World) -> Result {
    let disposers = std::mem::take(&mut Life::of(world)?.borrow_mut().disposers);
    disposers.into_iter().rev().map(|disposer| disposer(world)).fold(Ok(()), Result::and)
}
