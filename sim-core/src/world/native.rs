//! Traits declared in Rust, read and written as plain structs.

use std::any::TypeId;
use std::slice;

use serde_json::{Map, Value};

use super::{Change, Entity, Lane, Table, TraitId, World, WorldError};
use crate::Result;
use crate::math::{Quat, Vec3};
use crate::schema::{Cell, Content, EntityId, Row, Schema, Shared};

/// A struct made by [`define_trait!`](crate::define_trait).
pub trait Trait: Stored + Default + 'static {
    fn schema() -> Schema;
}

/// A value that lies across the next few lanes of a table.
pub trait Stored: Sized {
    fn read(lanes: &mut LaneReader) -> Self;
    fn write(&self, lanes: &mut impl LaneWriter);
}

pub struct LaneReader<'a> {
    lanes: slice::Iter<'a, Lane>,
    slot: u32,
}

pub trait LaneWriter {
    fn put(&mut self, cell: Cell);
}

impl LaneWriter for Row {
    fn put(&mut self, cell: Cell) {
        self.push(cell);
    }
}

impl LaneWriter for (slice::IterMut<'_, Lane>, u32) {
    #[inline(always)]
    fn put(&mut self, cell: Cell) {
        self.0.next().expect("a table has a lane for each cell").set(self.1, &cell);
    }
}

macro_rules! store_scalar {
    ($($type:ty: $cell:ident, $lane:pat => $values:ident;)*) => {$(
        impl Stored for $type {
            #[inline(always)]
            fn read(lanes: &mut LaneReader) -> Self {
                let Some($lane) = lanes.lanes.next() else { unreachable!("a table follows its type's schema") };
                $values[lanes.slot as usize]
            }

            #[inline(always)]
            fn write(&self, lanes: &mut impl LaneWriter) {
                lanes.put(Cell::$cell(*self));
            }
        }
    )*};
}

store_scalar! {
    f64: F64, Lane::F64(values) => values;
    f32: F32, Lane::F32 { values, .. } => values;
    u32: U32, Lane::U32(values) => values;
}

macro_rules! store_as {
    ($($type:ty: $inner:ty, $from:expr, $into:expr;)*) => {$(
        impl Stored for $type {
            #[inline(always)]
            fn read(lanes: &mut LaneReader) -> Self {
                $from(<$inner>::read(lanes))
            }

            #[inline(always)]
            fn write(&self, lanes: &mut impl LaneWriter) {
                <$inner>::write(&$into(*self), lanes);
            }
        }
    )*};
}

store_as! {
    bool: u32, |bit| bit != 0, u32::from;
    EntityId: f64, |id| EntityId(id as i64), |id: EntityId| id.0 as f64;
    Vec3: [f32; 3], Vec3::from_array, <[f32; 3]>::from;
    Quat: [f32; 4], Quat::from_array, <[f32; 4]>::from;
}

impl<const N: usize> Stored for [f32; N] {
    #[inline(always)]
    fn read(lanes: &mut LaneReader) -> Self {
        std::array::from_fn(|_| f32::read(lanes))
    }

    #[inline(always)]
    fn write(&self, lanes: &mut impl LaneWriter) {
        self.iter().for_each(|part| part.write(lanes));
    }
}

impl<T: Content> Stored for Shared<T> {
    fn read(lanes: &mut LaneReader) -> Self {
        let Some(Lane::Held { values, .. }) = lanes.lanes.next() else {
            unreachable!("a table follows its type's schema")
        };
        Self::from_held(values[lanes.slot as usize].clone().expect("a holder has every field"))
    }

    fn write(&self, lanes: &mut impl LaneWriter) {
        lanes.put(Cell::Held(self.held().clone()));
    }
}

impl Table {
    /// The value in a slot of `T`'s own table. A hot loop finds the table once, with [`World::table_of`].
    #[inline]
    pub fn get<T: Trait>(&self, slot: u32) -> Option<T> {
        self.holds(slot).then(|| T::read(&mut LaneReader { lanes: self.lanes.iter(), slot }))
    }
}

