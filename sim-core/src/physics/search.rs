//! Spatial queries as an author asks them: checked, filtered by traits, and answered with entities.

use std::collections::hash_map::Entry;

use fixedbitset::FixedBitSet;
use rustc_hash::FxHashMap;

use super::error::{bounded, require};
use super::{Body, Collider, Found, Hit, PointIndex, Pose, Reach, Region, Scene, Shape, scene};
use crate::Result;
use crate::math::{Vec3, cosf};
use crate::world::{Entity, QueryId, Transform, Watch, World};

/// Which colliders a ray, a shape cast or an overlap may find.
#[derive(Clone, Copy)]
pub struct Filter<'a> {
    pub query: Option<QueryId>,
    pub exclude: &'a [Entity],
    /// A bit for each layer to look in.
    pub layers: u32,
    pub triggers: bool,
}

impl Default for Filter<'_> {
    fn default() -> Self {
        Self { query: None, exclude: &[], layers: u32::MAX, triggers: false }
    }
}

impl Filter<'_> {
    fn search<T>(
        self,
        world: &mut World,
        also: &dyn Fn(&Collider) -> bool,
        search: impl FnOnce(&Scene, Reach) -> T,
    ) -> Result<T> {
        let scene = scene(world)?;
        let accept = |collider: &Collider| {
            world.at(collider.slot).is_some_and(|entity| {
                !self.exclude.contains(&entity) && self.query.is_none_or(|query| world.matches(entity, query))
            }) && also(collider)
        };
        let reach = Reach { layers: self.layers, characters: true, triggers: self.triggers, accept: &accept };
        Ok(search(&scene.borrow(), reach))
    }
}

/// The first collider on a ray. It passes out of a character that it starts in, so she can cast her own.
pub fn cast_ray(
    world: &mut World,
    origin: Vec3,
    direction: Vec3,
    range: f32,
    filter: Filter,
) -> Result<Option<Hit>> {
    let (origin, direction, range) =
        (bounded("origin", origin)?, heading(direction)?, length("range", range)?);
    let starts_outside = |collider: &Collider| {
        collider.body != Body::Character || !collider.shape.touches(&collider.pose, origin)
    };
    filter.search(world, &starts_outside, |scene, reach| scene.cast_ray(origin, direction, range, reach))
}

/// The first collider that a shape meets as it slides from `pose`.
pub fn cast_shape(
    world: &mut World,
    shape: &Shape,
    pose: Pose,
    direction: Vec3,
    range: f32,
    filter: Filter,
) -> Result<Option<Hit>> {
    shape.require_solid("cast")?;
    bounded("position", pose.translation)?;
    let (direction, range) = (heading(direction)?, length("range", range)?);
    filter.search(world, &|_| true, |scene, reach| scene.cast_shape(shape, &pose, direction, range, reach))
}

/// Every entity whose collider a shape overlaps, in order of id.
pub fn find_overlaps(world: &mut World, shape: &Shape, pose: Pose, filter: Filter) -> Result<Vec<Entity>> {
    shape.require_solid("tested for overlaps")?;
    bounded("position", pose.translation)?;
    let slots: Vec<_> = filter.search(world, &|_| true, |scene, reach| {
        scene.overlaps(shape, &pose, reach).iter().map(|collider| collider.slot).collect()
    })?;
    Ok(slots.into_iter().filter_map(|slot| world.at(slot)).collect())
}

impl Region {
    /// Within `range` of `point`, or of the segment from it to `to`. `cone` is a direction and a half angle.
    pub fn new(point: Vec3, range: f32, to: Option<Vec3>, cone: Option<(Vec3, f32)>) -> Result<Self> {
        let cone = cone.map(|(direction, angle)| -> Result<_> {
            require(angle >= 0.0, "halfAngle", angle, "an angle of 0 or more, in radians")?;
            Ok((heading(direction)?, cosf(angle.min(std::f32::consts::PI))))
        });
        let (start, end) = (bounded("point", point)?, bounded("to", to.unwrap_or(point))?);
        Ok(Self { start, end, range: length("range", range)?, cone: cone.transpose()? })
    }
}

/// The entity of `query` whose position is in `region` and nearest to its start; of equals, the lowest id.
pub fn find_nearest(
    world: &mut World,
    query: QueryId,
    region: Region,
    exclude: &[Entity],
) -> Result<Option<Found>> {
    with_index(world, query, exclude, |index, locate| index.nearest(&region, locate))
}

/// Every entity of `query` whose position is in `region`, nearest to its start first, then by id.
pub fn find_within(
    world: &mut World,
    query: QueryId,
    region: Region,
    exclude: &[Entity],
) -> Result<Vec<Found>> {
    with_index(world, query, exclude, |index, locate| index.within(&region, locate))
}

/// Each query that was searched has an index of its own, so that a rare kind is not sought among all.
#[derive(Default)]
struct Indexes(FxHashMap<u32, Indexed>);

struct Indexed {
    index: PointIndex,
    members: FixedBitSet,
    revision: Option<u32>,
    moves: Watch,
}

impl Indexed {
    fn catch_up(&mut self, world: &mut World, query: QueryId) {
        let mut changed = world.take_changes(self.moves);
        let (members, revision) = world.query_members(query);
        if self.revision.replace(revision) != Some(revision) {
            self.members.symmetric_difference_with(members);
            changed.extend(self.members.ones().map(|slot| slot as u32));
            self.members.clone_from(members);
        }
        let Some(transforms) = world.table_of::<Transform>() else { return };
        let position = |slot: u32| {
            self.members
                .contains(slot as usize)
                .then(|| transforms.get::<Transform>(slot))?
                .map(|at| at.position)
        };
        if self.index.is_empty() && !changed.is_empty() {
            changed.sort_unstable();
            changed.dedup();
            self.index =
                PointIndex::new(changed.into_iter().filter_map(|slot| Some((slot, position(slot)?))));
            return;
        }
        for slot in changed {
            match position(slot) {
                Some(position) => self.index.set(slot, position),
                None => self.index.remove(slot),
            }
        }
    }
}

fn with_index<T>(
    world: &mut World,
    query: QueryId,
    exclude: &[Entity],
    search: impl FnOnce(&PointIndex, super::nearby::Locate) -> T,
) -> Result<T> {
    let shared = world.resource::<Indexes>();
    let indexes = &mut shared.borrow_mut().0;
    let indexed = match indexes.entry(query.0) {
        Entry::Occupied(known) => known.into_mut(),
        Entry::Vacant(new) => {
            let moves = world.watch::<Transform>()?;
            new.insert(Indexed {
                index: PointIndex::default(),
                members: FixedBitSet::new(),
                revision: None,
                moves,
            })
        }
    };
    indexed.catch_up(world, query);
    let transforms = world.table_of::<Transform>();
    Ok(search(&indexed.index, &|slot| {
        let entity = world.at(slot).filter(|entity| !exclude.contains(entity))?;
        Some((world.id(entity).0, transforms?.get::<Transform>(slot)?.position))
    }))
}

fn heading(direction: Vec3) -> Result<Vec3> {
    let unit = (direction / direction.abs().max_element()).normalize_or_zero();
    require(unit != Vec3::ZERO, "direction", direction, "three finite numbers that are not all 0")?;
    Ok(unit)
}

fn length(field: &'static str, length: f32) -> Result<f32> {
    require(length >= 0.0, field, length, "a distance of 0 or more")?;
    Ok(length)
}
