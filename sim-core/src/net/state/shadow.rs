//! Finds what changed in a table whose columns are written in place.

use bytemuck::{cast_slice, cast_slice_mut};
use fixedbitset::FixedBitSet;

use crate::world::{Lane, Table};

/// A copy of a table as it was last seen.
#[derive(Default)]
pub struct Shadow {
    holders: FixedBitSet,
    lanes: Vec<Vec<u64>>,
}

impl Shadow {
    /// Catches up, and adds to `changed` each slot that gained, lost or changed its row.
    pub fn follow(&mut self, table: &Table, changed: &mut FixedBitSet) {
        let capacity = table.holders().len();
        if capacity == 0 {
            return;
        }
        changed.grow(capacity);
        if self.holders != *table.holders() {
            self.holders.symmetric_difference_with(table.holders());
            changed.union_with(&self.holders);
            self.holders.clone_from(table.holders());
        }
        self.lanes.resize_with(table.lanes().len(), Vec::new);
        for (lane, seen) in table.lanes().iter().zip(&mut self.lanes) {
            seen.resize(if matches!(lane, Lane::F64(_)) { capacity } else { capacity / 2 }, 0);
            let changed = changed.as_mut_slice();
            match lane {
                Lane::F64(values) => compare::<u64>(cast_slice(values), seen, changed),
                Lane::F32 { values, .. } => compare::<u32>(cast_slice(values), cast_slice_mut(seen), changed),
                Lane::U32(words) | Lane::Held { stamps: words, .. } => {
                    compare(words, cast_slice_mut(seen), changed)
                }
            }
        }
    }
}

/// A block of slots at a time, which the compiler does with vector instructions. A table's capacity is a
/// multiple of the block.
fn compare<T: Copy + PartialEq>(now: &[T], seen: &mut [T], changed: &mut [usize]) {
    const BLOCK: usize = usize::BITS as usize;
    for ((now, seen), changed) in
        now.as_chunks::<BLOCK>().0.iter().zip(seen.as_chunks_mut::<BLOCK>().0).zip(changed)
    {
        let differing = (0..BLOCK).fold(0, |bits, slot| bits | usize::from(now[slot] != seen[slot]) << slot);
        if differing != 0 {
            *changed |= differing;
            *seen = *now;
        }
    }
}
