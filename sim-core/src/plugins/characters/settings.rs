//! A character's settings, as options, as props and as a trait that may be written at any time.

use std::f64::consts::FRAC_PI_2;

use serde_json::{Map, Value, json};

use super::{CharacterError, Facing};
use crate::character::{Settings, TOP_SPEED};
use crate::physics::Layers;
use crate::schema::{Described, Field, Kind, from_json, to_json};
use crate::{Result, define_trait};

define_trait! {
    /// Makes an entity a character. Every field but `grounded` is a setting, and may change at any time.
    #[derive(Copy)]
    pub struct Character("characters.character", Everyone) {
        /// Whether she stands on something.
        pub grounded: bool = false,
        pub radius: f32 = Settings::DEFAULT.radius,
        /// From her feet to the top of her head.
        pub height: f32 = Settings::DEFAULT.height,
        /// Metres a second across the ground, before modifiers.
        pub speed: f32 = 5.0,
        /// Metres a second, upwards. At 0 she cannot jump.
        pub jump_speed: f32 = Settings::DEFAULT.jump_speed,
        /// The highest ledge that she walks onto.
        pub step_height: f32 = Settings::DEFAULT.step_height,
        /// The furthest drop that she walks down without leaving the ground.
        pub snap_distance: f32 = Settings::DEFAULT.snap_distance,
        /// The steepest ground that she stands on, in radians.
        pub max_slope: f32 = Settings::DEFAULT.max_slope,
        /// Metres a second squared, when she starts, stops and turns.
        pub acceleration: f32 = Settings::DEFAULT.acceleration,
        /// Her share of the world's gravity.
        pub gravity_scale: f32 = 1.0,
        /// Newtons, against dynamic bodies.
        pub push_force: f32 = 3000.0,
        pub facing: Facing = Facing::Movement,
        /// Radians a second, while she turns to face where she walks.
        pub turn_speed: f32 = 15.0,
        /// A bit for each layer that she is in.
        pub layers: u32 = Layers::CHARACTER.member,
        /// A bit for each layer that stops her.
        pub collides_with: u32 = Layers::CHARACTER.mask,
    }
}

struct Measure {
    name: &'static str,
    least: f64,
    most: f64,
    field: fn(&mut Character) -> &mut f32,
}

const fn measure(
    name: &'static str,
    least: f64,
    most: f64,
    field: fn(&mut Character) -> &mut f32,
) -> Measure {
    Measure { name, least, most, field }
}

const MEASURES: [Measure; 11] = [
    measure("radius", 0.01, 100.0, |her| &mut her.radius),
    measure("height", 0.02, 1000.0, |her| &mut her.height),
    measure("speed", 0.0, TOP_SPEED as f64, |her| &mut her.speed),
    measure("jumpSpeed", 0.0, TOP_SPEED as f64, |her| &mut her.jump_speed),
    measure("stepHeight", 0.0, 100.0, |her| &mut her.step_height),
    measure("snapDistance", 0.0, 100.0, |her| &mut her.snap_distance),
    measure("maxSlope", 0.0, FRAC_PI_2, |her| &mut her.max_slope),
    measure("acceleration", 0.0, f64::INFINITY, |her| &mut her.acceleration),
    measure("gravityScale", -100.0, 100.0, |her| &mut her.gravity_scale),
    measure("pushForce", 0.0, f64::INFINITY, |her| &mut her.push_force),
    measure("turnSpeed", 0.0, f64::INFINITY, |her| &mut her.turn_speed),
];

impl Measure {
    fn read(&self, place: &str, value: &Value) -> Result<f32> {
        let max = self.most.is_finite().then_some(self.most);
        if max.is_none() && is_infinity(value) {
            return Ok(f32::INFINITY);
        }
        let kind = Kind::Number { min: Some(self.least), max, whole: false };
        Ok(Field::new(self.name, kind).conform(place, value.clone())?.as_f64().unwrap_or_default() as f32)
    }
}

/// JSON has no infinity, so it comes as its name, bare or marked.
pub(super) fn is_infinity(value: &Value) -> bool {
    value.get("\0").unwrap_or(value) == "Infinity"
}

