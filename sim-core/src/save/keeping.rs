//! Whose saves a world keeps, from their offer to their last capture.

use std::cell::RefCell;
use std::rc::Rc;

use serde_json::Value;

use super::references::References;
use super::scenery::{self, Fixtures};
use super::{SaveError, Section, sections};
use crate::Result;
use crate::step::{Controlled, Player};
use crate::world::{Entity, World};

#[derive(Clone)]
enum Stage {
    /// Her save waits for her character.
    Offered(Rc<Value>),
    Present(Entity),
    /// As she was when her character was destroyed. If she comes back, this is restored.
    Left(Result<Rc<[Section]>>),
}

#[derive(Default)]
pub(super) struct Keeping {
    place: String,
    players: Vec<(String, Stage)>,
    partings: u32,
    keeps_world: bool,
    /// With no room, she is placed again only as a level starts afresh, or another does.
    restarted: bool,
    pub references: References,
    pub fixtures: Fixtures,
}

impl Keeping {
    pub fn of(world: &World) -> Result<Rc<RefCell<Self>>> {
        Ok(world.find_resource().ok_or(SaveError::SavesOff)?)
    }

    fn stage(&mut self, player: &str) -> Option<&mut Stage> {
        self.players.iter_mut().find(|(id, _)| id == player).map(|(_, stage)| stage)
    }

    fn player_of(&self, her: Entity) -> Option<String> {
        let is_hers = |(_, stage): &&(String, Stage)| matches!(stage, Stage::Present(other) if *other == her);
        self.players.iter().find(is_hers).map(|(id, _)| id.clone())
    }
}

/// One save as it was on one tick.
pub struct Captured {
    /// `None` for the world's.
    pub player: Option<String>,
    pub has_left: bool,
    /// An error only for one who has left, and could not be read as she did.
    pub sections: Result<Rc<[Section]>>,
}

/// Starts to keep saves. `place` names the level that a saved position belongs to.
pub fn keep(world: &mut World, place: &str) {
    world.insert_resource(Keeping { place: place.into(), ..Keeping::default() });
    world.set_last_listener(Some(Rc::new(ending)));
}

pub fn place_name(world: &World) -> String {
    Keeping::of(world).map(|keeping| keeping.borrow().place.clone()).unwrap_or_default()
}

/// Whether a position that was saved in `place` holds here and now.
pub fn is_same_place(world: &World, place: &str) -> bool {
    Keeping::of(world).is_ok_and(|keeping| keeping.borrow().place == place && !keeping.borrow().restarted)
}

/// Gives the sections that her next character is restored from. With no room, that is the next one placed.
pub fn offer(world: &mut World, player: &str, sections: Value) -> Result {
    forget(world, player)?;
    Keeping::of(world)?.borrow_mut().players.push((player.into(), Stage::Offered(Rc::new(sections))));
    Ok(())
}

pub fn forget(world: &mut World, player: &str) -> Result {
    Keeping::of(world)?.borrow_mut().players.retain(|(id, _)| id != player);
    Ok(())
}

/// Restores the world's sections. Until that has succeeded, no capture holds the world's save.
pub fn restore_world(world: &mut World, sections: &Value) -> Result {
    let keeping = Keeping::of(world)?;
    scenery::settle(world)?;
    let last = world.last_serial();
    sections::restore(world, Entity::WORLD, sections).inspect_err(|_| undo_spawns(world, last))?;
    keeping.borrow_mut().keeps_world = true;
    scenery::settle(world)
}

/// How many kept players have left. A host saves when it changes.
pub fn partings(world: &World) -> u32 {
    Keeping::of(world).map_or(0, |keeping| keeping.borrow().partings)
}

