//! Every collider of a world, in trees of our own, so that each change is seen by the very next query.
//! Rapier's trees lag until it steps, and a world with no dynamic body never starts Rapier at all.

use super::dynamics::{Contact, Dynamics};
use super::triggers::{Crossing, Triggers};
use super::{Aabb, Body, BoundingVolume, Collider, Layers, Pose, Velocity};
use crate::math::{GRAVITY, Vec3};
use rapier3d::parry::partitioning::{Bvh, BvhBuildStrategy};

/// How far a moving collider's box is grown, so that it need not be filed again on every tick.
const MOVING_MARGIN: f32 = 0.4;
/// Characters move on every tick, and are rarely looked for.
const CHARACTER_MARGIN: f32 = 1.0;
/// Parry weighs boxes by volume, so a flat floor needs some.
const FIXED_MARGIN: f32 = 0.01;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Tree {
    Solids,
    Characters,
    Triggers,
}

impl Tree {
    fn of(collider: &Collider) -> Self {
        match collider {
            Collider { trigger: true, .. } => Self::Triggers,
            Collider { body: Body::Character, .. } => Self::Characters,
            _ => Self::Solids,
        }
    }
}

pub(super) struct Entry {
    pub collider: Collider,
    pub bounds: Aabb,
    /// The looser box that its tree holds. While it stays inside, the tree is not touched.
    filed: Aabb,
    /// Where it stood when the last step ended, if it has moved since.
    pub moved_from: Option<Pose>,
}

pub struct Scene {
    pub gravity: Vec3,
    /// Whether fast dynamic bodies are swept, so that they cannot pass through thin colliders.
    pub continuous: bool,
    entries: Vec<Option<Box<Entry>>>,
    trees: [Bvh; 3],
    revisions: [u64; 3],
    inserted_since_rebuild: u32,
    /// Every layer that a character has been in or has met, so that most games never look for one.
    pub(super) character_layers: Layers,
    pub(super) moved: Vec<u32>,
    changed_areas: Option<Vec<Aabb>>,
    dynamics: Option<Box<Dynamics>>,
    pub(super) triggers: Triggers,
    /// The bodies that the last step simulated, each with whether it fell asleep, and those woken since.
    simulated: Vec<(u32, bool)>,
}

impl Default for Scene {
    fn default() -> Self {
        Self {
            gravity: Vec3::NEG_Y * GRAVITY,
            continuous: true,
            entries: Vec::new(),
            trees: Default::default(),
            revisions: [0; 3],
            inserted_since_rebuild: 0,
            character_layers: Layers { member: 0, mask: 0 },
            moved: Vec::new(),
            changed_areas: None,
            dynamics: None,
            triggers: Triggers::default(),
            simulated: Vec::new(),
        }
    }
}

impl Scene {
    pub fn get(&self, slot: u32) -> Option<&Collider> {
        self.entry(slot).map(|entry| &entry.collider)
    }

    /// Every collider, in order of slot.
    pub fn iter(&self) -> impl Iterator<Item = &Collider> {
        self.entries.iter().flatten().map(|entry| &entry.collider)
    }

    /// Visits each solid whose box meets `area`, characters aside. The order differs between room and page.
    pub fn solids_in<'a>(&'a self, area: &Aabb, visit: impl FnMut(&'a Collider)) {
        self.visit(Tree::Solids, area, visit);
    }

    /// As [`Self::solids_in`], for characters.
    pub fn characters_in<'a>(&'a self, area: &Aabb, visit: impl FnMut(&'a Collider)) {
        self.visit(Tree::Characters, area, visit);
    }

    /// Adds a collider, in place of any that its slot holds.
    pub fn insert(&mut self, collider: Collider) {
        let slot = collider.slot;
        match self.get(slot) {
            // The same entity in a new shape stays inside its triggers, unless the next step finds it out.
            Some(old) if old.id == collider.id && old.trigger == collider.trigger => self.take(slot),
            _ => self.remove(slot),
        }
        if collider.body == Body::Dynamic && self.dynamics.is_none() {
            let mut dynamics = Box::<Dynamics>::default();
            self.iter().for_each(|earlier| dynamics.insert(earlier));
            self.dynamics = Some(dynamics);
        }
        if let Some(dynamics) = &mut self.dynamics {
            dynamics.insert(&collider);
        }
        let bounds = collider.shape.bounds(&collider.pose);
        let filed = bounds.loosened(margin(&collider));
        self.trees[Tree::of(&collider) as usize].insert(filed, slot);
        self.revisions[Tree::of(&collider) as usize] += 1;
        self.inserted_since_rebuild += 1;
        if collider.body == Body::Character {
            self.character_layers.member |= collider.layers.member;
            self.character_layers.mask |= collider.layers.mask;
        }
        log_area(&mut self.changed_areas, &collider, bounds);
        if self.entries.len() <= slot as usize {
            self.entries.resize_with(slot as usize + 1, || None);
        }
        self.moved.push(slot);
        self.entries[slot as usize] =
            Some(Box::new(Entry { bounds, filed, moved_from: Some(collider.pose), collider }));
    }

