//! Schemas of Rust types, so that each shape is declared once.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::Value;

use super::{Audience, Content, Field, Held, Kind, Schema, SchemaError, Shared};
use crate::Result;
use crate::math::{Quat, Vec3};

/// An entity as fields, frames and saves name it. The room issues each serial once; a page's own
/// entities are negative. 0 names no entity.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct EntityId(pub i64);

impl EntityId {
    pub const NONE: Self = Self(0);
}

impl Serialize for EntityId {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        (*self != Self::NONE).then_some(self.0).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for EntityId {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Ok(Option::deserialize(deserializer)?.map_or(Self::NONE, Self))
    }
}

/// A Rust type that can be a field.
pub trait Described {
    /// See [`Field::optional`].
    const OPTIONAL: bool = false;

    fn kind() -> Kind;

    /// See [`Field::parse`].
    fn parser() -> Option<fn(Value) -> Result<Held>> {
        None
    }
}

macro_rules! describe {
    ($($type:ty => $kind:expr,)*) => {$(
        impl Described for $type {
            fn kind() -> Kind {
                $kind
            }
        }
    )*};
}

describe! {
    f64 => Kind::NUMBER,
    f32 => Kind::Float,
    u32 => Kind::Count,
    bool => Kind::Boolean,
    String => Kind::Text { max_length: None },
    Vec3 => Kind::Vec3,
    Quat => Kind::Rotation,
    EntityId => Kind::Entity { holding: None },
    Value => Kind::Json,
    std::collections::BTreeMap<String, f64> => Kind::Json,
}

impl<T: Described> Described for Option<T> {
    const OPTIONAL: bool = true;

    fn kind() -> Kind {
        T::kind()
    }
}

impl<T: Described> Described for Vec<T> {
    fn kind() -> Kind {
        Kind::List { item: Box::new(T::kind()) }
    }
}

impl<T: Described + Content + DeserializeOwned> Described for Shared<T> {
    fn kind() -> Kind {
        T::kind()
    }

    fn parser() -> Option<fn(Value) -> Result<Held>> {
        Some(|value| from_json::<T>("the value", value).map(Held::new))
    }
}

/// A struct made by [`define_record!`](crate::define_record): a payload, or an item of a list.
pub trait Record: Serialize + DeserializeOwned + 'static {
    const TYPE_NAME: &str;
    fn fields() -> Vec<Field>;
}

/// A record that is an event or a command, under its full name, such as `characters.walk`.
pub trait Named: Record {
    const NAME: &str;
    const AUDIENCE: Audience = Audience::Everyone;

    fn schema() -> Schema {
        let native = Some(Self::TYPE_NAME);
        Schema { name: Self::NAME.into(), fields: Self::fields(), audience: Self::AUDIENCE, native }
    }
}

/// The field for a Rust member, named as JavaScript would name it.
pub fn field_of<T: Described>(member: &str) -> Field {
    let mut words = member.trim_start_matches("r#").split('_').filter(|word| !word.is_empty());
    let mut name = words.next().unwrap_or_default().to_owned();
    name.extend(words.flat_map(|word| [word[..1].to_uppercase(), word[1..].to_owned()]));
    Field { parse: T::parser(), optional: T::OPTIONAL, ..Field::new(name, T::kind()) }
}

pub fn to_json(value: &impl Serialize) -> Value {
    serde_json::to_value(value).expect("engine values have text keys")
}

/// Reads a Rust value, naming the field at fault within `place`.
pub fn from_json<T: DeserializeOwned>(place: &str, value: Value) -> Result<T> {
    serde_path_to_error::deserialize(value).map_err(|error| SchemaError::at_path(place, &error).into())
}

impl SchemaError {
    pub fn at_path(place: &str, error: &serde_path_to_error::Error<impl std::fmt::Display>) -> Self {
        let place = match error.path().to_string().as_str() {
            "." => place.into(),
            path => format!("{place}, at {path}"),
        };
        Self::Unreadable { place, cause: error.inner().to_string() }
    }
}

/// Declares a struct that is a payload or an item of a list. `=> kind` narrows a field, and a name
/// after the struct's makes it an event or a command.
///
/// ```
/// # use sim_core::{define_record, schema::Kind};
/// define_record! {
///     pub struct Pick("siege.pick") {
///         pub slot: u32 => Kind::integer(1, 3),
///     }
/// }
/// ```
#[macro_export]
macro_rules! define_record {
    (
        $(#[$meta:meta])*
        $visibility:vis struct $type:ident $(($name:literal $(, $audience:ident)?))? {
            $($(#[$field_meta:meta])* $field_visibility:vis $field:ident: $field_type:ty $(=> $kind:expr)?,)*
        }
    ) => {
        $crate::crossing! {
            #[derive(Clone, Debug, PartialEq, ::serde::Serialize, ::serde::Deserialize)]
            #[serde(rename_all = "camelCase")]
            $(#[$meta])*
            $visibility struct $type {
                $($(#[$field_meta])* $field_visibility $field: $field_type,)*
            }
        }

        impl $crate::schema::Record for $type {
            const TYPE_NAME: &str = stringify!($type);

            fn fields() -> Vec<$crate::schema::Field> {
                vec![$($crate::schema::Field {
                    $(kind: $kind,)?
                    ..$crate::schema::field_of::<$field_type>(stringify!($field))
                },)*]
            }
        }

        impl $crate::schema::Described for $type {
            fn kind() -> $crate::schema::Kind {
                $crate::schema::Kind::Record { fields: <Self as $crate::schema::Record>::fields() }
            }
        }

        $(impl $crate::schema::Named for $type {
            const NAME: &str = $name;
            $(const AUDIENCE: $crate::schema::Audience = $crate::schema::Audience::$audience;)?
        })?
    };
}

/// Gives an item its TypeScript declaration, when the engine is built for JavaScript.
#[cfg(feature = "typescript")]
#[doc(hidden)]
#[macro_export]
macro_rules! crossing {
    ($(#[names($names:meta)])? item $item:item) => {
        #[derive(::tsify::Tsify)]
        $(#[$names])?
        $item
    };
    ($item:item) => { $crate::crossing!(item $item); };
}

#[cfg(not(feature = "typescript"))]
#[doc(hidden)]
#[macro_export]
macro_rules! crossing {
    ($(#[names($names:meta)])? item $item:item) => {
        $item
    };
    ($item:item) => {
        $item
    };
}
