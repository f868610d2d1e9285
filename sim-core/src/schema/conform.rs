//! Checks a value against its kind, and rewrites it in the one form that hashes alike everywhere.
//!
//! A vector becomes `[x, y, z]`, an entity its id or null, a whole number loses its fraction, and a
//! record gains its defaults. What JSON cannot say arrives as an object with the one key [`MARK`]:
//! an entity's id, or words for a value such as NaN or a Map.

use std::fmt::{self, Display};

use serde_json::{Map, Value};

use super::{Field, Kind, SchemaError};
use crate::Result;

const MARK: &str = "\0";
/// The most characters in one text.
pub const MAX_TEXT: usize = 1 << 20;
/// The most items in one list.
pub const MAX_ITEMS: usize = 1 << 20;
/// The deepest nesting of lists, records and JSON.
pub const MAX_DEPTH: usize = 64;
/// The largest size of a coordinate or a velocity.
pub const MAX_COORDINATE: f32 = 1e9;

/// What becomes of a field that is left out.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Missing {
    Defaults,
    Refused,
}

/// Where in a value the check stands. It becomes text only in an error.
enum Place<'a> {
    Root(&'a dyn Display),
    Field(&'a Place<'a>, &'a str),
    Item(&'a Place<'a>, usize),
}

impl Place<'_> {
    fn depth(&self) -> usize {
        match self {
            Self::Root(_) => 0,
            Self::Field(parent, _) | Self::Item(parent, _) => parent.depth() + 1,
        }
    }

    fn root(&self) -> String {
        match self {
            Self::Field(parent, _) | Self::Item(parent, _) if parent.depth() > 0 => parent.root(),
            _ => self.to_string(),
        }
    }
}

impl Display for Place<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Root(name) => name.fmt(formatter),
            Self::Field(parent, name) => write!(formatter, "{parent}.{name}"),
            Self::Item(parent, index) => write!(formatter, "{parent}[{index}]"),
        }
    }
}

pub fn parse_json(place: &str, text: &str) -> Result<Value> {
    serde_json::from_str(text)
        .map_err(|error| SchemaError::Unreadable { place: place.into(), cause: error.to_string() }.into())
}

/// Conforms the payload of the command or event called `name`.
pub fn conform_fields(name: &str, fields: &[Field], value: Value, missing: Missing) -> Result<Value> {
    let value = if value.is_null() { Value::Object(Map::new()) } else { value };
    record(fields, value, &Place::Root(&name), missing)
}

impl Field {
    /// Conforms a value for this field of the trait called `owner`.
    pub fn conform(&self, owner: &str, value: Value) -> Result<Value> {
        conform(&self.kind, value, &Place::Field(&Place::Root(&owner), &self.name), Missing::Defaults)
    }
}

pub(super) fn unknown_field(place: &dyn Display, field: &str, fields: &[Field]) -> SchemaError {
    let names: Vec<_> = fields.iter().map(|field| field.name.as_str()).collect();
    let known = if names.is_empty() { "it has none".into() } else { format!("it has {}", names.join(", ")) };
    SchemaError::UnknownField { place: place.to_string(), field: field.chars().take(40).collect(), known }
}

fn conform(kind: &Kind, value: Value, place: &Place, missing: Missing) -> Result<Value> {
    if place.depth() > MAX_DEPTH {
        return Err(SchemaError::TooDeep { place: place.root(), limit: MAX_DEPTH }.into());
    }
    let list = |item: &Kind, items: Vec<Value>| {
        let each = |(index, value)| conform(item, value, &Place::Item(place, index), missing);
        items.into_iter().enumerate().map(each).collect()
    };
    match (kind, value) {
        (Kind::Record { fields }, value) => record(fields, value, place, missing),
        (Kind::List { item }, Value::Array(items)) if items.len() <= MAX_ITEMS => list(item, items),
        (Kind::Json, Value::Array(items)) if items.len() <= MAX_ITEMS => list(kind, items),
        (Kind::Json, Value::Object(entries)) if !entries.contains_key(MARK) => {
            let each = |(key, value): (String, Value)| {
                conform(kind, value, &Place::Field(place, &key), missing).map(|value| (key, value))
            };
            entries.into_iter().map(each).collect::<Result<Map<_, _>>>().map(Value::Object)
        }
        (_, value) => leaf(kind, &value, missing).ok_or_else(|| wrong(wanted(kind), &value, place)),
    }
}

