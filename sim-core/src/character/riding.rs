//! Standing on ground that moves.

use super::walker::Walker;
use crate::math::{DT, Magnitude, Vec3, atan2f};
use crate::physics::{Body, Collider, widen};
use glam::DVec3;

/// A base that goes further than this in a tick was teleported, and so is she.
pub const FARTHEST_CARRY: f64 = 10.0;

/// Her place on her base. Wherever the base is posed, she starts her next move there.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ride {
    pub slot: u32,
    /// Her feet, in the base's own space.
    pub offset: Vec3,
    /// The base's heading when `offset` was taken.
    pub heading: f32,
}

pub fn velocity_at(collider: &Collider, point: DVec3) -> Vec3 {
    let arm = (point - collider.pose.translation.as_dvec3()).as_vec3();
    collider.velocity.linear + collider.velocity.angular.cross(arm)
}

/// Only a kinematic base turns her: a ball or a character under her feet has no heading worth following.
fn heading(base: &Collider) -> f32 {
    if base.body == Body::Kinematic { 2.0 * atan2f(base.pose.rotation.y, base.pose.rotation.w) } else { 0.0 }
}

impl Walker<'_> {
    /// Brings her to her place on her base. Gives the base's velocity there, and how far it turned.
    pub fn carry(&mut self, ride: &Ride) -> Option<(Vec3, f32)> {
        let base = self.scene.get(ride.slot)?;
        let place = widen(&base.pose).transform_point3(ride.offset.as_dvec3());
        let way = place - self.feet;
        let mut velocity = velocity_at(base, place);
        if way.magnitude() > FARTHEST_CARRY {
            self.feet = place;
        } else if way.magnitude() > 1e-5 {
            self.without(ride.slot, |walker| walker.glide(way));
            if velocity == Vec3::ZERO || base.body == Body::Character {
                // Its velocity does not tell the whole of its move.
                velocity = way.as_vec3() / DT;
            }
        }
        Some((velocity, heading(base) - ride.heading))
    }

    pub fn ride(&self) -> Option<Ride> {
        let base = self.scene.get(self.ground?).filter(|base| base.body != Body::Fixed)?;
        let pose = widen(&base.pose);
        let offset = pose.matrix3.transpose() * (self.feet - pose.translation);
        Some(Ride { slot: base.slot, offset: offset.as_vec3(), heading: heading(base) })
    }
}