/// The world's save and every player's, from this tick: all of them, or an error.
pub fn capture(world: &mut World) -> Result<Vec<Captured>> {
    let keeping = Keeping::of(world)?;
    let (players, keeps_world) = (keeping.borrow().players.clone(), keeping.borrow().keeps_world);
    let (mut all, mut outsiders) = (Vec::new(), None);
    if keeps_world {
        let sections = Ok(sections::read(world, Entity::WORLD, &mut outsiders)?);
        all.push(Captured { player: None, has_left: false, sections });
    }
    for (player, stage) in players {
        let (has_left, sections) = match stage {
            Stage::Offered(_) => continue,
            Stage::Present(her) => (false, Ok(sections::read(world, her, &mut outsiders)?)),
            Stage::Left(sections) => (true, sections),
        };
        all.push(Captured { player: Some(player), has_left, sections });
    }
    Ok(all)
}

/// Restores her save, once every `onCharacterSpawn` has run. On an error her spawner destroys her.
pub(crate) fn spawned(world: &mut World, her: Entity) -> Result {
    let Ok(keeping) = Keeping::of(world) else { return Ok(()) };
    let id = world.get::<Player>(her).map(|player| player.id);
    let waits = |(player, stage): &&(String, Stage)| {
        !matches!(stage, Stage::Present(_)) && id.as_ref().is_none_or(|id| **id == *player)
    };
    let Some((player, stage)) = keeping.borrow().players.iter().find(waits).cloned() else { return Ok(()) };
    let sections = match stage {
        Stage::Offered(sections) => sections,
        Stage::Left(sections) => Rc::new(sections::to_value(&sections?)?),
        Stage::Present(_) => return Ok(()),
    };
    sections::restore(world, her, &sections).inspect_err(|_| undo_spawns(world, world.id(her).0))?;
    if let Some(stage) = keeping.borrow_mut().stage(&player) {
        *stage = Stage::Present(her);
    }
    keeping.borrow_mut().restarted = false;
    super::references::link(world)
}

fn undo_spawns(world: &mut World, last: i64) {
    for entity in world.entities().filter(|entity| world.id(*entity).0 > last).collect::<Vec<_>>() {
        drop(world.destroy(entity));
    }
}

/// Hears of an entity's end after every other listener, so whatever those took from her is not saved.
fn ending(world: &mut World, entity: Entity) -> Result {
    match world.has::<Controlled>(entity) {
        true => part(world, entity),
        false => scenery::ending(world, entity),
    }
}

fn part(world: &mut World, her: Entity) -> Result {
    let keeping = Keeping::of(world)?;
    let Some(player) = keeping.borrow().player_of(her) else { return Ok(()) };
    let sections = sections::read(world, her, &mut None);
    let outcome = sections.clone().map(drop);
    if let Some(stage) = keeping.borrow_mut().stage(&player) {
        *stage = Stage::Left(sections);
    }
    keeping.borrow_mut().partings += 1;
    keeping.borrow_mut().restarted = !world.has::<Player>(her);
    super::references::note_absence(world, her)?;
    outcome.and(sections::destroy_entities(world, her))
}

/// What outlives a reset: each player's save. The world's starts afresh.
pub(crate) struct Outliving(Option<Keeping>);

pub(crate) fn before_reset(world: &mut World) -> (Outliving, Result) {
    let Ok(keeping) = Keeping::of(world) else { return (Outliving(None), Ok(())) };
    let parted = world.holders::<Controlled>().into_iter().map(|her| part(world, her));
    let outcome = parted.fold(Ok(()), Result::and);
    stop(world);
    let (references, fixtures) = Default::default();
    (Outliving(Some(Keeping { references, fixtures, ..keeping.take() })), outcome)
}

pub(crate) fn after_reset(world: &mut World, Outliving(keeping): Outliving) {
    if let Some(keeping) = keeping {
        keep(world, "");
        world.insert_resource(keeping);
    }
}

/// The world is being cleared, which is nobody's leaving.
pub(crate) fn stop(world: &mut World) {
    world.set_last_listener(None);
}
