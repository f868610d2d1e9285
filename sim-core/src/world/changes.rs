//! Writes to the traits that Rust declares: checked for NaN, then reported to whoever watches them.
//!
//! A host writes columns in place and sets the slot's touched bit, so no write passes a setter here.

use std::ops::Range;

use fixedbitset::FixedBitSet;

use super::query::ones;
use super::{Lane, Table, Trait, TraitId, World, WorldError};
use crate::Result;
use crate::math::Quat;
use crate::schema::{Cell, Kind, MAX_COORDINATE};

/// The slots in one word of a set.
const BITS: usize = usize::BITS as usize;

/// A subscription to one trait's changes. A reset ends it, with the resource that keeps it.
#[derive(Clone, Copy, Debug)]
pub struct Watch(TraitId, usize);

impl World {
    /// Starts watching a trait. Those who hold it now count as changed.
    pub fn watch<T: Trait>(&mut self) -> Result<Watch> {
        self.trait_id::<T>().map(|id| self.watch_id(id))
    }

    /// As [`Self::watch`], for a trait declared in Rust whose type the caller does not know.
    pub fn watch_id(&mut self, id: TraitId) -> Watch {
        let table = &mut self.tables[id.0 as usize];
        table.watches.push(table.holders.clone());
        Watch(id, table.watches.len() - 1)
    }

    /// The slots whose trait was added, written or removed since this watch last asked, in order. The
    /// watcher's own writes count, and a slot may have passed to another entity.
    pub fn take_changes(&mut self, Watch(id, index): Watch) -> Vec<u32> {
        self.check_writes();
        let changed = &mut self.tables[id.0 as usize].watches[index];
        if changed.is_clear() {
            return Vec::new();
        }
        let slots = changed.ones().map(|slot| slot as u32).collect();
        // A large set is let go, or each call would scan it.
        if changed.len() > 1024 {
            *changed = FixedBitSet::new()
        } else {
            changed.clear()
        }
        slots
    }

    #[inline]
    pub(super) fn touch(&mut self, id: TraitId, slot: u32) {
        let table = &mut self.tables[id.0 as usize];
        if table.is_native() {
            table.touched.insert(slot as usize);
            self.signals.touch(id, slot);
        }
    }

    /// Undoes each write that would poison the engine. [`Self::take_fault`] gives the first.
    #[inline]
    pub fn check_writes(&mut self) {
        let (from, to) = (self.signals.touched_from.get(), self.signals.touched_to.get());
        if from < to {
            self.check_slots(from as usize..to as usize);
        }
    }

    /// The first bad write since the last call.
    pub fn take_fault(&mut self) -> Result {
        self.check_writes();
        self.fault.take().map_or(Ok(()), Err)
    }

    fn check_slots(&mut self, slots: Range<usize>) {
        self.signals.touched_from.set(u32::MAX);
        self.signals.touched_to.set(0);
        let (tick, tables) = (self.tick(), self.signals.touched_tables.take());
        for id in self.native_tables.iter().filter(|id| tables & 1 << (id.0 % 32) != 0) {
            let table = &mut self.tables[id.0 as usize];
            for word in slots.start / BITS..slots.end.div_ceil(BITS).min(table.touched.as_slice().len()) {
                let touched = std::mem::take(&mut table.touched.as_mut_slice()[word]);
                if touched.count_ones() > 4 && table.accept_block(word, touched) {
                    continue;
                }
                for bit in ones(touched as u64) {
                    let slot = word * BITS + bit as usize;
                    table.watches.iter_mut().for_each(|changed| changed.grow_and_insert(slot));
                    if table.holds(slot as u32)
                        && let Some((field, value, wanted)) = table.check(slot)
                    {
                        let (entity, name) = (self.entities.id(slot as u32).0, table.schema.name.clone());
                        let fault = WorldError::BadWrite { entity, name, field, value, tick, wanted };
                        self.fault.get_or_insert(fault.into());
                    }
                }
            }
        }
    }
}

