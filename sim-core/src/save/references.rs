//! How a save names an entity, as ids do not outlast a world.
//!
//! `character` is the save's own player, `player:ID` any player's character, `name:NAME` an entity of the
//! scene, and `saved:ID` an entity in the same section.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::keeping::Keeping;
use super::{SaveError, rows, scenery};
use crate::Result;
use crate::schema::{EntityId, Shared};
use crate::step::{Name, Player, schedule};
use crate::world::{Entity, World};

const OWN: &str = "character";
const SAVED: &str = "saved:";

/// A reference in two parts, so that making one copies no text.
type Reference = (&'static str, Shared<String>);
/// Every entity that any section can name.
pub(super) type Outsiders = Rc<FxHashMap<EntityId, Reference>>;

#[derive(Default)]
pub(super) struct References {
    /// Ids that no living entity has, standing in for a player or a scene's entity that is not here.
    absent: Vec<(EntityId, Shared<String>)>,
    pub reading: Option<Rc<Naming>>,
    pub restoring: Option<Targets>,
}

fn outside(world: &World, entity: Entity) -> Option<Reference> {
    let player = world.get::<Player>(entity).map(|player| ("player:", player.id));
    player.or_else(|| scenery::name_of(world, entity).map(|name| ("name:", name)))
}

fn present(world: &World) -> impl Iterator<Item = (EntityId, Reference)> {
    let candidates = world.holders::<Player>().into_iter().chain(world.holders::<Name>());
    candidates.filter_map(|entity| Some((world.id(entity), outside(world, entity)?)))
}

fn spell((prefix, name): &Reference) -> String {
    format!("{prefix}{}", **name)
}

fn by_reference(world: &World) -> FxHashMap<String, EntityId> {
    present(world).map(|(id, reference)| (spell(&reference), id)).collect()
}

pub(super) fn outsiders(world: &World, keeping: &Keeping) -> Outsiders {
    let absent = keeping.references.absent.iter().map(|(id, reference)| (*id, ("", reference.clone())));
    Rc::new(absent.chain(present(world)).collect())
}

/// The names that hold within one section.
pub(super) struct Naming {
    holder: EntityId,
    /// In order.
    saved: Vec<EntityId>,
}

impl Naming {
    pub fn of(world: &World, holder: Entity, saved: &[EntityId]) -> Self {
        Self { holder: world.id(holder), saved: saved.into() }
    }

    pub fn name(&self, id: EntityId, outside: Option<&Reference>) -> Option<String> {
        if id == self.holder {
            return Some(OWN.into());
        }
        self.saved.binary_search(&id).ok().map(|_| format!("{SAVED}{}", id.0)).or_else(|| outside.map(spell))
    }
}

/// What the references of one section stand for in this world.
pub(super) struct Targets {
    pub holder: Entity,
    own: EntityId,
    /// By the id that each had when it was saved.
    pub saved: FxHashMap<i64, EntityId>,
    outside: Option<FxHashMap<String, EntityId>>,
}

impl Targets {
    pub fn of(world: &World, holder: Entity) -> Self {
        Self { holder, own: world.id(holder), saved: FxHashMap::default(), outside: None }
    }

    fn find(&mut self, world: &World, reference: &str) -> Option<EntityId> {
        match reference.strip_prefix(SAVED) {
            Some(id) => self.saved.get(&id.parse().ok()?).copied(),
            None if reference == OWN => Some(self.own),
            None => self.outside.get_or_insert_with(|| by_reference(world)).get(reference).copied(),
        }
    }

    /// As `find`, with a stand-in for one that may yet appear.
    pub fn await_id(&mut self, world: &mut World, reference: &str) -> Result<EntityId> {
        let found = self.find(world, reference);
        if found.is_some() || reference.starts_with(SAVED) {
            return Ok(found.unwrap_or(EntityId::NONE));
        }
        let stand_in = world.spawn()?;
        let id = world.id(stand_in);
        world.discard(stand_in);
        Keeping::of(world)?.borrow_mut().references.absent.push((id, String::from(reference).into()));
        self.outside.get_or_insert_default().insert(reference.into(), id);
        Ok(id)
    }
}

/// In a `read`, the text that stands for an entity. `None` for one that no restore could find.
pub fn refer(world: &World, entity: Entity) -> Result<Option<String>> {
    let naming = Keeping::of(world)?.borrow().references.reading.clone();
    let naming = naming.ok_or(SaveError::OutsideSave { call: "refer", during: "read" })?;
    Ok(naming.name(world.id(entity), outside(world, entity).as_ref()))
}

/// In a `restore`, the entity that [`refer`] named, if it is here.
pub fn find(world: &World, reference: &str) -> Result<Option<Entity>> {
    let keeping = Keeping::of(world)?;
    let restoring = &mut keeping.borrow_mut().references.restoring;
    let targets = restoring.as_mut().ok_or(SaveError::OutsideSave { call: "find", during: "restore" })?;
    Ok(targets.find(world, reference).and_then(|id| world.find(id)))
}

/// An entity is going that may come back, and the saved fields that point at it must then do so again.
pub(super) fn note_absence(world: &World, entity: Entity) -> Result {
    let saves_entities = schedule(world)?.saves().any(|save| save.outline.entities.is_some());
    if let Some(reference) = outside(world, entity).filter(|_| saves_entities) {
        Keeping::of(world)?.borrow_mut().references.absent.push((world.id(entity), spell(&reference).into()));
    }
    Ok(())
}

/// Points the saved traits' fields at each absent entity that has appeared.
pub(super) fn link(world: &mut World) -> Result {
    let keeping = Keeping::of(world)?;
    if keeping.borrow().references.absent.is_empty() {
        return Ok(());
    }
    let (here, mut arrived) = (by_reference(world), FxHashMap::default());
    keeping.borrow_mut().references.absent.retain(|(old, reference)| {
        let new = here.get(&**reference);
        arrived.extend(new.map(|new| (old.0, *new)));
        new.is_none()
    });
    if arrived.is_empty() {
        return Ok(());
    }
    let schedule = schedule(world)?;
    for outline in schedule.saves().map(|save| &save.outline) {
        let tables = rows::tables_of(world, outline)?;
        for record in keeping.borrow_mut().fixtures.waiting_mut(&outline.key) {
            record.relink(world, &tables, &arrived)?;
        }
        for id in tables
            .into_iter()
            .filter(|id| rows::has_references(world.table(*id).schema()))
            .collect::<Vec<_>>()
        {
            let holders = world.table(id).holders().ones().filter_map(|slot| world.at(slot as u32));
            for entity in holders.collect::<Vec<_>>() {
                let mut row = world.row(entity, id).unwrap_or_default();
                if rows::relink(world.table(id).schema(), &mut row, &arrived)? {
                    world.set_row(entity, id, &row)?;
                }
            }
        }
    }
    Ok(())
}
