//! One column of a trait's table, indexed by slot.

use std::collections::TryReserveError;

use crate::schema::{Cell, Held, Width};

pub enum Lane {
    F64(Vec<f64>),
    /// In an engine trait, `checked` has each slot's last value that passed the check for NaN.
    F32 {
        values: Vec<f32>,
        checked: Vec<f32>,
    },
    U32(Vec<u32>),
    /// A slot's stamp changes with its value, so a host can cache what it made of the value.
    Held {
        values: Vec<Option<Held>>,
        stamps: Vec<u32>,
    },
}

impl Lane {
    pub(super) fn new(width: Width) -> Self {
        match width {
            Width::F64 => Self::F64(Vec::new()),
            Width::F32 => Self::F32 { values: Vec::new(), checked: Vec::new() },
            Width::U32 => Self::U32(Vec::new()),
            Width::Held => Self::Held { values: Vec::new(), stamps: Vec::new() },
        }
    }

    pub(super) fn grow(&mut self, capacity: usize, is_checked: bool) -> Result<(), TryReserveError> {
        fn grow<T: Clone + Default>(column: &mut Vec<T>, capacity: usize) -> Result<(), TryReserveError> {
            // Columns that lie a power of two apart would compete for the same lines of the cache.
            let gap = if capacity >= 1024 { 80 } else { 0 };
            column.try_reserve_exact((capacity + gap).saturating_sub(column.len()))?;
            column.resize(capacity, T::default());
            Ok(())
        }
        match self {
            Self::F64(values) => grow(values, capacity),
            Self::F32 { values, checked } if is_checked => {
                grow(values, capacity).and(grow(checked, capacity))
            }
            Self::F32 { values, .. } => grow(values, capacity),
            Self::U32(values) => grow(values, capacity),
            Self::Held { values, stamps } => grow(values, capacity).and(grow(stamps, capacity)),
        }
    }

    /// The cell of a slot that holds the trait.
    #[inline]
    pub fn get(&self, slot: u32) -> Cell {
        let slot = slot as usize;
        match self {
            Self::F64(values) => Cell::F64(values[slot]),
            Self::F32 { values, .. } => Cell::F32(values[slot]),
            Self::U32(values) => Cell::U32(values[slot]),
            Self::Held { values, .. } => Cell::Held(values[slot].clone().expect("a holder has every field")),
        }
    }

    #[inline(always)]
    pub(super) fn set(&mut self, slot: u32, cell: &Cell) {
        let slot = slot as usize;
        match (self, cell) {
            (Self::F64(values), Cell::F64(value)) => values[slot] = *value,
            (Self::F32 { values, .. }, Cell::F32(value)) => values[slot] = *value,
            (Self::U32(values), Cell::U32(value)) => values[slot] = *value,
            (Self::Held { values, stamps }, Cell::Held(held)) => {
                if !values[slot].as_ref().is_some_and(|old| old.is(held)) {
                    values[slot] = Some(held.clone());
                    stamps[slot] = stamps[slot].wrapping_add(1);
                }
            }
            _ => unreachable!("a row is made from its table's schema"),
        }
    }

    /// Fills a slot whose entity has just gained the trait.
    pub(super) fn start(&mut self, slot: u32, cell: &Cell) {
        self.set(slot, cell);
        if let Self::F32 { values, checked } = self
            && let Some(checked) = checked.get_mut(slot as usize)
        {
            *checked = values[slot as usize];
        }
    }

    pub(super) fn release(&mut self, slot: u32) {
        if let Self::Held { values, .. } = self {
            values[slot as usize] = None;
        }
    }

    /// Where a host that shares this memory finds the values, or the stamps.
    pub fn address(&mut self) -> usize {
        match self {
            Self::F64(values) => values.as_mut_ptr().expose_provenance(),
            Self::F32 { values, .. } => values.as_mut_ptr().expose_provenance(),
            Self::U32(values) | Self::Held { stamps: values, .. } => values.as_mut_ptr().expose_provenance(),
        }
    }
}
