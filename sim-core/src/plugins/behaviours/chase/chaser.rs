//! What one chaser wants on a tick.

use glam::Vec3Swizzles;

use super::roster::{Chaser, Gait};
use super::targets::Targets;
use super::{ChaseState, Chasing};
use crate::math::{DT, Magnitude, Vec2, Vec3};
use crate::navigation::{Navigator, Place, Pressure, REPLAN_TICKS, Route};
use crate::plugins::characters::{Character, modified};
use crate::world::World;

/// So many plan on one tick, and so share the work of finding their targets on the navmesh.
const BATCH: u32 = 16;
/// It makes progress while it covers this share of what its speed would.
const PROGRESS: f32 = 0.2;
/// Metres a second. It brakes for its reach down to this, so that it does get there.
const CREEP: f32 = 0.3;
/// Metres beyond its reach that a target must go before it is chased again.
const SLACK: f32 = 0.1;

impl Chaser {
    /// Speed modifiers scale a chase too.
    fn speed(&self, world: &World) -> f32 {
        let is_rooted = || world.get::<Character>(self.entity).is_some_and(|her| her.speed == 0.0);
        if self.gait == Gait::Walks && is_rooted() {
            0.0
        } else {
            modified(world, self.entity, self.settings.speed)
        }
    }

    /// How its chase stands, the direction that it wants, and how fast it wants to go.
    #[inline]
    pub fn pursue(
        &mut self,
        world: &World,
        targets: &mut Targets,
        navigator: &mut Navigator,
        feet: Vec3,
        place: Option<&Place>,
    ) -> (Chasing, Vec2, f32) {
        let speed = self.speed(world);
        let Self { entity, settings, memory, .. } = self;
        let tick = world.tick();
        let is_gone = |index: u32| {
            targets.quarries[index as usize]
                .as_ref()
                .is_none_or(|quarry| quarry.position.is_none() || quarry.id != memory.status.target)
        };
        let fresh = !memory.has_looked || memory.quarry.is_some_and(is_gone);
        let due = fresh || tick.wrapping_add(entity.slot() / BATCH).is_multiple_of(REPLAN_TICKS);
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
        let (moved, progress) = (feet.distance_squared(anchor), PROGRESS * speed * settings.patience);
        if moved >= progress * progress
            || moved >= 4.0 * self.agent.radius * self.agent.radius
            || matches!(memory.status.state, ChaseState::Idle | ChaseState::Reached)
        {
            memory.anchor = (feet, tick);
        }
        let stuck = memory.anchor.1 == since && tick.wrapping_sub(since) >= self.patience;

        let way = heading - feet.xz();
        let length = way.magnitude() as f32;
        let room = match memory.route {
            Route::Straight if gap < length => gap,
            Route::Round { .. } => f32::MAX,
            _ => length,
        };
        let state = if stuck { ChaseState::Stuck } else { ChaseState::Chasing };
        if length <= CREEP * DT {
            return (status(state), Vec2::ZERO, 0.0);
        }
        let braking = 2.0 * settings.acceleration * room;
        let is_far = braking >= speed * speed && room >= speed * DT;
        let pace = if is_far { speed } else { braking.sqrt().min(room / DT).max(CREEP).min(speed) };
        (status(state), way * length.recip(), pace)
    }

    /// Its velocity on this tick, with its neighbours' shoves.
    #[inline]
    pub fn accelerate(&mut self, pressure: &Pressure, ahead: Vec2, pace: f32) -> Vec2 {
        let wanted = pressure.give_way(ahead, self.agent.radius) * pace;
        self.memory.velocity +=
            (wanted - self.memory.velocity).at_most((self.settings.acceleration * DT).into());
        self.memory.velocity + pressure.shove()
    }
}
