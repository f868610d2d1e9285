//! How the members of a crowd keep apart.

use crate::math::{DT, Magnitude, Vec2, Vec3, cosf, sinf};

/// Two members give way to each other within this many times the sum of their radii.
const ELBOW_ROOM: f32 = 2.0;
/// So many of the largest members may be too large for the grid; everyone checks them.
const MOST_GIANTS: usize = 16;
/// The most that a member checks in one row of cells, which bounds the cost of a heap.
const MOST_IN_ROW: usize = 48;
/// How much an overlap as deep as her radius turns her, beside crowding and her own will, which weigh 1.
const OVERLAP_WEIGHT: f32 = 2.0;
/// She slows only once her neighbours cancel all but this share of her will.
const HESITATION: f32 = 1.0 / 3.0;
/// The share of an overlap that each of the two gives up in a tick. Much more, and a packed crowd shivers.
const SHOVE_SHARE: f32 = 0.4;
/// The share of a slight overlap that counts. Of a deeper one more does, so a crowd packs but never piles up.
const TOUCH_FIRMNESS: f32 = 0.15;
/// Metres per second.
const FASTEST_SHOVE: f64 = 4.0;

#[derive(Clone, Copy, Default)]
pub struct Member {
    pub feet: Vec3,
    pub radius: f32,
    pub height: f32,
}

/// What a member's neighbours ask of her.
#[derive(Clone, Copy, Default)]
pub struct Pressure {
    /// Away from those within elbow room: for each, from 0 at its edge to 1 where their centres meet.
    crowding: Vec2,
    /// Away from those that she overlaps, in metres: soft at a touch, and the whole depth where centres meet.
    overlap: Vec2,
}

impl Pressure {
    /// Turns the direction that she wants into one that gives way, no longer than 1. She sidesteps as hard
    /// as she is pressed back, which keeps a crowd flowing round what is ahead of it.
    #[inline]
    pub fn give_way(&self, wanted: Vec2, radius: f32) -> Vec2 {
        if self.crowding == Vec2::ZERO {
            return wanted;
        }
        let push = self.crowding + self.overlap * (OVERLAP_WEIGHT / radius);
        let sidestep = wanted.perp() * push.dot(wanted).min(0.0).copysign(wanted.perp_dot(push));
        ((wanted + push + sidestep) * HESITATION.recip()).at_most(1.0)
    }

    /// The velocity at which her neighbours shove her, whatever she wants.
    #[inline]
    pub fn shove(&self) -> Vec2 {
        (self.overlap * (SHOVE_SHARE / DT)).at_most(FASTEST_SHOVE)
    }
}

#[derive(Clone, Copy, Default)]
struct Entry {
    member: Member,
    index: u32,
    cell: u32,
    pressure: Pressure,
}

/// A grid that wraps round, so its size follows the crowd's count and not its spread. Members are sorted
/// by cell, so neighbouring cells in a row are one run.
#[derive(Default)]
pub struct Separation {
    cells: Vec<u32>,
    /// Each cell's first entry. The giants' cell follows the grid's.
    starts: Vec<u32>,
    entries: Vec<Entry>,
    pressures: Vec<Pressure>,
}

impl Separation {
    /// The pressure on each member.
    pub fn measure(&mut self, members: &[Member]) -> &[Pressure] {
        let count = (4 * members.len() as u32).next_power_of_two().max(16);
        let stride = count.isqrt() + 1;
        self.sort(members, count, stride);

        // Each pair is met once: from the west of a row, from the row to the south, or from a giant.
        let (entries, starts) = (&mut self.entries[..], &self.starts);
        let start = |cell: u32| starts[cell as usize] as usize;
        for rank in 0..entries.len() {
            let Entry { member, cell, .. } = entries[rank];
            let mut own = Pressure::default();
            if cell == count {
                meet(&member, &mut own, &mut entries[..rank]);
            } else {
                let north = (cell + stride - 1) & (count - 1);
                for (first, past) in [(rank + 1, cell + 2), (start(north), north + 3)] {
                    meet(
                        &member,
                        &mut own,
                        &mut entries[first..start(past.min(count)).min(first + MOST_IN_ROW)],
                    );
                    if past > count {
                        meet(&member, &mut own, &mut entries[..start(past - count).min(MOST_IN_ROW)]);
                    }
                }
            }
            entries[rank].pressure.crowding += own.crowding;
            entries[rank].pressure.overlap += own.overlap;
        }
        self.pressures.resize(members.len(), Pressure::default());
        for entry in &self.entries {
            self.pressures[entry.index as usize] = entry.pressure;
        }
        &self.pressures
    }

