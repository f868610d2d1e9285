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

/// Lengths for hot loops. In WebAssembly glam takes its square roots in software, ten times slower than
/// the one instruction used here, for the same bits.
pub trait Magnitude: Sized {
    fn magnitude(self) -> f64;
    fn metres_to(self, other: Self) -> f32;
    /// Scaled to a length of 1, unless it has none.
    fn unit(self) -> Option<Self>;
    /// Scaled down, if it is longer than `limit`.
    fn at_most(self, limit: f64) -> Self;
}

macro_rules! magnitude {
    ($($vector:ty: $number:ty),*) => {$(
        impl Magnitude for $vector {
            #[inline]
            fn magnitude(self) -> f64 {
                self.length_squared().sqrt().into()
            }

            #[inline]
            fn metres_to(self, other: Self) -> f32 {
                (other - self).magnitude() as f32
            }

            #[inline]
            fn unit(self) -> Option<Self> {
                let scale = self.length_squared().sqrt().recip();
                (scale > 0.0 && scale.is_finite()).then(|| self * scale)
            }

            #[inline]
            fn at_most(self, limit: f64) -> Self {
                let (squared, limit) = (self.length_squared(), limit as $number);
                if squared > limit * limit { self * (limit / squared.sqrt()) } else { self }
            }
        }
    )*};
}

magnitude!(Vec2: f32, Vec3: f32, glam::DVec2: f64, glam::DVec3: f64);
