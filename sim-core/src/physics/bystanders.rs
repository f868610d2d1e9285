//! Shows Rapier only the characters near a dynamic body, so that one crate does not slow a whole crowd.

use super::dynamics::Dynamics;
use super::scene::{Entry, Tree};
use super::{Aabb, Body, BoundingVolume, Scene};
use crate::math::DT;

/// She is let in at this distance from a body, and out at twice it.
const NEAR: f32 = 0.5;

impl Scene {
    /// `awake` holds the slots of the bodies that may move in this step.
    pub(super) fn admit_bystanders(&self, dynamics: &mut Dynamics, awake: impl Iterator<Item = u32>) {
        if self.tree(Tree::Characters).is_empty() {
            return;
        }
        let mut near = Vec::new();
        let mut look_around = |body: u32| {
            if let Some(entry) = self.entry(body).filter(|entry| entry.collider.body == Body::Dynamic) {
                let reach = NEAR + 2.0 * DT * entry.collider.velocity.linear.length();
                self.characters_in(&entry.bounds.loosened(reach), |character| near.push(character.slot));
            }
        };
        // Of the bodies and the things that moved, the fewer do the looking.
        if dynamics.bodies.len() <= self.moved.len() {
            dynamics.bodies.iter().copied().for_each(look_around);
        } else {
            awake.chain(self.moved.iter().copied()).for_each(&mut look_around);
            near.extend(self.moved.iter().filter(|slot| self.character_is_near_body(**slot, NEAR)));
        }
        near.sort_unstable();

        let gone =
            |slot: &u32| near.binary_search(slot).is_err() && !self.character_is_near_body(*slot, 2.0 * NEAR);
        let leaving: Vec<_> = dynamics.characters.iter().copied().filter(gone).collect();
        leaving.into_iter().for_each(|slot| dynamics.remove(slot));
        for Entry { collider, moved_from, .. } in near.into_iter().filter_map(|slot| self.entry(slot)) {
            dynamics.admit(collider, moved_from.unwrap_or(collider.pose));
        }
    }

    fn character_is_near_body(&self, slot: u32, distance: f32) -> bool {
        let any_body = |area: Aabb| {
            let mut found = false;
            self.solids_in(&area, |solid| found |= solid.body == Body::Dynamic);
            found
        };
        self.entry(slot).is_some_and(|entry| {
            entry.collider.body == Body::Character && any_body(entry.bounds.loosened(distance))
        })
    }
}
