//! Lists of rising slots, written as the gaps between them.

use crate::Result;
use crate::codec::{BitReader, BitWriter};
use crate::world::MAX_ENTITIES;

/// Each item is a slot, and what `body` writes after it.
#[inline]
pub fn write_slots<T>(
    out: &mut BitWriter,
    items: impl Iterator<Item = (u32, T)> + Clone,
    mut body: impl FnMut(&mut BitWriter, T),
) {
    out.small(items.clone().count() as u32);
    let mut next = 0;
    for (slot, item) in items {
        out.small(slot - next);
        next = slot + 1;
        body(out, item);
    }
}

#[inline]
pub fn read_slots(bits: &mut BitReader, mut body: impl FnMut(&mut BitReader, u32) -> Result) -> Result {
    let mut next = 0u32;
    for _ in 0..bits.count()? {
        let slot = next.saturating_add(bits.small());
        bits.require(slot as usize <= MAX_ENTITIES, "slot")?;
        next = slot + 1;
        body(bits, slot)?;
    }
    Ok(())
}