/// `value` with the fields that an author gave, each checked as a write to the trait is. Errors name `place`.
pub fn patched<T: Trait>(place: &str, value: T, changes: Map<String, Value>) -> Result<T> {
    let (schema, mut row) = (Schema { name: place.into(), ..T::schema() }, Row::new());
    value.write(&mut row);
    schema.patch(&mut row, changes.into())?;
    let mut table = Table::new(schema, row);
    table.grow(0)?;
    table.attach(0);
    Ok(table.get(0).expect("the slot was just attached"))
}

impl World {
    /// `T`'s id, taking it in on first use.
    #[inline]
    pub fn trait_id<T: Trait>(&mut self) -> Result<TraitId> {
        self.find_trait::<T>().map_or_else(|| self.register_native::<T>(), Ok)
    }

    #[cold]
    fn register_native<T: Trait>(&mut self) -> Result<TraitId> {
        let mut defaults = Row::new();
        T::default().write(&mut defaults);
        self.add_native_table(TypeId::of::<T>(), T::schema(), defaults)
    }

    fn add_native_table(&mut self, type_id: TypeId, schema: Schema, defaults: Row) -> Result<TraitId> {
        if self.trait_named(&schema.name).is_some() {
            return Err(WorldError::NameTaken { name: format!("trait named {:?}", schema.name) }.into());
        }
        let id = self.add_table(schema, defaults)?;
        self.by_type.insert(type_id, id);
        Ok(id)
    }

    #[inline]
    pub fn find_trait<T: Trait>(&self) -> Option<TraitId> {
        self.by_type.get(&TypeId::of::<T>()).copied()
    }

    #[inline]
    pub fn table_of<T: Trait>(&self) -> Option<&Table> {
        self.find_trait::<T>().map(|id| self.table(id))
    }

    #[inline]
    pub fn has<T: Trait>(&self, entity: Entity) -> bool {
        self.find_trait::<T>().is_some_and(|id| self.holds(entity, id))
    }

    pub fn get<T: Trait>(&self, entity: Entity) -> Option<T> {
        self.table_of::<T>().filter(|_| self.is_alive(entity))?.get(entity.slot())
    }

    /// As [`Self::get`], with an error for an author whose entity is dead or lacks the trait.
    pub fn require<T: Trait>(&self, entity: Entity) -> Result<T> {
        self.get(entity).ok_or_else(|| self.lacking(entity, T::schema().name))
    }

    #[cold]
    fn lacking(&self, entity: Entity, name: String) -> crate::Error {
        match self.check_alive(entity, || format!("give its {name}")) {
            Ok(()) => WorldError::MissingTrait { entity: self.id(entity).0, name }.into(),
            Err(dead) => dead,
        }
    }

    /// Writes a trait. An entity that lacks it gains it.
    pub fn set<T: Trait>(&mut self, entity: Entity, value: T) -> Result {
        let id = self.trait_id::<T>()?;
        let added = self.attach(entity, id)?;
        value.write(&mut (self.tables[id.0 as usize].lanes.iter_mut(), entity.slot()));
        if added { self.announce(Change::Added, entity, id) } else { Ok(()) }
    }

    /// Changes a trait that the entity holds.
    pub fn edit<T: Trait>(&mut self, entity: Entity, change: impl FnOnce(&mut T)) -> Result {
        let mut value = self.require(entity)?;
        change(&mut value);
        self.set(entity, value)
    }

    pub fn remove<T: Trait>(&mut self, entity: Entity) -> Result {
        self.find_trait::<T>().map_or(Ok(()), |id| self.remove_trait(entity, id))
    }

    /// Every entity that holds `T`, in slot order.
    pub fn holders<T: Trait>(&self) -> Vec<Entity> {
        self.table_of::<T>().map_or_else(Vec::new, |table| self.holders_of(table))
    }

    fn holders_of(&self, table: &Table) -> Vec<Entity> {
        let slots = table.holders.ones().take(table.count).filter(|slot| *slot != 0);
        let mut holders = Vec::with_capacity(table.count);
        holders.extend(slots.filter_map(|slot| self.at(slot as u32)));
        holders
    }

