//! What a world tells of itself: its plugins, its step, its dump and its hash.

use serde::Serialize;
use serde_json::Value;

use super::{Plugin, Randomness, Schedule, Scheduled, schedule};
use crate::compose::{Phase, RunContext};
use crate::hash::Digest;
use crate::schema::{Described, Kind, Shared, to_json};
use crate::world::{Dump, DumpedEntity, Entity, World};
use crate::{Result, define_record, define_trait};

define_record! {
    pub struct PluginEntry {
        pub name: String,
        pub description: String,
        pub requires: Vec<String>,
        pub options: Value,
    }
}

define_record! {
    pub struct SystemEntry {
        /// `plugin.system`.
        pub name: String,
        pub phase: Phase,
        pub runs_on: RunContext,
        /// Whether it is predicted.
        pub character: bool,
    }
}

define_trait! {
    /// The world's plugins, the core first, each after those that it requires.
    pub struct Plugins("core.plugins", Local) {
        pub entries: Shared<Vec<PluginEntry>> = Shared::default(),
    }
}

define_trait! {
    /// The world's systems, in step order.
    pub struct Systems("core.systems", Local) {
        pub entries: Shared<Vec<SystemEntry>> = Shared::default(),
    }
}

impl Described for Phase {
    fn kind() -> Kind {
        Kind::OneOf {
            values: [Self::Input, Self::Motion, Self::Rules, Self::Physics].iter().map(to_json).collect(),
        }
    }
}

impl Described for RunContext {
    fn kind() -> Kind {
        Kind::OneOf { values: [Self::Server, Self::Client, Self::Both].iter().map(to_json).collect() }
    }
}

impl Plugins {
    pub fn of(schedule: &Schedule) -> Self {
        let entries = schedule.plugins.iter().map(|plugin| &plugin.outline).map(|outline| PluginEntry {
            name: outline.name.clone(),
            description: outline.description.clone(),
            requires: outline.requires.clone(),
            options: outline.options.clone(),
        });
        Self { entries: Shared::new(entries.collect()) }
    }
}

impl Systems {
    pub fn of(schedule: &Schedule) -> Self {
        let entries = schedule.systems.iter().map(|Scheduled { name, outline, .. }| SystemEntry {
            name: name.to_string(),
            phase: outline.phase,
            runs_on: outline.runs_on,
            character: outline.character,
        });
        Self { entries: Shared::new(entries.collect()) }
    }
}

#[derive(Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct WorldDump {
    pub plugins: Vec<PluginEntry>,
    #[serde(flatten)]
    pub state: Dump,
}

pub fn dump_world(world: &World) -> WorldDump {
    WorldDump {
        plugins: world.get::<Plugins>(Entity::WORLD).unwrap_or_default().entries.to_vec(),
        state: world.dump(),
    }
}

#[derive(Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct DescribedEntity {
    pub entity: DumpedEntity,
    /// For each of the world's plugins, in their order, the traits that it owns and the entity holds.
    pub owned: Vec<Vec<String>>,
}

pub fn describe_entity(world: &World, entity: Entity) -> Result<DescribedEntity> {
    let entity = world.dump_entity(entity);
    let held = |plugin: &Plugin| {
        plugin.outline.traits.iter().filter(|name| entity.traits.contains_key(*name)).cloned().collect()
    };
    let owned = schedule(world)?.plugins.iter().map(held).collect();
    Ok(DescribedEntity { entity, owned })
}

/// Sixteen hexadecimal digits over the tick, the random state and every trait that is not scratch.
pub fn hash_world(world: &World) -> String {
    format!("{:016x}", digest_world(world))
}

/// [`hash_world`] as a number.
pub fn digest_world(world: &World) -> u64 {
    let mut digest = Digest::default();
    world.digest(&mut digest);
    if let Some(randomness) = world.find_resource::<Randomness>() {
        randomness.borrow().digest(&mut digest);
    }
    digest.finish()
}
