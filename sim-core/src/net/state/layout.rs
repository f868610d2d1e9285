//! A trait's cells as whole numbers, one for each lane, which differ little when the cells do.

use crate::math::{Quat, atan2f};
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
            if field.kind == Kind::Rotation && steps > 0.0 {
                layout.turns.push(span.start);
            }
            layout.lanes.extend(span.map(|_| LaneLayout {
                width: field.kind.lanes().0,
                field: index,
                steps,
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
        let slot = slot as usize;
        codes.clear();
        codes.extend(table.lanes().iter().zip(&self.lanes).map(
            |(lane, LaneLayout { steps, .. })| match lane {
                Lane::F32 { values, .. } if exact || *steps == 0.0 => values[slot].to_bits().into(),
                Lane::F32 { values, .. } => encode_number(values[slot].into(), *steps),
                Lane::F64(values) => encode_number(values[slot], if exact { 0.0 } else { *steps }),
                Lane::U32(values) => values[slot].into(),
                Lane::Held { .. } => lane.get(slot as u32).bits().cast_signed(),
            },
        ));
        for &first in self.turns.iter().filter(|_| !exact) {
            let parts = std::array::from_fn(|part| match &table.lanes()[first + part] {
                Lane::F32 { values, .. } => values[slot],
                _ => 0.0,
            });
            codes[first..first + 4].copy_from_slice(&encode_rotation(parts, self.lanes[first].steps as f32));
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
fn encode_number(number: f64, steps: f64) -> i64 {
    let count = if steps == 0.0 { number } else { (number * steps).round_ties_even() + 0.0 };
    match count as i64 {
        whole if (whole as f64).to_bits() == count.to_bits() && whole.unsigned_abs() < MOST_STEPS as u64 => {
            whole
        }
        _ => Cell::F64(number).bits().cast_signed().wrapping_add(BITS_OFFSET),
    }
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

/// A turn about y, then a tilt of that axis as a stereographic point. What stands upright has no tilt, and
/// what spins steadily has an angle that rises steadily. Each is in steps of about the same angle.
#[inline]
fn encode_rotation(parts: [f32; 4], steps: f32) -> [i64; 4] {
    let [x, y, z, w] = if parts[3] < 0.0 { parts.map(|part| -part) } else { parts };
    let turn = (2.0 * atan2f(y, w.abs()) * steps).round_ties_even() as i64;
    if x == 0.0 && z == 0.0 {
        return [turn, 0, 0, 0];
    }
    let upright = (y * y + w * w).sqrt();
    let (sine, cosine) = if upright > 1e-15 { (y / upright, w / upright) } else { (0.0, 1.0) };
    let tilt = |part: f32| (4.0 * part / (1.0 + upright) * steps).round_ties_even() as i64;
    [if upright > 1e-15 { turn } else { 0 }, tilt(x * cosine + z * sine), tilt(z * cosine - x * sine), 0]
}

#[inline]
fn decode_rotation([turn, x, z]: [i64; 3], steps: f32) -> [f32; 4] {
    let turn = Quat::from_rotation_y(turn as f32 / steps);
    if x == 0 && z == 0 {
        return turn.to_array();
    }
    let [x, z] = [x, z].map(|part| part as f32 / (4.0 * steps));
    let scale = 2.0 / (1.0 + x * x + z * z);
    (Quat::from_xyzw(x * scale, 0.0, z * scale, scale - 1.0) * turn).to_array()
}