    /// The holders of `T` that the running system may change: in a page's prediction, only her.
    pub fn visit<T: Trait>(&self) -> Vec<Entity> {
        if self.is_focused() {
            self.predicted().into_iter().filter(|her| self.has::<T>(*her)).collect()
        } else {
            self.holders::<T>()
        }
    }
}

/// Declares a trait: its struct, name, audience and defaults. `; precision n` is the step in which
/// other players' pages receive a field. Text, lists and records go in a [`Shared`].
///
/// ```
/// # use sim_core::{define_trait, schema::Shared};
/// define_trait! {
///     pub struct Basket("orchard.basket", Everyone) {
///         pub weight: f32 = 0.5; precision 0.1,
///         pub label: Shared<String> = Shared::default(),
///     }
/// }
/// ```
#[macro_export]
macro_rules! define_trait {
    (
        $(#[$meta:meta])*
        $visibility:vis struct $type:ident($name:literal, $audience:ident) {$(
            $(#[$field_meta:meta])*
            $field_visibility:vis $field:ident: $field_type:ty = $default:expr $(; precision $precision:expr)?,
        )*}
    ) => {
        $crate::crossing! {
            #[names(serde(rename_all = "camelCase"))]
            item
            #[derive(Clone, Debug, PartialEq)]
            $(#[$meta])*
            $visibility struct $type {
                $($(#[$field_meta])* $field_visibility $field: $field_type,)*
            }
        }

        #[allow(clippy::derivable_impls)]
        impl Default for $type {
            fn default() -> Self {
                Self { $($field: $default,)* }
            }
        }

        #[allow(unused_variables)]
        impl $crate::world::Stored for $type {
            #[inline]
            fn read(lanes: &mut $crate::world::LaneReader) -> Self {
                Self { $($field: $crate::world::Stored::read(lanes),)* }
            }

            #[inline]
            fn write(&self, lanes: &mut impl $crate::world::LaneWriter) {
                $($crate::world::Stored::write(&self.$field, lanes);)*
            }
        }

        impl $crate::world::Trait for $type {
            fn schema() -> $crate::schema::Schema {
                $crate::schema::Schema {
                    name: $name.into(),
                    fields: vec![$($crate::schema::Field {
                        $(precision: Some($precision),)?
                        ..$crate::schema::field_of::<$field_type>(stringify!($field))
                    },)*],
                    audience: $crate::schema::Audience::$audience,
                    native: Some(stringify!($type)),
                }
            }
        }
    };
}

/// Declares an enum that can be a field. JavaScript sees its variants' names in camel case, and the
/// first is the default.
#[macro_export]
macro_rules! define_choice {
    (
        $(#[$meta:meta])*
        $visibility:vis enum $type:ident {
            $(#[$first_meta:meta])* $first:ident,
            $($(#[$variant_meta:meta])* $variant:ident,)*
        }
    ) => {
        $crate::crossing! {
            #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, ::serde::Serialize, ::serde::Deserialize)]
            #[serde(rename_all = "camelCase")]
            $(#[$meta])*
            $visibility enum $type {
                $(#[$first_meta])* #[default] $first,
                $($(#[$variant_meta])* $variant,)*
            }
        }

        impl $crate::schema::Described for $type {
            fn kind() -> $crate::schema::Kind {
                let values = [Self::$first, $(Self::$variant,)*].iter().map($crate::schema::to_json).collect();
                $crate::schema::Kind::OneOf { values }
            }
        }

        impl $crate::world::Stored for $type {
            fn read(lanes: &mut $crate::world::LaneReader) -> Self {
                let index = <u32 as $crate::world::Stored>::read(lanes) as usize;
                [Self::$first, $(Self::$variant,)*].get(index).copied().unwrap_or_default()
            }

            fn write(&self, lanes: &mut impl $crate::world::LaneWriter) {
                $crate::world::Stored::write(&(*self as u32), lanes);
            }
        }
    };
}
