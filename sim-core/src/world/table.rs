//! One trait's columns, and the set of slots that hold it.

use std::iter::repeat_n;

use fixedbitset::FixedBitSet;

use super::{Lane, WorldError};
use crate::Result;
use crate::schema::{Cell, Kind, Row, Schema};

pub const MAX_TRAITS: usize = 1 << 16;

/// A trait's place in one world. It depends on the order of first use, so it never leaves that world.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct TraitId(pub u32);

pub struct Table {
    pub(super) schema: Schema,
    pub(super) defaults: Row,
    pub(super) lanes: Vec<Lane>,
    /// The first lane of each rotation.
    pub(super) rotations: Vec<usize>,
    pub(super) holders: FixedBitSet,
    pub(super) count: usize,
    pub(super) version: u64,
    /// The slots written since the last check. Only a trait declared in Rust keeps it.
    pub(super) touched: FixedBitSet,
    /// For each watch, the slots that changed since it last asked.
    pub(super) watches: Vec<FixedBitSet>,
}

impl Table {
    pub(super) fn new(schema: Schema, defaults: Row) -> Self {
        let widths = schema.fields.iter().map(|field| field.kind.lanes());
        let rotations = schema.spans().filter(|(field, _)| field.kind == Kind::Rotation);
        Self {
            rotations: rotations.map(|(_, span)| span.start).collect(),
            lanes: widths.flat_map(|(width, count)| repeat_n(width, count)).map(Lane::new).collect(),
            schema,
            defaults,
            holders: FixedBitSet::new(),
            count: 0,
            version: 0,
            touched: FixedBitSet::new(),
            watches: Vec::new(),
        }
    }

    pub fn schema(&self) -> &Schema {
        &self.schema
    }

    pub fn defaults(&self) -> &[Cell] {
        &self.defaults
    }

    pub fn lanes(&self) -> &[Lane] {
        &self.lanes
    }

    /// The slots that hold the trait, the world's own among them.
    pub fn holders(&self) -> &FixedBitSet {
        &self.holders
    }

    /// The slots that hold the trait and pass `test`, which is asked of their neighbours too: with no
    /// branch for each slot, a pass that finds few costs little.
    #[inline]
    pub fn holders_where(&self, test: impl Fn(usize) -> bool) -> Vec<u32> {
        const BITS: usize = usize::BITS as usize;
        let mut slots = Vec::new();
        for (word, held) in self.holders.as_slice().iter().enumerate().filter(|(_, held)| **held != 0) {
            let mut bits =
                held & (0..BITS).fold(0, |bits, bit| bits | usize::from(test(word * BITS + bit)) << bit);
            while bits != 0 {
                slots.push((word * BITS) as u32 + bits.trailing_zeros());
                bits &= bits - 1;
            }
        }
        slots
    }

    pub fn holder_count(&self) -> usize {
        self.count
    }

    /// Changes with the holders.
    pub fn version(&self) -> u64 {
        self.version
    }

    #[inline]
    pub fn holds(&self, slot: u32) -> bool {
        self.holders.contains(slot as usize)
    }

    /// The cells of a slot that holds the trait.
    pub fn cells(&self, slot: u32) -> impl Iterator<Item = Cell> {
        self.lanes.iter().map(move |lane| lane.get(slot))
    }

    /// For a host that shares this memory: the capacity in slots, then the addresses of the holders,
    /// the touched bits (0 if it has none) and each lane.
    pub fn layout(&mut self) -> Vec<usize> {
        let capacity = self.holders.len();
        let bits = [&mut self.holders, &mut self.touched];
        let bits =
            bits.map(
                |bits| if bits.is_empty() { 0 } else { bits.as_mut_slice().as_mut_ptr().expose_provenance() },
            );
        [capacity].into_iter().chain(bits).chain(self.lanes.iter_mut().map(Lane::address)).collect()
    }

    pub(super) fn is_native(&self) -> bool {
        self.schema.native.is_some()
    }

    /// Makes room for `slot`. Lanes may have moved even if it fails.
    pub(super) fn grow(&mut self, slot: u32) -> Result {
        let capacity = (slot as usize + 1).next_power_of_two().max(64);
        let is_native = self.is_native();
        if self.lanes.iter_mut().any(|lane| lane.grow(capacity, is_native).is_err()) {
            return Err(WorldError::OutOfMemory { name: self.schema.name.clone(), entities: capacity }.into());
        }
        self.holders.grow(capacity);
        if is_native {
            self.touched.grow(capacity);
        }
        Ok(())
    }

    pub(super) fn attach(&mut self, slot: u32) {
        self.holders.insert(slot as usize);
        self.count += 1;
        self.version += 1;
        for (lane, cell) in self.lanes.iter_mut().zip(&self.defaults) {
            lane.start(slot, cell);
        }
    }

    pub(super) fn detach(&mut self, slot: u32) {
        self.holders.remove(slot as usize);
        self.count -= 1;
        self.version += 1;
        for lane in &mut self.lanes {
            lane.release(slot);
        }
    }
}
