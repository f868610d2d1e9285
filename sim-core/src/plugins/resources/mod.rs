//! Resources: amounts such as mana, which fill or drain at a rate, and are spent, gained and reserved.

mod error;
mod pools;
mod regenerate;
mod save;

use serde_json::Value;

pub use error::ResourceError;
use pools::Pool;
pub use pools::{HEALTH, define_resource, register_health, require_resource};
pub use regenerate::HealthRate;

use super::vitals::is_standing;
use super::{amounts, no_options};
use crate::schema::Shared;
use crate::step::Plugin;
use crate::world::{Entity, World};
use crate::{Result, define_record, define_trait};

const NAME: &str = "resources";
/// The share of an amount that a sum of sixtieths may miss it by.
const ROUNDING: f64 = 1e-6;

define_record! {
    pub struct Hold {
        pub resource: String,
        pub key: String,
        pub amount: f64,
    }
}

define_trait! {
    /// The parts of an entity's resources that cannot be spent until they are released.
    pub struct Reservations("resources.reservations", Owner) {
        pub list: Shared<Vec<Hold>> = Shared::default(),
    }
}

pub fn resources(options: Value) -> Result<Plugin> {
    no_options(NAME, &options)?;
    Ok(Plugin::engine(NAME, "Amounts such as mana, which regenerate and are spent.")
        .save(save::save())
        .owns::<Reservations>()
        .owns::<HealthRate>()
        .on_character_spawn(|world, her, _| {
            world.set(her, world.get::<Reservations>(her).unwrap_or_default())
        })
        .system(regenerate::system()))
}

/// How much of a resource is held, under every key but `except`.
fn reserved(world: &World, entity: Entity, name: &str, except: Option<&str>) -> f64 {
    let Some(Reservations { list }) = world.get(entity) else { return 0.0 };
    let holds = list.iter().filter(|hold| hold.resource == name && Some(hold.key.as_str()) != except);
    holds.fold(0.0, |sum, hold| sum + hold.amount)
}

fn covers(available: f64, amount: f64) -> bool {
    available >= amount - amount.min(1.0) * ROUNDING
}

/// How much an entity could spend now: 0 if it lacks the resource.
pub fn available(world: &mut World, entity: Entity, name: &str) -> Result<f64> {
    let (current, maximum) = Pool::named(world, name)?.read(world, entity).unwrap_or_default();
    Ok((current.min(maximum) - reserved(world, entity, name, None)).max(0.0))
}

/// Whether [`spend`] would succeed.
pub fn can_spend(world: &mut World, entity: Entity, name: &str, amount: f64) -> Result<bool> {
    Ok(covers(available(world, entity, name)?, amounts::amount("the amount to spend", amount)?))
}

/// Spends all of `amount`, or none of it, and says which.
pub fn spend(world: &mut World, entity: Entity, name: &str, amount: f64) -> Result<bool> {
    let (affords, pool) = (can_spend(world, entity, name, amount)?, Pool::named(world, name)?);
    if let Some((current, maximum)) = pool.read(world, entity).filter(|_| affords) {
        pool.write(world, entity, (current.min(maximum) - amount).max(0.0))?;
    }
    Ok(affords)
}

/// Gives how much of `amount` fitted under the maximum. The dead gain no health.
pub fn gain(world: &mut World, entity: Entity, name: &str, amount: f64) -> Result<f64> {
    let (pool, amount) = (Pool::named(world, name)?, amounts::amount("the amount to gain", amount)?);
    let held = pool.read(world, entity).filter(|_| !pool.is_health || is_standing(world, entity));
    let Some((current, maximum)) = held.filter(|(current, maximum)| current < maximum) else {
        return Ok(0.0);
    };
    pool.write(world, entity, (current + amount).min(maximum))?;
    Ok(amount.min(maximum - current))
}

/// Holds `amount` under `key`, in place of what that key held, if that much is free. Says whether it was.
pub fn reserve(world: &mut World, entity: Entity, name: &str, key: &str, amount: f64) -> Result<bool> {
    let (pool, amount) = (Pool::named(world, name)?, amounts::amount("the amount to reserve", amount)?);
    let key = amounts::name("a reservation's key", key)?;
    let free =
        |(current, maximum): (f64, f64)| current.min(maximum) - reserved(world, entity, name, Some(key));
    if !pool.read(world, entity).is_some_and(|held| covers(free(held), amount)) {
        return Ok(false);
    }
    let mut list = other_holds(world, entity, name, key);
    list.push(Hold { resource: name.into(), key: key.into(), amount });
    amounts::entries("reservations", list.len())?;
    world.set(entity, Reservations { list: list.into() }).map(|()| true)
}

/// Frees what `key` holds, and gives how much that was.
pub fn release(world: &mut World, entity: Entity, name: &str, key: &str) -> Result<f64> {
    Pool::named(world, name)?;
    let Some(Reservations { list }) = world.get(entity) else { return Ok(0.0) };
    let Some(hold) = list.iter().find(|hold| hold.resource == name && hold.key == key) else {
        return Ok(0.0);
    };
    world.set(entity, Reservations { list: other_holds(world, entity, name, key).into() })?;
    Ok(hold.amount)
}

fn other_holds(world: &World, entity: Entity, name: &str, key: &str) -> Vec<Hold> {
    let list = world.get::<Reservations>(entity).unwrap_or_default().list;
    list.iter().filter(|hold| hold.resource != name || hold.key != key).cloned().collect()
}
