//! One entity's value of one trait, as both sides last had it, and the bits of its next change.
//!
//! A lane that is changing is *active*: each change of its row carries how far it strayed from its last
//! rate, in a code that adapts to how far it has been straying. Other lanes cost nothing.

use std::cell::OnceCell;

use super::{Layout, Sheet};
use crate::Result;
use crate::codec::{BitReader, BitWriter, MAX_SHIFT, unzigzag, zigzag};
use crate::schema::{Cell, Held, Row, Width, parse_json};

/// The changes of its row that a slow lane may sit out, and stay active.
const PATIENCE: u8 = 6;

#[derive(Clone, Copy, Default)]
struct Strand {
    code: i64,
    rate: i64,
    /// The mean length of its recent errors, in sixteenths of a bit.
    level: u16,
    /// Only the room counts it.
    idle: u8,
    active: bool,
}

/// A held value on its way.
pub enum Parcel {
    /// The digest of a shape that the page's scene builds too.
    Built(u64),
    Json(String, OnceCell<Held>),
}

pub struct SentRow {
    /// Its fields have every bit, whatever their precision.
    pub exact: bool,
    strands: Box<[Strand]>,
    /// By lane, for a trait that has held values.
    parcels: Box<[Option<Parcel>]>,
}

impl Strand {
    /// Whether `code` starts or stops it.
    #[inline]
    fn toggles(&self, code: i64) -> bool {
        // Whether a slow lane has moved is a toss of a coin, so nothing here branches on it.
        let (still, spent) = (code == self.code, (self.idle >= PATIENCE) | (self.rate.unsigned_abs() > 8));
        self.active & still & spent | !self.active & !still
    }

    #[inline]
    fn shift(&self) -> u32 {
        (u32::from(self.level.saturating_sub(10)) / 16).min(MAX_SHIFT)
    }

    fn start(&mut self, change: i64) {
        let level = length(zigzag(change)) * 12;
        *self = Self { code: self.code.wrapping_add(change), rate: change, level, idle: 0, active: true };
    }

    fn stop(&mut self) {
        *self = Self { code: self.code, ..Self::default() };
    }

    #[inline]
    fn advance(&mut self, error: u64) {
        self.rate = self.rate.wrapping_add(unzigzag(error));
        self.code = self.code.wrapping_add(self.rate);
        self.level = (self.level * 3 + length(error) * 16) / 4;
        self.idle = self.idle.wrapping_add(1) * u8::from(self.rate == 0);
    }
}

#[inline]
fn length(number: u64) -> u16 {
    (u64::BITS - number.leading_zeros()) as u16
}

impl Parcel {
    fn write(&self, out: &mut BitWriter) {
        out.flag(matches!(self, Self::Built(_)));
        match self {
            Self::Built(digest) => out.bits(*digest, 64),
            Self::Json(text, _) => out.text(text),
        }
    }

    fn read(bits: &mut BitReader) -> Result<Self> {
        Ok(if bits.flag() { Self::Built(bits.bits(64)) } else { Self::Json(bits.text()?, OnceCell::new()) })
    }
}

impl SentRow {
    /// `pack` wraps the held value in a lane.
    pub fn new(layout: &Layout, exact: bool, codes: &[i64], pack: &dyn Fn(usize) -> Option<Parcel>) -> Self {
        let strands = codes.iter().map(|&code| Strand { code, ..Strand::default() }).collect();
        Self {
            exact,
            strands,
            parcels: (0..if layout.has_held() { codes.len() } else { 0 }).map(pack).collect(),
        }
    }

    #[inline]
    pub fn holds(&self, codes: &[i64]) -> bool {
        self.strands.iter().zip(codes).fold(0, |any, (strand, code)| any | (strand.code ^ code)) == 0
    }

    /// All that a page which lacks the row needs, to follow its next change.
    pub fn write_whole(&self, out: &mut BitWriter) {
        out.flag(self.exact);
        for (lane, strand) in self.strands.iter().enumerate() {
            if let Some(Some(parcel)) = self.parcels.get(lane) {
                parcel.write(out);
                continue;
            }
            out.signed(strand.code);
            if out.flag(strand.active) {
                out.signed(strand.rate);
                out.bits(strand.level.into(), 11);
            }
        }
    }

