//! A trait's cells as whole numbers, one for each lane, which differ little when the cells do.

use crate::schema::{Cell, Kind, Row, Schema, Width};
use crate::world::{Lane, Table};

/// Counts of steps stay under this. Any other number travels as its bits, moved out of their way.
const MOST_STEPS: i64 = 1 << 50;
/// Adding it puts the bits of negative NaNs, which no cell keeps, where the counts of steps are.
const BITS_OFFSET: i64 = 1 << 51;

pub struct Layout {
    pub lanes: Vec<LaneLayout>,
    /// The first lane of each rotation that has a precision.
    turns: Vec<usize>,
}

pub struct LaneLayout {
    pub width: Width,
    pub field: usize,
    /// The steps in one unit, or 0 for every bit.
    steps: f64,
    /// It is part of a rotation that has a precision.
    turns: bool,
}

impl Layout {
    pub fn of(schema: &Schema) -> Self {
        let mut layout = Self { lanes: Vec::new(), turns: Vec::new() };
        for (index, (field, span)) in schema.spans().enumerate() {
            let steps = match (&field.kind, field.precision.map(f64::recip)) {
                (Kind::Entity { .. }, _) => 0.0,
                // Dividing by a whole number gives 0.3 for three steps of 0.1, and multiplying does not.
                (_, Some(steps)) if steps >= 1.0 && (steps - steps.round()).abs() < 1e-6 => steps.round(),
                (_, Some(steps)) if steps.is_normal() => steps.abs(),
                _ => 0.0,
            };
            let turns = field.kind == Kind::Rotation && steps > 0.0;
            layout.turns.extend(turns.then_some(span.start));
            layout.lanes.extend(span.map(|_| LaneLayout {
                width: field.kind.lanes().0,
                field: index,
                steps,
                turns,
            }));
        }
        layout
    }

    pub fn has_held(&self) -> bool {
        self.lanes.iter().any(|lane| lane.width == Width::Held)
    }

    /// The codes of a slot's row. A held value's is its digest.
    #[inline]
    pub fn encode(&self, table: &Table, slot: u32, exact: bool, codes: &mut Vec<i64>) {
        let (slot, lanes) = (slot as usize, table.lanes());
        codes.resize(lanes.len(), 0);
        for ((code, lane), &LaneLayout { steps, turns, .. }) in codes.iter_mut().zip(lanes).zip(&self.lanes) {
            *code = match lane {
                Lane::F32 { values, .. } if exact | turns | (steps == 0.0) => values[slot].to_bits().into(),
                Lane::F32 { values, .. } => count_steps(values[slot].into(), steps),
                Lane::F64(values) if exact | (steps == 0.0) => encode_exactly(values[slot]),
                Lane::F64(values) => count_steps(values[slot], steps),
                Lane::U32(values) => values[slot].into(),
                Lane::Held { .. } => lane.get(slot as u32).bits().cast_signed(),
            };
        }
        for &first in self.turns.iter().filter(|_| !exact) {
            encode_rotation(&mut codes[first..first + 4], self.lanes[first].steps as f32);
        }
    }

    /// Adds the cells of a row's codes. A held lane's cell is left for the caller to fill.
    pub fn decode(&self, code: impl Fn(usize) -> i64, exact: bool, cells: &mut Row) {
        let start = cells.len();
        cells.extend(self.lanes.iter().enumerate().map(
            |(lane, LaneLayout { width, steps, .. })| match width {
                Width::F32 => Cell::F32(self.float(lane, code(lane), exact)),
                Width::F64 => Cell::F64(decode_number(code(lane), if exact { 0.0 } else { *steps })),
                Width::U32 | Width::Held => Cell::U32(code(lane) as u32),
            },
        ));
        for &first in &self.turns {
            let parts = self.rotation(first, &code, exact).map(Cell::F32);
            cells[start + first..][..4].clone_from_slice(&parts);
        }
    }

    #[inline]
    pub fn float(&self, lane: usize, code: i64, exact: bool) -> f32 {
        match self.lanes[lane].steps {
            steps if exact || steps == 0.0 => f32::from_bits(code as u32),
            steps => decode_number(code, steps) as f32,
        }
    }

    /// The rotation that starts at a lane, and has a precision.
    #[inline]
    pub fn rotation(&self, first: usize, code: impl Fn(usize) -> i64, exact: bool) -> [f32; 4] {
        if exact {
            return std::array::from_fn(|part| f32::from_bits(code(first + part) as u32));
        }
        decode_rotation(std::array::from_fn(|part| code(first + part)), self.lanes[first].steps as f32)
    }
}

#[inline]
fn count_steps(number: f64, steps: f64) -> i64 {
    match (number * steps).round_ties_even() {
        count if count.abs() < MOST_STEPS as f64 => count as i64,
        _ => encode_bits(number),
    }
}

#[inline]
fn encode_exactly(number: f64) -> i64 {
    let whole = number as i32;
    if f64::from(whole).to_bits() == number.to_bits() { whole.into() } else { encode_bits(number) }
}

fn encode_bits(number: f64) -> i64 {
    Cell::F64(number).bits().cast_signed().wrapping_add(BITS_OFFSET)
}

#[inline]
fn decode_number(code: i64, steps: f64) -> f64 {
    match code {
        bits if bits.unsigned_abs() >= MOST_STEPS as u64 => {
            f64::from_bits(bits.wrapping_sub(BITS_OFFSET).cast_unsigned())
        }
        whole if steps == 0.0 => whole as f64,
        count => count as f64 / steps,
    }
}

/// Turns the bits of a quaternion into its stereographic projection, which needs no trigonometry and keeps
/// two lanes still for whatever stands upright. A step is at most the precision, in radians.
#[inline]
fn encode_rotation(codes: &mut [i64], steps: f32) {
    let w = f32::from_bits(std::mem::take(&mut codes[3]) as u32);
    let scale = 4.0 * steps / (w + 1f32.copysign(w));
    for code in &mut codes[..3] {
        *code = ((f32::from_bits(*code as u32) * scale).round_ties_even() as i32).into();
    }
}

#[inline]
fn decode_rotation([x, y, z]: [i64; 3], steps: f32) -> [f32; 4] {
    let step = 0.25 / steps;
    let (x, y, z) = (x as f32 * step, y as f32 * step, z as f32 * step);
    let scale = 2.0 / (1.0 + x * x + y * y + z * z);
    [x * scale, y * scale, z * scale, scale - 1.0]
}
