//! Where the others stand on each tick. Most are blended between two frames, a little in the past. What she
//! could stand on is carried forward to her own tick instead, by the arithmetic that the room will use.

use std::collections::VecDeque;

use fixedbitset::FixedBitSet;
use rustc_hash::FxHashMap;

use super::cast::Cast;
use super::mirror::Mirror;
use super::stage::Stage;
use super::writer::Writer;
use crate::math::{Tick, Vec3};
use crate::net::protocol::limits::MAX_REPLAY_TICKS;
use crate::physics::{BodyKind, ColliderTrait};
use crate::plugins::characters::Riding;
use crate::plugins::core::{advanced, ease_from};
use crate::schema::{Cell, EntityId, Row};
use crate::world::{Entity, Stored, Teleports, Transform, Velocity, World};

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
    /// Whether [`Motion`] writes this sheet's trait, in its own time.
    pub fn writes(&self, sheet: usize) -> bool {
        [self.transform, self.teleports].contains(&Some(sheet))
    }
}

#[derive(Clone, Copy)]
struct Sample {
    tick: Tick,
    transform: Transform,
    teleports: Option<u32>,
    riding: Riding,
}

/// A collider that moves on her timeline.
struct Ground {
    entity: Entity,
    velocity: Velocity,
    /// As the latest frame had it, and as it was last posed.
    known: (Tick, Transform),
    posed: (Tick, Transform),
}

#[derive(Default)]
pub struct Motion {
    /// By the room's slot, oldest first.
    tracks: FxHashMap<u32, VecDeque<Sample>>,
    /// The room's slots whose columns may not hold their latest sample.
    stirring: FixedBitSet,
    /// The room's slots that may have become moving ground, or changed their course.
    doubtful: FixedBitSet,
    grounds: Vec<(u32, Ground)>,
    changed: FixedBitSet,
    cells: Row,
}

impl Motion {
    pub fn sheets(world: &World, Mirror { catalogue, .. }: &Mirror) -> PoseSheets {
        PoseSheets {
            transform: catalogue.sheet_of::<Transform>(world),
            teleports: catalogue.sheet_of::<Teleports>(world),
            riding: catalogue.sheet_of::<Riding>(world),
            velocity: catalogue.sheet_of::<Velocity>(world),
            collider: catalogue.sheet_of::<ColliderTrait>(world),
        }
    }

