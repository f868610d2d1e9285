//! Finds what changed in a table whose columns are written in place.

use fixedbitset::FixedBitSet;

use crate::world::{Lane, Table};

/// Words that are compared at once, which the compiler does with vector instructions.
const BLOCK: usize = 64;

/// A copy of a table as it was last seen.
#[derive(Default)]
pub struct Shadow {
    holders: FixedBitSet,
    lanes: Vec<Vec<u32>>,
}

impl Shadow {
    /// Catches up, and adds to `changed` each slot that gained, lost or changed its row.
    pub fn follow(&mut self, table: &Table, changed: &mut FixedBitSet) {
        if table.holders().is_empty() {
            return;
        }
        changed.grow(table.holders().len());
        if self.holders != *table.holders() {
            self.holders.symmetric_difference_with(table.holders());
            changed.union_with(&self.holders);
            self.holders.clone_from(table.holders());
        }
        self.lanes.resize_with(table.lanes().len(), Vec::new);
        for (lane, seen) in table.lanes().iter().zip(&mut self.lanes) {
            let (words, shift): (&[u32], _) = match lane {
                Lane::F64(values) => (bytemuck::cast_slice(values), 1),
                Lane::F32 { values, .. } => (bytemuck::cast_slice(values), 0),
                Lane::U32(words) | Lane::Held { stamps: words, .. } => (words, 0),
            };
            seen.resize(words.len(), 0);
            // A table's capacity is a multiple of the block.
            let blocks = words.as_chunks::<BLOCK>().0.iter().zip(seen.as_chunks_mut::<BLOCK>().0);
            for (block, (now, seen)) in blocks.enumerate() {
                if now.iter().zip(&*seen).fold(0, |any, (now, seen)| any | (now ^ seen)) == 0 {
                    continue;
                }
                for word in (0..BLOCK).filter(|word| now[*word] != seen[*word]) {
                    changed.grow_and_insert((block * BLOCK + word) >> shift);
                }
                *seen = *now;
            }
        }
    }
}