    pub fn remove(&mut self, slot: u32) {
        if self.get(slot).is_some() {
            self.triggers.leave_all(slot);
            self.take(slot);
        }
    }

    fn take(&mut self, slot: u32) {
        let Some(entry) = self.entries[slot as usize].take() else { return };
        self.trees[Tree::of(&entry.collider) as usize].remove(slot);
        self.revisions[Tree::of(&entry.collider) as usize] += 1;
        log_area(&mut self.changed_areas, &entry.collider, entry.bounds);
        if let Some(dynamics) = &mut self.dynamics {
            dynamics.remove(slot);
        }
    }

    /// Moves a collider along a line from where it stood: it sets off the triggers on the way, and a
    /// kinematic one pushes the dynamic bodies there.
    pub fn move_to(&mut self, slot: u32, pose: Pose) {
        if self.place(slot, pose)
            && let (Some(dynamics), Some(entry)) = (&mut self.dynamics, &self.entries[slot as usize])
        {
            dynamics.move_to(&entry.collider);
        }
    }

    /// Puts a collider somewhere else without passing the places between.
    pub fn teleport(&mut self, slot: u32, pose: Pose) {
        self.place(slot, pose);
        let Some(entry) = entry_mut(&mut self.entries, slot) else { return };
        entry.moved_from = entry.moved_from.and(Some(pose));
        if let Some(dynamics) = &mut self.dynamics {
            dynamics.teleport(&entry.collider);
        }
    }

    /// Files a collider at `pose`, and says whether that moved it.
    fn place(&mut self, slot: u32, pose: Pose) -> bool {
        let Some(entry) = entry_mut(&mut self.entries, slot).filter(|entry| entry.collider.pose != pose)
        else {
            return false;
        };
        if entry.moved_from.is_none() {
            entry.moved_from = Some(entry.collider.pose);
            self.moved.push(slot);
        }
        log_area(&mut self.changed_areas, &entry.collider, entry.bounds);
        entry.collider.pose = pose;
        entry.collider.resting = false;
        entry.bounds = entry.collider.shape.bounds(&pose);
        log_area(&mut self.changed_areas, &entry.collider, entry.bounds);
        if !entry.filed.contains(&entry.bounds) {
            let tree = &mut self.trees[Tree::of(&entry.collider) as usize];
            entry.filed = entry.bounds.loosened(margin(&entry.collider));
            tree.remove(slot);
            tree.insert(entry.filed, slot);
            self.revisions[Tree::of(&entry.collider) as usize] += 1;
        }
        true
    }

    pub fn set_velocity(&mut self, slot: u32, velocity: Velocity) {
        let Some(entry) = entry_mut(&mut self.entries, slot) else { return };
        if std::mem::replace(&mut entry.collider.velocity, velocity) != velocity
            && let (Body::Dynamic, Some(dynamics)) = (entry.collider.body, &mut self.dynamics)
        {
            dynamics.set_velocity(slot, velocity);
            self.simulated.push((slot, false));
        }
    }

    /// Follows a page that binds its entity to the room's.
    pub fn set_id(&mut self, slot: u32, id: i64) {
        if let Some(entry) = entry_mut(&mut self.entries, slot) {
            entry.collider.id = id;
        }
    }

    pub fn set_resting(&mut self, slot: u32, resting: bool) {
        let Some(entry) = entry_mut(&mut self.entries, slot) else { return };
        if entry.collider.resting != resting {
            entry.collider.resting = true;
            log_area(&mut self.changed_areas, &entry.collider, entry.bounds);
            entry.collider.resting = resting;
        }
    }

    /// Gives a dynamic body an impulse, at `point` or else at its centre of mass, and wakes it. Its
    /// `velocity` shows the push at once. Any other collider ignores it.
    pub fn push(&mut self, slot: u32, impulse: Vec3, point: Option<Vec3>) {
        if let (Some(entry), Some(dynamics)) = (entry_mut(&mut self.entries, slot), &mut self.dynamics)
            && entry.collider.body == Body::Dynamic
        {
            entry.collider.velocity = dynamics.push(slot, impulse, point);
            self.simulated.push((slot, false));
        }
    }

