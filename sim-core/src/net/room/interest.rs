//! Which entities each page gets.

use std::rc::Rc;

use fixedbitset::FixedBitSet;

use super::RoomOptions;
use crate::Result;
use crate::math::Vec3;
use crate::physics::ColliderTrait;
use crate::world::{Entity, Transform, World};

/// Whether the page of the first entity, a character, gets the second.
pub type InterestRule = Rc<dyn Fn(&mut World, Entity, Entity) -> Result<bool>>;

#[derive(Default)]
pub struct Interest {
    pub rule: Option<InterestRule>,
    /// Metres within which an entity enters a view, and beyond which it leaves.
    reach: Option<[f32; 2]>,
    /// The world and the colliders, which no distance or rule can hide.
    always: FixedBitSet,
    /// What has no place, so no distance can hide.
    placeless: FixedBitSet,
    /// The rest, in order of x.
    placed: Vec<(Vec3, Entity)>,
}

impl Interest {
    pub fn new(options: &RoomOptions) -> Self {
        let reach = [1.0, 1.0 + options.view_margin].map(|share| (options.view_distance * share) as f32);
        Self { reach: (options.view_distance > 0.0).then_some(reach), ..Self::default() }
    }

    pub fn hides_anything(&self) -> bool {
        self.reach.is_some() || self.rule.is_some()
    }

    /// Sorts the world's entities, once for all of this send's views.
    pub fn survey(&mut self, world: &World) {
        self.always.clear();
        self.placeless.clear();
        self.placed.clear();
        self.always.grow_and_insert(0);
        world.table_of::<ColliderTrait>().iter().for_each(|table| self.always.union_with(table.holders()));
        let transforms = world.table_of::<Transform>().filter(|_| self.reach.is_some());
        for entity in world.entities().filter(|entity| !self.always.contains(entity.slot() as usize)) {
            match transforms.and_then(|table| table.get::<Transform>(entity.slot())) {
                Some(transform) => self.placed.push((transform.position, entity)),
                None => self.placeless.grow_and_insert(entity.slot() as usize),
            }
        }
        self.placed.sort_unstable_by(|one, other| one.0.x.total_cmp(&other.0.x));
    }

    /// What the page of `viewer` may hold. `had` says whether it holds an entity now. An entity for which
    /// the rule fails is hidden, and the first such error comes with the view.
    pub fn view(
        &self,
        world: &mut World,
        viewer: Option<Entity>,
        had: &dyn Fn(Entity) -> bool,
    ) -> (FixedBitSet, Result) {
        let mut view = self.placeless.clone();
        let eye =
            viewer.and_then(|viewer| world.get::<Transform>(viewer)).map(|transform| transform.position);
        if let (Some(eye), Some([near, far])) = (eye, self.reach) {
            let first = self.placed.partition_point(|(at, _)| at.x < eye.x - far);
            for (at, entity) in self.placed[first..].iter().take_while(|(at, _)| at.x <= eye.x + far) {
                let squared = at.distance_squared(eye);
                if squared <= near * near || squared <= far * far && had(*entity) {
                    view.grow_and_insert(entity.slot() as usize);
                }
            }
        }
        let mut outcome = Ok(());
        if let Some(rule) = &self.rule {
            for slot in view.clone().ones() {
                let pair = viewer.filter(|viewer| world.is_alive(*viewer)).zip(world.at(slot as u32));
                let verdict = match pair {
                    Some((viewer, entity)) if viewer != entity => rule(world, viewer, entity),
                    _ => Ok(false),
                };
                view.set(slot, verdict == Ok(true));
                outcome = outcome.and(verdict.map(drop));
            }
        }
        view.union_with(&self.always);
        viewer.iter().for_each(|viewer| view.grow_and_insert(viewer.slot() as usize));
        (view, outcome)
    }
}
