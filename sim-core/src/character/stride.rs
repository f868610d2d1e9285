//! Moving her: across and then up or down, so that a wall never changes a jump and a steep slope never
//! lifts her.

use super::capsule::Rest;
use super::planes::Planes;
use super::walker::{TOLERANCE, Walker};
use crate::math::Magnitude;
use crate::physics::Plane;
use glam::{DVec2, DVec3, Vec3Swizzles};

#[derive(Clone, Copy, PartialEq)]
enum Gait {
    /// Level, but for following the ground up and down.
    Walk,
    /// Level, but for being lifted by walkable ground.
    Fly,
    /// Sliding along everything, and stopping on walkable ground.
    Fall,
    /// Sliding along everything.
    Glide,
}

#[derive(Default)]
struct Stride {
    moved: DVec3,
    footing: Option<Rest>,
    /// The collider that pushed her up the most.
    prop: Option<u32>,
}

impl Walker<'_> {
    /// Moves her by `delta`. `on_foot` says that she starts on the ground, and `delta.y` applies only once
    /// she is off it. Leaves `self.ground` set if she ends on the ground, and gives the part of `delta`
    /// that walls and ceilings took.
    pub fn travel(&mut self, delta: DVec3, mut on_foot: bool) -> DVec3 {
        let began_on_foot = on_foot;
        let mut lost = DVec3::ZERO;
        let (count, stride) = self.cut(delta);
        let across = stride.with_y(0.0);
        for _ in 0..count {
            self.ground = None;
            if on_foot || across != DVec3::ZERO {
                let Stride { moved, footing, .. } =
                    self.stride(across, if on_foot { Gait::Walk } else { Gait::Fly });
                lost += (across - moved).with_y(0.0);
                self.ground = footing.filter(|_| stride.y <= 0.0).map(|rest| rest.slot);
            }
            if self.ground.is_none() && stride.y > 0.0 {
                lost.y += stride.y - self.stride(DVec3::Y * stride.y, Gait::Glide).moved.y;
            } else if self.ground.is_none() && stride.y < 0.0 {
                self.fall(stride.y, began_on_foot);
            }
            on_foot = self.ground.is_some();
        }
        lost
    }

    /// Moves her by `delta` with no regard for the ground, as when something carries or shoves her.
    pub fn glide(&mut self, delta: DVec3) {
        let (count, stride) = self.cut(delta);
        for _ in 0..count {
            self.stride(stride, Gait::Glide);
        }
    }

    fn cut(&self, delta: DVec3) -> (u32, DVec3) {
        let count = (delta.magnitude() / self.stride_length()) as u32 + 1;
        (count, delta / f64::from(count))
    }

    fn fall(&mut self, drop: f64, began_on_foot: bool) {
        let Stride { moved, footing, prop } = self.stride(DVec3::Y * drop, Gait::Fall);
        self.ground = footing.map(|rest| rest.slot);
        // A ridge, or a gully between steep sides, holds her when it slows her as a walkable slope would.
        if self.ground.is_none() && prop.is_some() && moved.y / drop < 1.0 - self.walkable * self.walkable {
            self.ground = prop;
            if began_on_foot {
                self.feet -= moved;
            }
        }
    }

    fn stride(&mut self, delta: DVec3, gait: Gait) -> Stride {
        let stride = self.try_stride(delta, gait).or_else(|| {
            self.separate();
            self.try_stride(delta, gait)
        });
        let stride = stride.unwrap_or_else(|| {
            let prop = self.scratch.touches.last().map(|touch| touch.slot);
            Stride { prop, ..self.try_stride(DVec3::ZERO, gait).unwrap_or_default() }
        });
        self.feet += stride.moved;
        // Exactly on the ground, or adding and subtracting would leave her a rounding error off it.
        self.feet.y = stride.footing.map_or(self.feet.y, |rest| rest.height);
        stride
    }

    /// Fails when there is no room within the stride's length, as when she began inside something.
    fn try_stride(&mut self, delta: DVec3, gait: Gait) -> Option<Stride> {
        let level = matches!(gait, Gait::Walk | Gait::Fly);
        let reach = delta.magnitude() * 1.25 + 1e-3;
        let mut planes = None;
        let (mut prop, mut most_upward) = (None, f64::NEG_INFINITY);
        let mut shift = delta;
        loop {
            let mut feet = self.feet + shift;
            let footing;
            let contact = if gait == Gait::Glide {
                footing = None;
                self.cover(feet, feet);
                self.deepest(feet, DVec3::ZERO, self.scratch.surfaces.list.iter())
            } else {
                footing = self.footing(feet, gait == Gait::Walk);
                feet.y = footing.map_or(feet.y, |rest| rest.height);
                let surfaces = self.scratch.surfaces.list.iter().zip(&self.scratch.clear_above);
                let near =
                    surfaces.filter(|(_, clear)| **clear > feet.y + TOLERANCE).map(|(surface, _)| surface);
                self.deepest(feet, DVec3::ZERO, near)
            };
            // Only the deepest contact makes a plane. The edges in a flat wall are never the deepest, and
            // are gone once she is out of its face.
            let Some(contact) = contact else {
                return Some(Stride { moved: feet - self.feet, footing, prop });
            };

            let mut normal = contact.normal;
            if level {
                // Moving across takes her up or down the ground too, which a ceiling must allow for.
                let ground = footing.map_or(DVec3::Y, |rest| rest.normal);
                normal = (normal - ground * (normal.y / ground.y.max(0.2))).with_y(0.0);
                if normal.xz() == DVec2::ZERO {
                    return None;
                }
            }
            self.note_touch(&contact);
            if normal.y > most_upward {
                (prop, most_upward) = (Some(contact.slot), normal.y);
            }
            let planes = planes.get_or_insert_with(|| Planes::around(delta));
            if let Some(Rest { normal, .. }) = footing.filter(|_| !level) {
                planes.add(Plane { normal, offset: normal.dot(feet - self.feet) })?;
            }
            let length = normal.magnitude();
            let offset = (normal.dot(feet - self.feet) + contact.depth) / length;
            let plane = Plane { normal: normal / length, offset };
            shift = planes.add(plane)?;
            if shift.magnitude() > reach {
                return None;
            }
        }
    }
}
