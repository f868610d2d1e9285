//! Takes the fields of a shape one by one. Serde would lose their paths inside a tagged enum.

use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

use super::PhysicsError;
use crate::Result;
use crate::schema::{Described, Field, Kind, from_json};

pub(super) struct Fields<'a> {
    place: &'a str,
    given: Map<String, Value>,
    known: Vec<&'static str>,
    packed: &'a [f64],
}

#[derive(serde::Deserialize)]
struct Run {
    start: usize,
    length: usize,
}

impl<'a> Fields<'a> {
    pub fn new(place: &'a str, value: Value, packed: &'a [f64]) -> Result<Self> {
        match value {
            Value::Object(given) => Ok(Self { place, given, known: Vec::new(), packed }),
            _ => Err(PhysicsError::NotAShape { place: place.into() }.into()),
        }
    }

    /// Whether an optional field was given.
    pub fn has(&mut self, name: &'static str) -> bool {
        let given = self.given.get(name).is_some_and(|value| !value.is_null());
        if !given {
            self.raw(name);
        }
        given
    }

    pub fn raw(&mut self, name: &'static str) -> Value {
        self.known.push(name);
        self.given.remove(name).unwrap_or_default()
    }

    pub fn take<T: Described + DeserializeOwned>(&mut self, name: &'static str) -> Result<T> {
        self.take_as(name, T::kind())
    }

    pub fn take_as<T: DeserializeOwned>(&mut self, name: &'static str, kind: Kind) -> Result<T> {
        let value = self.required(name)?;
        from_json(&format!("{}.{name}", self.place), Field::new(name, kind).conform(self.place, value)?)
    }

    pub fn or<T: Described + DeserializeOwned>(&mut self, name: &'static str, default: T) -> Result<T> {
        if self.has(name) { self.take(name) } else { Ok(default) }
    }

    pub fn floats(&mut self, name: &'static str) -> Result<Vec<f32>> {
        // Adding zero turns -0 into 0, as JSON would, so that the page's copy hashes alike.
        self.numbers(name, "a finite number", |number| number.is_finite().then_some(number as f32 + 0.0))
    }

    pub fn indices(&mut self, name: &'static str) -> Result<Vec<u32>> {
        self.numbers(name, "a whole number from 0", |number| {
            Some(number as u32).filter(|index| f64::from(*index) == number)
        })
    }

    /// Refuses any field that was not asked for.
    pub fn finish<T>(self, value: T) -> Result<T> {
        let Some(field) = self.given.keys().next() else { return Ok(value) };
        let (place, field) = (self.place.into(), field.chars().take(40).collect());
        Err(PhysicsError::UnknownShapeField { place, field, known: self.known.join(", ") }.into())
    }

    fn required(&mut self, field: &'static str) -> Result<Value> {
        if !self.given.contains_key(field) {
            return Err(PhysicsError::MissingShapeField { place: self.place.into(), field }.into());
        }
        Ok(self.raw(field))
    }

    fn numbers<T>(
        &mut self,
        field: &'static str,
        wanted: &'static str,
        convert: fn(f64) -> Option<T>,
    ) -> Result<Vec<T>> {
        let written: Vec<f64>;
        let numbers = match self.required(field)? {
            Value::Array(items) => {
                written = items.iter().map(|item| item.as_f64().unwrap_or(f64::NAN)).collect();
                Some(&written[..])
            }
            run => from_json(field, run)
                .ok()
                .and_then(|Run { start, length }| self.packed.get(start..)?.get(..length)),
        };
        let place = || format!("{}.{field}", self.place);
        let numbers = numbers.ok_or_else(|| PhysicsError::NotNumbers { place: place() })?;
        let checked = numbers.iter().enumerate().map(|(index, &number)| {
            convert(number)
                .ok_or_else(|| PhysicsError::BadNumber { place: place(), index, number, wanted }.into())
        });
        checked.collect()
    }
}
