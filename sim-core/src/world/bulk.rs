//! One spatial field of many entities, for a system that reads and writes it for thousands on every tick.

use std::marker::PhantomData;

use fixedbitset::FixedBitSet;

use super::{Entity, Lane, Trait, Transform, Velocity, World};
use crate::Result;
use crate::schema::MAX_COORDINATE;

/// A field of `T` that lies across `N` lanes of f32.
pub struct Part<T, const N: usize> {
    first_lane: usize,
    of: PhantomData<T>,
}

impl Transform {
    pub const POSITION: Part<Self, 3> = Part { first_lane: 0, of: PhantomData };
    pub const ROTATION: Part<Self, 4> = Part { first_lane: 3, of: PhantomData };
}

impl Velocity {
    pub const LINEAR: Part<Self, 3> = Part { first_lane: 0, of: PhantomData };
    pub const ANGULAR: Part<Self, 3> = Part { first_lane: 3, of: PhantomData };
}

pub struct Column<'a, const N: usize> {
    holders: &'a FixedBitSet,
    lanes: [&'a [f32]; N],
}

impl<const N: usize> Column<'_, N> {
    #[inline(always)]
    pub fn get(&self, slot: u32) -> Option<[f32; N]> {
        self.holders
            .contains(slot as usize)
            .then(|| std::array::from_fn(|lane| self.lanes[lane][slot as usize]))
    }
}

impl World {
    /// `None` if the world has not taken the trait in.
    pub fn column<T: Trait, const N: usize>(&self, part: Part<T, N>) -> Option<Column<'_, N>> {
        let table = self.table_of::<T>()?;
        let lanes = std::array::from_fn(|lane| match &table.lanes[part.first_lane + lane] {
            Lane::F32 { values, .. } => &values[..],
            _ => unreachable!("a part names lanes of f32"),
        });
        Some(Column { holders: &table.holders, lanes })
    }

    /// Writes the field of each entity that holds the trait. The values are checked here, a lane at a
    /// time, which is several times faster than after the system. A rotation must be of length 1.
    pub fn write_column<T: Trait, const N: usize>(
        &mut self,
        part: Part<T, N>,
        rows: &mut Vec<(Entity, [f32; N])>,
    ) -> Result {
        let id = self.trait_id::<T>()?;
        self.guard(None, || format!("write {} of many entities", T::schema().name))?;
        rows.retain(|(entity, _)| self.holds(*entity, id));
        let sound = rows.iter().fold(true, |sound, (_, row)| {
            row.iter().fold(sound, |sound, value| sound & (value.abs() <= MAX_COORDINATE))
        });
        let table = &mut self.tables[id.0 as usize];
        for (lane, index) in table.lanes[part.first_lane..].iter_mut().zip(0..N) {
            let Lane::F32 { values, checked } = lane else { unreachable!("a part names lanes of f32") };
            for (entity, row) in &*rows {
                values[entity.slot() as usize] = row[index];
                if sound {
                    checked[entity.slot() as usize] = row[index];
                }
            }
        }
        for changed in table.watches.iter_mut().filter(|_| !rows.is_empty()) {
            changed.grow(table.holders.len());
            rows.iter().for_each(|(entity, _)| changed.insert(entity.slot() as usize));
        }
        if !sound {
            rows.iter().for_each(|(entity, _)| self.touch(id, entity.slot()));
        }
        rows.clear();
        Ok(())
    }
}
