//! How the members of a crowd keep apart.

use wide::f32x4;

use crate::math::{DT, Magnitude, Vec2, Vec3, cosf, sinf};

/// Two members give way to each other within this many times the sum of their radii.
const ELBOW_ROOM: f32 = 2.0;
/// So many of the largest members may be too large for the grid; everyone checks them.
const MOST_GIANTS: usize = 16;
/// The most that a member checks in one row of cells, which bounds the cost of a heap.
const MOST_IN_ROW: u32 = 64;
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

/// Four members, side by side.
#[derive(Clone, Copy, Default)]
struct Block {
    x: f32x4,
    z: f32x4,
    feet: f32x4,
    head: f32x4,
    radius: f32x4,
}

/// A grid that wraps round, so its size follows the crowd's count and not its spread. Members are sorted
/// by cell, so three cells in a row are one run that is read four members at a time.
#[derive(Default)]
pub struct Separation {
    cells: Vec<u32>,
    /// Each cell's first rank. The giants' cell follows the grid's.
    starts: Vec<u32>,
    /// The index of the member at each rank.
    order: Vec<u32>,
    blocks: Vec<Block>,
    pressures: Vec<Pressure>,
}

impl Separation {
    /// The pressure on each member.
    pub fn measure(&mut self, members: &[Member]) -> &[Pressure] {
        let count = (4 * members.len() as u32).next_power_of_two().max(16);
        let stride = count.isqrt() + 1;
        self.sort(members, count, stride);
        self.pressures.clear();
        self.pressures.resize(members.len(), Pressure::default());

        let start = |cell: u32| self.starts[cell as usize];
        let giants = (start(count), start(count + 1));
        for (&index, rank) in self.order.iter().zip(0_u32..) {
            let (cell, member) = (self.cells[index as usize], &members[index as usize]);
            let mut runs = [giants; 5];
            let mut found = usize::from(giants.0 < giants.1);
            let mut note = |run: (u32, u32)| {
                runs[found] = run;
                found += usize::from(run.0 < run.1);
            };
            if cell == count {
                note((0, giants.0));
            } else {
                for row in [stride.wrapping_neg(), 0, stride] {
                    let west = cell.wrapping_add(row).wrapping_sub(1) & (count - 1);
                    let (mut first, mut past) = (start(west), start((west + 3).min(count)));
                    if past - first > MOST_IN_ROW {
                        first = rank.saturating_sub(MOST_IN_ROW / 2).clamp(first, past - MOST_IN_ROW);
                        past = first + MOST_IN_ROW;
                    }
                    note((first, past));
                    if west + 3 > count {
                        note((0, start(west + 3 - count).min(MOST_IN_ROW)));
                    }
                }
            }
            let alone = found == 1 && runs[0].1 - runs[0].0 == 1;
            if !alone {
                self.pressures[index as usize] = pressure(&self.blocks, &runs[..found], member, index);
            }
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
        self.starts.resize(count as usize + 2, 0);
        for &cell in &self.cells {
            self.starts[cell as usize] += 1;
        }
        let mut total = 0;
        for start in &mut self.starts {
            total += *start;
            *start = total;
        }
        self.order.resize(members.len(), 0);
        self.blocks.resize(members.len().div_ceil(4), Block::default());
        for (index, (member, &cell)) in members.iter().zip(&self.cells).enumerate().rev() {
            self.starts[cell as usize] -= 1;
            let rank = self.starts[cell as usize] as usize;
            self.order[rank] = index as u32;
            let (block, lane) = (&mut self.blocks[rank / 4], rank % 4);
            block.x.as_mut_array()[lane] = member.feet.x;
            block.z.as_mut_array()[lane] = member.feet.z;
            block.feet.as_mut_array()[lane] = member.feet.y;
            block.head.as_mut_array()[lane] = member.feet.y + member.height;
            block.radius.as_mut_array()[lane] = member.radius;
        }
    }
}

/// The pressure on one member from those whose ranks lie in `runs`, of whom she is one.
#[inline]
fn pressure(blocks: &[Block], runs: &[(u32, u32)], member: &Member, index: u32) -> Pressure {
    let Member { feet, radius, height } = *member;
    let [x, z, head, feet, radius] = [feet.x, feet.z, feet.y + height, feet.y, radius].map(f32x4::splat);
    let (mut sums, mut coincident) = ([f32x4::ZERO; 4], f32x4::ZERO);
    for &(first, past) in runs {
        let mut ranks = f32x4::splat((first & !3) as f32) + f32x4::from_array([0.0, 1.0, 2.0, 3.0]);
        for other in &blocks[first as usize / 4..past.div_ceil(4) as usize] {
            let in_run = ranks.simd_ge(f32x4::splat(first as f32)) & ranks.simd_lt(f32x4::splat(past as f32));
            let level = in_run & other.feet.simd_lt(head) & other.head.simd_gt(feet);
            ranks += 4.0;

            let (away_x, away_z, touching) = (x - other.x, z - other.z, radius + other.radius);
            let distance = (away_x * away_x + away_z * away_z).sqrt();
            let apart = distance.simd_gt(f32x4::splat(1e-4));
            let inverse = f32x4::ONE / (distance * touching);
            let depth = 1.0 - distance * distance * inverse;
            let closeness = 1.0 - (1.0 - depth) * ELBOW_ROOM.recip();
            let near = level & apart & closeness.simd_gt(f32x4::ZERO);
            let per_metre = touching * inverse;
            let firmness = TOUCH_FIRMNESS + (1.0 - TOUCH_FIRMNESS) * depth;
            let crowding = near & (closeness * closeness * per_metre);
            let overlap = near & depth.simd_gt(f32x4::ZERO) & (depth * firmness * touching * per_metre);
            sums[0] += away_x * crowding;
            sums[1] += away_z * crowding;
            sums[2] += away_x * overlap;
            sums[3] += away_z * overlap;
            coincident += level & !apart & f32x4::ONE;
        }
    }
    // Added in a fixed order, which a platform's own horizontal sum does not promise.
    let [a, b, c, d] = f32x4::transpose(sums);
    let [crowding_x, crowding_z, overlap_x, overlap_z] = ((a + b) + (c + d)).to_array();
    let mut overlap = Vec2::new(overlap_x, overlap_z);
    if coincident.reduce_add() > 1.0 {
        // The golden angle gives each of those on one point a way out of her own.
        let angle = index as f32 * 2.399_963;
        overlap += Vec2::new(cosf(angle), sinf(angle)) * member.radius;
    }
    Pressure { crowding: Vec2::new(crowding_x, crowding_z), overlap }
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
