//! Reading and restoring every plugin's section of one save.

use std::rc::Rc;

use serde_json::{Map, Value, json};

use super::cast::{self, Cast};
use super::error::bad;
use super::keeping::Keeping;
use super::references::{Naming, Outsiders, Targets, outsiders};
use super::{PluginSave, SaveError, SaveScope};
use crate::Result;
use crate::schema::parse_json;
use crate::step::{Schedule, schedule};
use crate::world::{Entity, World};

pub struct Section {
    pub key: String,
    pub version: u32,
    /// As JSON.
    pub data: String,
    pub entities: Option<Cast>,
}

/// The saves that make up her save, or the world's, in dependency order.
pub(super) fn saves_of(schedule: &Schedule, holder: Entity) -> impl Iterator<Item = &PluginSave> {
    let scope = if holder == Entity::WORLD { SaveScope::World } else { SaveScope::Player };
    schedule.saves().filter(move |save| save.outline.scope == scope)
}

/// `known` is made on first need, and shared by the saves of one tick.
pub(super) fn read(
    world: &mut World,
    holder: Entity,
    known: &mut Option<Outsiders>,
) -> Result<Rc<[Section]>> {
    let (schedule, keeping) = (schedule(world)?, Keeping::of(world)?);
    let mut sections = Vec::new();
    for PluginSave { outline, read, .. } in saves_of(&schedule, holder) {
        let mut naming = Rc::new(Naming::of(world, holder, &[]));
        let mut entities = None;
        if outline.entities.is_some() {
            let known = known.get_or_insert_with(|| outsiders(world, &keeping.borrow())).clone();
            naming = entities.insert(Cast::gather(world, outline, holder, known)?).naming.clone();
        }
        keeping.borrow_mut().references.reading = Some(naming);
        let data = read(world, holder);
        keeping.borrow_mut().references.reading = None;
        sections.push(Section { key: outline.key.clone(), version: outline.version, data: data?, entities });
    }
    Ok(sections.into())
}

pub(super) fn to_value(sections: &[Section]) -> Result<Value> {
    let mut all = Map::new();
    for Section { key, version, data, entities } in sections {
        let records = entities.as_ref().map(|cast| cast.json(0..cast.count())).unwrap_or_default();
        let mut section = json!({ "version": version, "data": data });
        section["entities"] = parse_json(key, &format!("[{records}]"))?;
        all.insert(key.clone(), section);
    }
    Ok(all.into())
}

/// A plugin with no section in the save keeps what its `setup` or its `onCharacterSpawn` made.
pub(super) fn restore(world: &mut World, holder: Entity, sections: &Value) -> Result {
    let schedule = schedule(world)?;
    for save in saves_of(&schedule, holder) {
        let key = &save.outline.key;
        if let Some(section) = sections.get(key) {
            restore_section(world, holder, save, section)
                .map_err(|error| SaveError::SaveRefused { key: key.clone(), cause: error.message.into() })?;
        }
    }
    Ok(())
}

fn restore_section(world: &mut World, holder: Entity, save: &PluginSave, section: &Value) -> Result {
    let (keeping, outline) = (Keeping::of(world)?, &save.outline);
    if section["version"] != outline.version {
        return Err(bad(format!("it has version {}, and this game {}", section["version"], outline.version)));
    }
    let mut targets = Targets::of(world, holder);
    let records = section["entities"].as_array();
    match records {
        Some(records) if outline.entities.is_some() => cast::restore(world, outline, records, &mut targets)?,
        Some(records) if !records.is_empty() => {
            return Err(bad(
                "it holds entities, and its plugin saves none: remove them in a migration".into()
            ));
        }
        _ => {}
    }
    keeping.borrow_mut().references.restoring = Some(targets);
    let outcome = (save.restore)(world, holder, section["data"].as_str().unwrap_or_default());
    keeping.borrow_mut().references.restoring = None;
    outcome
}

/// The entities in her save leave with her.
pub(super) fn destroy_entities(world: &mut World, her: Entity) -> Result {
    let (schedule, mut outcome) = (schedule(world)?, Ok(()));
    for save in saves_of(&schedule, her) {
        for entity in cast::members(world, &save.outline, her)? {
            outcome = outcome.and(world.destroy(entity));
        }
    }
    outcome
}
