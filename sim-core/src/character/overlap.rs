//! Getting her out of what she did not walk into: a collider that was spawned on her or moved into her,
//! or one that she was placed in.

use super::capsule::{Capsule, Contact};
use super::planes::Planes;
use super::walker::{TOLERANCE, Walker};
use crate::math::{DT, Magnitude};
use crate::physics::{Body, Plane};
use glam::DVec3;

const MOST_ROUNDS: u32 = 48;
/// How many of a solid's faces are tried as a way out, nearest first.
const MOST_EXITS: u32 = 6;
/// The firmness of a collider that she never passes through.
const FIXED: u8 = 2;

impl Walker<'_> {
    /// Lets each kinematic collider that is too fast to be seen overlapping her sweep her along.
    pub fn meet_fast_colliders(&mut self, base: Option<u32>) {
        let mut last = None;
        loop {
            let fast = self.scratch.surfaces.moving.iter().filter_map(|&slot| {
                let collider = self.scene.get(slot).filter(|collider| collider.body == Body::Kinematic)?;
                let motion = super::riding::velocity_at(collider, self.feet).as_dvec3() * f64::from(DT);
                let waiting =
                    last.is_none_or(|last| self.break_tie((DVec3::ZERO, slot), (DVec3::ZERO, last)).is_gt());
                (waiting && Some(slot) != base && motion.magnitude() > self.stride_length())
                    .then_some((slot, motion))
            });
            let Some((slot, motion)) =
                fast.min_by(|a, b| self.break_tie((DVec3::ZERO, a.0), (DVec3::ZERO, b.0)))
            else {
                return;
            };
            last = Some(slot);
            // As the collider sees it, it stood still and she moved.
            let (start, motion) = (self.feet, motion.at_most(super::riding::FARTHEST_CARRY));
            self.feet += motion;
            self.against_only(slot, |walker| walker.glide(-motion));
            let shove = std::mem::replace(&mut self.feet, start) - start;
            self.without(slot, |walker| walker.glide(shove));
            self.cover(self.feet, self.feet);
        }
    }

    /// Takes her out of a box or hull that her axis is in, where its faces would hold her in.
    pub fn dig_out(&mut self) {
        let start = self.feet;
        let Some(nearest) = self.exit_beyond(f64::NEG_INFINITY, None) else { return };
        let slot = nearest.slot;
        let mut exit = nearest;
        let mut topmost = nearest;
        for _ in 0..MOST_EXITS {
            let way = exit.normal * exit.depth;
            self.without(slot, |walker| walker.glide(way));
            if (self.feet - start).dot(exit.normal) > exit.depth - self.stride_length() {
                return;
            }
            self.feet = start;
            self.cover(start, start);
            if exit.normal.y > topmost.normal.y {
                topmost = exit;
            }
            let Some(next) = self.exit_beyond(rank(&exit), Some(slot)) else { break };
            exit = next;
        }
        // Every way out is blocked. A collider that moves goes through her, and not she through a wall.
        if self.firmness(slot) < FIXED {
            self.ignore(slot);
        } else {
            self.feet += topmost.normal * topmost.depth;
        }
    }

    /// The shortest way out through a face of a solid that she is in, of those ranked after `after`.
    fn exit_beyond(&self, after: f64, only: Option<u32>) -> Option<Contact> {
        let [low, high] = self.capsule.axis(self.feet);
        let distance = |face: &Plane, height| face.normal.dot(self.feet.with_y(height)) - face.offset;
        let distances = |face: &Plane| [distance(face, low), distance(face, high)];
        let holds_axis = |faces: &[Plane]| {
            let (mut enters, mut leaves) = (0.0, 1.0_f64);
            faces.iter().all(|face| {
                let [below, above] = distances(face);
                match (below >= 0.0, above >= 0.0) {
                    (true, true) => return false,
                    (true, false) => enters = f64::max(enters, below / (below - above)),
                    (false, true) => leaves = leaves.min(below / (below - above)),
                    (false, false) => {}
                }
                enters < leaves
            })
        };
        let solids = self.scratch.surfaces.solids();
        solids
            .filter(|(slot, faces)| only.is_none_or(|only| only == *slot) && holds_axis(faces))
            .flat_map(|(slot, faces)| faces.iter().map(move |face| (slot, face)))
            .map(|(slot, face)| {
                let [below, above] = distances(face);
                Contact { normal: face.normal, depth: self.capsule.radius - below.min(above), slot }
            })
            .filter(|exit| rank(exit) > after)
            .min_by(|a, b| {
                rank(a)
                    .total_cmp(&rank(b))
                    .then_with(|| self.break_tie((a.normal, a.slot), (b.normal, b.slot)))
            })
    }

    /// Moves her the least that leaves her overlapping nothing. Where there is no room, the loosest
    /// collider goes through her; among fixed ones she squeezes, so that she can still walk out.
    pub fn separate(&mut self) {
        let start = self.feet;
        let narrowest = self.capsule.radius * 0.5;
        for _ in 0..MOST_ROUNDS {
            let Err(loosest) = self.edge_clear() else { return };
            self.feet = start;
            let Capsule { radius, height } = self.capsule;
            if self.firmness(loosest.slot) < FIXED {
                self.ignore(loosest.slot);
            } else if loosest.normal.y < -0.5 && height > 2.0 * radius {
                self.capsule.height = (height * 0.8).max(2.0 * radius);
            } else if radius > narrowest {
                self.capsule.radius *= 0.8;
            } else {
                return;
            }
        }
    }

    /// Edges her clear a stride at a time, so that she sees each surface before she is through it. Fails
    /// with the contact to give up on.
    fn edge_clear(&mut self) -> Result<(), Contact> {
        let start = self.feet;
        let mut planes = Planes::around(DVec3::ZERO);
        let mut goal = start;
        let mut loosest: Option<Contact> = None;
        let mut deepest = 0.0_f64;
        for _ in 0..MOST_ROUNDS {
            self.cover(self.feet, self.feet);
            while let Some(contact) =
                self.deepest(self.feet, goal - self.feet, self.scratch.surfaces.list.iter())
            {
                let key = |contact: &Contact| (self.firmness(contact.slot), contact.normal.y);
                let looser = loosest.filter(|loosest| key(loosest) <= key(&contact)).unwrap_or(contact);
                (loosest, deepest) = (Some(looser), deepest.max(contact.depth));
                let offset = contact.normal.dot(self.feet - start) + contact.depth;
                let shift = planes.add(Plane { normal: contact.normal, offset });
                // Nearly opposite planes meet far away, where the surfaces that they stand for have ended.
                goal = start + shift.filter(|shift| shift.magnitude() < 4.0 * deepest).ok_or(looser)?;
            }
            let way = goal - self.feet;
            if way.magnitude() < TOLERANCE {
                break;
            }
            self.feet += way.at_most(self.stride_length());
        }
        Ok(())
    }

    fn firmness(&self, slot: u32) -> u8 {
        match self.scene.get(slot).map(|collider| collider.body) {
            Some(Body::Fixed) => FIXED,
            Some(Body::Kinematic) => 1,
            _ => 0,
        }
    }
}

/// Orders ways out by length, with upwards first among equals, and no two faces alike.
fn rank(exit: &Contact) -> f64 {
    exit.depth - exit.normal.dot(DVec3::new(1e-5, 1e-4, 3e-5))
}
