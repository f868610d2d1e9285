//! The kinds of field, and the named lists of them that make a trait, an event or a command.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::{Held, Width};
use crate::Result;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(tag = "type", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum Kind {
    /// An author's number, as f64.
    Number {
        #[serde(default, skip_serializing_if = "Option::is_none")]
        min: Option<f64>,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        max: Option<f64>,
        #[serde(default)]
        whole: bool,
    },
    /// An author's number, as f32. Like a `Number`'s, its column may hold NaN.
    Float32,
    Boolean,
    Text {
        #[serde(default, skip_serializing_if = "Option::is_none")]
        max_length: Option<u32>,
    },
    /// An author's vector, as three f64.
    Vector,
    OneOf {
        #[cfg_attr(feature = "typescript", tsify(type = "readonly (string | number)[]"))]
        values: Vec<Value>,
    },
    Entity {
        /// The name of a trait that the entity must hold, in a command.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        holding: Option<String>,
    },
    List {
        item: Box<Kind>,
    },
    Record {
        fields: Vec<Field>,
    },
    Json,
    /// The engine's f32. It may be infinite, never NaN.
    Float,
    /// A u32: a count, a tick or a set of bits.
    Count,
    /// The engine's vector, as three f32.
    Vec3,
    /// A unit quaternion, as four f32.
    Rotation,
}

impl Kind {
    pub const NUMBER: Self = Self::Number { min: None, max: None, whole: false };

    pub fn integer(min: i32, max: i32) -> Self {
        Self::Number { min: Some(min.into()), max: Some(max.into()), whole: true }
    }

    /// The columns that a field of this kind takes: how wide, and how many.
    pub fn lanes(&self) -> (Width, usize) {
        match self {
            Self::Number { .. } | Self::Entity { .. } => (Width::F64, 1),
            Self::Vector => (Width::F64, 3),
            Self::Boolean | Self::OneOf { .. } | Self::Count => (Width::U32, 1),
            Self::Float | Self::Float32 => (Width::F32, 1),
            Self::Vec3 => (Width::F32, 3),
            Self::Rotation => (Width::F32, 4),
            Self::Text { .. } | Self::List { .. } | Self::Record { .. } | Self::Json => (Width::Held, 1),
        }
    }

    pub fn names_entities(&self) -> bool {
        match self {
            Self::Entity { .. } => true,
            Self::List { item } => item.names_entities(),
            Self::Record { fields } => fields.iter().any(|field| field.kind.names_entities()),
            _ => false,
        }
    }

    /// The value of a field that names no default.
    fn blank(&self) -> Value {
        match self {
            Self::Number { min, max, .. } => json!(0f64.max(min.unwrap_or(0.0)).min(max.unwrap_or(f64::MAX))),
            Self::Float | Self::Float32 | Self::Count => json!(0),
            Self::Boolean => json!(false),
            Self::Text { .. } => json!(""),
            Self::Vector | Self::Vec3 => json!([0, 0, 0]),
            Self::Rotation => json!([0, 0, 0, 1]),
            Self::OneOf { values } => values.first().cloned().unwrap_or_default(),
            Self::Entity { .. } | Self::Json => Value::Null,
            Self::List { .. } => json!([]),
            Self::Record { .. } => json!({}),
        }
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Field {
    pub name: String,
    pub kind: Kind,
    /// Null stands for the kind's blank value.
    #[serde(default)]
    #[cfg_attr(feature = "typescript", tsify(type = "unknown"))]
    pub default: Value,
    /// The step in which other players' pages receive it. Its owner gets every bit.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub precision: Option<f64>,
    /// In an engine record, it may be left out.
    #[serde(skip)]
    pub optional: bool,
    /// Makes the Rust value that an engine field holds.
    #[serde(skip)]
    pub parse: Option<fn(Value) -> Result<Held>>,
}

impl Field {
    pub fn new(name: impl Into<String>, kind: Kind) -> Self {
        Self { name: name.into(), kind, default: Value::Null, precision: None, optional: false, parse: None }
    }

    pub fn default_value(&self) -> Value {
        if self.default.is_null() { self.kind.blank() } else { self.default.clone() }
    }
}

impl PartialEq for Field {
    fn eq(&self, other: &Self) -> bool {
        (&self.name, &self.kind, &self.default, self.precision)
            == (&other.name, &other.kind, &other.default, other.precision)
    }
}

/// Who gets to see a trait or an event.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub enum Audience {
    #[default]
    Everyone,
    /// The room, and the page of the player whose character holds it.
    Owner,
    /// The room alone.
    Server,
    /// Scratch state of one world: never dumped, hashed or streamed.
    Local,
}

/// The shape of a trait or an event.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Schema {
    pub name: String,
    pub fields: Vec<Field>,
    pub audience: Audience,
    /// The Rust type's name, for a schema declared in Rust.
    #[serde(skip)]
    pub native: Option<&'static str>,
}
