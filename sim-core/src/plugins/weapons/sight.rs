//! The world as one fighter saw it: where her foes stood, and what was in the way.

use std::cell::RefCell;
use std::rc::Rc;

use super::bodies::HitZone;
use super::targets::{Target, Targets};
use super::{Team, WeaponsOptions};
use crate::Result;
use crate::math::{Magnitude, TICKS_PER_SECOND, Vec3};
use crate::physics::{self, Collider, Hit, Reach, Scene};
use crate::plugins::vitals::is_standing;
use crate::schema::{EntityId, Shared};
use crate::step::{PoseHistory, ViewTick};
use crate::world::{Entity, Side, Transform, World};

/// A line of sight may end this many metres inside what it looks at, as it does on a floor.
const GRAZE: f32 = 0.05;
const FIRST_REACH: f32 = 8.0;

/// A foe, where it was seen.
#[derive(Clone, Copy)]
pub struct Seen {
    pub entity: Entity,
    /// To the centimetre that a page is sent, so that page and room measure alike.
    pub position: Vec3,
    pub centre: Vec3,
    girth: f32,
}

impl Seen {
    /// To its position, or to the side of a solid.
    pub fn distance_from(&self, point: Vec3) -> f32 {
        ((self.position - point).magnitude() as f32 - self.girth).max(0.0)
    }
}

/// Where a pellet meets a foe, or cover.
pub(super) struct Strike {
    pub entity: Entity,
    pub distance: f32,
    pub normal: Vec3,
    pub zone: Option<HitZone>,
    pub is_cover: bool,
}

/// It holds no borrow between calls, so an author's code may run meanwhile.
#[derive(Clone)]
pub struct Sight {
    targets: Rc<RefCell<Targets>>,
    scene: Rc<RefCell<Scene>>,
    history: Option<Rc<RefCell<PoseHistory>>>,
    pub(super) fighter: EntityId,
    pub(super) team: Shared<String>,
    /// The past tick that a room looks at.
    pub(super) tick: Option<f64>,
}

impl Sight {
    /// Through the eyes of `fighter`: at `tick`, or else as her page last showed her the others.
    pub fn of(world: &mut World, fighter: Entity, tick: Option<f64>) -> Result<Self> {
        let (targets, scene) = (Targets::current(world)?, physics::scene(world)?);
        let limit = world.resource::<WeaponsOptions>().borrow().max_rewind_seconds;
        let oldest = f64::from(world.tick()) - limit * f64::from(TICKS_PER_SECOND);
        let tick = tick.or(world.get::<ViewTick>(fighter).map(|view| view.tick));
        Ok(Self {
            targets,
            scene,
            history: world.find_resource(),
            fighter: world.id(fighter),
            team: world.get::<Team>(fighter).unwrap_or_default().name,
            tick: tick.filter(|_| world.side() == Side::Room).map(|tick| tick.max(oldest)),
        })
    }

    fn is_foe(&self, world: &World, entity: Entity) -> bool {
        let is_ally = || world.get::<Team>(entity).is_some_and(|team| *team.name == *self.team);
        is_standing(world, entity) && world.id(entity) != self.fighter && (self.team.is_empty() || !is_ally())
    }

    fn transform_of(&self, world: &World, target: &Target) -> Transform {
        let past = self.tick.zip(self.history.as_ref()).filter(|_| target.body.is_seen_late);
        past.and_then(|(tick, history)| history.borrow().pose_at(world, target.entity, tick))
            .unwrap_or(target.transform)
    }

    fn drift(&self) -> f32 {
        self.tick.zip(self.history.as_ref()).map_or(0.0, |(tick, history)| history.borrow().drift_since(tick))
    }

    /// Nothing, unless the entity is a standing foe with health.
    pub fn foe(&self, world: &World, entity: Entity) -> Option<Seen> {
        let targets = self.targets.borrow();
        let target =
            targets.get(entity.slot()).filter(|it| it.entity == entity && self.is_foe(world, entity))?;
        let Transform { position, rotation } = self.transform_of(world, target);
        let position = position.map(|part| (part * 100.0).round_ties_even() / 100.0);
        Some(Seen {
            entity,
            position,
            centre: position + rotation * target.body.centre,
            girth: target.body.girth,
        })
    }

