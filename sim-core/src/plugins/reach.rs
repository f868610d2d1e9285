//! What players' characters are near, or have passed, among many things that each have a radius.
//!
//! A distance is from the thing's position to the line between her feet and her head.

use std::collections::BTreeSet;
use std::marker::PhantomData;

use super::characters::{Character, Footing};
use super::core::Carried;
use super::vitals::is_standing;
use crate::Result;
use crate::math::{Magnitude, Vec3};
use crate::physics::{Region, find_within};
use crate::step::Controlled;
use crate::world::{Entity, Query, Teleports, Trait, Transform, Watch, World};

/// Up to this many things cost less to look at one by one than to keep an index of.
const FEW: usize = 32;
/// A thing with a greater radius is always looked at, so that it does not widen every search.
const WIDE: f32 = 6.0;

/// A player's character who came within a thing's radius since the last tick.
#[derive(Clone, Copy, Debug)]
pub struct Approach {
    pub thing: Entity,
    pub player: Entity,
    /// How far off she is now.
    pub distance: f32,
    /// She is within its radius still.
    pub stays: bool,
}

#[derive(Clone, Copy)]
struct Stride {
    player: Entity,
    from: Vec3,
    to: Vec3,
    height: f32,
    teleports: u32,
    is_carried: bool,
}

impl Stride {
    fn standing(world: &World, player: Entity) -> Option<Self> {
        let to = world.get::<Transform>(player)?.position;
        let height = world.get::<Character>(player).map_or(0.0, |her| her.height);
        let teleports = world.get::<Teleports>(player).unwrap_or_default().count;
        Some(Self { player, from: to, to, height, teleports, is_carried: world.has::<Carried>(player) })
    }

    fn gap(&self, feet: Vec3, point: Vec3) -> Vec3 {
        let offset = point - feet;
        offset.with_y(offset.y - offset.y.min(self.height).max(0.0))
    }

    fn distance(&self, point: Vec3) -> f32 {
        self.gap(self.to, point).magnitude() as f32
    }

    fn may_reach(&self, point: Vec3, radius: f32) -> bool {
        let (least, most) = (self.from.min(self.to), self.from.max(self.to) + Vec3::Y * self.height);
        (least - point).max(point - most).max_element() <= radius
    }

    /// The least distance along the way: beside her body, or past her feet or her head.
    fn closest(&self, point: Vec3) -> f32 {
        let (way, offset) = (self.to - self.from, point - self.from);
        let share = |offset: Vec3, way: Vec3| match way.length_squared() {
            0.0 => 1.0,
            squared => (offset.dot(way) / squared).clamp(0.0, 1.0),
        };
        [share(offset, way.with_y(0.0)), share(offset, way), share(offset - Vec3::Y * self.height, way)]
            .map(|share| self.gap(self.from + way * share, point).magnitude() as f32)
            .into_iter()
            .fold(self.distance(point), f32::min)
    }
}

struct ReachOf<T>(Reach, PhantomData<T>);

struct Reach {
    changes: Watch,
    wide: BTreeSet<u32>,
    /// The greatest radius that is not wide.
    range: f32,
    last: Vec<Stride>,
}

/// How far a point is from a character's body.
pub fn distance_to(world: &World, character: Entity, point: Vec3) -> Option<f32> {
    Stride::standing(world, character).map(|stride| stride.distance(point))
}

/// The holders of `T` that a standing player has reached since the last call, each with her. They are
/// in order of id, and for each thing the nearest player is first. Call it on every tick.
pub fn touching<T: Trait>(world: &mut World, radius: fn(&T) -> f32) -> Result<Vec<(Entity, Entity)>> {
    let mut found = approaches(world, radius)?;
    found.retain(|each| is_standing(world, each.player));
    Ok(found.into_iter().map(|each| (each.thing, each.player)).collect())
}

/// As [`touching`], with more said of each, and with the players who are down.
pub fn approaches<T: Trait>(world: &mut World, radius: fn(&T) -> f32) -> Result<Vec<Approach>> {
    let reach = match world.find_resource::<ReachOf<T>>() {
        Some(reach) => reach,
        None => {
            let changes = world.watch::<T>()?;
            let reach = Reach { changes, wide: BTreeSet::new(), range: 0.0, last: Vec::new() };
            world.insert_resource(ReachOf(reach, PhantomData))
        }
    };
    let query =
        Query { all: vec![world.trait_id::<T>()?, world.trait_id::<Transform>()?], ..Query::default() };
    reach.borrow_mut().0.find(world, query, &|world, thing| world.get(thing).as_ref().map(radius))
}

impl Reach {
    fn find(
        &mut self,
        world: &mut World,
        things: Query,
        radius: &dyn Fn(&World, Entity) -> Option<f32>,
    ) -> Result<Vec<Approach>> {
        let table = things.all[0];
        if world.table(table).holder_count() == 0 {
            self.last.clear();
            return Ok(Vec::new());
        }
        self.measure(world, radius);
        let is_few = world.table(table).holder_count() <= FEW;
        let always: Vec<_> = match is_few {
            true => world.table(table).holders().ones().map(|slot| slot as u32).collect(),
            false => self.wide.iter().copied().collect(),
        };
        let (query, mut found) = (world.query_id(things), Vec::new());
        self.follow_players(world);
        for stride in &self.last {
            let mut near = Vec::new();
            if !is_few {
                let middle = Vec3::Y * stride.height / 2.0;
                let (start, end, range) = (stride.from + middle, stride.to + middle, self.range + middle.y);
                near =
                    find_within(world, query, Region { start, end, range: range + 0.01, cone: None }, &[])?;
            }
            let near = near.iter().map(|each| each.slot).filter(|slot| !self.wide.contains(slot));
            found.extend(near.chain(always.iter().copied()).filter_map(|slot| {
                let thing = world.at(slot).filter(|thing| *thing != stride.player)?;
                let (point, radius) = (world.get::<Transform>(thing)?.position, radius(world, thing)?);
                (stride.may_reach(point, radius) && stride.closest(point) <= radius).then(|| {
                    let distance = stride.distance(point);
                    Approach { thing, player: stride.player, distance, stays: distance <= radius }
                })
            }));
        }
        found.sort_by_key(|each| (world.id(each.thing), each.distance.to_bits(), world.id(each.player)));
        Ok(found)
    }

    fn measure(&mut self, world: &mut World, radius: &dyn Fn(&World, Entity) -> Option<f32>) {
        for slot in world.take_changes(self.changes) {
            let radius = world.at(slot).and_then(|thing| radius(world, thing)).unwrap_or_default();
            if radius > WIDE {
                self.wide.insert(slot);
            } else {
                self.wide.remove(&slot);
                self.range = self.range.max(radius);
            }
        }
    }

    /// Both lists are in slot order.
    fn follow_players(&mut self, world: &World) {
        let follow = |player: Entity| {
            let now = Stride::standing(world, player)?;
            // A position that nothing moved her to was written by hand, which is a teleport too.
            let moved = now.is_carried || world.get::<Footing>(player).is_none_or(|it| it.position == now.to);
            let goes_on = |last: &Stride| {
                moved
                    && (last.player, last.teleports, last.is_carried)
                        == (player, now.teleports, now.is_carried)
            };
            let index = self.last.binary_search_by_key(&player.slot(), |last| last.player.slot()).ok();
            let before = index.map(|index| self.last[index]).filter(goes_on);
            Some(Stride { from: before.map_or(now.to, |last| last.to), ..now })
        };
        self.last = world.holders::<Controlled>().into_iter().filter_map(follow).collect();
    }
}
