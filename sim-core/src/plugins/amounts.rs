//! The checks that every rule makes on the numbers and names it is given.

use crate::Result;
use crate::error::Fault;
use crate::math::{Tick, ticks_in};
use crate::world::{Entity, TraitId, World};

/// The most that one entity holds of cooldowns, stats, modifiers, holds or currencies.
pub const MOST_ENTRIES: usize = 1024;
const LARGEST: f64 = 1e15;
const LONGEST_NAME: usize = 256;

#[derive(Debug, thiserror::Error, strum::IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum AmountError {
    #[error("{place} is {value}: give {wanted}")]
    BadAmount { place: String, value: f64, wanted: &'static str },
    #[error("{place} has {length} bytes: give a name of 1 to {LONGEST_NAME}")]
    BadName { place: String, length: usize },
    #[error("one entity holds at most {MOST_ENTRIES} {things}: remove some first")]
    TooManyEntries { things: &'static str },
    #[error("{name} of entity {entity} held NaN on tick {tick}: look at the arithmetic that wrote it")]
    NotANumber { name: String, entity: i64, tick: Tick },
}

impl Fault for AmountError {}

fn check(holds: bool, place: &str, value: f64, wanted: &'static str) -> Result<f64> {
    if holds { Ok(value) } else { Err(AmountError::BadAmount { place: place.into(), value, wanted }.into()) }
}

pub fn signed(place: &str, value: f64) -> Result<f64> {
    check(value.abs() <= LARGEST, place, value, "a number within ±1e15")
}

pub fn amount(place: &str, value: f64) -> Result<f64> {
    check((0.0..=LARGEST).contains(&value), place, value, "a number from 0 to 1e15")
}

/// A length or a time, which may be infinite.
pub fn not_negative(place: &str, value: f64) -> Result<f64> {
    check(value >= 0.0, place, value, "a number of 0 or more")
}

/// The tick on which `seconds` will have passed. Infinite seconds never do.
pub fn deadline(world: &World, place: &str, seconds: f64) -> Result<Tick> {
    Ok(world.tick().saturating_add(ticks_in(not_negative(place, seconds)?)))
}

pub fn name<'a>(place: &str, name: &'a str) -> Result<&'a str> {
    match name.len() {
        1..=LONGEST_NAME => Ok(name),
        length => Err(AmountError::BadName { place: place.into(), length }.into()),
    }
}

pub fn entries(things: &'static str, count: usize) -> Result {
    if count <= MOST_ENTRIES { Ok(()) } else { Err(AmountError::TooManyEntries { things }.into()) }
}

/// For a NaN that was written in place, and is found only now.
#[cold]
pub fn not_a_number(world: &World, entity: Entity, table: TraitId) -> crate::Error {
    let name = world.table(table).schema().name.clone();
    AmountError::NotANumber { name, entity: world.id(entity).0, tick: world.tick() }.into()
}
