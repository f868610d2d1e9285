//! Where the others stand on each tick. Most are blended between two frames, a little in the past. What she
//! could stand on is carried forward to her own tick instead, by the arithmetic that the room will use.

use fixedbitset::FixedBitSet;

use super::cast::Cast;
use super::mirror::Mirror;
use super::stage::Stage;
use super::tracks::{Sample, Tracks};
use super::writer::Writer;
use crate::Result;
use crate::math::Tick;
use crate::net::protocol::limits::MAX_REPLAY_TICKS;
use crate::physics::{BodyKind, ColliderTrait};
use crate::plugins::core::{advanced, ease_from};
use crate::schema::EntityId;
use crate::world::{Entity, Teleports, Transform, Velocity, World};

/// A collider that moves on her timeline.
struct Ground {
    slot: u32,
    entity: Entity,
    velocity: Velocity,
    /// As the latest frame had it, and as it was last posed.
    known: (Tick, Transform),
    posed: (Tick, Transform),
}

#[derive(Default)]
pub struct Motion {
    pub tracks: Tracks,
    /// The room's slots whose columns may not hold their latest sample.
    stirring: FixedBitSet,
    /// The room's slots that may have become moving ground, or changed their course.
    doubtful: FixedBitSet,
    grounds: Vec<Ground>,
    positions: Vec<(Entity, [f32; 3])>,
    rotations: Vec<(Entity, [f32; 4])>,
}

impl Motion {
    /// Hears that these of the room's slots need posing again.
    pub fn stir(&mut self, slots: &FixedBitSet) {
        self.doubtful.union_with(slots);
    }

    /// Before a tick, once the other rows are written: places the newcomers, and the ground as the latest
    /// frame has it. Ground that turns out to be elsewhere eases there, as she does.
    pub fn settle(
        &mut self,
        world: &mut World,
        mirror: &Mirror,
        stage: &Stage,
        view: f64,
        writer: &mut Writer,
    ) {
        let (her, colliders) = (world.find(mirror.character()), world.find_trait::<ColliderTrait>());
        self.grounds.drain(..).for_each(|ground| self.doubtful.grow_and_insert(ground.slot as usize));
        let doubtful = std::mem::take(&mut self.doubtful);
        self.stirring.union_with(&doubtful);
        for slot in doubtful.ones() {
            let Some(entity) = stage.cast.entity(slot as u32).filter(|entity| Some(*entity) != her) else {
                self.stirring.remove(slot);
                continue;
            };
            let is_new = stage.news.roster.contains(slot);
            let is_ground = colliders.is_some_and(|id| world.holds(entity, id))
                && world
                    .get::<ColliderTrait>(entity)
                    .is_some_and(|collider| collider.body != BodyKind::Dynamic);
            if is_ground && let Some(latest) = self.tracks.latest(slot as u32) {
                self.stirring.remove(slot);
                let (known, velocity) =
                    ((mirror.tick().unwrap_or_default(), latest.transform), world.get(entity));
                let ground = Ground {
                    slot: slot as u32,
                    entity,
                    velocity: velocity.unwrap_or_default(),
                    known,
                    posed: known,
                };
                self.lay_ground(world, ground, latest, is_new, writer);
            } else if is_new {
                put(world, entity, self.at(world, slot as u32, view).map(|(sample, _)| sample), writer);
            }
        }
    }

    fn lay_ground(
        &mut self,
        world: &mut World,
        mut ground: Ground,
        latest: Sample,
        is_new: bool,
        writer: &mut Writer,
    ) {
        let entity = ground.entity;
        let drawn =
            world.get::<Transform>(entity).filter(|_| !is_new && world.get(entity) == latest.teleports);
        put(world, entity, Some(Sample { transform: ground.at(world.tick()), ..latest }), writer);
        if let Some(drawn) = drawn {
            writer.note(ease_from(world, entity, drawn.position));
        }
        if ground.velocity != Velocity::default() {
            self.grounds.push(ground);
        }
    }

    /// Poses the moving ground for `tick`, in a first pass and in a replay alike.
    pub fn pose_ground(&mut self, world: &mut World, tick: Tick) -> Result {
        self.grounds.retain(|ground| world.is_alive(ground.entity));
        self.grounds.iter_mut().try_for_each(|ground| world.set(ground.entity, ground.at(tick)))
    }

    /// Poses the rest as they were at the tick `view`.
    pub fn pose_others(&mut self, world: &mut World, cast: &Cast, view: f64, writer: &mut Writer) {
        let (Some(transforms), Some(teleports)) =
            (world.find_trait::<Transform>(), world.find_trait::<Teleports>())
        else {
            return;
        };
        let stirring = self.stirring.clone();
        for slot in stirring.ones() {
            let (entity, posed) = (cast.entity(slot as u32), self.at(world, slot as u32, view));
            if entity.is_none() || !posed.is_some_and(|(_, moves_on)| moves_on) {
                self.stirring.remove(slot);
            }
            match (entity, posed) {
                (None, _) => {}
                (Some(entity), Some((Sample { transform, teleports: count, .. }, _)))
                    if world.table(transforms).holds(entity.slot())
                        && world.table(teleports).get(entity.slot()) == count =>
                {
                    self.positions.push((entity, transform.position.to_array()));
                    self.rotations.push((entity, transform.rotation.to_array()));
                }
                (Some(entity), posed) => put(world, entity, posed.map(|(sample, _)| sample), writer),
            }
        }
        writer.note(world.write_column(Transform::POSITION, &mut self.positions));
        writer.note(world.write_column(Transform::ROTATION, &mut self.rotations));
    }

    #[inline]
    fn at(&mut self, world: &World, slot: u32, view: f64) -> Option<(Sample, bool)> {
        let (mut sample, moves_on) = self.tracks.at(slot, view)?;
        if sample.riding.base == EntityId::NONE {
            return Some((sample, moves_on));
        }
        // Her ground is drawn ahead of the others, so one who rides it is drawn by her place on it.
        let base = world.find(sample.riding.base).filter(|base| world.has::<ColliderTrait>(*base));
        if let Some(Transform { position, rotation }) = base.and_then(|base| world.get(base)) {
            sample.transform.position = position + rotation * sample.riding.offset;
        }
        Some((sample, true))
    }
}

fn put(world: &mut World, entity: Entity, sample: Option<Sample>, writer: &mut Writer) {
    writer.put_value(world, entity, sample.map(|sample| sample.transform));
    writer.put_value(world, entity, sample.and_then(|sample| sample.teleports));
}

impl Ground {
    fn at(&mut self, tick: Tick) -> Transform {
        let tick = tick.clamp(self.known.0, self.known.0 + MAX_REPLAY_TICKS);
        let (from, start) = if tick < self.posed.0 { self.known } else { self.posed };
        self.posed = (tick, (from..tick).fold(start, |transform, _| advanced(transform, self.velocity)));
        self.posed.1
    }
}