pub(super) fn entries(place: &dyn Display, value: Value) -> Result<Map<String, Value>> {
    match value {
        Value::Object(entries) if !entries.contains_key(MARK) => Ok(entries),
        other => Err(wrong("an object".into(), &other, place)),
    }
}

fn record(fields: &[Field], value: Value, place: &Place, missing: Missing) -> Result<Value> {
    let mut given = entries(place, value)?;
    if let Some(key) = given.keys().find(|key| fields.iter().all(|field| field.name != **key)) {
        return Err(unknown_field(place, key, fields).into());
    }
    for field in fields {
        let place = Place::Field(place, &field.name);
        // An entity that is null has died, which is not the same as naming none.
        let may_be_null = field.optional && !matches!(field.kind, Kind::Entity { .. });
        match given.get_mut(&field.name) {
            Some(Value::Null) if may_be_null => {}
            Some(value) => *value = conform(&field.kind, value.take(), &place, missing)?,
            None if may_be_null => drop(given.insert(field.name.clone(), Value::Null)),
            None if field.optional => {}
            None if missing == Missing::Defaults => {
                let value = conform(&field.kind, field.default_value(), &place, missing)?;
                given.insert(field.name.clone(), value);
            }
            None => Err(SchemaError::MissingField { place: place.to_string(), wanted: wanted(&field.kind) })?,
        }
    }
    Ok(Value::Object(given))
}

fn leaf(kind: &Kind, value: &Value, missing: Missing) -> Option<Value> {
    let in_range = |min: f64, max: f64, whole: bool| {
        value.as_f64().filter(|n| (min..=max).contains(n) && (!whole || n.fract() == 0.0)).map(number)
    };
    let fits = |text: &str, limit: usize| text.len() <= limit || text.chars().count() <= limit;
    match (kind, value) {
        (Kind::Number { min, max, whole }, _) => {
            in_range(min.unwrap_or(f64::MIN), max.unwrap_or(f64::MAX), *whole)
        }
        (Kind::Count, _) => in_range(0.0, u32::MAX.into(), true),
        (Kind::Float, _) => in_range(f32::MIN.into(), f32::MAX.into(), false),
        (Kind::Float32, _) => value
            .as_f64()
            .map(|wide| wide as f32)
            .filter(|narrow| narrow.is_finite())
            .map(|narrow| number(narrow.into())),
        (Kind::Json, Value::Number(_)) => value.as_f64().map(number),
        (Kind::Boolean | Kind::Json, Value::Bool(_)) | (Kind::Json, Value::Null) => Some(value.clone()),
        (Kind::Json, Value::String(text)) => fits(text, MAX_TEXT).then(|| value.clone()),
        (Kind::Text { max_length }, Value::String(text)) => {
            fits(text, max_length.map_or(MAX_TEXT, |limit| MAX_TEXT.min(limit as usize)))
                .then(|| value.clone())
        }
        (Kind::OneOf { values }, _) => values.iter().find(|choice| *choice == value).cloned(),
        (Kind::Entity { .. }, Value::Null) => (missing == Missing::Defaults).then_some(Value::Null),
        (Kind::Entity { .. }, _) => value.get(MARK).unwrap_or(value).as_i64().map(Value::from),
        (Kind::Vector, _) => components(value, &["x", "y", "z"], f64::MAX).map(numbers),
        (Kind::Vec3, _) => components(value, &["x", "y", "z"], MAX_COORDINATE.into()).map(numbers),
        (Kind::Rotation, _) => components(value, &["x", "y", "z", "w"], MAX_COORDINATE.into())
            .filter(|parts| parts.iter().any(|part| part.abs() > 1e-6))
            .map(numbers),
        _ => None,
    }
}

