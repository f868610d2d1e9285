//! The entities in one section. Their cells are copied at once, and become text a few at a time.

use std::fmt::Write;
use std::ops::Range;
use std::rc::Rc;

use serde_json::Value;

use super::error::bad;
use super::keeping::Keeping;
use super::record::{Identity, Record, announce};
use super::references::{Naming, Outsiders, Targets};
use super::{SaveError, SaveOutline, rows, scenery};
use crate::Result;
use crate::math::Tick;
use crate::schema::{Cell, Kind, Schema};
use crate::step::{Controlled, schedule};
use crate::world::{Entity, TraitId, World};

pub struct Cast {
    tick: Tick,
    schemas: Vec<Schema>,
    records: Vec<Record>,
    pub(super) naming: Rc<Naming>,
    outsiders: Outsiders,
}

/// The entities that a section of `holder`'s save keeps, oldest first. No player's character is one.
pub(super) fn members(world: &World, outline: &SaveOutline, holder: Entity) -> Result<Vec<Entity>> {
    let Some(table) = rows::tables_of(world, outline)?.first().map(|id| world.table(*id)) else {
        return Ok(Vec::new());
    };
    let owner = outline.entities.as_ref().and_then(|entities| entities.owner.as_ref());
    let owners = table
        .schema()
        .spans()
        .find(|(field, _)| Some(&field.name) == owner && matches!(field.kind, Kind::Entity { .. }));
    if owners.is_none() && holder != Entity::WORLD {
        return Err(bad(format!(
            "{}'s entities.owner must be an entity field of {}",
            outline.key,
            table.schema().name
        )));
    }
    let (owners, her) =
        (owners.map(|(_, span)| &table.lanes()[span.start]), Cell::F64(world.id(holder).0 as f64));
    let players = world.table_of::<Controlled>();
    let is_member = |slot: &u32| {
        *slot != 0
            && owners.is_none_or(|owners| owners.get(*slot) == her)
            && players.is_none_or(|players| !players.holds(*slot))
    };
    let slots = table.holders().ones().map(|slot| slot as u32).filter(is_member);
    let mut members: Vec<_> = slots.filter_map(|slot| world.at(slot)).collect();
    members.sort_unstable_by_key(|entity| world.id(*entity));
    Ok(members)
}

fn schemas_of(world: &World, tables: &[TraitId]) -> Vec<Schema> {
    tables.iter().map(|id| world.table(*id).schema().clone()).collect()
}

fn check_saved_once(world: &World, outline: &SaveOutline, members: &[Entity]) -> Result {
    for other in schedule(world)?.saves().map(|save| &save.outline).filter(|other| other.key != outline.key) {
        if let Some(id) = rows::tables_of(world, other)?.first()
            && let Some(entity) = members.iter().find(|entity| world.table(*id).holds(entity.slot()))
        {
            let (key, other) = (outline.key.clone(), other.key.clone());
            return Err(SaveError::SavedTwice { key, other, entity: world.id(*entity).0 }.into());
        }
    }
    Ok(())
}

impl Cast {
    pub(super) fn gather(
        world: &World,
        outline: &SaveOutline,
        holder: Entity,
        outsiders: Outsiders,
    ) -> Result<Self> {
        let (tables, mut members) = (rows::tables_of(world, outline)?, members(world, outline, holder)?);
        check_saved_once(world, outline, &members)?;
        let mut records = match holder {
            Entity::WORLD => scenery::records(world, outline, &tables, &mut members)?,
            _ => Vec::new(),
        };
        let ids: Vec<_> = members.iter().map(|entity| world.id(*entity)).collect();
        let record =
            |(entity, id): (&Entity, &_)| Record::of(world, &tables, *entity, Identity::Spawned(*id));
        records.extend(members.iter().zip(&ids).map(record));
        let naming = Rc::new(Naming::of(world, holder, &ids));
        Ok(Self { tick: world.tick(), schemas: schemas_of(world, &tables), records, naming, outsiders })
    }

    pub fn count(&self) -> usize {
        self.records.len()
    }

    /// Some of its entities as JSON, with commas between them.
    pub fn json(&self, range: Range<usize>) -> String {
        let name = |id| self.naming.name(id, self.outsiders.get(&id));
        let mut text = String::new();
        for record in self.records.iter().take(range.end).skip(range.start) {
            let _ = write!(
                text,
                "{}{}",
                if text.is_empty() { "" } else { "," },
                record.json(&self.schemas, self.tick, &name)
            );
        }
        text
    }
}

/// Puts the saved entities in the place of any that a `setup` or an `onCharacterSpawn` has just made.
pub(super) fn restore(
    world: &mut World,
    outline: &SaveOutline,
    saved: &[Value],
    targets: &mut Targets,
) -> Result {
    let (tables, is_worlds) = (rows::tables_of(world, outline)?, targets.holder == Entity::WORLD);
    let (schemas, starters) = (schemas_of(world, &tables), members(world, outline, targets.holder)?);
    let mut identities = Vec::new();
    for record in saved {
        identities.push(
            match record["name"].as_str().filter(|_| is_worlds).map(|name| String::from(name).into()) {
                Some(name) if record["gone"] == true => Identity::Gone(name),
                Some(name) => Identity::Named(name),
                None => {
                    let entity = world.spawn()?;
                    let old = record["id"].as_i64();
                    if let Some(old) =
                        old.filter(|old| targets.saved.insert(*old, world.id(entity)).is_some())
                    {
                        return Err(bad(format!("two of its entities have the id {old}")));
                    }
                    Identity::Spawned(world.id(entity))
                }
            },
        );
    }
    let read = |(saved, identity)| Record::read(world, (&tables, &schemas), saved, identity, targets);
    let records: Vec<_> = saved.iter().zip(identities).map(read).collect::<Result<_>>()?;

    for starter in starters {
        if !(is_worlds && scenery::is_scenery(world, starter)) {
            world.destroy(starter)?;
        }
    }
    let (keeping, mut added) = (Keeping::of(world)?, Vec::new());
    for record in records {
        match record.identity {
            Identity::Spawned(id) => {
                world.find(id).map_or(Ok(()), |entity| record.lay(world, &tables, entity, &mut added))?;
            }
            _ => keeping.borrow_mut().fixtures.hold(&outline.key, record),
        }
    }
    announce(world, added).and_then(|()| if is_worlds { scenery::dress(world, outline) } else { Ok(()) })
}
