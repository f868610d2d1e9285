//! Following a path, a tick at a time. All that carries over is in [`Walking`], so it rewinds with her.

use glam::Vec3Swizzles;

use super::Character;
use super::walk::{self, WalkOutcome, Walking, agent_of, walk_to};
use crate::Result;
use crate::math::{DT, Magnitude, TICKS_PER_SECOND, Tick, Vec2, Vec3};
use crate::navigation::{PathStatus, navigate};
use crate::world::{Entity, Transform, Velocity, World};

/// How often she checks that her path is still clear. The ticks are the same on the room and her page.
const CHECK_TICKS: Tick = 15;
/// How often she does so even while tiles wait to be baked, and looks for a way to a goal out of reach.
const SEARCH_TICKS: Tick = 8 * CHECK_TICKS;
const POINTS_CHECKED: usize = 32;
/// Metres off her path, past which she looks for another.
const ASTRAY: f32 = 1.5;
/// Metres from a point that count as on it.
const ON_POINT: f32 = 0.01;
/// Stalled this long beside a point, she is as near to it as her capsule can get.
const NUDGE_TICKS: u32 = 4;
const RETRY_TICKS: u32 = 45;
const GIVE_UP_TICKS: u32 = 2 * TICKS_PER_SECOND;

/// The velocity that takes her along her path, if she has one.
pub(super) fn steer(world: &mut World, character: Entity, speed: f32) -> Result<Option<Vec2>> {
    let Some(walking) = world.get::<Walking>(character) else { return Ok(None) };
    let her: Character = world.require(character)?;
    let feet = world.require::<Transform>(character)?.position;
    if needs_path(world, character, &her, feet, &walking)? {
        walk_to(world, character, walking.goal, walking.within)
            .and_then(|_| world.edit(character, |again: &mut Walking| again.stalled = walking.stalled))
            .inspect_err(|_| drop(walk::end(world, character, WalkOutcome::Blocked)))?;
    }
    let before: Walking = world.require(character)?;
    let mut walking = before.clone();

    while let Some((from, to)) = leg(&walking) {
        let (left, is_last) = (to.xz() - feet.xz(), walking.next as usize + 1 == walking.points.len());
        let (distance, level) = (feet.xz().metres_to(to.xz()), (to.y - feet.y).abs() <= her.height);
        let beside = level && distance <= her.radius + ASTRAY / 2.0;
        let reached = if is_last {
            level && distance <= walking.within.max(ON_POINT)
        } else {
            beside && (distance <= speed * DT / 2.0 || left.dot(to.xz() - from.xz()) <= 0.0)
        };
        if reached || level && distance <= her.radius && walking.stalled >= NUDGE_TICKS {
            (walking.next, walking.stalled) = (walking.next + 1, 0);
            continue;
        }
        // No faster than lands her on the point, or than lets her brake for the end.
        let braking = if is_last {
            (1.6 * her.acceleration * (distance - walking.within).max(ON_POINT)).sqrt()
        } else {
            speed
        };
        let pace = speed.min(distance / DT).min(braking);
        let made = world.get::<Velocity>(character).unwrap_or_default().linear.xz().magnitude() as f32;
        let held_back = speed > 0.0 && made <= 0.25 * pace.min(her.acceleration * DT);
        walking.stalled = if held_back { walking.stalled + 1 } else { 0 };
        if walking.stalled >= GIVE_UP_TICKS {
            return walk::end(world, character, WalkOutcome::Blocked).map(|()| None);
        }
        if walking != before {
            world.set(character, walking)?;
        }
        return Ok(Some(left.unit().unwrap_or_default() * pace));
    }

    if walking.cut_short && walk_to(world, character, walking.goal, walking.within)? != PathStatus::Failed {
        let goes_on = world
            .require::<Walking>(character)?
            .points
            .last()
            .is_some_and(|end| end.metres_to(feet) > ASTRAY + walking.within);
        if goes_on {
            return Ok(Some(Vec2::ZERO));
        }
    }
    let arrived = walking.complete || feet.metres_to(walking.goal) <= walking.within;
    walk::end(world, character, if arrived { WalkOutcome::Arrived } else { WalkOutcome::Unreachable })
        .map(|()| None)
}

fn leg(walking: &Walking) -> Option<(Vec3, Vec3)> {
    let next = walking.next as usize;
    let to = *walking.points.get(next)?;
    Some((walking.points[next.saturating_sub(1)], to))
}

fn needs_path(
    world: &mut World,
    character: Entity,
    her: &Character,
    feet: Vec3,
    walking: &Walking,
) -> Result<bool> {
    let clock = world.tick().wrapping_add(world.id(character).0 as Tick);
    if walking.stalled == RETRY_TICKS {
        return Ok(true);
    }
    let Some((from, to)) = leg(walking).filter(|_| clock.is_multiple_of(CHECK_TICKS) && her.grounded) else {
        return Ok(false);
    };
    let insists = clock.is_multiple_of(SEARCH_TICKS);
    let along = to.xz() - from.xz();
    let share = ((feet.xz() - from.xz()).dot(along) / along.length_squared().max(1e-6)).clamp(0.0, 1.0);
    if feet.xz().metres_to(from.xz() + along * share) > ASTRAY
        || insists && !walking.complete && !walking.cut_short
    {
        return Ok(true);
    }
    let agent = agent_of(her);
    let ahead = &walking.points[(walking.next as usize).saturating_sub(1)..];
    let ahead = &ahead[..ahead.len().min(POINTS_CHECKED)];
    Ok(agent.check().is_err()
        || navigate(world, |_, navigation, scene| {
            (!navigation.is_busy() || insists) && !navigation.exact(&agent, scene).is_clear(ahead)
        })?)
}
