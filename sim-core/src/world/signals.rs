//! The counters that a host which shares the world's memory reads and writes without a call.

use std::cell::Cell;

use super::TraitId;

/// Each is one u32, in the order of [`Signals::NAMES`].
#[derive(Default)]
#[repr(C)]
pub struct Signals {
    /// Changes when a column moves.
    pub layout: Cell<u32>,
    /// Changes when an entity or a trait comes or goes.
    pub structure: Cell<u32>,
    /// The host's loops in progress. A freed slot waits for them, as a row may still point at it.
    pub loops: Cell<u32>,
    /// The slots, from this one and before the next, that may have a touched bit.
    pub touched_from: Cell<u32>,
    pub touched_to: Cell<u32>,
    /// Bit `id % 32` of each table that may have one.
    pub touched_tables: Cell<u32>,
    /// 0 when any entity may be written. Else one more than the only slot that may.
    pub focus: Cell<u32>,
    pub tick: Cell<u32>,
}

impl Signals {
    pub const NAMES: [&str; 8] =
        ["layout", "structure", "loops", "touchedFrom", "touchedTo", "touchedTables", "focus", "tick"];

    pub(super) fn touch(&self, table: TraitId, slot: u32) {
        self.touched_tables.update(|tables| tables | 1 << (table.0 % 32));
        self.touched_from.update(|from| from.min(slot));
        self.touched_to.update(|to| to.max(slot + 1));
    }
}

pub(super) fn bump(counter: &Cell<u32>) {
    counter.update(|count| count.wrapping_add(1));
}
