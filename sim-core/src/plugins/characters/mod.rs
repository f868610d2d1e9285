//! Characters: capsules that walk, jump, climb steps, ride what moves and push what is loose.

mod capsules;
mod error;
mod facing;
mod modifiers;
mod movement;
mod moving;
mod npcs;
mod respawn;
mod save;
mod settings;
mod spawn;
mod walk;
mod walking;

use serde_json::Value;

pub use error::CharacterError;
pub use facing::{CharacterPose, Facing};
pub use modifiers::{
    SpeedModifier, SpeedModifiers, add_speed_modifier, modified, modify_speed, remove_speed_modifier,
    speed_of,
};
pub use moving::{Footing, Moved, Riding, move_and_slide, move_character, move_each};
pub use npcs::{Glide, Steering};
pub use respawn::{is_player_character, respawn_character};
pub use settings::Character;
pub use spawn::{
    SpawnPoint, SpawnProps, add_spawn_point, admit_character, place_character, return_to_spawn, spawn_npc,
};
pub use walk::{Stop, Walk, WalkEnd, WalkOutcome, Walking, agent_of, stop_walking, walk_to};

use crate::Result;
use crate::step::Plugin;

const NAME: &str = "characters";

/// `options` are the settings of every [`Character`] whose props do not give her own.
pub fn characters(options: Value) -> Result<Plugin> {
    let defaults = Character::from_options(options)?;
    let mut plugin = Plugin::engine(NAME, "Characters that walk, jump, climb steps and ride what moves.")
        .save(save::save())
        .owns::<Character>()
        .owns::<CharacterPose>()
        .owns::<Footing>()
        .owns::<Riding>()
        .owns::<SpeedModifiers>()
        .owns::<SpawnPoint>()
        .owns::<SpawnProps>()
        .owns::<Walking>()
        .emits::<WalkEnd>()
        .command::<Walk>(walk::PER_SECOND)
        .command::<Stop>(walk::PER_SECOND)
        .setup(move |world| capsules::set_up(world, defaults).map(Some))
        .system(walk::system())
        .system(respawn::system())
        .system(facing::system())
        .system(npcs::system())
        .system(movement::system())
        .system(modifiers::system());
    plugin.outline.options = defaults.options();
    Ok(plugin)
}
