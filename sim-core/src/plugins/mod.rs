//! The engine's own plugins. Each is declared through the public [`Plugin`] type, as a game's is.

pub mod behaviours;
pub mod characters;
pub mod core;
pub mod tracks;

use serde_json::Value;

use crate::Result;
use crate::step::{Plugin, WorldOptions, start};
use crate::world::World;

/// Makes one of the engine's plugins from its options as JSON. `{}` gives the defaults.
pub type Factory = fn(Value) -> Result<Plugin>;

/// Every engine plugin that a game can list, by name.
pub const CATALOG: &[(&str, Factory)] = &[
    ("behaviours", behaviours::behaviours),
    ("characters", characters::characters),
    ("tracks", |_| Ok(tracks::tracks())),
];

/// Makes a world that runs the core and `plugins`.
pub fn create_world(plugins: impl IntoIterator<Item = Plugin>, options: WorldOptions) -> Result<World> {
    start([core::core()].into_iter().chain(plugins).collect(), options)
}

/// The core and every plugin in the catalog, with their default options.
pub fn every_plugin() -> Vec<Plugin> {
    let listed =
        CATALOG.iter().map(|(_, make)| make(serde_json::json!({})).expect("default options are valid"));
    [core::core()].into_iter().chain(listed).collect()
}
