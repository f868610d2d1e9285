//! How the members of a crowd keep apart.

use crate::math::{DT, Magnitude, Vec2, Vec3, cosf, sinf};

/// Two members give way to each other within this many times the sum of their radii.
const ELBOW_ROOM: f32 = 2.0;
/// So many of the largest members may be too large for the grid; everyone checks them.
const MOST_GIANTS: usize = 16;
/// The most that a member checks in one row of cells, which bounds the cost of a heap.
const MOST_IN_ROW: usize = 64;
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
const LANES: usize = 4;

#[derive(Clone, Copy)]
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
    pub fn give_way(&self, wanted: Vec2, radius: f32) -> Vec2 {
        let push = self.crowding + self.overlap * (OVERLAP_WEIGHT / radius);
        let sidestep = wanted.perp() * push.dot(wanted).min(0.0).copysign(wanted.perp_dot(push));
        ((wanted + push + sidestep) / HESITATION).at_most(1.0)
    }

    /// The velocity at which her neighbours shove her, whatever she wants.
    pub fn shove(&self) -> Vec2 {
        (self.overlap * (SHOVE_SHARE / DT)).at_most(FASTEST_SHOVE)
    }
}

/// A grid that wraps round, so its size follows the crowd's count and not its spread. Members are sorted
/// by cell into columns, so three cells in a row are one slice that is read four members at a time.
#[derive(Default)]
pub struct Separation {
    cells: Vec<u32>,
    starts: Vec<u32>,
    ranks: Vec<u32>,
    /// x, z, feet, head and radius.
    columns: [Vec<f32>; 5],
    stride: u32,
    count: u32,
}

impl Separation {
    pub fn sort(&mut self, members: &[Member]) {
        let usual = usual_radius(members);
        let cells_per_metre = 1.0 / (2.0 * ELBOW_ROOM * usual);
        self.count = (4 * members.len() as u32).next_power_of_two().max(16);
        self.stride = self.count.isqrt() + 1;
        let cell_of = |member: &Member| {
            let [x, z] =
                [member.feet.x, member.feet.z].map(|metres| (metres * cells_per_metre).floor() as i32);
            let wrapped = (z as u32).wrapping_mul(self.stride).wrapping_add(x as u32) & (self.count - 1);
            if member.radius > usual { self.count } else { wrapped }
        };
        self.cells.clear();
        self.cells.extend(members.iter().map(cell_of));

        self.starts.clear();
        self.starts.resize(self.count as usize + 2, 0);
        for &cell in &self.cells {
            self.starts[cell as usize] += 1;
        }
        let mut total = 0;
        for start in &mut self.starts {
            total += *start;
            *start = total;
        }
        self.ranks.resize(members.len(), 0);
        for column in &mut self.columns {
            column.resize(members.len() + LANES, 0.0);
        }
        for ((member, &cell), rank) in members.iter().zip(&self.cells).zip(&mut self.ranks).rev() {
            self.starts[cell as usize] -= 1;
            *rank = self.starts[cell as usize];
            let Member { feet, radius, height } = *member;
            for (column, value) in
                self.columns.iter_mut().zip([feet.x, feet.z, feet.y, feet.y + height, radius])
            {
                column[*rank as usize] = value;
            }
        }
    }

    /// The pressure on the member who had this index when they were sorted.
    pub fn pressure(&self, index: usize) -> Pressure {
        let (cell, rank) = (self.cells[index], self.ranks[index] as usize);
        let own = self.columns.each_ref().map(|column| column[rank]);
        let start = |cell: u32| self.starts[cell as usize] as usize;
        let mut sums = Sums::default();
        if cell == self.count {
            self.add(&mut sums, own, 0, start(self.count));
        } else {
            for row in [self.stride.wrapping_neg(), 0, self.stride] {
                let west = cell.wrapping_add(row).wrapping_sub(1) & (self.count - 1);
                let (first, past) = (start(west), start((west + 3).min(self.count)));
                let first =
                    rank.saturating_sub(MOST_IN_ROW / 2).min(past.saturating_sub(MOST_IN_ROW)).max(first);
                self.add(&mut sums, own, first, past.min(first + MOST_IN_ROW));
                if west + 3 > self.count {
                    self.add(&mut sums, own, 0, start(west + 3 - self.count).min(MOST_IN_ROW));
                }
            }
        }
        self.add(&mut sums, own, start(self.count), start(self.count + 1));

        let total = |lanes: [f32; LANES]| (lanes[0] + lanes[1]) + (lanes[2] + lanes[3]);
        let pair = |[x, z]: [[f32; LANES]; 2]| Vec2::new(total(x), total(z));
        let mut overlap = pair(sums.overlap);
        if total(sums.coincident) > 1.0 {
            // The golden angle gives each of those on one point a way out of her own.
            let angle = index as f32 * 2.399_963;
            overlap += Vec2::new(cosf(angle), sinf(angle)) * own[4];
        }
        Pressure { crowding: pair(sums.crowding), overlap }
    }

    /// Written lane by lane and without branches, which the compiler turns into SIMD.
    #[inline(always)]
    fn add(&self, sums: &mut Sums, [x, z, feet, head, radius]: [f32; 5], mut first: usize, past: usize) {
        let chosen = |condition: bool, value: f32| {
            f32::from_bits(value.to_bits() & u32::from(condition).wrapping_neg())
        };
        while first < past {
            let load = |column: usize| -> [f32; LANES] {
                *self.columns[column][first..].first_chunk().expect("each column is padded")
            };
            let (xs, zs, all_feet, heads, radii) = (load(0), load(1), load(2), load(3), load(4));
            let left = (past - first) as i32;
            for lane in 0..LANES {
                let away = [x - xs[lane], z - zs[lane]];
                let squared = away[0] * away[0] + away[1] * away[1];
                let touching = radius + radii[lane];
                let room = ELBOW_ROOM * touching;
                let level = ((lane as i32) < left) & (all_feet[lane] < head) & (heads[lane] > feet);
                let near = level & (squared < room * room) & (squared > 1e-8);
                let inverse = 1.0 / squared.sqrt();
                let closeness = 1.0 - squared * inverse / room;
                let depth = 1.0 - ELBOW_ROOM * (1.0 - closeness);
                let firmness = TOUCH_FIRMNESS + (1.0 - TOUCH_FIRMNESS) * depth;
                let crowding = chosen(near, closeness * closeness * inverse);
                let overlap = chosen(near & (depth > 0.0), depth * firmness * touching * inverse);
                for (axis, away) in away.into_iter().enumerate() {
                    sums.crowding[axis][lane] += away * crowding;
                    sums.overlap[axis][lane] += away * overlap;
                }
                sums.coincident[lane] += chosen(level & (squared <= 1e-8), 1.0);
            }
            first += LANES;
        }
    }
}

#[derive(Default)]
struct Sums {
    crowding: [[f32; LANES]; 2],
    overlap: [[f32; LANES]; 2],
    /// She counts herself among these.
    coincident: [f32; LANES],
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
