//! One character during one move: where she is, and what is around her.

use super::Settings;
use super::capsule::{Capsule, Contact, Rest};
use crate::math::{Vec3, cosf};
use crate::physics::{Layers, Scene, Surface, Surfaces};
use glam::DVec3;
use std::cmp::Ordering;

/// An overlap shallower than this is rounding error.
pub const TOLERANCE: f64 = 1e-6;
/// Gathered beyond what is asked for, so that sliding aside rarely gathers again.
const SPARE: f64 = 0.04;

/// A collider that stood in her way.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Touch {
    pub slot: u32,
    /// Points from the collider to her.
    pub normal: Vec3,
}

/// Buffers that outlive a move so that none allocates. No result depends on what they held before.
#[derive(Default)]
pub struct Scratch {
    pub surfaces: Surfaces,
    pub rests: Vec<Rest>,
    /// For each surface, a height of her feet at and above which she is clear of it.
    pub clear_above: Vec<f64>,
    pub touches: Vec<Touch>,
    /// The colliders that she passes through, her own among them.
    pub ignored: Vec<u32>,
}

pub struct Walker<'a> {
    pub scene: &'a Scene,
    pub scratch: &'a mut Scratch,
    pub capsule: Capsule,
    pub layers: Layers,
    pub step_height: f64,
    pub snap_distance: f64,
    /// The least upward part of a normal that she can stand on.
    pub walkable: f64,
    pub feet: DVec3,
    /// The slot of what she stands on.
    pub ground: Option<u32>,
    /// When set, the one collider that she does not pass through.
    only: Option<u32>,
    covered: [DVec3; 2],
}

const NOTHING: [DVec3; 2] = [DVec3::INFINITY, DVec3::NEG_INFINITY];

impl<'a> Walker<'a> {
    pub fn new(
        scene: &'a Scene,
        scratch: &'a mut Scratch,
        settings: &Settings,
        ignored: &[u32],
        feet: DVec3,
    ) -> Self {
        scratch.touches.clear();
        scratch.ignored.clear();
        scratch.ignored.extend(ignored);
        Self {
            scene,
            scratch,
            capsule: Capsule { radius: settings.radius.into(), height: settings.height.into() },
            layers: settings.layers,
            // A ledge of exactly her step height is climbed, however the two were rounded.
            step_height: f64::from(settings.step_height) + 1e-4,
            snap_distance: f64::from(settings.snap_distance) + 1e-4,
            walkable: (f64::from(cosf(settings.max_slope)) - 1e-5).max(0.02),
            feet,
            ground: None,
            only: None,
            covered: NOTHING,
        }
    }

    /// The longest move after which her axis is still on the near side of everything.
    pub fn stride_length(&self) -> f64 {
        self.capsule.radius * 0.5
    }

    /// Makes sure that all she could touch, step onto or snap to between two places is gathered.
    #[inline]
    pub fn cover(&mut self, from: DVec3, to: DVec3) {
        let Capsule { radius, height } = self.capsule;
        let below = self.snap_distance.max(self.step_height) + radius;
        let min = from.min(to) - DVec3::new(radius, below, radius);
        let max = from.max(to) + DVec3::new(radius, height + self.step_height + radius, radius);
        if min.cmplt(self.covered[0]).any() || max.cmpgt(self.covered[1]).any() {
            let spare = DVec3::new(SPARE, radius, SPARE);
            self.gather([min - spare, max + spare]);
        }
    }

    fn gather(&mut self, area: [DVec3; 2]) {
        self.covered = area;
        let Scratch { surfaces, ignored, .. } = self.scratch;
        let accepts = |slot| self.only.is_none_or(|only| only == slot) && !ignored.contains(&slot);
        self.scene.gather(area, self.layers, accepts, surfaces);
    }

    /// Lets her pass through a collider for the rest of this move.
    pub fn ignore(&mut self, slot: u32) {
        self.scratch.ignored.push(slot);
        self.covered = NOTHING;
    }

    pub fn without<T>(&mut self, slot: u32, act: impl FnOnce(&mut Self) -> T) -> T {
        let at = self.scratch.ignored.len();
        self.ignore(slot);
        let result = act(self);
        self.scratch.ignored.remove(at);
        self.covered = NOTHING;
        result
    }

    pub fn against_only(&mut self, slot: u32, act: impl FnOnce(&mut Self)) {
        (self.only, self.covered) = (Some(slot), NOTHING);
        act(self);
        (self.only, self.covered) = (None, NOTHING);
    }

    /// Of her contacts at `feet`, the one that would be deepest after moving by `shift`.
    pub fn deepest<'s>(
        &self,
        feet: DVec3,
        shift: DVec3,
        surfaces: impl Iterator<Item = &'s Surface>,
    ) -> Option<Contact> {
        let left = |contact: &Contact| contact.depth - contact.normal.dot(shift);
        surfaces
            .filter_map(|surface| self.capsule.contact(feet, surface))
            .filter(|contact| left(contact) > TOLERANCE)
            .max_by(|a, b| {
                left(a)
                    .total_cmp(&left(b))
                    .then_with(|| self.break_tie((a.normal, a.slot), (b.normal, b.slot)))
            })
    }

    /// Orders equals by their geometry, because slots and the order of gathering differ from side to side.
    #[cold]
    pub fn break_tie(&self, a: (DVec3, u32), b: (DVec3, u32)) -> Ordering {
        let key = |(normal, slot): (DVec3, u32)| {
            let collider = self.scene.get(slot);
            let place = collider.map(|collider| (collider.pose.translation.to_array(), collider.id));
            ([normal.y, normal.x, normal.z], place)
        };
        key(a).partial_cmp(&key(b)).unwrap_or(Ordering::Equal)
    }

    pub fn note_touch(&mut self, contact: &Contact) {
        if self.scratch.touches.iter().all(|touch| touch.slot != contact.slot) {
            self.scratch.touches.push(Touch { slot: contact.slot, normal: contact.normal.as_vec3() });
        }
    }
}
