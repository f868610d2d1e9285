//! Which systems change which of a character's fields, for explaining a misprediction.

use super::Sheet;
use crate::schema::{Cell, Row};
use crate::world::{Entity, World};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Write {
    pub sheet: u32,
    /// One past the last field stands for the trait's coming or going.
    pub field: u32,
    /// Its place in the step.
    pub system: u32,
}

/// Her streamed traits as they were last seen.
#[derive(Default)]
pub struct Writes {
    rows: Vec<Option<Row>>,
    /// Each is listed once.
    pub seen: Vec<Write>,
}

impl Writes {
    /// Puts what has changed since the last call down to `system`, if one has run.
    pub fn follow(&mut self, world: &World, her: Entity, sheets: &[Sheet], system: Option<usize>) {
        self.rows.resize(sheets.len(), None);
        for (index, (sheet, seen)) in sheets.iter().zip(&mut self.rows).enumerate() {
            let table = sheet.table.map(|id| world.table(id)).filter(|table| table.holds(her.slot()));
            if let Some((table, seen)) = table.zip(seen.as_ref())
                && table.cells(her.slot()).zip(seen).all(|(now, seen)| now == *seen)
            {
                continue;
            }
            let before = std::mem::replace(seen, table.map(|table| table.cells(her.slot()).collect()));
            let Some(system) = system else { continue };
            for field in differing_fields(sheet, before.as_deref(), seen.as_deref()) {
                let write = Write { sheet: index as u32, field: field as u32, system: system as u32 };
                if !self.seen.contains(&write) {
                    self.seen.push(write);
                }
            }
        }
    }
}

/// The places of the fields in which two rows differ, as a [`Write`] counts them.
pub fn differing_fields(sheet: &Sheet, one: Option<&[Cell]>, other: Option<&[Cell]>) -> Vec<usize> {
    match (one, other) {
        (None, None) => Vec::new(),
        (Some(one), Some(other)) => {
            let spans = sheet.schema.spans().map(|(_, span)| span).enumerate();
            spans.filter(|(_, span)| one[span.clone()] != other[span.clone()]).map(|(at, _)| at).collect()
        }
        _ => vec![sheet.schema.fields.len()],
    }
}
