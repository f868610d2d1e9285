//! The engine's own plugins. Each is declared through the public [`Plugin`] type, as a game's is.

pub mod abilities;
pub mod agenda;
pub mod amounts;
pub mod behaviours;
mod changes;
pub mod characters;
pub mod cooldowns;
pub mod core;
pub mod inventory;
pub mod library;
pub mod machines;
pub mod npcs;
pub mod reach;
pub mod resources;
pub mod rounds;
pub mod stats;
pub mod tracks;
pub mod vitals;
pub mod weapons;

use serde_json::Value;

use crate::Result;
use crate::random::Seed;
use crate::schema::{Missing, conform_fields};
use crate::step::{Plugin, StepError, WorldOptions, assemble, start};
use crate::world::{EventId, Side, TraitId, World};

/// Makes one of the engine's plugins from its options as JSON. `{}` gives the defaults.
pub type Factory = fn(Value) -> Result<Plugin>;

/// Every engine plugin that a game can list, by name.
pub const CATALOG: &[(&str, Factory)] = &[
    ("abilities", abilities::abilities),
    ("behaviours", behaviours::behaviours),
    ("characters", characters::characters),
    ("cooldowns", cooldowns::cooldowns),
    ("inventory", inventory::inventory),
    ("machines", machines::machines),
    ("npcs", npcs::npcs),
    ("resources", resources::resources),
    ("rounds", rounds::rounds),
    ("stats", stats::stats),
    ("tracks", |_| Ok(tracks::tracks())),
    ("weapons", weapons::weapons),
];

/// Makes a world that runs the core and `plugins`.
pub fn create_world(plugins: impl IntoIterator<Item = Plugin>, options: WorldOptions) -> Result<World> {
    start([core::core()].into_iter().chain(plugins).collect(), options)
}

/// Makes a world for a [`Page`](crate::net::Page), which runs its setups once a room has welcomed it.
pub fn create_page_world(plugins: impl IntoIterator<Item = Plugin>, seed: Seed) -> Result<World> {
    let options = WorldOptions { side: Side::Page, seed, scene_seed: None };
    assemble([core::core()].into_iter().chain(plugins).collect(), options)
}

/// The core and every plugin in the catalog, with their default options.
pub fn every_plugin() -> Vec<Plugin> {
    let listed =
        CATALOG.iter().map(|(_, make)| make(serde_json::json!({})).expect("default options are valid"));
    [core::core()].into_iter().chain(listed).collect()
}

/// The engine's plugin called `name`, for a host that lists plugins by name.
pub fn engine_plugin(name: &str, options: Value) -> Result<Plugin> {
    let (_, make) = CATALOG.iter().find(|(known, _)| *known == name).ok_or_else(|| unknown(name))?;
    make(options)
}

/// Takes in one of the engine's traits, which a system may read whether or not its plugin is listed.
pub fn engine_trait(world: &mut World, name: &str) -> Result<TraitId> {
    if let Some(id) = world.trait_named(name).filter(|id| world.table(*id).schema().native.is_some()) {
        return Ok(id);
    }
    let mut entries = every_plugin().into_iter().flat_map(|plugin| plugin.traits);
    (entries.find(|entry| (entry.schema)().name == name).ok_or_else(|| unknown(name))?.register)(world)
}

/// As [`engine_trait`], for an event.
pub fn engine_event(world: &mut World, name: &str) -> Result<EventId> {
    let mut schemas = every_plugin().into_iter().flat_map(|plugin| plugin.events);
    world.register_event(schemas.find(|schema| schema.name == name).ok_or_else(|| unknown(name))?)
}

/// For a factory that has no options, so that a misplaced one is not passed over.
pub fn no_options(plugin: &str, options: &Value) -> Result {
    conform_fields(&format!("{plugin}()"), &[], options.clone(), Missing::Refused).map(drop)
}

fn unknown(name: &str) -> StepError {
    StepError::NotInEngine { name: name.into() }
}
