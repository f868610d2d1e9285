use super::{Character, SpawnProps, return_to_spawn};
use crate::Result;
use crate::compose::Phase;
use crate::plugins::vitals::{self, Downed};
use crate::step::{Controlled, System, announce_respawn};
use crate::world::{Entity, World};

pub fn system() -> System {
    System::new(Phase::Rules, "respawn", respawn_due).describe(
        "Stands each downed player's character again once her wait is over, and tells every plugin.",
    )
}

/// Whether a player drives this entity as a character, and not as a kart, say.
pub fn is_player_character(world: &World, entity: Entity) -> bool {
    world.has::<Controlled>(entity) && world.has::<Character>(entity)
}

fn respawn_due(world: &mut World) -> Result {
    let mut outcome = Ok(());
    for her in world.holders::<Controlled>() {
        let is_due = world.get::<Downed>(her).is_some_and(|downed| downed.until <= world.tick());
        if is_due && is_player_character(world, her) {
            outcome = outcome.and(respawn_character(world, her));
        }
    }
    outcome
}

/// Stands a player's character at her spawn point with all her health, and runs each `onCharacterRespawn`.
pub fn respawn_character(world: &mut World, character: Entity) -> Result {
    vitals::respawn(world, character, return_to_spawn)?;
    match world.get(character) {
        Some(SpawnProps { props }) => announce_respawn(world, character, &props),
        None => Ok(()),
    }
}
