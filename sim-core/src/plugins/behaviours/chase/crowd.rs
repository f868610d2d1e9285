//! One tick of every chase.

use glam::Vec3Swizzles;

use super::roster::{Chaser, Gait, Roster};
use super::targets::Targets;
use super::{ChaseReach, ChaseState, ChaseStuck, Chasing};
use crate::Result;
use crate::math::{DT, Magnitude, Vec2, Vec3};
use crate::navigation::{Member, Navigator, Place, Pressure, REPLAN_TICKS, Route, Separation, navigate};
use crate::plugins::characters::{Character, Glide, Steering, speed_of};
use crate::plugins::core::Carried;
use crate::step::Controlled;
use crate::world::{Entity, Transform, Velocity, World};

/// It makes progress while it covers this share of what its speed would.
const PROGRESS: f32 = 0.2;
/// Metres a second. It brakes for its reach down to this, so that it does get there.
const CREEP: f32 = 0.3;
/// Metres beyond its reach that a target must go before it is chased again.
const SLACK: f32 = 0.1;

pub struct Crowd {
    roster: Roster,
    targets: Targets,
    separation: Separation,
    /// Those who take part in this tick, and the index of each in the roster.
    members: Vec<Member>,
    indices: Vec<u32>,
    velocities: Vec<(Entity, Velocity)>,
    /// Each changed status, and whether it is news: a new state or a new target.
    news: Vec<(Entity, Chasing, bool)>,
}

impl Crowd {
    pub fn new(world: &mut World) -> Result<Self> {
        let (targets, separation, members, indices, velocities, news) = Default::default();
        Ok(Self { roster: Roster::new(world)?, targets, separation, members, indices, velocities, news })
    }

    pub fn step(&mut self, world: &mut World) -> Result {
        let mut outcome = self.roster.catch_up(world);
        self.targets.begin_tick(world);
        if self.roster.chasers.is_empty() {
            return outcome;
        }
        self.gather(world);
        let steering = world.resource::<Steering>();
        navigate(world, |world, navigation, scene| {
            navigation.advance(scene, world.tick());
            let steering = &mut *steering.borrow_mut();
            let slots = self.roster.chasers.last().map_or(0, |last| last.entity.slot() as usize + 1);
            steering.places.resize(slots, None);
            let mut member = 0;
            let mesh_of = |crowd: &Self, member: usize| {
                Some(crowd.roster.chasers[*crowd.indices.get(member)? as usize].mesh)
            };
            while let Some(mesh) = mesh_of(self, member) {
                let mut navigator = navigation.rationed(mesh, scene);
                while mesh_of(self, member) == Some(mesh) {
                    self.steer(world, &mut navigator, steering, member);
                    member += 1;
                }
            }
        })?;

        outcome = outcome
            .and(self.velocities.drain(..).try_for_each(|(entity, velocity)| world.set(entity, velocity)));
        for (entity, status @ Chasing { target, state, .. }, is_news) in self.news.drain(..) {
            outcome = outcome.and(world.set(entity, status)).and(match state {
                ChaseState::Reached if is_news => world.emit(entity, &ChaseReach { target }),
                ChaseState::Stuck if is_news => world.emit(entity, &ChaseStuck { target }),
                _ => Ok(()),
            });
        }
        outcome
    }

    fn gather(&mut self, world: &World) {
        self.members.clear();
        self.indices.clear();
        let (transforms, driven) =
            (world.table_of::<Transform>(), [world.table_of::<Controlled>(), world.table_of::<Carried>()]);
        for (Chaser { entity, agent, .. }, index) in self.roster.chasers.iter().zip(0..) {
            let slot = entity.slot();
            if let Some(Transform { position, .. }) = transforms.and_then(|table| table.get(slot))
                && world.is_alive(*entity)
                && !driven.iter().flatten().any(|table| table.holds(slot))
            {
                self.members.push(Member { feet: position, radius: agent.radius, height: agent.height });
                self.indices.push(index);
            }
        }
        self.separation.sort(&self.members);
    }

    #[inline]
    fn steer(&mut self, world: &World, navigator: &mut Navigator, steering: &mut Steering, member: usize) {
        let chaser = &mut self.roster.chasers[self.indices[member] as usize];
        let (entity, feet) = (chaser.entity, self.members[member].feet);
        let place = &mut steering.places[entity.slot() as usize];
        *place = navigator.footing(*place, feet);

        let speed = chaser.speed(world);
        let (status, ahead, pace) =
            chaser.pursue(world, &mut self.targets, navigator, feet, place.as_ref(), speed);
        let last = std::mem::replace(&mut chaser.memory.status, status);
        if last != status {
            self.news.push((entity, status, (last.target, last.state) != (status.target, status.state)));
        }
        let pressure = self.separation.pressure(member);
        if chaser.gait == Gait::Walks {
            steering.walks.push((entity, chaser.accelerate(&pressure, ahead, pace)));
            return;
        }
        let before = world.get::<Velocity>(entity).unwrap_or_default();
        if before.linear.xz() != chaser.memory.written {
            chaser.memory.velocity = before.linear.xz();
        }
        let velocity = chaser.accelerate(&pressure, ahead, pace);
        chaser.memory.written = velocity;
        if velocity != before.linear.xz() {
            let linear = Vec3::new(velocity.x, before.linear.y, velocity.y);
            self.velocities.push((entity, Velocity { linear, ..before }));
        }
        if chaser.gait == Gait::Glides {
            let ahead = if status.state == ChaseState::Chasing { chaser.memory.velocity } else { ahead };
            steering.glides.push(Glide { entity, mesh: chaser.mesh, ahead });
        }
    }
}

