//! Where an entity is drawn on a frame that falls between two ticks.

use std::array::from_fn;

use fixedbitset::FixedBitSet;
use wide::f32x4;

use crate::math::{Quat, Vec3};
use crate::plugins::characters::Footing;
use crate::plugins::core::{Correction, Teleports};
use crate::world::{Lane, Table, Transform, World};

/// A position and a rotation, lane by lane.
type Pose<Number = f32> = [Number; 7];

/// What the tick before the last one showed, by slot.
#[derive(Default)]
struct Previous {
    lanes: Pose<Vec<f32>>,
    held: FixedBitSet,
    /// The slots that were not shown just as their transforms stood. Only they have a count of teleports.
    adjusted: FixedBitSet,
    teleports: Vec<u32>,
    last_birth: u64,
    /// Scratch for [`fill_matrices`].
    plain: FixedBitSet,
}

/// The columns that drawing reads, found once for a whole crowd.
struct Columns<'a> {
    world: &'a World,
    transforms: &'a Table,
    lanes: Pose<&'a [f32]>,
    teleports: Option<&'a Table>,
    corrections: Option<&'a Table>,
    footings: Option<&'a Table>,
}

impl<'a> Columns<'a> {
    fn of(world: &'a World) -> Option<Self> {
        let transforms = world.table_of::<Transform>()?;
        let lanes = from_fn(|index| match &transforms.lanes()[index] {
            Lane::F32 { values, .. } => values.as_slice(),
            _ => unreachable!("a transform is seven floats"),
        });
        let (teleports, corrections) = (world.table_of::<Teleports>(), world.table_of::<Correction>());
        Some(Self { world, transforms, lanes, teleports, corrections, footings: world.table_of::<Footing>() })
    }

    /// The holders of each trait that [`Self::shown`] takes into account.
    fn adjusted(&self) -> impl Iterator<Item = &'a FixedBitSet> {
        [self.teleports, self.corrections, self.footings].into_iter().flatten().map(Table::holders)
    }

    /// A slot's pose and its count of teleports.
    fn shown(&self, slot: u32) -> (Pose, u32) {
        let mut pose = self.lanes.map(|lane| lane[slot as usize]);
        let position = Vec3::from_slice(&pose);
        // With her correction's offset, a replay, which moves the two apart, leaves her where she was.
        let Correction { offset } = self.corrections.and_then(|table| table.get(slot)).unwrap_or_default();
        (position + offset).write_to_slice(&mut pose);
        let Teleports { count } = self.teleports.and_then(|table| table.get(slot)).unwrap_or_default();
        // A write to a character's transform is a teleport, which her mover counts only as she next moves.
        let footing = self.footings.and_then(|table| table.get::<Footing>(slot));
        let uncounted = footing.is_some_and(|footing| footing.position != position);
        (pose, count.wrapping_add(uncounted.into()))
    }

    /// The poses to blend between. They are the same for a newcomer, and across a teleport.
    fn ends(&self, previous: &Previous, slot: u32) -> Option<[Pose; 2]> {
        let entity = self.world.at(slot).filter(|_| self.transforms.holds(slot))?;
        let ((now, teleports), slot) = (self.shown(slot), slot as usize);
        let counted = if previous.adjusted.contains(slot) { previous.teleports[slot] } else { 0 };
        let went =
            previous.held.contains(slot) && entity.birth() <= previous.last_birth && counted == teleports;
        Some([if went { from_fn(|lane| previous.lanes[lane][slot]) } else { now }, now])
    }

    /// Finds the slots whose ends are simply the two sets of lanes.
    fn find_plain(&self, previous: &mut Previous, slots: &[u32]) {
        let plain = &mut previous.plain;
        plain.clone_from(&previous.held);
        plain.intersect_with(self.transforms.holders());
        plain.difference_with(&previous.adjusted);
        self.adjusted().for_each(|holders| plain.difference_with(holders));
        if self.world.last_birth() != previous.last_birth {
            for &slot in slots {
                let is_new = self.world.at(slot).is_some_and(|entity| entity.birth() > previous.last_birth);
                if is_new && plain.contains(slot as usize) {
                    plain.remove(slot as usize);
                }
            }
        }
    }
}

/// Keeps what the world shows now, to blend from. A host that draws calls it before each tick.
pub fn remember(world: &mut World) {
    world.check_writes();
    let previous = world.resource::<Previous>();
    let (previous, Some(columns)) = (&mut *previous.borrow_mut(), Columns::of(world)) else { return };
    previous.last_birth = world.last_birth();
    previous.held.clone_from(columns.transforms.holders());
    let slots = previous.held.maximum().map_or(0, |last| last + 1);
    for (kept, lane) in previous.lanes.iter_mut().zip(columns.lanes) {
        lane[..slots].clone_into(kept);
    }
    previous.adjusted.clear();
    columns.adjusted().for_each(|holders| previous.adjusted.union_with(holders));
    previous.adjusted.intersect_with(&previous.held);
    previous.teleports.resize(slots, 0);
    for slot in previous.adjusted.ones() {
        let (pose, teleports) = columns.shown(slot as u32);
        previous.lanes.iter_mut().zip(pose).for_each(|(lane, value)| lane[slot] = value);
        previous.teleports[slot] = teleports;
    }
}