/// Spelled as the author wrote it: 0.35, and not the 64-bit number nearest to that 32-bit one.
fn spell(number: f32) -> Value {
    match number.to_string().parse::<f64>() {
        Ok(finite) if finite.is_finite() => json!(finite),
        _ => json!(if number > 0.0 { "Infinity" } else { "-Infinity" }),
    }
}

pub(super) fn record(place: &'static str, value: &Value) -> Result<Map<String, Value>> {
    match value {
        Value::Null => Ok(Map::new()),
        Value::Object(entries) if !entries.contains_key("\0") => Ok(entries.clone()),
        _ => Err(CharacterError::NotOptions { place }.into()),
    }
}

/// Reads one of an author's props, if she gave it.
pub(super) fn prop<T: Described + serde::de::DeserializeOwned>(
    place: &str,
    props: &Map<String, Value>,
    name: &str,
) -> Result<Option<T>> {
    let read = |value: &Value| from_json(name, Field::new(name, T::kind()).conform(place, value.clone())?);
    props.get(name).map(read).transpose()
}

impl Character {
    pub(super) fn from_options(options: Value) -> Result<Self> {
        let (options, known) = (record("characters()", &options)?, Self::default().options());
        if let Some(option) = options.keys().find(|option| known.get(option).is_none()) {
            let known = record("", &known)?.into_iter().map(|(name, _)| name).collect::<Vec<_>>().join(", ");
            return Err(CharacterError::UnknownOption { option: format!("{option:.40}"), known }.into());
        }
        Self::default().with("characters()", &options)
    }

    pub(super) fn options(mut self) -> Value {
        let others = [
            ("facing", to_json(&self.facing)),
            ("layers", self.layers.into()),
            ("collidesWith", self.collides_with.into()),
        ];
        MEASURES
            .iter()
            .map(|measure| (measure.name, spell(*(measure.field)(&mut self))))
            .chain(others)
            .collect()
    }

    /// Takes the settings among `props`, and leaves the rest to other plugins.
    pub(super) fn with(mut self, place: &str, props: &Map<String, Value>) -> Result<Self> {
        for measure in &MEASURES {
            if let Some(value) = props.get(measure.name) {
                *(measure.field)(&mut self) = measure.read(place, value)?;
            }
        }
        self.facing = prop(place, props, "facing")?.unwrap_or(self.facing);
        self.layers = prop(place, props, "layers")?.unwrap_or(self.layers);
        self.collides_with = prop(place, props, "collidesWith")?.unwrap_or(self.collides_with);
        self.check_height(|| place.into()).map(|()| self)
    }

    /// Puts each impossible setting back to what it is in `sound`, and names the first.
    pub(super) fn repair(&mut self, mut sound: Self, place: impl Fn() -> String) -> Result {
        let mut outcome = Ok(());
        for measure in &MEASURES {
            let value = (measure.field)(self);
            if !(measure.least as f32..=measure.most as f32).contains(value) {
                outcome = outcome.and(measure.read(&place(), &spell(*value)).map(drop));
                *value = *(measure.field)(&mut sound);
            }
        }
        outcome.and(
            self.check_height(place)
                .inspect_err(|_| (self.radius, self.height) = (sound.radius, sound.height)),
        )
    }

    fn check_height(self, place: impl Fn() -> String) -> Result {
        let Self { height, radius, .. } = self;
        if height < 2.0 * radius {
            return Err(CharacterError::ShortCharacter { place: place(), height, radius }.into());
        }
        Ok(())
    }

    pub(super) fn layers(&self) -> Layers {
        Layers { member: self.layers, mask: self.collides_with }
    }

    pub(super) fn settings(&self, gravity: f32) -> Settings {
        let Self { radius, height, step_height, snap_distance, max_slope, jump_speed, acceleration, .. } =
            *self;
        let (gravity, layers) = (gravity * self.gravity_scale, self.layers());
        Settings {
            radius,
            height,
            step_height,
            snap_distance,
            max_slope,
            jump_speed,
            acceleration,
            gravity,
            layers,
        }
    }
}