    /// The foes within `range` of a point, nearest first, then by id.
    pub fn foes_around(&self, world: &World, point: Vec3, range: f32) -> Vec<Seen> {
        let mut found = Vec::new();
        self.targets.borrow().index.around(point, range + self.drift(), &mut |slot| {
            let seen = world.at(slot).and_then(|entity| self.foe(world, entity));
            found.extend(
                seen.map(|seen| (seen.distance_from(point), seen)).filter(|(distance, _)| *distance <= range),
            );
        });
        // The bits of distances are in the order of their values.
        found.sort_unstable_by_key(|(distance, seen)| (distance.to_bits(), world.id(seen.entity)));
        found.into_iter().map(|(_, seen)| seen).collect()
    }

    /// The foes within `range` of `ground` that no cover hides from `centre`. `around` is no cover.
    pub fn exposed(
        &self,
        world: &World,
        [ground, centre]: [Vec3; 2],
        range: f32,
        around: Option<Entity>,
    ) -> Vec<Seen> {
        let mut foes = self.foes_around(world, ground, range);
        foes.retain(|foe| self.is_clear(centre, foe.centre, &[foe.entity, around.unwrap_or(foe.entity)]));
        foes
    }

    fn cover(
        &self,
        origin: Vec3,
        direction: Vec3,
        range: f32,
        blocks: &dyn Fn(&Collider) -> bool,
    ) -> Option<Hit> {
        let accept = |collider: &Collider| collider.id != self.fighter.0 && blocks(collider);
        let reach = Reach { characters: false, accept: &accept, ..Reach::ALL };
        self.scene.borrow().cast_ray(origin, direction, range, reach)
    }

    /// Whether no solid lies between two points, but for the fighter's own and those of `ends`.
    pub fn is_clear(&self, from: Vec3, to: Vec3, ends: &[Entity]) -> bool {
        let range = (to - from).magnitude() as f32 - GRAZE;
        let blocks = |collider: &Collider| ends.iter().all(|end| end.slot() != collider.slot);
        (to - from)
            .unit()
            .filter(|_| range > 0.0)
            .and_then(|ahead| self.cover(from, ahead, range, &blocks))
            .is_none()
    }

    /// The first `count` of [`Self::trace`]. It looks near before far, so the crowd behind them costs nothing.
    pub(super) fn first_strikes(
        &self,
        world: &World,
        [origin, direction]: [Vec3; 2],
        range: f32,
        radius: f32,
        count: usize,
    ) -> Vec<Strike> {
        let mut reach = range.min(FIRST_REACH);
        loop {
            let mut strikes = self.trace(world, origin, direction, reach, radius);
            if reach == range || strikes.len() >= count || strikes.last().is_some_and(|last| last.is_cover) {
                strikes.truncate(count);
                return strikes;
            }
            reach = range.min(reach * 4.0);
        }
    }

    /// The foes that a pellet of `radius` would pass through, in order, then the cover that would stop it.
    pub(super) fn trace(
        &self,
        world: &World,
        origin: Vec3,
        direction: Vec3,
        range: f32,
        radius: f32,
    ) -> Vec<Strike> {
        let targets = self.targets.borrow();
        let foe_in = |slot| targets.get(slot).filter(|target| self.is_foe(world, target.entity));
        let cover = self.cover(origin, direction, range, &|collider| foe_in(collider.slot).is_none());
        let (range, mut strikes) = (cover.map_or(range, |hit| hit.distance), Vec::new());
        targets.index.along(origin, direction, range, radius + self.drift(), &mut |slot| {
            strikes.extend(targets.get(slot).and_then(|target @ &Target { entity, .. }| {
                let touch =
                    target.body.sweep(self.transform_of(world, target), origin, direction, range, radius)?;
                let (distance, normal, zone) = (touch.distance, touch.normal, touch.zone);
                self.is_foe(world, entity).then_some(Strike {
                    entity,
                    distance,
                    normal,
                    zone,
                    is_cover: false,
                })
            }));
        });
        strikes.sort_unstable_by_key(|strike| (strike.distance.abs().to_bits(), world.id(strike.entity)));
        strikes.extend(cover.and_then(|Hit { slot, distance, normal, .. }| {
            Some(Strike { entity: world.at(slot)?, distance, normal, zone: None, is_cover: true })
        }));
        strikes
    }
}