impl Table {
    /// Keeps a word's writes if all are plainly sound, judging a lane at a time with vector instructions.
    fn accept_block(&mut self, word: usize, touched: usize) -> bool {
        let block = |lane: &'_ Lane| match lane {
            Lane::F32 { values, .. } => Some(values.as_chunks::<BITS>().0[word]),
            _ => None,
        };
        let mut blocks = self.lanes.iter().filter_map(block);
        let bounded =
            blocks.all(|block| block.iter().fold(true, |all, value| all & (value.abs() <= MAX_COORDINATE)));
        let is_unit = |first: &usize| {
            let [x, y, z, w] =
                [0, 1, 2, 3].map(|part| block(&self.lanes[first + part]).unwrap_or([0.0; BITS]));
            let unit = |slot: usize| Quat::from_xyzw(x[slot], y[slot], z[slot], w[slot]).is_normalized();
            touched & !(0..BITS).fold(0, |units, slot| units | usize::from(unit(slot)) << slot) == 0
        };
        if !bounded || !self.rotations.iter().all(is_unit) {
            return false;
        }
        for lane in &mut self.lanes {
            if let Lane::F32 { values, checked } = lane {
                checked.as_chunks_mut::<BITS>().0[word] = values.as_chunks::<BITS>().0[word];
            }
        }
        for changed in &mut self.watches {
            changed.grow(self.holders.len());
            changed.as_mut_slice()[word] |= touched;
        }
        true
    }

    /// Whether every f32 of a slot is sound as it is, which nearly all writes are.
    fn is_plainly_sound(&self, slot: usize) -> bool {
        let value = |lane: &Lane| if let Lane::F32 { values, .. } = lane { values[slot] } else { 0.0 };
        let rotation =
            |first: usize| Quat::from_array(std::array::from_fn(|part| value(&self.lanes[first + part])));
        self.lanes.iter().all(|lane| value(lane).abs() <= MAX_COORDINATE)
            && self.rotations.iter().all(|first| rotation(*first).is_normalized())
    }

    /// Keeps or undoes each f32 field of a slot. Gives the first bad one's name, its value and its need.
    fn check(&mut self, slot: usize) -> Option<(String, String, &'static str)> {
        if self.is_plainly_sound(slot) {
            for lane in &mut self.lanes {
                if let Lane::F32 { values, checked } = lane {
                    checked[slot] = values[slot];
                }
            }
            return None;
        }
        let mut fault = None;
        for (field, span) in self.schema.spans() {
            let lanes = &mut self.lanes[span];
            let mut parts = [0.0; 4];
            let mut changed = false;
            for (part, lane) in parts.iter_mut().zip(&*lanes) {
                if let Lane::F32 { values, checked } = lane {
                    *part = values[slot];
                    changed |= part.to_bits() != checked[slot].to_bits();
                }
            }
            if !changed {
                continue;
            }
            let verdict = accept(&field.kind, parts);
            if let Err(wanted) = verdict {
                let value = field.json(&parts.map(Cell::F32)[..lanes.len()]).to_string().replace('"', "");
                fault.get_or_insert((field.name.clone(), value, wanted));
            }
            for (index, lane) in lanes.iter_mut().enumerate() {
                if let Lane::F32 { values, checked } = lane {
                    checked[slot] = verdict.map_or(checked[slot], |parts| parts[index]);
                    values[slot] = checked[slot];
                }
            }
        }
        fault
    }
}

fn accept(kind: &Kind, parts: [f32; 4]) -> Result<[f32; 4], &'static str> {
    let rotation = Quat::from_array(parts);
    match kind {
        Kind::Float if parts[0].is_nan() => Err("a number"),
        Kind::Float => Ok(parts),
        _ if !parts.iter().all(|part| part.abs() <= MAX_COORDINATE) => Err("numbers within ±1e9"),
        Kind::Rotation if rotation.length_squared() < 1e-12 => Err("a quaternion that is not all zero"),
        Kind::Rotation if !rotation.is_normalized() => Ok(rotation.normalize().to_array()),
        _ => Ok(parts),
    }
}