    /// Takes a sample of each entity that the latest frame moved. The frame before it was for `previous`.
    pub fn sample(&mut self, world: &World, mirror: &Mirror, previous: Tick) {
        let (sheets, tick) = (Self::sheets(world, mirror), mirror.tick().unwrap_or_default());
        if mirror.news.fresh {
            self.tracks.clear();
        }
        mirror.news.roster.ones().for_each(|slot| drop(self.tracks.remove(&(slot as u32))));
        self.changed.clear();
        for sheet in [sheets.transform, sheets.teleports, sheets.riding].into_iter().flatten() {
            self.changed.union_with(&mirror.news.rows[sheet]);
        }
        for slot in self.changed.ones().map(|slot| slot as u32) {
            let Some(sample) = read_sample(mirror, &sheets, slot, tick, &mut self.cells) else {
                self.tracks.remove(&slot);
                continue;
            };
            let track = self.tracks.entry(slot).or_default();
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

    /// Hears that the room changed these slots of a sheet.
    pub fn notice(&mut self, sheet: usize, sheets: &PoseSheets, slots: &FixedBitSet) {
        if [sheets.velocity, sheets.collider, sheets.riding].contains(&Some(sheet)) {
            self.stir(slots);
        }
    }

    pub fn stir(&mut self, slots: &FixedBitSet) {
        self.doubtful.union_with(slots);
    }

    /// Before a tick, once the other rows are written: places the newcomers, and the ground as the latest
    /// frame has it. Ground that turns out to be elsewhere eases there, as she does.
    pub fn settle(
        &mut self,
        world: &mut World,
        mirror: &Mirror,
        Stage { cast, news, .. }: &Stage,
        view: f64,
        writer: &mut Writer,
    ) {
        let (her, tick) = (world.find(mirror.character()), world.tick());
        self.grounds.iter().for_each(|(slot, _)| self.doubtful.grow_and_insert(*slot as usize));
        self.grounds.clear();
        let (transforms, colliders) = (world.find_trait::<Transform>(), world.find_trait::<ColliderTrait>());
        let doubtful = std::mem::take(&mut self.doubtful);
        self.stirring.union_with(&doubtful);
        for slot in doubtful.ones().map(|slot| slot as u32) {
            let Some(entity) = cast.entity(slot).filter(|entity| Some(*entity) != her) else {
                self.stirring.remove(slot as usize);
                continue;
            };
            let is_ground = colliders.is_some_and(|id| world.holds(entity, id))
                && world
                    .get::<ColliderTrait>(entity)
                    .is_some_and(|collider| collider.body != BodyKind::Dynamic);
            if is_ground && let Some(&latest) = self.tracks.get(&slot).and_then(VecDeque::back) {
                self.stirring.remove(slot as usize);
                let known = (mirror.tick().unwrap_or(tick), latest.transform);
                let velocity = world.get(entity).unwrap_or_default();
                let mut ground = Ground { entity, velocity, known, posed: known };
                let was = world
                    .get::<Transform>(entity)
                    .filter(|_| world.get(entity).map(count) == latest.teleports);
                self.put(world, entity, Some(Sample { transform: ground.at(tick), ..latest }), writer);
                if let Some(was) = was.filter(|_| !news.roster.contains(slot as usize)) {
                    writer.note(ease_from(world, entity, was.position));
                }
                if velocity != Velocity::default() {
                    self.grounds.push((slot, ground));
                }
            } else if !transforms.is_some_and(|id| world.holds(entity, id))
                || news.roster.contains(slot as usize)
            {
                self.place(world, slot, entity, view, writer);
            }
        }
    }

    /// Poses the moving ground for `tick`, in a first pass and in a replay alike.
    pub fn pose_ground(&mut self, world: &mut World, tick: Tick) -> crate::Result {
        self.grounds.retain(|(_, ground)| world.is_alive(ground.entity));
        self.grounds.iter_mut().try_for_each(|(_, ground)| world.set(ground.entity, ground.at(tick)))
    }

    /// Poses the rest as they were at the tick `view`.
    pub fn pose_others(&mut self, world: &mut World, cast: &Cast, view: f64, writer: &mut Writer) {
        for slot in std::mem::take(&mut self.stirring).ones() {
            if cast
                .entity(slot as u32)
                .is_some_and(|entity| self.place(world, slot as u32, entity, view, writer))
            {
                self.stirring.grow_and_insert(slot);
            }
        }
    }

    /// Says whether it will be elsewhere on a later tick.
    #[inline]
    fn place(
        &mut self,
        world: &mut World,
        slot: u32,
        entity: Entity,
        view: f64,
        writer: &mut Writer,
    ) -> bool {
        let Some(track) = self.tracks.get_mut(&slot) else {
            self.put(world, entity, None, writer);
            return false;
        };
        while track.get(1).is_some_and(|next| f64::from(next.tick) <= view) {
            track.pop_front();
        }
        let (mut sample, goes_on) = (blend(track, view), track.len() > 1);
        // Her ground is drawn ahead of the others, so one who rides it is drawn by her place on it.
        let base =
            Some(sample.riding.base).filter(|base| *base != EntityId::NONE).and_then(|base| world.find(base));
        let base = base
            .filter(|base| world.has::<ColliderTrait>(*base))
            .and_then(|base| world.get::<Transform>(base));
        if let Some(Transform { position, rotation }) = base {
            sample.transform.position = position + rotation * sample.riding.offset;
        }
        self.put(world, entity, Some(sample), writer);
        goes_on || base.is_some()
    }

    #[inline]
    fn put(&mut self, world: &mut World, entity: Entity, sample: Option<Sample>, writer: &mut Writer) {
        if let Some(id) = world.find_trait::<Transform>() {
            self.cells.clear();
            sample.iter().for_each(|sample| sample.transform.write(&mut self.cells));
            writer.put(world, entity, id, sample.map(|_| &self.cells[..]));
        }
        if let Some(id) = world.find_trait::<Teleports>() {
            let count = sample.and_then(|sample| sample.teleports).map(|count| [Cell::U32(count)]);
            writer.put(world, entity, id, count.as_ref().map(|count| &count[..]));
        }
    }
}

fn count(teleports: Teleports) -> u32 {
    teleports.count
}

impl Ground {
    fn at(&mut self, tick: Tick) -> Transform {
        let tick = tick.clamp(self.known.0, self.known.0 + MAX_REPLAY_TICKS);
        let (from, start) = if tick < self.posed.0 { self.known } else { self.posed };
        self.posed = (tick, (from..tick).fold(start, |transform, _| advanced(transform, self.velocity)));
        self.posed.1
    }
}

#[inline]
fn blend(track: &VecDeque<Sample>, view: f64) -> Sample {
    let from = track[0];
    let Some(to) = track.get(1).filter(|to| to.teleports == from.teleports && view > from.tick.into()) else {
        return from;
    };
    let share = ((view - f64::from(from.tick)) / f64::from(to.tick - from.tick)) as f32;
    let transform = Transform {
        position: from.transform.position.lerp(to.transform.position, share),
        rotation: from.transform.rotation.lerp(to.transform.rotation, share),
    };
    let offset = from.riding.offset.lerp(to.riding.offset, share);
    let riding =
        if from.riding.base == to.riding.base { Riding { offset, ..to.riding } } else { Riding::default() };
    Sample { transform, riding, ..from }
}

#[inline]
fn read_sample(
    mirror: &Mirror,
    sheets: &PoseSheets,
    slot: u32,
    tick: Tick,
    cells: &mut Row,
) -> Option<Sample> {
    let read = |sheet: Option<usize>, cells: &mut Row| {
        cells.clear();
        mirror
            .ledger
            .row(sheet?, slot)
            .map(|row| row.plain_cells(&mirror.catalogue.sheets[sheet.unwrap_or(0)].layout, cells))
    };
    let float = |cell: &Cell| if let Cell::F32(float) = cell { *float } else { 0.0 };
    let vector = |cells: &[Cell]| Vec3::from_array(std::array::from_fn(|axis| float(&cells[axis])));
    read(sheets.transform, cells)?;
    let rotation = crate::math::Quat::from_array(std::array::from_fn(|part| float(&cells[3 + part])));
    let transform = Transform { position: vector(cells), rotation };
    let teleports = read(sheets.teleports, cells).map(|()| cells[0].bits() as u32);
    let riding = read(sheets.riding, cells).map(|()| Riding {
        base: EntityId(f64::from_bits(cells[0].bits()) as i64),
        offset: vector(&cells[1..]),
    });
    Some(Sample { tick, transform, teleports, riding: riding.unwrap_or_default() })
}
