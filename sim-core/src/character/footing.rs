//! What she can stand on: slopes within her limit, and the edges of steps.

use super::capsule::{Capsule, Rest, bears_weight};
use super::walker::{Scratch, TOLERANCE, Walker};
use crate::math::Magnitude;
use crate::physics::Body;
use glam::{DVec2, DVec3, Vec3Swizzles};
use std::cmp::Ordering;

/// How far she rises onto walkable ground without moving, as when a deck tilts under her.
const SLACK: f64 = 0.01;
/// A deck that is flush with a fixed floor carries her.
const MOVING_GROUND_BIAS: f64 = 1e-4;
/// She pushes a loose body lighter than this, in kilograms, and does not step onto it.
const LIGHT: f32 = 40.0;
/// She is up a step once its edge is 40° from straight below the centre of her foot.
const LANDING: DVec2 = DVec2::new(0.643, 0.766);

impl Walker<'_> {
    /// The ground under `place`, for a stride that began at `self.feet`. On foot she steps up and snaps
    /// down to it; in the air she meets only ground that is above `place`.
    pub fn footing(&mut self, place: DVec3, on_foot: bool) -> Option<Rest> {
        let start = self.feet.y;
        let gradient = (1.0 - self.walkable * self.walkable).sqrt() / self.walkable;
        let climb = ((place - self.feet).xz().magnitude() * gradient).min(self.capsule.radius) + SLACK;
        let (mut lowest, highest) = match on_foot {
            true => (start - self.snap_distance, start + climb.max(self.step_height + self.capsule.radius)),
            false => (place.y, start + climb),
        };

        self.cover(place, place);
        let faces = self
            .scratch
            .surfaces
            .list
            .iter()
            .filter_map(|surface| self.capsule.rest_on_face(place.xz(), surface));
        let floor = faces
            .filter(|rest| self.is_walkable(rest) && rest.height <= start + climb)
            .max_by(|a, b| self.by_height(a, b))
            .filter(|_| self.scratch.surfaces.moving.is_empty());
        self.lower_at(place.xz(), floor);

        let mut refused: Option<Rest> = None;
        loop {
            let candidates = self.scratch.rests.iter().filter(|rest| {
                (lowest..=highest).contains(&rest.height)
                    && refused.is_none_or(|refused| self.by_height(rest, &refused).is_lt())
            });
            let rest = *candidates.max_by(|a, b| self.by_height(a, b))?;
            if self.is_walkable(&rest) && rest.height <= start + climb {
                return Some(rest);
            }
            if on_foot {
                let is_step = self.is_step(&rest, place);
                self.cover(place, place);
                self.lower_at(place.xz(), floor);
                if is_step {
                    return Some(rest);
                }
                if rest.height <= start {
                    // She is over a brink, and must not be snapped through it.
                    lowest = lowest.max(start - climb);
                }
            }
            refused = Some(rest);
        }
    }

    /// Finds where she would rest on each surface, but for those under `floor`, which are most of them.
    fn lower_at(&mut self, place: DVec2, floor: Option<Rest>) {
        let Scratch { surfaces, rests, clear_above, .. } = self.scratch;
        rests.clear();
        rests.extend(floor);
        clear_above.clear();
        clear_above.extend(surfaces.list.iter().map(|surface| {
            if !bears_weight(surface) {
                return f64::INFINITY;
            }
            if let Some(floor) = floor.as_ref().filter(|floor| self.capsule.is_under(surface, floor)) {
                return floor.height;
            }
            let Some(rest) = self.capsule.rest(place, surface) else { return f64::NEG_INFINITY };
            rests.push(rest);
            rest.height
        }));
    }

    /// The face counts too, or the seams within a steep slope would be ledges.
    fn is_walkable(&self, rest: &Rest) -> bool {
        rest.normal.y >= self.walkable && rest.face.y >= self.walkable
    }

    fn by_height(&self, a: &Rest, b: &Rest) -> Ordering {
        let biased = |rest: &Rest| {
            let moving = self.scratch.surfaces.moving.contains(&rest.slot);
            rest.height + if moving { MOVING_GROUND_BIAS } else { 0.0 }
        };
        biased(a)
            .total_cmp(&biased(b))
            .then_with(|| self.break_tie((a.normal + a.face, a.slot), (b.normal + b.face, b.slot)))
    }

    /// Whether `edge` is part of a step: it has walkable ground below, a walkable top, and room on that top.
    /// Heights are taken from ground to top, so her round foot adds nothing to her step height.
    fn is_step(&mut self, edge: &Rest, place: DVec3) -> bool {
        let (from, limit) = match edge.height > self.feet.y + TOLERANCE {
            true => (self.feet, self.step_height),
            false => (place.with_y(edge.height), self.step_height.max(self.snap_distance)),
        };
        if edge.point.y > self.feet.y + limit + self.capsule.radius || self.is_light(edge.slot) {
            return false;
        }
        let corner = edge.point.xz();

        self.cover(from, from);
        self.lower_at(from.xz(), None);
        let below =
            self.scratch.rests.iter().filter(|rest| self.is_walkable(rest) && rest.height <= from.y + SLACK);
        let highest = below.map(|rest| rest.level_at(corner)).fold(f64::NEG_INFINITY, f64::max) + limit;
        if edge.point.y > highest {
            return false;
        }

        self.cover(place, edge.point);
        self.lower_at(corner, None);
        let tops = self.scratch.rests.iter().filter(|rest| {
            self.is_walkable(rest) && (edge.point.y - 1e-4..=highest).contains(&rest.level_at(corner))
        });
        let Some(&top) = tops.min_by(|a, b| self.by_height(a, b)) else { return false };
        let brink = if top.normal == top.face { edge.point.with_y(top.level_at(corner)) } else { top.point };
        self.has_room_on(brink, edge.normal.xz().unit().unwrap_or_default())
    }

    /// Whether she fits on a step's brink, coming from the direction `back`, and can then stand up on it.
    fn has_room_on(&mut self, brink: DVec3, back: DVec2) -> bool {
        let Capsule { radius, height } = self.capsule;
        let back = DVec3::new(back.x, 0.0, back.y);
        let sunk = radius * (1.0 - LANDING.y);
        let feet = brink + back * (radius * LANDING.x) - DVec3::Y * sunk;
        self.cover(feet, brink);
        let standing = Capsule { radius, height: height + sunk };
        let mut contacts =
            self.scratch.surfaces.list.iter().filter_map(|surface| standing.contact(feet, surface));
        // A wall beside the step only turns her.
        !contacts.any(|contact| {
            let ahead = contact.normal.dot(back) > 0.7 * contact.normal.xz().magnitude();
            contact.depth > 1e-3 && (contact.normal.y < -0.7 || ahead && contact.normal.y < self.walkable)
        })
    }

    fn is_light(&self, slot: u32) -> bool {
        self.scene.get(slot).is_some_and(|collider| {
            matches!(collider.body, Body::Dynamic | Body::StandIn) && collider.mass() < LIGHT
        })
    }
}
