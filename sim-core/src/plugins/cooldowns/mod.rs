//! Cooldowns: named timers on an entity. Each is a deadline, so one that is running sends nothing.

mod save;

use serde_json::Value;

use super::agenda::{NEVER, due};
use super::{amounts, no_options};
use crate::compose::Phase;
use crate::math::seconds_in;
use crate::schema::Shared;
use crate::step::{Plugin, System, require_plugin};
use crate::world::{Entity, World};
use crate::{Result, define_record, define_trait};

const NAME: &str = "cooldowns";

define_record! {
    pub struct Cooldown {
        pub name: String,
        /// The tick on which it is over.
        pub until: u32,
        /// Its full length.
        pub ticks: u32,
    }
}

define_trait! {
    /// The cooldowns that are running, in order of name.
    pub struct Cooldowns("cooldowns.cooldowns", Owner) {
        pub list: Shared<Vec<Cooldown>> = Shared::default(),
    }
}

define_record! {
    #[derive(Copy)]
    pub struct CooldownReading {
        pub seconds_left: f64,
        /// Its full length.
        pub seconds: f64,
    }
}

pub fn cooldowns(options: Value) -> Result<Plugin> {
    no_options(NAME, &options)?;
    let count_down = System::new(Phase::Rules, "countDown", count_down)
        .describe("Ends each cooldown whose time is up.")
        .predicted();
    Ok(Plugin::engine(NAME, "Named timers on any entity.")
        .save(save::save())
        .owns::<Cooldowns>()
        .on_character_spawn(|world, her, _| world.set(her, world.get::<Cooldowns>(her).unwrap_or_default()))
        .system(count_down))
}

fn count_down(world: &mut World) -> Result {
    let now = world.tick();
    let due = due::<Cooldowns>(world, |running| running.list.iter().map(|cooldown| cooldown.until).min())?;
    due.into_iter().try_for_each(|entity| keep(world, entity, &|cooldown| cooldown.until > now))
}

fn keep(world: &mut World, entity: Entity, keeps: &dyn Fn(&Cooldown) -> bool) -> Result {
    match world.get(entity) {
        Some(Cooldowns { list }) if !list.iter().all(keeps) => {
            let list: Vec<_> = list.iter().filter(|cooldown| keeps(cooldown)).cloned().collect();
            world.set(entity, Cooldowns { list: list.into() })
        }
        _ => Ok(()),
    }
}

/// Starts a cooldown, in place of any that is running under its name.
pub fn start_cooldown(world: &mut World, entity: Entity, name: &str, seconds: f64) -> Result {
    require_plugin(world, NAME)?;
    let name = amounts::name("startCooldown's name", name)?;
    let (now, until) = (world.tick(), amounts::deadline(world, "startCooldown's seconds", seconds)?);
    let running = world.get::<Cooldowns>(entity).unwrap_or_default().list;
    let mut list: Vec<_> = running.iter().filter(|other| other.name != name).cloned().collect();
    if until > now {
        let place = list.partition_point(|other| other.name.as_str() < name);
        list.insert(place, Cooldown { name: name.into(), until, ticks: until - now });
    }
    amounts::entries("cooldowns", list.len())?;
    world.set(entity, Cooldowns { list: list.into() })
}

/// Nothing, once the cooldown is over.
pub fn read_cooldown(world: &World, entity: Entity, name: &str) -> Result<Option<CooldownReading>> {
    require_plugin(world, NAME)?;
    let (now, Some(Cooldowns { list })) = (world.tick(), world.get(entity)) else { return Ok(None) };
    let running = list.iter().find(|cooldown| cooldown.name == name && cooldown.until > now);
    Ok(running.map(|&Cooldown { until, ticks, .. }| match until {
        NEVER => CooldownReading { seconds_left: f64::INFINITY, seconds: f64::INFINITY },
        _ => CooldownReading { seconds_left: seconds_in(until - now), seconds: seconds_in(ticks) },
    }))
}

pub fn clear_cooldown(world: &mut World, entity: Entity, name: &str) -> Result {
    require_plugin(world, NAME)?;
    keep(world, entity, &|cooldown| cooldown.name != name)
}

pub fn clear_cooldowns(world: &mut World, entity: Entity) -> Result {
    require_plugin(world, NAME)?;
    keep(world, entity, &|_| false)
}
