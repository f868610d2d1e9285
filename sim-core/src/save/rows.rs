//! A saved trait's value as JSON, with references in its entity fields.

use rustc_hash::FxHashMap;
use serde_json::Value;

use super::SaveOutline;
use super::error::bad;
use crate::Result;
use crate::math::Tick;
use crate::schema::{Cell, EntityId, Field, Kind, Row, Schema};
use crate::world::{TraitId, World};

/// What the engine calls its fields that hold a tick.
const TICK_FIELDS: [&str; 4] = ["until", "since", "heldAt", "waits"];

/// The traits that a save keeps of each of its entities. The first chooses the entities.
pub(super) fn tables_of(world: &World, outline: &SaveOutline) -> Result<Vec<TraitId>> {
    let names = outline.entities.iter().flat_map(|entities| &entities.traits);
    let unknown = |name| bad(format!("{} saves the trait {name}, which this world lacks", outline.key));
    names.map(|name| world.trait_named(name).ok_or_else(|| unknown(name))).collect()
}

pub(super) fn has_references(schema: &Schema) -> bool {
    schema.fields.iter().any(|field| field.kind.names_entities())
}

/// Calls `change` on each entity field within a value that is not null.
fn each_reference(kind: &Kind, value: &mut Value, change: &mut dyn FnMut(&mut Value) -> Result) -> Result {
    match (kind, value) {
        (_, Value::Null) => Ok(()),
        (Kind::Entity { .. }, value) => change(value),
        (Kind::List { item }, Value::Array(items)) if item.names_entities() => {
            items.iter_mut().try_for_each(|value| each_reference(item, value, change))
        }
        (Kind::Record { fields }, Value::Object(entries)) => fields.iter().try_for_each(|field| {
            entries.get_mut(&field.name).map_or(Ok(()), |value| each_reference(&field.kind, value, change))
        }),
        _ => Ok(()),
    }
}

/// Shifts each tick in a field of the engine's. A save holds them as counted from its own tick.
fn shift_ticks(name: &str, kind: &Kind, value: &mut Value, shift: &dyn Fn(i64) -> i64) {
    match (kind, value) {
        (Kind::Count, value) if TICK_FIELDS.contains(&name) => {
            if let Some(tick) = value.as_i64().filter(|tick| *tick != i64::from(Tick::MAX)) {
                *value = shift(tick).into();
            }
        }
        (Kind::List { item }, Value::Array(items)) => {
            items.iter_mut().for_each(|value| shift_ticks(name, item, value, shift));
        }
        (Kind::Record { fields }, Value::Object(entries)) => {
            for Field { name, kind, .. } in fields {
                entries.get_mut(name).into_iter().for_each(|value| shift_ticks(name, kind, value, shift));
            }
        }
        _ => {}
    }
}

pub(super) fn write(
    schema: &Schema,
    row: &[Cell],
    now: Tick,
    name: &dyn Fn(EntityId) -> Option<String>,
) -> Value {
    let field = |(field, span): (&Field, std::ops::Range<usize>)| {
        let mut value = field.json(&row[span]);
        shift_ticks(&field.name, &field.kind, &mut value, &|tick| tick - i64::from(now));
        let _ = each_reference(&field.kind, &mut value, &mut |id| {
            *id = id.as_i64().filter(|id| *id != 0).and_then(|id| name(EntityId(id))).into();
            Ok(())
        });
        (field.name.clone(), value)
    };
    Value::Object(schema.spans().map(field).collect())
}

/// Lays a saved value over `row`, so a field that the trait has gained since keeps its default.
pub(super) fn read(
    schema: &Schema,
    mut row: Row,
    saved: &Value,
    now: Tick,
    find: &mut dyn FnMut(&str) -> Result<EntityId>,
) -> Result<Row> {
    let entries = saved.as_object().ok_or_else(|| bad(format!("its {} is not an object", schema.name)))?;
    for (name, value) in entries {
        let unknown =
            || bad(format!("{} has no field {name:?}: rename or remove it in a migration", schema.name));
        let (field, span) = schema.spans().find(|(field, _)| field.name == *name).ok_or_else(unknown)?;
        let mut value = value.clone();
        shift_ticks(name, &field.kind, &mut value, &|ticks| ticks.saturating_add(now.into()).max(0));
        each_reference(&field.kind, &mut value, &mut |reference| {
            let wrong = || bad(format!("{}.{name} holds {reference}, which names no entity", schema.name));
            let id = find(reference.as_str().ok_or_else(wrong)?)?;
            *reference = (id != EntityId::NONE).then_some(id.0).into();
            Ok(())
        })?;
        row.splice(span, raw(&field.kind, &value).map_or_else(|| field.cells(&schema.name, value), Ok)?);
    }
    Ok(row)
}

/// A column takes any number that is written straight into it, so whatever it held must open again.
fn raw(kind: &Kind, value: &Value) -> Option<Row> {
    let number = |value: &Value| match value.as_str() {
        Some(name @ ("NaN" | "Infinity" | "-Infinity")) => name.parse().ok(),
        _ => value.as_f64(),
    };
    match (kind, value) {
        (Kind::Number { .. }, _) => Some(vec![Cell::F64(number(value)?)]),
        (Kind::Float, _) => number(value).filter(|it| !it.is_nan()).map(|it| vec![Cell::F32(it as f32)]),
        (Kind::Vector, Value::Array(parts)) if parts.len() == 3 => {
            parts.iter().map(|part| number(part).map(Cell::F64)).collect()
        }
        _ => None,
    }
}

/// Swaps the ids that `arrived` names, and says whether there were any.
pub(super) fn relink(schema: &Schema, row: &mut [Cell], arrived: &FxHashMap<i64, EntityId>) -> Result<bool> {
    let mut changes = 0;
    for (field, span) in schema.spans().filter(|(field, _)| field.kind.names_entities()) {
        let (mut value, before) = (field.json(&row[span.clone()]), changes);
        each_reference(&field.kind, &mut value, &mut |id| {
            if let Some(new) = id.as_i64().and_then(|id| arrived.get(&id)) {
                (*id, changes) = (new.0.into(), changes + 1);
            }
            Ok(())
        })?;
        if changes > before {
            row[span].clone_from_slice(&field.cells(&schema.name, value)?);
        }
    }
    Ok(changes > 0)
}
