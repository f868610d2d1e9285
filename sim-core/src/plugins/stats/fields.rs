//! Fields that follow a stat, such as a character's speed or her maximum health.

use std::cell::RefCell;
use std::rc::Rc;

use super::{Modifiers, NAME, StatError, Stats, find_stat};
use crate::Result;
use crate::compose::Phase;
use crate::plugins::amounts;
use crate::schema::{Cell, Field, Kind};
use crate::step::{Disposer, System, require_plugin};
use crate::world::{Entity, Lane, TraitId, Watch, World};

#[derive(Clone)]
struct Binding {
    stat: Rc<str>,
    table: TraitId,
    lane: usize,
    /// How many registrations stand for it.
    count: u32,
    /// For an author's trait: by slot, the value that was last found right, or NaN.
    seen: RefCell<Vec<f64>>,
}

struct Bindings {
    list: Rc<[Binding]>,
    /// On the stats, the modifiers, and each bound trait that Rust declares.
    watches: Vec<(TraitId, Watch)>,
}

pub fn system() -> System {
    System::new(Phase::Motion, "copyFields", copy_changed)
        .describe("Sets each field that follows a stat from its entity's stat.")
        .predicted()
}

/// Keeps a number field of a trait equal to a stat, on every entity that has both.
pub fn register_stat_field(world: &mut World, stat: &str, table: TraitId, field: &str) -> Result<Disposer> {
    require_plugin(world, NAME)?;
    let lane = lane_of(world, amounts::name("a stat's name", stat)?, table, field)?;
    let shared = world
        .find_resource::<Bindings>()
        .unwrap_or_else(|| world.insert_resource(Bindings { list: Rc::default(), watches: Vec::new() }));
    let mut bindings = shared.borrow_mut();
    let mut list = bindings.list.to_vec();
    match list.iter_mut().find(|other| (other.table, other.lane) == (table, lane)) {
        Some(same) if *same.stat == *stat => same.count += 1,
        Some(other) => {
            let (first, owner) = (other.stat.to_string(), world.table(table).schema().name.clone());
            return Err(StatError::FieldTaken { name: stat.into(), first, owner, field: field.into() }.into());
        }
        None => list.push(Binding { stat: stat.into(), table, lane, count: 1, seen: RefCell::default() }),
    }
    bindings.list = list.into();
    for id in [world.trait_id::<Stats>()?, world.trait_id::<Modifiers>()?, table] {
        if world.table(id).schema().native.is_some() && bindings.watches.iter().all(|(other, _)| *other != id)
        {
            bindings.watches.push((id, world.watch_id(id)));
        }
    }
    drop(bindings);
    world.visit::<Stats>().into_iter().try_for_each(|entity| copy(world, entity))?;
    Ok(Box::new(move |_| {
        let mut list = shared.borrow().list.to_vec();
        list.retain_mut(|each| {
            each.count -= u32::from((each.table, each.lane) == (table, lane));
            each.count > 0
        });
        shared.borrow_mut().list = list.into();
        Ok(())
    }))
}

fn lane_of(world: &World, stat: &str, table: TraitId, field: &str) -> Result<usize> {
    let schema = world.table(table).schema();
    let is_number = |field: &Field| matches!(field.kind, Kind::NUMBER | Kind::Float | Kind::Float32);
    let numbers = || schema.spans().filter(|(field, _)| is_number(field));
    numbers().find(|(other, _)| other.name == field).map(|(_, lanes)| lanes.start).ok_or_else(|| {
        let known = numbers().map(|(field, _)| field.name.as_str()).collect::<Vec<_>>();
        let (owner, known) = (schema.name.clone(), format!("[{}]", known.join(", ")));
        StatError::NotNumberField { name: stat.into(), owner, field: field.into(), known }.into()
    })
}

fn copy_changed(world: &mut World) -> Result {
    let Some(bindings) = world.find_resource::<Bindings>() else { return Ok(()) };
    if world.is_focused() {
        return world.predicted().map_or(Ok(()), |her| copy(world, her));
    }
    let Bindings { list, watches } = &*bindings.borrow();
    let mut slots: Vec<_> = watches.iter().flat_map(|(_, watch)| world.take_changes(*watch)).collect();
    let changed = slots.len();
    for Binding { table, lane, seen, .. } in list.iter() {
        if let Some(column) = unwatched(world, *table, *lane) {
            let seen = &mut *seen.borrow_mut();
            seen.resize(column.len(), f64::NAN);
            for slot in slots[..changed].iter().filter(|slot| (**slot as usize) < column.len()) {
                seen[*slot as usize] = f64::NAN;
            }
            slots.extend(world.table(*table).holders_where(|slot| column[slot] != seen[slot]));
        }
    }
    let living = slots.iter().filter_map(|slot| world.at(*slot)).collect::<Vec<_>>();
    living.into_iter().try_for_each(|entity| copy_to(world, entity, list))?;
    for Binding { table, lane, seen, .. } in list.iter() {
        if let Some(column) = unwatched(world, *table, *lane) {
            for slot in slots.iter().filter(|slot| world.table(*table).holds(**slot)) {
                seen.borrow_mut()[*slot as usize] = column[*slot as usize];
            }
        }
    }
    Ok(())
}

/// The column of an author's trait, whose writes nothing reports.
fn unwatched(world: &World, table: TraitId, lane: usize) -> Option<&[f64]> {
    match &world.table(table).lanes()[lane] {
        Lane::F64(values) if world.table(table).schema().native.is_none() => Some(values),
        _ => None,
    }
}

/// Brings an entity's fields up to date with its stats.
pub(super) fn copy(world: &mut World, entity: Entity) -> Result {
    let Some(bindings) = world.find_resource::<Bindings>() else { return Ok(()) };
    copy_to(world, entity, &bindings.borrow().list)
}

fn copy_to(world: &mut World, entity: Entity, bindings: &[Binding]) -> Result {
    for Binding { stat, table, lane, .. } in bindings {
        if world.holds(entity, *table)
            && let Some(value) = find_stat(world, entity, stat)
        {
            let column = &world.table(*table).lanes()[*lane];
            let cell =
                if matches!(column, Lane::F64(_)) { Cell::F64(value) } else { Cell::F32(value as f32) };
            if column.get(entity.slot()) != cell {
                world.set_cell(entity, *table, *lane, &cell)?;
            }
        }
    }
    Ok(())
}
