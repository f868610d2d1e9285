//! One tick of every chase, as a few short passes over the crowd.

use super::roster::{Chaser, Gait, Roster};
use super::targets::Targets;
use super::{ChaseReach, ChaseState, ChaseStuck, Chasing};
use crate::Result;
use crate::math::Vec2;
use crate::navigation::{CrowdMesh, Member, Navigation, Separation, navigate};
use crate::physics::Scene;
use crate::plugins::characters::{Glide, Steering};
use crate::plugins::core::Carried;
use crate::step::Controlled;
use crate::world::{Entity, Transform, Velocity, World};

/// What a member of the crowd would do with nobody in its way.
struct Wish {
    /// Its index in the roster.
    chaser: u32,
    mesh: CrowdMesh,
    ahead: Vec2,
    pace: f32,
}

pub struct Crowd {
    roster: Roster,
    targets: Targets,
    separation: Separation,
    /// Those who take part in this tick.
    members: Vec<Member>,
    wishes: Vec<Wish>,
    velocities: Vec<(Entity, [f32; 3])>,
    /// Each changed status, and whether it is news: a new state or a new target.
    changes: Vec<(Entity, Chasing, bool)>,
}

impl Crowd {
    pub fn new(world: &mut World) -> Result<Self> {
        let (targets, separation, members, wishes, velocities, changes) = Default::default();
        Ok(Self { roster: Roster::new(world)?, targets, separation, members, wishes, velocities, changes })
    }

    pub fn step(&mut self, world: &mut World) -> Result {
        let mut outcome = self.roster.catch_up(world);
        self.targets.begin_tick(world);
        if self.roster.chasers.is_empty() {
            return outcome;
        }
        let steering = world.resource::<Steering>();
        navigate(world, |world, navigation, scene| {
            let steering = &mut steering.borrow_mut();
            self.gather(world);
            self.pursue(world, navigation, scene, steering);
            self.give_way(world, steering);
        })?;

        outcome = outcome.and(world.write_column(Velocity::LINEAR, &mut self.velocities));
        for (entity, status @ Chasing { target, state, .. }, is_news) in self.changes.drain(..) {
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
        self.wishes.clear();
        let Some(positions) = world.column(Transform::POSITION) else { return };
        let driven = [world.table_of::<Controlled>(), world.table_of::<Carried>()];
        for (&Chaser { entity, agent, mesh, .. }, chaser) in self.roster.chasers.iter().zip(0..) {
            if let Some(feet) = positions.get(entity.slot())
                && world.is_alive(entity)
                && !driven.iter().any(|table| table.is_some_and(|table| table.holds(entity.slot())))
            {
                self.members.push(Member { feet: feet.into(), radius: agent.radius, height: agent.height });
                self.wishes.push(Wish { chaser, mesh, ahead: Vec2::ZERO, pace: 0.0 });
            }
        }
    }

    fn pursue(&mut self, world: &World, navigation: &mut Navigation, scene: &Scene, steering: &mut Steering) {
        navigation.advance(scene, world.tick());
        let slots = self.roster.chasers.last().map_or(0, |last| last.entity.slot() as usize + 1);
        steering.places.resize(slots, None);
        let mut members = self.members.iter();
        for wishes in self.wishes.chunk_by_mut(|one, next| one.mesh == next.mesh) {
            let navigator = &mut navigation.rationed(wishes[0].mesh, scene);
            for (wish, &Member { feet, .. }) in wishes.iter_mut().zip(&mut members) {
                let chaser = &mut self.roster.chasers[wish.chaser as usize];
                let place = &mut steering.places[chaser.entity.slot() as usize];
                navigator.find_footing(place, feet);
                let status;
                (status, wish.ahead, wish.pace) =
                    chaser.pursue(world, &mut self.targets, navigator, feet, place.as_ref());
                let last = std::mem::replace(&mut chaser.memory.status, status);
                if last != status {
                    self.changes.push((
                        chaser.entity,
                        status,
                        (last.target, last.state) != (status.target, status.state),
                    ));
                }
            }
        }
    }

    fn give_way(&mut self, world: &World, steering: &mut Steering) {
        let Some(velocities) = world.column(Velocity::LINEAR) else { return };
        for (&Wish { chaser, mesh, ahead, pace }, pressure) in
            self.wishes.iter().zip(self.separation.measure(&self.members))
        {
            let chaser = &mut self.roster.chasers[chaser as usize];
            let entity = chaser.entity;
            if chaser.gait == Gait::Walks {
                steering.walks.push((entity, chaser.accelerate(pressure, ahead, pace)));
                continue;
            }
            let Some([x, y, z]) = velocities.get(entity.slot()) else { continue };
            let before = Vec2::new(x, z);
            if before != chaser.memory.written {
                chaser.memory.velocity = before;
            }
            let velocity = chaser.accelerate(pressure, ahead, pace);
            chaser.memory.written = velocity;
            if velocity != before {
                self.velocities.push((entity, [velocity.x, y, velocity.y]));
            }
            if chaser.gait == Gait::Glides {
                let is_under_way = chaser.memory.status.state == ChaseState::Chasing;
                steering.glides.push(Glide {
                    entity,
                    mesh,
                    ahead: if is_under_way { chaser.memory.velocity } else { ahead },
                });
            }
        }
    }
}
