//! The room's slots: values kept by them, and rising lists of them written as gaps.

use crate::Result;
use crate::codec::{BitReader, BitWriter};
use crate::world::MAX_ENTITIES;

const SHELF: usize = 32;

/// Values by slot, on shelves that are made as they are needed. Slots that are near each other are near in
/// memory, and a page that sees a corner of a large world pays for that corner.
pub struct BySlot<T> {
    shelves: Vec<Option<Box<[Option<T>; SHELF]>>>,
    count: usize,
}

impl<T> Default for BySlot<T> {
    fn default() -> Self {
        Self { shelves: Vec::new(), count: 0 }
    }
}

impl<T> BySlot<T> {
    pub fn is_empty(&self) -> bool {
        self.count == 0
    }

    #[inline]
    pub fn get(&self, slot: u32) -> Option<&T> {
        self.shelves.get(slot as usize / SHELF)?.as_ref()?[slot as usize % SHELF].as_ref()
    }

    #[inline]
    fn place(&mut self, slot: u32) -> Option<&mut Option<T>> {
        Some(&mut self.shelves.get_mut(slot as usize / SHELF)?.as_mut()?[slot as usize % SHELF])
    }

    #[inline]
    pub fn get_mut(&mut self, slot: u32) -> Option<&mut T> {
        self.place(slot)?.as_mut()
    }

    pub fn insert(&mut self, slot: u32, value: T) {
        self.shelves.resize_with(self.shelves.len().max(slot as usize / SHELF + 1), || None);
        let shelf =
            self.shelves[slot as usize / SHELF].get_or_insert_with(|| Box::new([const { None }; SHELF]));
        self.count += usize::from(shelf[slot as usize % SHELF].replace(value).is_none());
    }

    pub fn remove(&mut self, slot: u32) -> Option<T> {
        self.place(slot)?.take().inspect(|_| self.count -= 1)
    }

    pub fn iter(&self) -> impl Iterator<Item = (u32, &T)> {
        let shelves = (0..)
            .step_by(SHELF)
            .zip(&self.shelves)
            .filter_map(|(first, shelf)| Some((first, shelf.as_deref()?)));
        shelves.flat_map(|(first, shelf)| {
            (first..).zip(shelf).filter_map(|(slot, value)| Some((slot, value.as_ref()?)))
        })
    }
}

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