    pub fn read_whole(layout: &Layout, bits: &mut BitReader) -> Result<Self> {
        let mut row = Self::new(layout, bits.flag(), &vec![0; layout.lanes.len()], &|_| None);
        for (lane, strand) in row.strands.iter_mut().enumerate() {
            if layout.lanes[lane].width == Width::Held {
                row.parcels[lane] = Some(Parcel::read(bits)?);
                continue;
            }
            strand.code = bits.signed();
            if bits.flag() {
                (strand.active, strand.rate, strand.level) = (true, bits.signed(), bits.bits(11) as u16);
            }
        }
        Ok(row)
    }

    /// Takes on `codes`. Each lane that toggles is announced by its distance, and 0 says that no more do.
    #[inline]
    pub fn write_change(
        &mut self,
        codes: &[i64],
        pack: &dyn Fn(usize) -> Option<Parcel>,
        out: &mut BitWriter,
    ) {
        let mut from = 0;
        loop {
            let (strands, codes) = (&mut self.strands[from..], &codes[from..]);
            let toggled = strands.iter().zip(codes).position(|(strand, code)| strand.toggles(*code));
            out.small(toggled.map_or(0, |distance| distance as u32 + 1));
            for (strand, code) in strands.iter_mut().zip(codes).take(toggled.unwrap_or(usize::MAX)) {
                if strand.active {
                    let error = zigzag(code.wrapping_sub(strand.code).wrapping_sub(strand.rate));
                    out.rice(error, strand.shift());
                    strand.advance(error);
                }
            }
            let Some(distance) = toggled else { return };
            let (strand, code) = (&mut strands[distance], codes[distance]);
            from += distance + 1;
            if let Some(parcel) = pack(from - 1) {
                parcel.write(out);
                (strand.code, self.parcels[from - 1]) = (code, Some(parcel));
            } else if strand.active {
                strand.stop();
            } else {
                out.signed(code.wrapping_sub(strand.code));
                strand.start(code.wrapping_sub(strand.code));
            }
        }
    }

    #[inline]
    pub fn read_change(&mut self, bits: &mut BitReader) -> Result {
        let mut from = 0;
        loop {
            let strands = &mut self.strands[from..];
            let toggled = (bits.small() as usize).checked_sub(1);
            for strand in
                strands.iter_mut().take(toggled.unwrap_or(usize::MAX)).filter(|strand| strand.active)
            {
                strand.advance(bits.rice(strand.shift()));
            }
            let Some(distance) = toggled else { return Ok(()) };
            bits.require(distance < strands.len(), "field")?;
            let strand = &mut strands[distance];
            from += distance + 1;
            if let Some(Some(parcel)) = self.parcels.get_mut(from - 1) {
                *parcel = Parcel::read(bits)?;
            } else if strand.active {
                strand.stop();
            } else {
                strand.start(bits.signed());
            }
        }
    }

    #[inline]
    pub fn code(&self, lane: usize) -> i64 {
        self.strands[lane].code
    }

    /// Adds its cells. `built` finds a shape by its digest, and without it this gives false.
    pub fn cells(
        &self,
        sheet: &Sheet,
        built: &dyn Fn(u64) -> Result<Option<Held>>,
        cells: &mut Row,
    ) -> Result<bool> {
        let start = cells.len();
        sheet.layout.decode(|lane| self.code(lane), self.exact, cells);
        for (lane, parcel) in self.parcels.iter().enumerate() {
            cells[start + lane] = Cell::Held(match parcel {
                None => continue,
                Some(Parcel::Built(digest)) => match built(*digest)? {
                    Some(shape) => shape,
                    None => return Ok(false),
                },
                Some(Parcel::Json(text, unpacked)) => match unpacked.get() {
                    Some(held) => held.clone(),
                    None => {
                        let held = unpack(sheet, lane, text)?;
                        unpacked.get_or_init(|| held).clone()
                    }
                },
            });
        }
        Ok(true)
    }
}

fn unpack(Sheet { schema, layout, .. }: &Sheet, lane: usize, text: &str) -> Result<Held> {
    let (field, value) = (&schema.fields[layout.lanes[lane].field], parse_json(&schema.name, text)?);
    match field.parse {
        // Conforming would turn -0 into 0, and her prediction must match the room's in every bit.
        Some(parse) => parse(value),
        None => field.conform(&schema.name, value).map(Held::new),
    }
}