impl Chaser {
    /// A character's speed modifiers scale her chase too.
    fn speed(&self, world: &World) -> f32 {
        let factor = || {
            let own = world.get::<Character>(self.entity)?.speed;
            Some(if own > 0.0 { speed_of(world, self.entity).ok()? / own } else { 0.0 })
        };
        self.settings.speed * if self.gait == Gait::Walks { factor().unwrap_or(1.0) } else { 1.0 }
    }

    /// How its chase stands, the direction that it wants, and how fast it wants to go.
    #[inline]
    fn pursue(
        &mut self,
        world: &World,
        targets: &mut Targets,
        navigator: &mut Navigator,
        feet: Vec3,
        place: Option<&Place>,
        speed: f32,
    ) -> (Chasing, Vec2, f32) {
        let Self { entity, settings, memory, .. } = self;
        let tick = world.tick();
        let is_gone = |index: u32| {
            targets.quarries[index as usize]
                .as_ref()
                .is_none_or(|quarry| quarry.position.is_none() || quarry.id != memory.status.target)
        };
        let fresh = !memory.has_looked || memory.quarry.is_some_and(is_gone);
        let due = fresh || tick.wrapping_add(entity.slot()).is_multiple_of(REPLAN_TICKS);
        if due {
            let chosen = targets.choose(world, *entity, settings, self.mesh, feet);
            if fresh || chosen != memory.quarry {
                (memory.has_looked, memory.quarry, memory.route) = (true, chosen, Route::Unplanned);
            }
        }
        let quarry = memory.quarry.and_then(|index| targets.quarries[index as usize].as_mut());
        let Some((goal, quarry)) = quarry.and_then(|quarry| Some((quarry.position?, quarry))) else {
            return (Chasing::default(), Vec2::ZERO, 0.0);
        };
        quarry.is_chased = true;
        let heading =
            place.map_or(goal.xz(), |place| quarry.pursuit.heading(navigator, place, &mut memory.route, due));
        let has_path = !matches!(memory.route, Route::Unplanned | Route::Lost);
        let status = |state| Chasing { target: quarry.id, state, has_path };

        let gap = feet.metres_to(goal) - settings.reach;
        let chest = Vec3::Y * (self.agent.height / 2.0);
        if gap <= if memory.status.state == ChaseState::Reached { SLACK } else { 0.0 }
            && (matches!(memory.route, Route::Straight) || !navigator.is_blocked(feet + chest, goal + chest))
        {
            return (status(ChaseState::Reached), (goal - feet).xz(), 0.0);
        }
        let (anchor, since) = memory.anchor;
        let progress = (PROGRESS * speed * settings.patience).min(2.0 * self.agent.radius);
        if feet.distance_squared(anchor) >= progress * progress
            || matches!(memory.status.state, ChaseState::Idle | ChaseState::Reached)
        {
            memory.anchor = (feet, tick);
        }
        let stuck = memory.anchor.1 == since && tick.wrapping_sub(since) >= self.patience;

        let way = heading - feet.xz();
        let length = way.magnitude() as f32;
        let room = match memory.route {
            Route::Straight => gap.min(length),
            Route::Round { .. } => f32::MAX,
            Route::Last(_) | Route::Lost | Route::Unplanned => length,
        };
        let braking = (2.0 * settings.acceleration * room).sqrt().min(room / DT);
        let pace = if length > CREEP * DT { speed.min(braking.max(CREEP)) } else { 0.0 };
        (status(if stuck { ChaseState::Stuck } else { ChaseState::Chasing }), way / length.max(1e-6), pace)
    }

    /// Its velocity on this tick, with its neighbours' shoves.
    #[inline]
    fn accelerate(&mut self, pressure: &Pressure, ahead: Vec2, pace: f32) -> Vec2 {
        let wanted = pressure.give_way(ahead, self.agent.radius) * pace;
        self.memory.velocity +=
            (wanted - self.memory.velocity).at_most((self.settings.acceleration * DT).into());
        self.memory.velocity + pressure.shove()
    }
}
