//! Vectors, time, and transcendental functions that give the same bits on every platform.

pub use glam::{Quat, Vec2, Vec3};
pub use libm::{acos, asin, atan, atan2, cbrt, cos, exp, hypot, log, log2, log10, pow, sin, tan, tanh};
pub use libm::{acosf, asinf, atan2f, cosf, expf, powf, sinf, tanf};

/// The count of fixed steps since the world began. The first step is tick 1.
pub type Tick = u32;

pub const TICKS_PER_SECOND: Tick = 60;
/// The length of a tick in seconds.
pub const DT: f32 = 1.0 / TICKS_PER_SECOND as f32;
/// Metres per second squared, down.
pub const GRAVITY: f32 = 20.0;

/// The first tick on which `seconds` have passed: 1.4 s is tick 84, whatever its rounding error.
pub fn ticks_in(seconds: f64) -> Tick {
    (seconds * f64::from(TICKS_PER_SECOND) - 1e-4).ceil() as Tick
}

pub fn seconds_in(ticks: Tick) -> f64 {
    f64::from(ticks) / f64::from(TICKS_PER_SECOND)
}
