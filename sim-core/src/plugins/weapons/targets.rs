//! The index of what can be hurt: all that has health and a place. It catches up only when it is searched.

use std::cell::RefCell;
use std::rc::Rc;

use super::bodies::{Body, HitZones};
use crate::Result;
use crate::physics::{BoxIndex, ColliderTrait};
use crate::plugins::behaviours::{Chase, Chasing};
use crate::plugins::characters::Character;
use crate::plugins::vitals::Health;
use crate::world::{Entity, Transform, Watch, World};

pub(super) struct Target {
    pub entity: Entity,
    pub body: Body,
    pub transform: Transform,
}

pub(super) struct Targets {
    pub index: BoxIndex,
    by_slot: Vec<Option<Box<Target>>>,
    moves: [Watch; 2],
    shapes: [Watch; 5],
}

impl Targets {
    pub fn current(world: &mut World) -> Result<Rc<RefCell<Self>>> {
        let targets = match world.find_resource() {
            Some(targets) => targets,
            None => {
                let moves = [world.watch::<Health>()?, world.watch::<Transform>()?];
                let shapes = [
                    world.watch::<HitZones>()?,
                    world.watch::<ColliderTrait>()?,
                    world.watch::<Character>()?,
                    world.watch::<Chase>()?,
                    world.watch::<Chasing>()?,
                ];
                world.insert_resource(Self { index: BoxIndex::default(), by_slot: Vec::new(), moves, shapes })
            }
        };
        targets.borrow_mut().catch_up(world);
        Ok(targets)
    }

    pub fn get(&self, slot: u32) -> Option<&Target> {
        self.by_slot.get(slot as usize)?.as_deref()
    }

    fn catch_up(&mut self, world: &mut World) {
        let mut changed = Vec::new();
        for watch in self.shapes {
            changed.extend(world.take_changes(watch).into_iter().map(|slot| (slot, false)));
        }
        for watch in self.moves {
            changed.extend(world.take_changes(watch).into_iter().map(|slot| (slot, true)));
        }
        let Some((healths, transforms)) = world.table_of::<Health>().zip(world.table_of::<Transform>())
        else {
            return;
        };
        changed.sort();
        changed.dedup_by_key(|(slot, _)| *slot);
        let mut boxes = Vec::with_capacity(changed.len());
        for (slot, keeps_shape) in changed {
            let entity = world.at(slot).filter(|entity| healths.holds(slot) && *entity != Entity::WORLD);
            let Some((entity, transform)) = entity.and_then(|entity| Some((entity, transforms.get(slot)?)))
            else {
                if self.by_slot.get_mut(slot as usize).and_then(Option::take).is_some() {
                    self.index.remove(slot);
                }
                continue;
            };
            self.by_slot.resize_with(self.by_slot.len().max(slot as usize + 1), || None);
            let target = match &mut self.by_slot[slot as usize] {
                Some(target) if keeps_shape && target.entity == entity => target,
                other => other.insert(Box::new(Target { entity, body: Body::of(world, entity), transform })),
            };
            target.transform = transform;
            boxes.push((slot, target.body.bounds_at(transform)));
        }
        if !boxes.is_empty() {
            self.index.set_all(boxes);
        }
    }
}
