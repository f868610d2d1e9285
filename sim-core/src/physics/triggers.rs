//! Finds what entered and left each trigger, along the whole of a tick's movement.

use super::scene::{Entry, Tree};
use super::{Aabb, Body, BoundingVolume, Scene};
use rapier3d::parry::query::{ShapeCastOptions, cast_shapes};
use std::collections::{BTreeMap, BTreeSet};

/// A character or a moving collider entered or left a trigger. Both are given by id.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Crossing {
    pub trigger: i64,
    pub visitor: i64,
    pub entered: bool,
}

#[derive(Default)]
pub(super) struct Triggers {
    /// From the slots of a trigger and its visitor, in both orders, to the exit that is owed.
    inside: BTreeMap<(u32, u32), Crossing>,
    pub crossings: Vec<Crossing>,
}

impl Triggers {
    fn exits_of(&self, slot: u32) -> impl Iterator<Item = (u32, Crossing)> {
        self.inside.range((slot, 0)..=(slot, u32::MAX)).map(|(&(_, other), &exit)| (other, exit))
    }

    pub fn leave_all(&mut self, slot: u32) {
        let mut exits: Vec<_> = self.exits_of(slot).collect();
        exits.sort_by_key(|(_, exit)| (exit.trigger, exit.visitor));
        exits.into_iter().for_each(|(other, _)| self.leave(slot, other));
    }

    fn enter(&mut self, slot: u32, other: u32, entry: Crossing) {
        let exit = Crossing { entered: false, ..entry };
        self.inside.extend([((slot, other), exit), ((other, slot), exit)]);
        self.crossings.push(entry);
    }

    fn leave(&mut self, slot: u32, other: u32) {
        self.inside.remove(&(other, slot));
        self.crossings.extend(self.inside.remove(&(slot, other)));
    }
}

impl Scene {
    pub(super) fn sweep_triggers(&mut self) {
        if self.tree(Tree::Triggers).is_empty() {
            return;
        }
        for (trigger_id, visitor_id, trigger, visitor) in self.pairs_to_sweep() {
            let (Some(zone), Some(guest)) = (self.entry(trigger), self.entry(visitor)) else { continue };
            let meets =
                guest.collider.body != Body::Fixed && zone.collider.layers.meets(guest.collider.layers);
            let was_inside = self.triggers.inside.contains_key(&(trigger, visitor));
            let is_inside = meets && overlap(zone, guest);
            if !was_inside && (is_inside || meets && passed_through(zone, guest)) {
                let entry = Crossing { trigger: trigger_id, visitor: visitor_id, entered: true };
                self.triggers.enter(trigger, visitor, entry);
            }
            if !is_inside {
                self.triggers.leave(trigger, visitor);
            }
        }
    }

    /// The ids, then the slots, of each trigger and visitor that may have met or parted.
    fn pairs_to_sweep(&self) -> BTreeSet<(i64, i64, u32, u32)> {
        let mut pairs = BTreeSet::new();
        for entry in self.moved.iter().filter_map(|&slot| self.entry(slot)) {
            let moved = &entry.collider;
            let mut pair = |other: &super::Collider| {
                let (trigger, visitor) = if moved.trigger { (moved, other) } else { (other, moved) };
                pairs.insert((trigger.id, visitor.id, trigger.slot, visitor.slot));
            };
            self.triggers.exits_of(moved.slot).filter_map(|(other, _)| self.get(other)).for_each(&mut pair);
            let trees: &[Tree] =
                if moved.trigger { &[Tree::Solids, Tree::Characters] } else { &[Tree::Triggers] };
            for &tree in trees {
                self.visit(tree, &swept_bounds(entry), &mut pair);
            }
        }
        pairs
    }
}

fn start(entry: &Entry) -> super::Pose {
    entry.moved_from.unwrap_or(entry.collider.pose)
}

fn swept_bounds(entry: &Entry) -> Aabb {
    let back = start(entry).translation - entry.collider.pose.translation;
    entry.bounds.merged(&entry.bounds.translated(back))
}

fn overlap(a: &Entry, b: &Entry) -> bool {
    let (a, b) = (&a.collider, &b.collider);
    super::query::shapes_overlap(&a.pose, &a.shape, &b.pose, &b.shape)
}

fn passed_through(a: &Entry, b: &Entry) -> bool {
    let travel = |entry: &Entry| entry.collider.pose.translation - start(entry).translation;
    // What begins the tick just touching, on its way out, has already left.
    let options =
        ShapeCastOptions { max_time_of_impact: 1.0, stop_at_penetration: false, ..Default::default() };
    let (first, second) = (a.collider.shape.parry(), b.collider.shape.parry());
    travel(a) != travel(b)
        && matches!(
            cast_shapes(&start(a), travel(a), first, &start(b), travel(b), second, options),
            Ok(Some(_))
        )
}
