//! The fixed step: plugins, the world that they make, and running it a tick at a time.

mod error;
mod input;
mod inspect;
mod lifecycle;
mod order;
mod player;
mod plugin;
mod random;
mod run;
mod schedule;

pub use error::StepError;
pub use input::{ActionSchema, Controls, Input, MAX_ACTIONS};
pub use inspect::{PluginEntry, Plugins, SystemEntry, Systems, WorldDump, dump_world, hash_world};
pub use lifecycle::{WorldOptions, destroy, reset, start};
pub use order::ENGINE_ORDER;
pub use player::{Controlled, adopt_player, announce_respawn, announce_spawn, first_character};
pub use plugin::{CharacterHook, Disposer, Plugin, Setup, System, SystemFn, TraitEntry};
pub use random::{Luck, Randomness, build_scene, random, random_of};
pub use run::{replay, step};
pub use schedule::{Schedule, Scheduled, require_plugin, schedule};
