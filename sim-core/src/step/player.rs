//! What makes an entity a player's, and the hooks that tell each plugin of her.

use serde_json::Value;

use super::{CharacterHook, Controls, Input, Luck, Plugin, schedule};
use crate::schema::Shared;
use crate::world::{Entity, World};
use crate::{Result, define_trait};

define_trait! {
    /// A player's input drives this entity.
    pub struct Controlled("core.controlled", Everyone) {}
}

define_trait! {
    /// On the character of a player in a room.
    pub struct Player("core.player", Owner) {
        /// What the room's `authenticate` called her, or else `guest-` and a number.
        pub id: Shared<String> = Shared::default(),
        /// False while her character waits for her to reconnect.
        pub connected: bool = true,
    }
}

define_trait! {
    /// On a player's character: the room's tick at which her page showed the others, as she gave this tick's input.
    #[derive(Copy)]
    pub struct ViewTick("core.viewTick", Local) {
        pub tick: f64 = 0.0,
    }
}

/// The player whom a room is spawning, so that `onCharacterSpawn` knows who she is.
#[derive(Default)]
pub struct Arriving(pub Option<Player>);

/// Gives an entity the traits of one that a player drives.
pub fn adopt_player(world: &mut World, character: Entity) -> Result {
    let luck = Luck::deal(world, character);
    let arriving = world.find_resource::<Arriving>().and_then(|arriving| arriving.borrow_mut().0.take());
    arriving.map_or(Ok(()), |player| world.set(character, player))?;
    world.set(character, Controls::default())?;
    world.set(character, Input::default())?;
    world.set(character, luck)?;
    world.set(character, Controlled {})
}

/// Runs each plugin's `onCharacterSpawn`, in dependency order, and restores her save. She holds her base
/// traits by now.
pub fn announce_spawn(world: &mut World, character: Entity, props: &Value) -> Result {
    announce(world, character, props, |plugin| plugin.on_character_spawn.as_ref())?;
    crate::save::spawned(world, character)
}

pub fn announce_respawn(world: &mut World, character: Entity, props: &Value) -> Result {
    announce(world, character, props, |plugin| plugin.on_character_respawn.as_ref())
}

fn announce(
    world: &mut World,
    character: Entity,
    props: &Value,
    hook: fn(&Plugin) -> Option<&CharacterHook>,
) -> Result {
    schedule(world)?.plugins.iter().filter_map(hook).try_for_each(|hook| hook(world, character, props))
}

/// Whose commands and keys the host's are: on a page hers, and elsewhere the oldest player's.
pub fn first_character(world: &World) -> Option<Entity> {
    if !world.authoritative() {
        return world.predicted();
    }
    world.holders::<Controlled>().into_iter().min_by_key(|character| world.id(*character))
}
