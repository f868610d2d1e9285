//! The fixed step: plugins, the world that they make, and running it a tick at a time.

mod error;
mod history;
mod input;
mod inspect;
mod lifecycle;
mod order;
mod player;
mod plugin;
mod profile;
mod random;
mod run;
mod scene;
mod schedule;
mod trail;

pub use error::StepError;
pub use history::PoseHistory;
pub use input::{ActionSchema, Controls, Input, MAX_ACTIONS};
pub use inspect::{DescribedEntity, describe_entity};
pub use inspect::{
    PluginEntry, Plugins, SystemEntry, Systems, WorldDump, digest_world, dump_world, hash_world,
};
pub use lifecycle::{Networked, WorldOptions, assemble, destroy, reset, set_up_for_scene, start};
pub use order::ENGINE_ORDER;
pub use player::{
    Arriving, Controlled, Player, ViewTick, adopt_player, announce_respawn, announce_spawn, first_character,
};
pub use plugin::{CharacterHook, Disposer, Plugin, Setup, System, SystemFn, TraitEntry};
pub use profile::{Clock, Timings, read_profile, set_profiling};
pub use random::{Luck, Randomness, random, random_of};
pub use run::{Watcher, replay, replay_watched, step, step_watched};
pub use scene::{Built, Hidden, Name, SceneLog, add_to_scene, build_scene, set_building};
pub use schedule::{Schedule, Scheduled, require_plugin, schedule};
pub use trail::Trail;