    fn sort(&mut self, members: &[Member], count: u32, stride: u32) {
        let usual = usual_radius(members);
        let cells_per_metre = 1.0 / (2.0 * ELBOW_ROOM * usual);
        self.cells.clear();
        self.cells.extend(members.iter().map(|member| {
            let line = |metres: f32| ((metres * cells_per_metre).floor() as i32).cast_unsigned();
            let wrapped = line(member.feet.z).wrapping_mul(stride).wrapping_add(line(member.feet.x));
            if member.radius > usual { count } else { wrapped & (count - 1) }
        }));

        self.starts.clear();
        self.starts.resize(count as usize + 1, 0);
        for &cell in &self.cells {
            self.starts[cell as usize] += 1;
        }
        let mut total = 0;
        for start in &mut self.starts {
            total += *start;
            *start = total;
        }
        self.entries.resize(members.len(), Entry::default());
        for (index, (&member, &cell)) in members.iter().zip(&self.cells).enumerate() {
            let start = &mut self.starts[cell as usize];
            *start -= 1;
            self.entries[*start as usize] =
                Entry { member, index: index as u32, cell, pressure: Pressure::default() };
        }
    }
}

/// Adds what `member` and each of `others` ask of each other.
#[inline(always)]
fn meet(member: &Member, own: &mut Pressure, others: &mut [Entry]) {
    for Entry { member: other, index, pressure, .. } in others {
        let mut away = Vec2::new(member.feet.x - other.feet.x, member.feet.z - other.feet.z);
        let (touching, rise) = (member.radius + other.radius, other.feet.y - member.feet.y);
        let room = ELBOW_ROOM * touching;
        if away.length_squared() >= room * room || rise >= member.height || -rise >= other.height {
            continue;
        }
        if away.length_squared() < 1e-8 {
            // The golden angle gives each of those on one point a way out of her own.
            let angle = *index as f32 * 2.399_963;
            away = Vec2::new(cosf(angle), sinf(angle)) * 1e-4;
        }
        let distance = away.length_squared().sqrt();
        let inverse = (distance * touching).recip();
        let (direction, depth) = (away * (touching * inverse), 1.0 - distance * distance * inverse);
        let closeness = 1.0 - (1.0 - depth) * ELBOW_ROOM.recip();
        let depth = (depth + depth.abs()) / 2.0;
        let crowding = direction * (closeness * closeness);
        let overlap = direction * (touching * depth * (TOUCH_FIRMNESS + (1.0 - TOUCH_FIRMNESS) * depth));
        *own = Pressure { crowding: own.crowding + crowding, overlap: own.overlap + overlap };
        *pressure = Pressure { crowding: pressure.crowding - crowding, overlap: pressure.overlap - overlap };
    }
}

/// The largest radius but for the giants'.
fn usual_radius(members: &[Member]) -> f32 {
    let mut largest = [0.0_f32; MOST_GIANTS + 1];
    for member in members {
        if member.radius > largest[0] {
            let place = largest.partition_point(|&radius| radius < member.radius);
            largest.copy_within(1..place, 0);
            largest[place - 1] = member.radius;
        }
    }
    largest.into_iter().find(|&radius| radius > 0.0).unwrap_or(1.0)
}
