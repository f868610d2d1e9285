//! Stats: named numbers with a base, which modifiers raise and lower, and which can drive a trait's field.

mod error;
mod fields;
mod modifiers;
mod save;

use serde_json::Value;

pub use error::StatError;
pub use fields::register_stat_field;
pub use modifiers::{Modifier, Modifiers, NewModifier, add_modifier, remove_modifiers, set_modifiers};
pub use save::EQUIPMENT;

use super::{amounts, no_options};
use crate::schema::Shared;
use crate::step::{Plugin, require_plugin};
use crate::world::{Entity, World};
use crate::{Result, define_record, define_trait};

const NAME: &str = "stats";

define_record! {
    pub struct Stat {
        pub name: String,
        pub base: f64,
        /// The least that it comes to, whatever its modifiers.
        pub min: Option<f64>,
        pub max: Option<f64>,
    }
}

define_trait! {
    /// An entity's stats before their modifiers, in order of name.
    pub struct Stats("stats.stats", Owner) {
        pub list: Shared<Vec<Stat>> = Shared::default(),
    }
}

pub fn stats(options: Value) -> Result<Plugin> {
    no_options(NAME, &options)?;
    Ok(Plugin::engine(NAME, "Named numbers that modifiers raise and lower.")
        .save(save::save())
        .owns::<Stats>()
        .owns::<Modifiers>()
        .on_character_spawn(|world, her, _| world.set(her, world.get::<Modifiers>(her).unwrap_or_default()))
        .system(modifiers::system())
        .system(fields::system()))
}

impl Stat {
    fn check(&self) -> Result {
        let name = amounts::name("a stat's name", &self.name)?;
        for (field, value) in [("base", Some(self.base)), ("min", self.min), ("max", self.max)] {
            let checked = amounts::signed(field, value.unwrap_or_default());
            checked.map_err(|error| error.within(format_args!("the stat {name:?}")))?;
        }
        match self.min.zip(self.max) {
            Some((min, max)) if min > max => {
                Err(StatError::BackwardStat { name: name.into(), min, max }.into())
            }
            _ => Ok(()),
        }
    }
}

/// Gives an entity stats, each in place of any that it has by that name. Their modifiers stay.
pub fn declare_stats(world: &mut World, entity: Entity, stats: Vec<Stat>) -> Result {
    require_plugin(world, NAME)?;
    amounts::entries("stats", stats.len())?;
    let mut list = world.get::<Stats>(entity).unwrap_or_default().list.to_vec();
    for stat in stats {
        stat.check()?;
        list.retain(|other| other.name != stat.name);
        list.insert(list.partition_point(|other| other.name < stat.name), stat);
    }
    amounts::entries("stats", list.len())?;
    world.set(entity, Stats { list: list.into() })?;
    fields::copy(world, entity)
}

/// Changes a stat's base, and keeps its limits.
pub fn set_stat_base(world: &mut World, entity: Entity, name: &str, base: f64) -> Result {
    let stat = Stat { base, ..declared_stat(world, entity, name)? };
    declare_stats(world, entity, vec![stat])
}

/// A stat as it was declared.
pub fn declared_stat(world: &World, entity: Entity, name: &str) -> Result<Stat> {
    require_plugin(world, NAME)?;
    let stat = world.get::<Stats>(entity).and_then(|held| held.named(name).cloned());
    stat.ok_or_else(|| unknown(world, entity, name))
}

/// A stat with its modifiers applied.
pub fn read_stat(world: &World, entity: Entity, name: &str) -> Result<f64> {
    require_plugin(world, NAME)?;
    find_stat(world, entity, name).ok_or_else(|| unknown(world, entity, name))
}

pub fn has_stat(world: &World, entity: Entity, name: &str) -> Result<bool> {
    require_plugin(world, NAME).map(|()| find_stat(world, entity, name).is_some())
}

/// As [`read_stat`], for a rule that works with or without the stat.
pub fn find_stat(world: &World, entity: Entity, name: &str) -> Option<f64> {
    let stats = world.get::<Stats>(entity)?;
    let Stat { base, min, max, .. } = stats.named(name)?;
    let (mut flat, mut percent, mut more) = (0.0, 0.0, 1.0);
    if let Some(Modifiers { list }) = world.get(entity) {
        for modifier in list.iter().filter(|each| each.stat == name && each.until > world.tick()) {
            flat += modifier.flat;
            percent += modifier.percent;
            more = (more * (1.0 + modifier.more / 100.0)).clamp(f64::MIN, f64::MAX);
        }
    }
    let value = (base + flat) * (1.0 + percent / 100.0) * more;
    Some(value.max(min.unwrap_or(f64::MIN)).min(max.unwrap_or(f64::MAX)))
}

impl Stats {
    fn named(&self, name: &str) -> Option<&Stat> {
        self.list.iter().find(|stat| stat.name == name)
    }
}

#[cold]
fn unknown(world: &World, entity: Entity, name: &str) -> crate::Error {
    let known = match world.require::<Stats>(entity) {
        Ok(Stats { list }) if !list.is_empty() => {
            format!("it has {}", list.iter().map(|stat| stat.name.as_str()).collect::<Vec<_>>().join(", "))
        }
        Err(dead) if !world.is_alive(entity) => return dead,
        _ => "it has none".into(),
    };
    StatError::UnknownStat { entity: world.id(entity).0, name: name.into(), known }.into()
}
