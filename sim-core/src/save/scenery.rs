//! The scene's entities in the world's save. The scene spawns each again, and its name finds its record.

use std::collections::BTreeMap;

use super::keeping::Keeping;
use super::record::{Identity, Record, announce};
use super::sections::saves_of;
use super::{SaveError, SaveOutline, cast, references, rows};
use crate::Result;
use crate::schema::Shared;
use crate::step::{Name, Randomness, schedule};
use crate::world::{Entity, TraitId, World};

#[derive(Default)]
struct Scenery {
    /// The last serial before each stretch of building, then the last within it.
    bounds: Vec<i64>,
    /// Whether a scene has spawned anything since [`settle`] looked.
    changed: bool,
}

#[derive(Clone)]
enum Fixture {
    /// It is saved from now on, whatever becomes of it.
    Standing(Entity),
    /// The scene has yet to spawn it, or has unmounted it.
    Waiting(Record),
}

/// By a save's key, then by name.
#[derive(Default)]
pub(super) struct Fixtures(BTreeMap<String, BTreeMap<String, Fixture>>);

impl Fixtures {
    fn of(&mut self, key: &str) -> &mut BTreeMap<String, Fixture> {
        self.0.entry(key.into()).or_default()
    }

    pub fn hold(&mut self, key: &str, record: Record) {
        if let Identity::Named(name) | Identity::Gone(name) = &record.identity {
            self.of(key).insert(name.to_string(), Fixture::Waiting(record));
        }
    }

    pub fn waiting_mut(&mut self, key: &str) -> impl Iterator<Item = &mut Record> {
        self.of(key).values_mut().filter_map(|fixture| match fixture {
            Fixture::Waiting(record) => Some(record),
            Fixture::Standing(_) => None,
        })
    }
}

/// A scene's code has started or ended.
pub(crate) fn note_building(world: &mut World) {
    let (scenery, last) = (world.resource::<Scenery>(), world.last_serial());
    let Scenery { bounds, changed } = &mut *scenery.borrow_mut();
    if bounds.pop_if(|bound| *bound == last).is_none() {
        bounds.push(last);
        *changed = true;
    }
}

impl Scenery {
    fn holds(&self, world: &World, entity: Entity) -> bool {
        self.bounds.partition_point(|bound| *bound < world.id(entity).0) % 2 == 1
    }
}

pub(super) fn is_scenery(world: &World, entity: Entity) -> bool {
    world.find_resource::<Scenery>().is_some_and(|scenery| scenery.borrow().holds(world, entity))
}

pub(super) fn name_of(world: &World, entity: Entity) -> Option<Shared<String>> {
    world.get::<Name>(entity).map(|it| it.name).filter(|name| !name.is_empty() && is_scenery(world, entity))
}

/// Moves the scene's entities out of `members`, and into `fixtures`.
fn enrol(
    world: &World,
    key: &str,
    members: &mut Vec<Entity>,
    fixtures: &mut BTreeMap<String, Fixture>,
) -> Result {
    let Some(scenery) = world.find_resource::<Scenery>() else { return Ok(()) };
    let scenery = scenery.borrow();
    for entity in members.extract_if(.., |entity| scenery.holds(world, *entity)) {
        let unnamed = || SaveError::SavedWithoutName { key: key.into(), entity: world.id(entity).0 };
        let name = name_of(world, entity).ok_or_else(unnamed)?.to_string();
        match fixtures.get(&name) {
            Some(Fixture::Standing(other)) if *other != entity && world.is_alive(*other) => {
                return Err(SaveError::SavedNameTaken { key: key.into(), name }.into());
            }
            Some(Fixture::Waiting(_)) => {}
            _ => drop(fixtures.insert(name, Fixture::Standing(entity))),
        }
    }
    Ok(())
}

/// The records of the scene's entities, which it takes out of `members`.
pub(super) fn records(
    world: &World,
    outline: &SaveOutline,
    tables: &[TraitId],
    members: &mut Vec<Entity>,
) -> Result<Vec<Record>> {
    let mut fixtures = Keeping::of(world)?.borrow_mut().fixtures.of(&outline.key).clone();
    enrol(world, &outline.key, members, &mut fixtures)?;
    let record = |(name, fixture): (String, _)| match fixture {
        Fixture::Standing(entity) if world.is_alive(entity) => {
            Record::of(world, tables, entity, Identity::Named(name.into()))
        }
        Fixture::Standing(_) => Record::bare(Identity::Gone(name.into())),
        Fixture::Waiting(record) => record,
    };
    Ok(fixtures.into_iter().map(record).collect())
}

/// Gives each entity of the scene the record that waits for it.
pub(super) fn dress(world: &mut World, outline: &SaveOutline) -> Result {
    let (keeping, tables) = (Keeping::of(world)?, rows::tables_of(world, outline)?);
    let mut added = Vec::new();
    for entity in world.holders::<Name>() {
        let Some(name) = name_of(world, entity) else { continue };
        let record = match keeping.borrow_mut().fixtures.of(&outline.key).get_mut(&*name) {
            Some(Fixture::Standing(old)) if !world.is_alive(*old) => {
                Fixture::Waiting(Record::bare(Identity::Gone(name)))
            }
            Some(fixture @ Fixture::Waiting(_)) => std::mem::replace(fixture, Fixture::Standing(entity)),
            _ => continue,
        };
        match record {
            Fixture::Waiting(Record { identity: Identity::Gone(_), .. }) => world.destroy(entity)?,
            Fixture::Waiting(record) => record.lay(world, &tables, entity, &mut added)?,
            Fixture::Standing(_) => {}
        }
    }
    announce(world, added)?;
    let mut members = cast::members(world, outline, Entity::WORLD)?;
    enrol(world, &outline.key, &mut members, keeping.borrow_mut().fixtures.of(&outline.key))
}

/// Runs before each step, by when a scene has given its new entities all their traits.
pub(crate) fn settle(world: &mut World) -> Result {
    let Some(scenery) = world.find_resource::<Keeping>().and_then(|_| world.find_resource::<Scenery>())
    else {
        return Ok(());
    };
    if !std::mem::take(&mut scenery.borrow_mut().changed) {
        return Ok(());
    }
    let schedule = schedule(world)?;
    let outlines = saves_of(&schedule, Entity::WORLD).map(|save| &save.outline);
    outlines.filter(|outline| outline.entities.is_some()).try_for_each(|outline| dress(world, outline))?;
    references::link(world)
}

/// An entity that the scene's own code destroys is only unmounted, and its record waits for the next.
pub(super) fn ending(world: &mut World, entity: Entity) -> Result {
    let Some(name) = name_of(world, entity) else { return Ok(()) };
    if !world.resource::<Randomness>().borrow().is_building() {
        return Ok(());
    }
    let (keeping, schedule) = (Keeping::of(world)?, schedule(world)?);
    for outline in saves_of(&schedule, Entity::WORLD).map(|save| &save.outline) {
        let (tables, fixtures) = (rows::tables_of(world, outline)?, &mut keeping.borrow_mut().fixtures);
        let is_saved = match fixtures.of(&outline.key).get(&*name) {
            Some(Fixture::Standing(standing)) => *standing == entity,
            Some(Fixture::Waiting(_)) => false,
            None => tables.first().is_some_and(|id| world.holds(entity, *id)),
        };
        if is_saved {
            fixtures.hold(&outline.key, Record::of(world, &tables, entity, Identity::Named(name.clone())));
        }
    }
    references::note_absence(world, entity)
}
