//! Every streamed row, by sheet and by the room's slot, and the changes of one send.

use std::cell::OnceCell;
use std::ops::Range;

use fixedbitset::FixedBitSet;

use super::{BySlot, Layout, Parcel, SentRow, Sheet, read_slots, write_slots};
use crate::Result;
use crate::codec::{BitReader, BitWriter};
use crate::schema::Held;
use crate::world::{Lane, Table};

#[derive(Default)]
pub struct Ledger {
    sheets: Vec<BySlot<SentRow>>,
}

/// Where the room holds a row.
pub struct Source<'a> {
    pub table: &'a Table,
    pub slot: u32,
    pub exact: bool,
    /// The shape that a scene gave this entity.
    pub built: Option<&'a Held>,
}

/// What one send changed in a ledger. Each list is in order of slot.
#[derive(Default)]
pub struct Patch {
    sheets: Vec<SheetPatch>,
    bits: BitWriter,
    codes: Vec<i64>,
}

#[derive(Default)]
struct SheetPatch {
    removed: Vec<u32>,
    added: Vec<u32>,
    changed: Vec<(u32, Range<usize>)>,
}

impl Patch {
    pub fn restart(&mut self, sheets: usize) {
        self.bits.clear();
        self.sheets.resize_with(sheets, SheetPatch::default);
        for SheetPatch { removed, added, changed } in &mut self.sheets {
            removed.clear();
            added.clear();
            changed.clear();
        }
    }
}

impl Source<'_> {
    fn pack(&self, lane: usize) -> Option<Parcel> {
        let Lane::Held { values, .. } = &self.table.lanes()[lane] else { return None };
        Some(match values[self.slot as usize].as_ref()? {
            held if Some(held) == self.built => Parcel::Built(held.digest()),
            held => Parcel::Json(held.json().to_string(), OnceCell::new()),
        })
    }
}

impl Ledger {
    #[inline]
    pub fn row(&self, sheet: usize, slot: u32) -> Option<&SentRow> {
        self.sheets.get(sheet)?.get(slot)
    }

    /// Drops an entity's rows, and tells no page.
    pub fn forget(&mut self, slot: u32) {
        self.sheets.iter_mut().for_each(|rows| drop(rows.remove(slot)));
    }

    #[inline]
    fn rows(&mut self, sheet: usize) -> &mut BySlot<SentRow> {
        if self.sheets.len() <= sheet {
            self.sheets.resize_with(sheet + 1, BySlot::default);
        }
        &mut self.sheets[sheet]
    }

    /// Makes the row under `key` what `source` holds. Within a sheet, keys must rise.
    #[inline]
    pub fn record(&mut self, sheet: usize, layout: &Layout, key: u32, source: &Source, patch: &mut Patch) {
        let (rows, Patch { sheets, bits, codes }) = (self.rows(sheet), patch);
        if !source.table.holds(source.slot) {
            if rows.remove(key).is_some() {
                sheets[sheet].removed.push(key);
            }
            return;
        }
        layout.encode(source.table, source.slot, source.exact, codes);
        match rows.get_mut(key).filter(|row| row.exact == source.exact) {
            Some(row) if row.holds(codes) => {}
            Some(row) => {
                let start = bits.position();
                row.write_change(codes, &|lane| source.pack(lane), bits);
                sheets[sheet].changed.push((key, start..bits.position()));
            }
            None => {
                rows.insert(key, SentRow::new(layout, source.exact, codes, &|lane| source.pack(lane)));
                sheets[sheet].added.push(key);
            }
        }
    }

    /// Writes the patch for the slots that a page has, and whole rows for those that are new to it.
    pub fn write(&self, patch: &Patch, staying: &FixedBitSet, entering: &[u32], out: &mut BitWriter) {
        let stays = |slot: &u32| staying.contains(*slot as usize);
        let mut next = 0;
        for (sheet, (rows, SheetPatch { removed, added, changed })) in
            self.sheets.iter().zip(&patch.sheets).enumerate()
        {
            if rows.is_empty() && removed.is_empty() {
                continue;
            }
            let removed = removed.iter().copied().filter(stays);
            let changed = changed.iter().filter(|(slot, _)| stays(slot)).map(|(slot, range)| (*slot, range));
            let mut whole: Vec<_> =
                entering.iter().copied().filter(|slot| rows.get(*slot).is_some()).collect();
            whole.extend(added.iter().copied().filter(stays));
            if whole.is_empty() && removed.clone().next().is_none() && changed.clone().next().is_none() {
                continue;
            }
            whole.sort_unstable();
            out.small((sheet - next) as u32 + 1);
            next = sheet + 1;
            write_slots(out, removed.map(|slot| (slot, ())), |_, ()| {});
            write_slots(out, whole.iter().filter_map(|slot| Some((*slot, rows.get(*slot)?))), |out, row| {
                row.write_whole(out)
            });
            write_slots(out, changed, |out, range| out.copy(&patch.bits, range.clone()));
        }
        out.small(0);
    }

    /// Follows what [`Self::write`] wrote, marking in `touched` each sheet's slots that it changes.
    pub fn read(&mut self, sheets: &[Sheet], bits: &mut BitReader, touched: &mut [FixedBitSet]) -> Result {
        let mut next = 0usize;
        while let Some(gap) = bits.small().checked_sub(1) {
            let sheet = next.saturating_add(gap as usize);
            bits.require(sheet < sheets.len(), "trait")?;
            next = sheet + 1;
            let (rows, layout) = (self.rows(sheet), &sheets[sheet].layout);
            let mut touch =
                |slot| touched.get_mut(sheet).map_or((), |slots| slots.grow_and_insert(slot as usize));
            read_slots(bits, |_, slot| {
                touch(slot);
                rows.remove(slot);
                Ok(())
            })?;
            read_slots(bits, |bits, slot| {
                touch(slot);
                rows.insert(slot, SentRow::read_whole(layout, bits)?);
                Ok(())
            })?;
            read_slots(bits, |bits, slot| {
                touch(slot);
                match rows.get_mut(slot) {
                    Some(row) => row.read_change(bits),
                    None => bits.require(false, "slot"),
                }
            })?;
        }
        Ok(())
    }
}
