//! State machines: nested states on any entity, moved by events, waits and conditions.

mod advance;
mod chart;
mod error;
mod moves;

use serde_json::Value;

pub use error::MachineError;

use super::agenda::NEVER;
use super::library::{self, definition};
use super::no_options;
use crate::math::{Tick, seconds_in};
use crate::schema::Shared;
use crate::step::{Plugin, require_plugin};
use crate::world::{Entity, World};
use crate::{Result, define_record, define_trait};
use chart::Chart;

const NAME: &str = "machines";

define_record! {
    pub struct RunningMachine {
        pub name: String,
        /// The path of its innermost state.
        pub state: String,
        /// The tick on which it came there.
        pub since: u32,
        /// For the machine and each state that it is in, outermost first, the tick on which that wait ends.
        pub waits: Vec<u32>,
        pub held: bool,
        /// The tick at which its waits stand while they are held.
        pub held_at: u32,
    }
}

define_trait! {
    /// The machines that an entity runs, in order of name.
    pub struct Machines("machines.machines", Everyone) {
        pub list: Shared<Vec<RunningMachine>> = Shared::default(),
    }
}

define_record! {
    /// On an entity, as one of its machines moves.
    pub struct StateChanged("machines.stateChanged") {
        pub machine: String,
        pub from: String,
        pub to: String,
        /// Empty after a `wait` or a `when`.
        pub event: String,
    }
}

pub struct MachineReading {
    /// The innermost state's place in the definition.
    pub state: usize,
    /// How long it has been there.
    pub seconds: f64,
    /// Until the first of its waits ends. Infinite with none.
    pub seconds_left: f64,
    pub held: bool,
}

pub fn machines(options: Value) -> Result<Plugin> {
    no_options(NAME, &options)?;
    Ok(Plugin::engine(NAME, "State machines on any entity.")
        .owns::<Machines>()
        .emits::<StateChanged>()
        .system(advance::system()))
}

impl Machines {
    fn named(&self, name: &str) -> Option<&RunningMachine> {
        self.list.iter().find(|running| running.name == name)
    }
}

impl RunningMachine {
    /// The tick that its waits are counted from.
    fn clock(&self, world: &World) -> Tick {
        if self.held { self.held_at } else { world.tick() }
    }

    fn deadline(&self) -> Tick {
        self.waits.iter().copied().min().unwrap_or(NEVER)
    }
}

fn find(world: &World, entity: Entity, name: &str) -> Option<RunningMachine> {
    world.get::<Machines>(entity)?.named(name).cloned()
}

fn require(world: &World, entity: Entity, name: &str) -> Result<RunningMachine> {
    require_plugin(world, NAME)?;
    let stopped = || MachineError::MachineNotRunning { entity: world.id(entity).0, machine: name.into() };
    find(world, entity, name).ok_or_else(|| stopped().into())
}

fn store(world: &mut World, entity: Entity, name: &str, running: Option<RunningMachine>) -> Result {
    let held = world.get::<Machines>(entity).unwrap_or_default().list;
    let mut list: Vec<_> = held.iter().filter(|other| other.name != name).cloned().collect();
    if let Some(running) = running {
        list.insert(list.partition_point(|other| other.name.as_str() < name), running);
    }
    if list.is_empty() {
        world.remove::<Machines>(entity)
    } else {
        world.set(entity, Machines { list: list.into() })
    }
}

/// Puts an entity in a machine's initial state, unless it runs that machine already.
pub fn start_machine(world: &mut World, entity: Entity, name: &str) -> Result {
    require_plugin(world, NAME)?;
    let chart = definition::<Chart>(world, name)?;
    if find(world, entity, name).is_some() { Ok(()) } else { moves::start(world, entity, &chart) }
}

/// Leaves every state of a machine, if the entity runs it.
pub fn stop_machine(world: &mut World, entity: Entity, name: &str) -> Result {
    require_plugin(world, NAME)?;
    let Some(running) = find(world, entity, name) else { return Ok(()) };
    let chart = definition::<Chart>(world, name)?;
    moves::stop(world, entity, &chart, &running)
}

/// Hands an event to the innermost state that takes it, and says whether the machine moved.
pub fn send(world: &mut World, entity: Entity, name: &str, event: &str) -> Result<bool> {
    let running = require(world, entity, name)?;
    let chart = definition::<Chart>(world, name)?;
    let chain = chart.state(&running.state)?.chain.iter().rev();
    for transition in chain.flat_map(|state| &chart.states[*state].on).filter(|each| each.event == event) {
        if library::holds(world, transition.condition, entity, None)? {
            return moves::take(world, entity, &chart, transition);
        }
    }
    if chart.states.iter().flat_map(|state| &state.on).any(|each| each.event == event) {
        return Ok(false);
    }
    Err(MachineError::UnknownEvent { machine: name.into(), event: event.into() }.into())
}

/// Stops a machine's waits where they stand, or lets them run on from there.
pub fn hold_waits(world: &mut World, entity: Entity, name: &str, held: bool) -> Result {
    let mut running = require(world, entity, name)?;
    let lost = world.tick().saturating_sub(running.clock(world));
    running.waits.iter_mut().for_each(|until| *until = until.saturating_add(lost));
    (running.held, running.held_at) = (held, if held { world.tick() } else { 0 });
    store(world, entity, name, Some(running))
}

pub fn read_machine(world: &mut World, entity: Entity, name: &str) -> Result<Option<MachineReading>> {
    require_plugin(world, NAME)?;
    let machines = world.get::<Machines>(entity);
    let Some(running) = machines.as_ref().and_then(|machines| machines.named(name)) else { return Ok(None) };
    let chart = definition::<Chart>(world, name)?;
    Ok(Some(MachineReading {
        state: chart.state(&running.state)?.chain.last().copied().unwrap_or_default(),
        seconds: seconds_in(world.tick().saturating_sub(running.since)),
        seconds_left: match running.deadline() {
            NEVER => f64::INFINITY,
            until => seconds_in(until.saturating_sub(running.clock(world))),
        },
        held: running.held,
    }))
}
