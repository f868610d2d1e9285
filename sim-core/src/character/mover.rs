//! One tick of a character's movement, and a move made out of turn.

use super::riding::Ride;
use super::walker::{Scratch, Touch, Walker};
use crate::math::{DT, GRAVITY, Magnitude, TICKS_PER_SECOND, Vec2, Vec3};
use crate::physics::{Layers, Scene};
use glam::{DVec3, Vec3Swizzles};
use std::f32::consts::FRAC_PI_4;

/// Metres per second. It bounds the strides in a tick.
pub const TOP_SPEED: f32 = 1000.0;

#[derive(Clone, Copy, Debug)]
pub struct Settings {
    pub radius: f32,
    pub height: f32,
    pub step_height: f32,
    pub snap_distance: f32,
    pub max_slope: f32,
    pub jump_speed: f32,
    pub acceleration: f32,
    pub gravity: f32,
    pub layers: Layers,
}

impl Settings {
    pub const DEFAULT: Self = Self {
        radius: 0.35,
        height: 1.8,
        step_height: 0.4,
        snap_distance: 0.4,
        max_slope: FRAC_PI_4,
        jump_speed: 7.0,
        acceleration: f32::INFINITY,
        gravity: GRAVITY,
        layers: Layers::CHARACTER,
    };
}

impl Default for Settings {
    fn default() -> Self {
        Self::DEFAULT
    }
}

/// All that the mover carries from tick to tick.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct State {
    /// Her feet.
    pub position: Vec3,
    /// What rounding took from `position`. Without it she would lose speed far from the origin.
    pub remainder: Vec3,
    /// Her own velocity, apart from her base's. Setting an upward one launches her.
    pub velocity: Vec3,
    /// Her base's velocity, which she keeps in the air.
    pub drift: Vec3,
    pub grounded: bool,
    pub ride: Option<Ride>,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Intent {
    /// Metres per second along x and z.
    pub velocity: Vec2,
    pub jump: bool,
}

#[derive(Clone, Copy, Debug)]
pub struct Outcome {
    pub state: State,
    /// How far her base turned her about y, in radians.
    pub turned: f32,
}

/// Holds only buffers and caches: a move depends on its arguments alone.
#[derive(Default)]
pub struct Mover(Scratch);

impl State {
    pub fn at(position: Vec3) -> Self {
        Self { position, ..Self::default() }
    }
}

impl Mover {
    /// Moves her through one tick. She passes through the colliders in `ignored`, such as her own.
    pub fn step(
        &mut self,
        scene: &Scene,
        settings: &Settings,
        ignored: &[u32],
        state: &State,
        intent: Intent,
    ) -> Outcome {
        let mut state = *state;
        let change = intent.velocity - state.velocity.xz();
        let allowed = change.at_most((settings.acceleration * DT).into());
        let reached = if allowed == change { intent.velocity } else { state.velocity.xz() + allowed };
        let mut across = reached.at_most(TOP_SPEED.into());
        let mut rise = state.velocity.y.clamp(-TOP_SPEED, TOP_SPEED);
        let airborne_drift = if state.grounded { Vec2::ZERO } else { state.drift.xz() };
        let flat = (across + airborne_drift).as_dvec2() / f64::from(TICKS_PER_SECOND);
        let flat = DVec3::new(flat.x, 0.0, flat.y);
        let (mut walker, turned) = self.begin(scene, settings, ignored, &mut state, flat);

        let mut on_foot = state.grounded && rise <= 0.0;
        if !state.grounded && rise == 0.0 {
            // She was put here a moment ago, perhaps on the ground.
            on_foot = walker.footing(walker.feet - DVec3::Y * 1e-3, false).is_some();
        }
        if on_foot {
            rise = if intent.jump { settings.jump_speed } else { 0.0 };
            on_foot = rise <= 0.0;
        }
        // The mean speed over the tick, so that a jump is exactly the parabola.
        let pull = (settings.gravity * DT).clamp(-TOP_SPEED, TOP_SPEED);
        let lift = f64::from((rise - 0.5 * pull) * DT);
        let lost = walker.travel(flat.with_y(lift), on_foot);

        rise -= pull;
        if lift > 0.0 && rise > 0.0 {
            rise *= (1.0 - lost.y / lift).clamp(0.0, 1.0) as f32;
        }
        if let length @ 1e-5.. = lost.xz().magnitude() {
            let blocked = (lost.xz() / length).as_vec2();
            let unblocked = |velocity: Vec2| velocity - blocked * velocity.dot(blocked).max(0.0);
            across = unblocked(across);
            let drift = unblocked(state.drift.xz());
            state.drift = Vec3::new(drift.x, state.drift.y, drift.y);
        }
        state.velocity = Vec3::new(across.x, rise, across.y);
        finish(&walker, state, turned)
    }

    /// Moves her by `displacement` at once, by the rules of walking but with no gravity. On the ground she
    /// follows it, unless the move is upwards.
    pub fn slide(
        &mut self,
        scene: &Scene,
        settings: &Settings,
        ignored: &[u32],
        state: &State,
        displacement: Vec3,
    ) -> Outcome {
        let mut state = *state;
        let (mut walker, turned) = self.begin(scene, settings, ignored, &mut state, DVec3::ZERO);
        walker.travel(displacement.as_dvec3(), state.grounded && displacement.y <= 0.0);
        if state.velocity.y > 0.0 {
            walker.ground = None;
        }
        finish(&walker, state, turned)
    }

    /// Says whose moves come next. It changes no result, but the ground near her is then found sooner.
    pub fn turn_to(&mut self, slot: u32) {
        self.0.surfaces.turn_to(slot);
    }

    /// Frees what was kept for a character who is gone.
    pub fn forget(&mut self, slot: u32) {
        self.0.surfaces.forget(slot);
    }

    /// The colliders that stood in the way of the last move.
    pub fn touches(&self) -> &[Touch] {
        &self.0.touches
    }

    /// Applies what the world did to her since her last move.
    fn begin<'a>(
        &'a mut self,
        scene: &'a Scene,
        settings: &Settings,
        ignored: &[u32],
        state: &mut State,
        ahead: DVec3,
    ) -> (Walker<'a>, f32) {
        let feet = state.position.as_dvec3() + state.remainder.as_dvec3();
        let mut walker = Walker::new(scene, &mut self.0, settings, ignored, feet);
        let carried = state.ride.and_then(|ride| walker.carry(&ride));
        let (drift, turned) = carried.unwrap_or_default();
        if state.grounded {
            state.drift = drift.at_most(TOP_SPEED.into());
        }
        walker.cover(walker.feet, walker.feet + ahead.at_most(2.0 * walker.capsule.radius));
        walker.meet_fast_colliders(state.ride.map(|ride| ride.slot));
        walker.dig_out();
        (walker, turned)
    }
}

fn finish(walker: &Walker, mut state: State, turned: f32) -> Outcome {
    // Adding zero turns -0 into 0, which would otherwise hash apart.
    state.position = walker.feet.as_vec3() + Vec3::ZERO;
    state.remainder = (walker.feet - state.position.as_dvec3()).as_vec3() + Vec3::ZERO;
    state.grounded = walker.ground.is_some();
    state.ride = walker.ride();
    if state.grounded {
        state.velocity.y = 0.0;
        if state.ride.is_none() {
            state.drift = Vec3::ZERO;
        }
    } else {
        state.velocity.y += std::mem::take(&mut state.drift.y);
    }
    Outcome { state, turned }
}
