//! A field's value as it is stored: one cell for each of its lanes.

use serde_json::Value;

use super::conform::{entries, number, unknown_field};
use super::{Field, Held, Kind, Schema};
use crate::Result;

/// What one lane, a column of a trait's table, holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub enum Width {
    F64,
    F32,
    U32,
    Held,
}

#[derive(Clone, Debug)]
pub enum Cell {
    F64(f64),
    F32(f32),
    U32(u32),
    Held(Held),
}

/// One entity's value of one trait: the cells of every field, in order.
pub type Row = Vec<Cell>;

impl Cell {
    /// What the cell hashes and compares by. Every NaN has the same bits.
    #[inline]
    pub fn bits(&self) -> u64 {
        match self {
            Self::F64(value) => if value.is_nan() { f64::NAN } else { *value }.to_bits(),
            Self::F32(value) => if value.is_nan() { f32::NAN } else { *value }.to_bits().into(),
            Self::U32(value) => (*value).into(),
            Self::Held(held) => held.digest(),
        }
    }

    fn number(&self) -> f64 {
        match self {
            Self::F64(value) => *value,
            Self::F32(value) => (*value).into(),
            Self::U32(value) => (*value).into(),
            Self::Held(_) => f64::NAN,
        }
    }
}

impl PartialEq for Cell {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Held(one), Self::Held(other)) => one == other,
            _ => self.bits() == other.bits(),
        }
    }
}

impl Field {
    /// Checks a value for this field of the trait called `owner`, and gives its cells.
    pub fn cells(&self, owner: &str, value: Value) -> Result<Row> {
        let value = self.conform(owner, value)?;
        let cell = |part: &Value| {
            let number = match &self.kind {
                Kind::Boolean => f64::from(*part == true),
                Kind::OneOf { values } => values.iter().position(|choice| choice == part).unwrap_or(0) as f64,
                _ => part.as_f64().unwrap_or(0.0), // An entity field with no target holds 0.
            };
            match self.kind.lanes().0 {
                Width::F32 => Cell::F32(number as f32),
                Width::U32 => Cell::U32(number as u32),
                _ => Cell::F64(number),
            }
        };
        Ok(match (self.kind.lanes().0, self.parse, &value) {
            (Width::Held, Some(parse), _) => {
                vec![Cell::Held(
                    parse(value).map_err(|error| error.within(format!("{owner}.{}", self.name)))?,
                )]
            }
            (Width::Held, None, _) => vec![Cell::Held(Held::new(value))],
            (_, _, Value::Array(parts)) => parts.iter().map(cell).collect(),
            (_, _, part) => vec![cell(part)],
        })
    }

    /// The value in this field's cells, as JSON.
    pub fn json(&self, cells: &[Cell]) -> Value {
        match (&self.kind, cells) {
            (_, [Cell::Held(held)]) => held.json(),
            (Kind::Boolean, [cell]) => (cell.number() != 0.0).into(),
            (Kind::OneOf { values }, [cell]) => {
                values.get(cell.number() as usize).or(values.first()).cloned().unwrap_or_default()
            }
            (Kind::Entity { .. }, [cell]) if cell.number() == 0.0 => Value::Null,
            (_, [cell]) => number(cell.number()),
            _ => cells.iter().map(|cell| number(cell.number())).collect(),
        }
    }
}

impl Schema {
    /// Each field with the range of lanes that it takes in a row.
    pub fn spans(&self) -> impl Iterator<Item = (&Field, std::ops::Range<usize>)> {
        self.fields.iter().scan(0, |next, field| {
            let start = *next;
            *next += field.kind.lanes().1;
            Some((field, start..*next))
        })
    }

    /// The row of an entity that was given no value.
    pub fn default_row(&self) -> Result<Row> {
        let cells =
            |field: &Field| match (&field.kind, field.default.as_str().and_then(|name| name.parse().ok())) {
                // A column may start at NaN or an infinity, which JSON spells as text.
                (Kind::Number { .. }, Some(number)) => Ok(vec![Cell::F64(number)]),
                (Kind::Float32, Some(number)) => Ok(vec![Cell::F32(number as f32)]),
                _ => field.cells(&self.name, field.default_value()),
            };
        Ok(self.fields.iter().map(cells).collect::<Result<Vec<_>>>()?.concat())
    }

    /// Writes the fields that `changes` names into `row`, or fails on the first that is wrong.
    pub fn patch(&self, row: &mut Row, changes: Value) -> Result {
        for (name, value) in entries(&self.name, changes)? {
            let found = self.spans().find(|(field, _)| field.name == name);
            let (field, span) = found.ok_or_else(|| unknown_field(&self.name, &name, &self.fields))?;
            row.splice(span, field.cells(&self.name, value)?);
        }
        Ok(())
    }

    pub fn json(&self, row: &[Cell]) -> Value {
        Value::Object(
            self.spans().map(|(field, span)| (field.name.clone(), field.json(&row[span]))).collect(),
        )
    }
}