    /// The areas where a settled collider came, moved or went since the last call. The first call gives the
    /// box of each one there is; until then nothing is logged.
    pub fn take_changed_areas(&mut self) -> Vec<Aabb> {
        self.changed_areas.replace(Vec::new()).unwrap_or_else(|| {
            let settled = self.entries.iter().flatten().filter(|entry| entry.collider.is_settled());
            settled.map(|entry| entry.bounds).collect()
        })
    }

    /// Simulates one tick of the dynamic bodies, and sweeps all that moved through the triggers.
    pub fn step(&mut self) {
        if let Some(mut dynamics) = self.dynamics.take() {
            self.admit_bystanders(&mut dynamics, self.simulated.iter().map(|(slot, _)| *slot));
            self.simulated.clear();
            dynamics.step(self.gravity, self.continuous, |slot, pose, velocity, asleep| {
                self.place(slot, pose);
                if let Some(entry) = entry_mut(&mut self.entries, slot) {
                    entry.collider.velocity = velocity;
                }
                self.simulated.push((slot, asleep));
            });
            self.dynamics = Some(dynamics);
        }
        self.sweep_triggers();
        for slot in self.moved.drain(..) {
            if let Some(entry) = entry_mut(&mut self.entries, slot) {
                entry.moved_from = None;
            }
        }
        self.rebuild_grown_tree();
    }

    /// The dynamic bodies that were awake in the last step, each with whether it has now fallen asleep.
    pub fn simulated(&self) -> impl Iterator<Item = (&Collider, bool)> {
        self.simulated.iter().filter_map(|&(slot, asleep)| Some((self.get(slot)?, asleep)))
    }

    /// Has every visitor leave a trigger that is about to go.
    pub fn empty_trigger(&mut self, slot: u32) {
        self.triggers.leave_all(slot);
    }

    /// The contacts that began or ended since the last call.
    pub fn take_contacts(&mut self) -> Vec<Contact> {
        self.dynamics.as_mut().map(|dynamics| dynamics.take_contacts()).unwrap_or_default()
    }

    /// The triggers entered or left since the last call.
    pub fn take_crossings(&mut self) -> Vec<Crossing> {
        std::mem::take(&mut self.triggers.crossings)
    }

    /// A tree built whole answers faster than one grown a leaf at a time.
    fn rebuild_grown_tree(&mut self) {
        let tree = &mut self.trees[Tree::Solids as usize];
        if self.inserted_since_rebuild > 16.max(tree.leaf_count() / 2) {
            self.inserted_since_rebuild = 0;
            let solids =
                self.entries.iter().flatten().filter(|entry| Tree::of(&entry.collider) == Tree::Solids);
            *tree = build_tree(solids.map(|entry| (entry.collider.slot as usize, entry.filed)).collect());
        }
    }

    pub(super) fn entry(&self, slot: u32) -> Option<&Entry> {
        self.entries.get(slot as usize)?.as_deref()
    }

    pub(super) fn tree(&self, tree: Tree) -> &Bvh {
        &self.trees[tree as usize]
    }

    /// Changes when a tree gains, loses or moves a box.
    pub(super) fn revision(&self, tree: Tree) -> u64 {
        self.revisions[tree as usize]
    }

    pub(super) fn visit<'a>(&'a self, tree: Tree, area: &Aabb, mut visit: impl FnMut(&'a Collider)) {
        for slot in self.tree(tree).intersect_aabb(area) {
            if let Some(entry) = self.entry(slot).filter(|entry| entry.bounds.intersects(area)) {
                visit(&entry.collider);
            }
        }
    }
}

pub(super) fn build_tree(leaves: Vec<(usize, Aabb)>) -> Bvh {
    if leaves.len() > 2 {
        return Bvh::from_iter(BvhBuildStrategy::Binned, leaves);
    }
    // Given one leaf or two, Parry takes their keys to be 0 and 1.
    let mut tree = Bvh::new();
    leaves.into_iter().for_each(|(slot, bounds)| tree.insert(bounds, slot as u32));
    tree
}

fn entry_mut(entries: &mut [Option<Box<Entry>>], slot: u32) -> Option<&mut Entry> {
    entries.get_mut(slot as usize)?.as_deref_mut()
}

fn margin(collider: &Collider) -> f32 {
    match collider.body {
        Body::Fixed => FIXED_MARGIN,
        Body::Character => CHARACTER_MARGIN,
        _ => MOVING_MARGIN,
    }
}

fn log_area(log: &mut Option<Vec<Aabb>>, collider: &Collider, bounds: Aabb) {
    if let Some(log) = log
        && collider.is_settled()
    {
        log.push(bounds);
    }
}