/// Where to draw the entity in a slot, `alpha` of the way from the tick before the last to the last.
pub fn pose(world: &mut World, slot: u32, alpha: f32) -> Option<Transform> {
    world.check_writes();
    let previous = world.resource::<Previous>();
    let [then, now] = Columns::of(world)?.ends(&previous.borrow(), slot)?;
    let [x, y, z, i, j, k, w] =
        blend(then.map(f32x4::splat), now.map(f32x4::splat), alpha).map(|four| four.to_array()[0]);
    Some(Transform { position: Vec3::new(x, y, z), rotation: Quat::from_xyzw(i, j, k, w).normalize() })
}

/// Writes the [`pose`] of each slot that has one, column by column as a GPU takes them, and gives how many.
pub fn fill_matrices(
    world: &mut World,
    mut slots: &[u32],
    alpha: f32,
    matrices: &mut Vec<[f32; 16]>,
) -> usize {
    world.check_writes();
    let previous = world.resource::<Previous>();
    let (previous, Some(columns)) = (&mut *previous.borrow_mut(), Columns::of(world)) else { return 0 };
    columns.find_plain(previous, slots);
    // Matrices are written four at a time, so the last few may be spare.
    matrices.resize(matrices.len().max(slots.len() + 4), [0.0; 16]);
    let (kept, plain) = (previous.lanes.each_ref().map(Vec::as_slice), &previous.plain);
    let mut count = 0;
    while !slots.is_empty() {
        let (four, rest) = slots.split_at(slots.len().min(4));
        let (then, now, found) = match four.as_array::<4>().map(|four| four.map(|slot| slot as usize)) {
            Some(four) if four.iter().all(|slot| plain.contains(*slot)) => {
                (gather(&kept, four), gather(&columns.lanes, four), 4)
            }
            _ => {
                let (mut ends, mut found) = ([[[0.0; 7]; 2]; 4], 0);
                for each in four.iter().filter_map(|slot| columns.ends(previous, *slot)) {
                    ends[found] = each;
                    found += 1;
                }
                let end =
                    |end: usize| from_fn(|lane| f32x4::from_array(from_fn(|each| ends[each][end][lane])));
                (end(0), end(1), found)
            }
        };
        compose(blend(then, now, alpha), &mut matrices[count..count + 4]);
        (slots, count) = (rest, count + found);
    }
    count
}

#[inline(always)]
fn gather(lanes: &Pose<&[f32]>, [a, b, c, d]: [usize; 4]) -> Pose<f32x4> {
    let mut pose = [f32x4::ZERO; 7];
    if (b, c, d) == (a + 1, a + 2, a + 3) {
        for index in 0..7 {
            pose[index] =
                f32x4::from_array(*lanes[index][a..].first_chunk().expect("a held slot is in its lanes"));
        }
    } else {
        for index in 0..7 {
            let lane = lanes[index];
            pose[index] = f32x4::from_array([lane[a], lane[b], lane[c], lane[d]]);
        }
    }
    pose
}

/// Turns the short way round. The rotation that it gives is not of length 1.
#[inline(always)]
fn blend(then: Pose<f32x4>, now: Pose<f32x4>, alpha: f32) -> Pose<f32x4> {
    let dot = then[3] * now[3] + then[4] * now[4] + then[5] * now[5] + then[6] * now[6];
    let (sign, alpha) = (dot & f32x4::splat(-0.0), f32x4::splat(alpha));
    let mix = |from: f32x4, to: f32x4| from + (to - from) * alpha;
    let (shift, turn) =
        (|lane: usize| mix(then[lane], now[lane]), |lane: usize| mix(then[lane], now[lane] ^ sign));
    [shift(0), shift(1), shift(2), turn(3), turn(4), turn(5), turn(6)]
}

#[inline(always)]
fn compose([x, y, z, i, j, k, w]: Pose<f32x4>, matrices: &mut [[f32; 16]]) {
    let scale = f32x4::splat(2.0) / (i * i + j * j + k * k + w * w);
    let (si, sj, sk, zero, one) = (i * scale, j * scale, k * scale, f32x4::ZERO, f32x4::ONE);
    let (ii, ij, ik, jj, jk, kk, wi, wj, wk) =
        (i * si, i * sj, i * sk, j * sj, j * sk, k * sk, w * si, w * sj, w * sk);
    let right = f32x4::transpose([one - (jj + kk), ij + wk, ik - wj, zero]);
    let up = f32x4::transpose([ij - wk, one - (ii + kk), jk + wi, zero]);
    let back = f32x4::transpose([ik + wj, jk - wi, one - (ii + jj), zero]);
    let place = f32x4::transpose([x, y, z, one]);
    for (each, matrix) in matrices[..4].iter_mut().enumerate() {
        *matrix = bytemuck::cast([right[each], up[each], back[each], place[each]]);
    }
}
