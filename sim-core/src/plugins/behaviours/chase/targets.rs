//! Whom a chaser goes after, and the one search that all who go after her share.

use rustc_hash::FxHashMap;

use super::Chase;
use crate::math::{Magnitude, Vec3};
use crate::navigation::{CrowdMesh, Pursuit};
use crate::physics::{PointIndex, Region};
use crate::plugins::vitals::Downed;
use crate::schema::{EntityId, Shared};
use crate::world::{Entity, Transform, World};

/// With more candidates than this, they are put in an index.
const MOST_SCANNED: usize = 64;

/// Those who pass one filter on this tick.
struct Candidates {
    accepts: Shared<String>,
    ignores: Shared<String>,
    all: Vec<(Entity, Vec3)>,
    index: Option<PointIndex>,
}

impl Candidates {
    fn new(world: &World, Chase { accepts, ignores, .. }: &Chase) -> Self {
        let table = |name: &str| world.trait_named(name).map(|id| world.table(id));
        let (ignored, transforms) = (table(ignores), world.table_of::<Transform>());
        let downed = world.table_of::<Downed>();
        let slots =
            table(accepts).into_iter().flat_map(|table| table.holders().ones()).map(|slot| slot as u32);
        let all: Vec<_> = slots
            .filter(|&slot| ignored.is_none_or(|ignored| !ignored.holds(slot)))
            .filter(|&slot| downed.is_none_or(|downed| !downed.holds(slot)))
            .filter_map(|slot| Some((world.at(slot)?, transforms?.get::<Transform>(slot)?.position)))
            .collect();
        let index =
            (all.len() > MOST_SCANNED).then(|| PointIndex::new((0..).zip(all.iter().map(|one| one.1))));
        Self { accepts: accepts.clone(), ignores: ignores.clone(), all, index }
    }

    fn nearest(&self, world: &World, chaser: Entity, feet: Vec3, range: f32) -> Option<Entity> {
        if let Some(index) = &self.index {
            let locate = |index: u32| {
                let (entity, position) = self.all[index as usize];
                (entity != chaser).then(|| (world.id(entity).0, position))
            };
            return index
                .nearest(&Region::around(feet, range), &locate)
                .map(|found| self.all[found.slot as usize].0);
        }
        let (mut best, mut least) = (None, range * range);
        for &(entity, position) in self.all.iter().filter(|(entity, _)| *entity != chaser) {
            let distance = position.distance_squared(feet);
            if distance < least
                || distance == least && best.is_none_or(|best| world.id(entity) < world.id(best))
            {
                (best, least) = (Some(entity), distance);
            }
        }
        best
    }
}

/// A target, as the chasers on one navmesh see her.
pub struct Quarry {
    entity: Entity,
    mesh: CrowdMesh,
    pub id: EntityId,
    /// `None` once she is gone.
    pub position: Option<Vec3>,
    pub pursuit: Pursuit,
    /// Whether anyone has gone after her on this tick. If nobody does, her index is given up.
    pub is_chased: bool,
}

#[derive(Default)]
pub struct Targets {
    pub quarries: Vec<Option<Quarry>>,
    free: Vec<u32>,
    by_target: FxHashMap<(u32, CrowdMesh), u32>,
    candidates: Vec<Candidates>,
}

impl Targets {
    pub fn begin_tick(&mut self, world: &World) {
        self.candidates.clear();
        for (held, index) in self.quarries.iter_mut().zip(0..) {
            if let Some(quarry) = held.take_if(|quarry| !quarry.is_chased) {
                let key = (quarry.entity.slot(), quarry.mesh);
                if self.by_target.get(&key) == Some(&index) {
                    self.by_target.remove(&key);
                }
                self.free.push(index);
            } else if let Some(quarry) = held {
                quarry.is_chased = false;
                quarry.track(world);
            }
        }
    }

    /// The index of the quarry that a chaser should go after.
    #[inline(never)]
    pub fn choose(
        &mut self,
        world: &World,
        chaser: Entity,
        settings: &Chase,
        mesh: CrowdMesh,
        feet: Vec3,
    ) -> Option<u32> {
        if world.has::<Downed>(chaser) {
            return None;
        }
        let named = Some(settings.target).filter(|id| *id != EntityId::NONE).and_then(|id| world.find(id));
        let named = named.filter(|entity| !world.has::<Downed>(*entity));
        let entity = match named.and_then(|entity| Some((entity, world.get::<Transform>(entity)?.position))) {
            Some((entity, position)) => (position.metres_to(feet) <= settings.range).then_some(entity),
            None => self.candidates(world, settings).nearest(world, chaser, feet, settings.range),
        }?;
        let known = self.by_target.get(&(entity.slot(), mesh)).copied();
        let is_hers = |index: &u32| {
            self.quarries[*index as usize].as_ref().is_some_and(|quarry| quarry.entity == entity)
        };
        known.filter(is_hers).or_else(|| {
            let pursuit = Pursuit::default();
            let mut quarry =
                Quarry { entity, mesh, id: world.id(entity), position: None, pursuit, is_chased: false };
            quarry.track(world);
            let index = self.free.pop().unwrap_or_else(|| {
                self.quarries.push(None);
                self.quarries.len() as u32 - 1
            });
            self.quarries[index as usize] = Some(quarry);
            self.by_target.insert((entity.slot(), mesh), index);
            Some(index)
        })
    }

    fn candidates(&mut self, world: &World, settings: &Chase) -> &Candidates {
        let known = self
            .candidates
            .iter()
            .position(|known| known.accepts == settings.accepts && known.ignores == settings.ignores);
        match known {
            Some(index) => &self.candidates[index],
            None => self.candidates.push_mut(Candidates::new(world, settings)),
        }
    }
}

impl Quarry {
    fn track(&mut self, world: &World) {
        self.position = world.get::<Transform>(self.entity).map(|transform| transform.position);
        self.pursuit.track(self.position.unwrap_or_default(), world.tick());
    }
}