fn components(value: &Value, axes: &[&str], limit: f64) -> Option<Vec<f64>> {
    let part = |part: &Value| part.as_f64().filter(|part| part.abs() <= limit);
    match value {
        Value::Array(parts) if parts.len() == axes.len() => parts.iter().map(part).collect(),
        Value::Object(parts) => axes.iter().map(|axis| parts.get(*axis).and_then(part)).collect(),
        _ => None,
    }
}

fn numbers(parts: Vec<f64>) -> Value {
    parts.into_iter().map(number).collect()
}

/// A number as JSON. NaN and the infinities, which only a column can hold, become their names.
pub(super) fn number(number: f64) -> Value {
    match number {
        whole if whole.fract() == 0.0 && whole.abs() < 9e15 => (whole as i64).into(),
        finite if finite.is_finite() => finite.into(),
        f64::INFINITY => "Infinity".into(),
        f64::NEG_INFINITY => "-Infinity".into(),
        _ => "NaN".into(),
    }
}

fn wanted(kind: &Kind) -> String {
    match kind {
        Kind::Number { min, max, whole } => {
            let noun = if *whole { "a whole number" } else { "a number" };
            match (min, max) {
                (Some(min), Some(max)) => format!("{noun} from {min} to {max}"),
                (Some(min), None) => format!("{noun} of at least {min}"),
                (None, Some(max)) => format!("{noun} of at most {max}"),
                (None, None) => noun.into(),
            }
        }
        Kind::Float => "a number".into(),
        Kind::Float32 => "a number within ±3.4e38".into(),
        Kind::Count => format!("a whole number from 0 to {}", u32::MAX),
        Kind::Boolean => "true or false".into(),
        Kind::Text { max_length } => {
            format!("text of at most {} characters", max_length.map_or(MAX_TEXT, |limit| limit as usize))
        }
        Kind::Vector => "a vector of three finite numbers, [x, y, z] or { x, y, z }".into(),
        Kind::Vec3 => {
            format!("a vector of three numbers within ±{MAX_COORDINATE:e}, [x, y, z] or {{ x, y, z }}")
        }
        Kind::Rotation => "a quaternion that is not all zero, [x, y, z, w] or { x, y, z, w }".into(),
        Kind::OneOf { values } => {
            format!("one of {}", values.iter().map(Value::to_string).collect::<Vec<_>>().join(", "))
        }
        Kind::Entity { .. } => "a living entity".into(),
        Kind::List { .. } => format!("a list of at most {MAX_ITEMS} items"),
        Kind::Record { .. } => "an object".into(),
        Kind::Json => format!("JSON, with at most {MAX_ITEMS} items in a list or characters in a text"),
    }
}

fn wrong(wanted: String, value: &Value, place: &dyn Display) -> crate::Error {
    SchemaError::WrongValue { place: place.to_string(), wanted, given: given(value) }.into()
}

fn given(value: &Value) -> String {
    match (value, value.get(MARK)) {
        (_, Some(Value::String(words))) => words.chars().take(60).collect(),
        (_, Some(_)) => "an entity".into(),
        (Value::String(text), _) if text.len() > 60 => format!("text of {} characters", text.chars().count()),
        (Value::Array(items), _) if items.len() > 4 => format!("a list of {} items", items.len()),
        (Value::Array(items), _) => format!("[{}]", items.iter().map(given).collect::<Vec<_>>().join(", ")),
        (Value::Object(entries), _) if entries.len() > 4 => "an object".into(),
        (Value::Object(entries), _) => {
            let entry = |(key, value)| format!("{key:.40}: {}", given(value));
            format!("{{ {} }}", entries.iter().map(entry).collect::<Vec<_>>().join(", "))
        }
        _ => value.to_string(),
    }
}
