//! Where each entity was in the last few frames.

use std::collections::VecDeque;

use fixedbitset::FixedBitSet;

use super::mirror::Mirror;
use crate::math::{Quat, Tick, Vec3};
use crate::net::state::{BySlot, SentRow};
use crate::physics::ColliderTrait;
use crate::plugins::characters::Riding;
use crate::schema::EntityId;
use crate::world::{Teleports, Transform, Velocity, World};

/// More than a second of frames at any send rate. A page that is not advanced keeps no more.
const MOST_SAMPLES: usize = 64;

/// The sheets that say where an entity is.
#[derive(Clone, Copy)]
pub struct PoseSheets {
    transform: Option<usize>,
    teleports: Option<usize>,
    riding: Option<usize>,
    velocity: Option<usize>,
    collider: Option<usize>,
}

impl PoseSheets {
    pub fn of(world: &World, Mirror { catalogue, .. }: &Mirror) -> Self {
        Self {
            transform: catalogue.sheet_of::<Transform>(world),
            teleports: catalogue.sheet_of::<Teleports>(world),
            riding: catalogue.sheet_of::<Riding>(world),
            velocity: catalogue.sheet_of::<Velocity>(world),
            collider: catalogue.sheet_of::<ColliderTrait>(world),
        }
    }

    /// Whether this sheet's trait is written from the tracks, in their own time.
    pub fn writes(&self, sheet: usize) -> bool {
        [self.transform, self.teleports].contains(&Some(sheet))
    }

    /// Whether a change in this sheet may change how an entity is posed.
    pub fn steers(&self, sheet: usize) -> bool {
        [self.velocity, self.collider, self.riding].contains(&Some(sheet))
    }
}

#[derive(Clone, Copy)]
pub struct Sample {
    pub tick: Tick,
    pub transform: Transform,
    pub teleports: Option<Teleports>,
    pub riding: Riding,
}

#[derive(Default)]
pub struct Tracks {
    /// By the room's slot, oldest first. None is empty.
    samples: BySlot<VecDeque<Sample>>,
    changed: FixedBitSet,
}

impl Tracks {
    /// Takes a sample of each entity that the latest frame moved. The frame before it was for `previous`.
    pub fn sample(&mut self, world: &World, mirror: &Mirror, previous: Tick) {
        let (sheets, tick) = (PoseSheets::of(world, mirror), mirror.tick().unwrap_or_default());
        if mirror.news.fresh {
            self.samples = BySlot::default();
        }
        mirror.news.roster.ones().for_each(|slot| drop(self.samples.remove(slot as u32)));
        self.changed.clear();
        for sheet in [sheets.transform, sheets.teleports, sheets.riding].into_iter().flatten() {
            self.changed.union_with(&mirror.news.rows[sheet]);
        }
        for slot in self.changed.ones().map(|slot| slot as u32) {
            match (read(mirror, &sheets, slot, tick), self.samples.get_mut(slot)) {
                (None, _) => drop(self.samples.remove(slot)),
                (Some(sample), None) => self.samples.insert(slot, [sample].into()),
                (Some(sample), Some(track)) => {
                    // It stood still until the frame before this one.
                    if let Some(&rested) = track.back().filter(|last| last.tick < previous) {
                        track.push_back(Sample { tick: previous, ..rested });
                    }
                    track.push_back(sample);
                    while track.len() > MOST_SAMPLES {
                        track.pop_front();
                    }
                }
            }
        }
    }

    pub fn latest(&self, slot: u32) -> Option<Sample> {
        self.samples.get(slot)?.back().copied()
    }

    /// An entity at the tick `view`, and whether it moves on from there. It forgets what came before.
    #[inline]
    pub fn at(&mut self, slot: u32, view: f64) -> Option<(Sample, bool)> {
        let track = self.samples.get_mut(slot)?;
        while track.get(1).is_some_and(|next| f64::from(next.tick) <= view) {
            track.pop_front();
        }
        Some(match (track[0], track.get(1)) {
            (from, Some(to)) if to.teleports == from.teleports && view > from.tick.into() => {
                (blend(&from, to, view), true)
            }
            (from, to) => (from, to.is_some()),
        })
    }
}

#[inline]
fn blend(from: &Sample, to: &Sample, view: f64) -> Sample {
    let share = ((view - f64::from(from.tick)) / f64::from(to.tick - from.tick)) as f32;
    let (start, end) = (from.transform.rotation, to.transform.rotation);
    let rotation = start * (1.0 - share) + end * share.copysign(start.dot(end));
    let transform = Transform {
        position: from.transform.position.lerp(to.transform.position, share),
        rotation: rotation / rotation.length_squared().sqrt(),
    };
    let offset = from.riding.offset.lerp(to.riding.offset, share);
    let riding =
        if from.riding.base == to.riding.base { Riding { offset, ..to.riding } } else { Riding::default() };
    Sample { transform, riding, ..*from }
}

#[inline]
fn read(mirror: &Mirror, sheets: &PoseSheets, slot: u32, tick: Tick) -> Option<Sample> {
    let row = |sheet: Option<usize>| mirror.ledger.row(sheet?, slot).zip(sheet);
    let vector = |(row, sheet): (&SentRow, usize), first: usize| {
        let layout = &mirror.catalogue.sheets[sheet].layout;
        Vec3::from_array(std::array::from_fn(|axis| {
            layout.float(first + axis, row.code(first + axis), row.exact)
        }))
    };
    let place @ (codes, sheet) = row(sheets.transform)?;
    let rotation = Quat::from_array(mirror.catalogue.sheets[sheet].layout.rotation(
        3,
        |lane| codes.code(lane),
        codes.exact,
    ));
    // A column takes it unchecked.
    let rotation = if rotation.is_normalized() { rotation } else { Quat::IDENTITY };
    let riding = row(sheets.riding)
        .map(|riding| Riding { base: EntityId(riding.0.code(0)), offset: vector(riding, 1) });
    Some(Sample {
        tick,
        transform: Transform { position: vector(place, 0), rotation },
        teleports: row(sheets.teleports).map(|(codes, _)| Teleports { count: codes.code(0) as u32 }),
        riding: riding.unwrap_or_default(),
    })
}
