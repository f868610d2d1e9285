//! Keeps the scene in step with the traits, at a cost that follows what changed.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use super::traits::{self, BodyKind, Resting};
use super::{Body, Collider, Layers, Pose, Scene};
use crate::math::{DT, Tick};
use crate::world::{Entity, SelfMoving, Teleports, Transform, Velocity, Watch, World};
use crate::{Error, Result};

/// A move that ends further than this from where the velocity led is a teleport.
const LONGEST_STEP: f32 = 2.0;

/// The world's scene, current with every write so far. Hold no borrow of it across a write to the world.
pub fn scene(world: &mut World) -> Result<Rc<RefCell<Scene>>> {
    Ok(Mirror::current(world)?.borrow().scene.clone())
}

/// What ties a world's scene to its traits.
pub struct Mirror {
    pub scene: Rc<RefCell<Scene>>,
    /// By slot, when each kinematic collider that is not at rest last moved.
    pub stirring: BTreeMap<u32, Tick>,
    /// The first impossible option that was written straight into a trait, for the step to raise.
    pub fault: Option<Error>,
    colliders: Watch,
    resting: Watch,
    teleports: Watch,
    velocities: Watch,
    transforms: Watch,
    /// By slot, the entity that a trait built the collider for.
    owners: Vec<Option<Entity>>,
}

impl Mirror {
    /// Whether the world has ever held a collider or a scene. One that has not pays nothing for them.
    pub fn is_needed(world: &World) -> bool {
        world.find_resource::<Self>().is_some()
            || world.table_of::<traits::Collider>().is_some_and(|table| !table.holders().is_clear())
    }

    pub fn current(world: &mut World) -> Result<Rc<RefCell<Self>>> {
        let mirror = match world.find_resource() {
            Some(mirror) => mirror,
            None => {
                let mirror = Self::new(world)?;
                world.insert_resource(mirror)
            }
        };
        let own_movers = mirror.borrow_mut().catch_up(world);
        for (entity, is_dynamic) in own_movers {
            if is_dynamic { world.set(entity, SelfMoving {}) } else { world.remove::<SelfMoving>(entity) }?;
        }
        Ok(mirror)
    }

    fn new(world: &mut World) -> Result<Self> {
        Ok(Self {
            scene: Rc::default(),
            stirring: BTreeMap::new(),
            fault: None,
            colliders: world.watch::<traits::Collider>()?,
            resting: world.watch::<Resting>()?,
            teleports: world.watch::<Teleports>()?,
            velocities: world.watch::<Velocity>()?,
            transforms: world.watch::<Transform>()?,
            owners: Vec::new(),
        })
    }

    /// Gives the entities that became dynamic bodies, or ceased to be.
    fn catch_up(&mut self, world: &mut World) -> Vec<(Entity, bool)> {
        let watches = [self.colliders, self.resting, self.teleports, self.velocities, self.transforms];
        let changes = watches.map(|watch| world.take_changes(watch));
        let mut own_movers = Vec::new();
        // A reader may hold the scene while it asks for it again.
        if changes.iter().all(Vec::is_empty) {
            return own_movers;
        }
        let [colliders, resting, teleports, velocities, transforms] = changes;
        let shared = self.scene.clone();
        let scene = &mut *shared.borrow_mut();

        for slot in colliders {
            own_movers.extend(self.rebuild(world, scene, slot));
        }
        for slot in resting {
            self.mark_rest(world, scene, slot);
        }
        if let Some(table) = world.table_of::<Velocity>() {
            for slot in velocities {
                if scene.get(slot).is_some() {
                    scene.set_velocity(slot, table.get(slot).unwrap_or_default());
                }
            }
        }
        if let Some(table) = world.table_of::<Transform>() {
            for slot in transforms {
                if scene.get(slot).is_some() {
                    self.follow(world, scene, slot, table.get(slot), teleports.binary_search(&slot).is_ok());
                }
            }
        }
        own_movers
    }

    /// Makes a slot's collider what its trait says. Says so if it became a dynamic body, or ceased to be.
    fn rebuild(&mut self, world: &World, scene: &mut Scene, slot: u32) -> Option<(Entity, bool)> {
        let entity = world.at(slot);
        self.owners.resize(self.owners.len().max(slot as usize + 1), None);
        let built = scene.get(slot).filter(|collider| collider.body != Body::Character);
        let same_entity = self.owners[slot as usize] == entity;
        let was_dynamic = same_entity && built.is_some_and(|built| is_dynamic(built.body));
        let wanted = entity.and_then(|entity| describe(world, entity)).transpose().unwrap_or_else(|error| {
            self.fault.get_or_insert(error.within(format_args!("Entity {}'s collider", world.id(entity?).0)));
            built.filter(|_| same_entity).cloned()
        });
        let becomes_dynamic = wanted.as_ref().is_some_and(|wanted| is_dynamic(wanted.body));
        match (built, wanted) {
            (Some(built), Some(wanted)) if same_entity && built.is_made_like(&wanted) => {
                scene.set_id(slot, wanted.id)
            }
            (built, wanted) => {
                if built.is_some() && (wanted.is_none() || !same_entity) {
                    scene.remove(slot);
                }
                self.stirring.remove(&slot);
                if let Some(wanted) = wanted {
                    scene.insert(wanted);
                    self.stir(world, scene, slot);
                }
            }
        }
        self.owners[slot as usize] = entity;
        entity.filter(|_| was_dynamic != becomes_dynamic).map(|entity| (entity, becomes_dynamic))
    }

    fn follow(
        &mut self,
        world: &World,
        scene: &mut Scene,
        slot: u32,
        place: Option<Transform>,
        teleported: bool,
    ) {
        let Some(collider) = scene.get(slot) else { return };
        let (body, from, velocity) = (collider.body, collider.pose, collider.velocity);
        if body == Body::Character {
            // Only a page renames her. Elsewhere, another id means that the slot has passed on.
            match world.at(slot).map(|entity| world.id(entity).0).filter(|_| place.is_some()) {
                Some(id) if id == collider.id || collider.id < 0 => scene.set_id(slot, id),
                _ => return scene.remove(slot),
            }
        }
        let pose = pose_of(place.unwrap_or_default());
        if pose == from && !teleported {
            return;
        }
        let surprise = pose.translation.distance(from.translation + velocity.linear * DT);
        if teleported || surprise > LONGEST_STEP || matches!(body, Body::Dynamic | Body::Fixed) {
            scene.teleport(slot, pose);
        } else {
            scene.move_to(slot, pose);
        }
        self.stir(world, scene, slot);
    }

    fn stir(&mut self, world: &World, scene: &mut Scene, slot: u32) {
        match scene.get(slot) {
            Some(collider) if collider.body != Body::Kinematic => {}
            // The room says when its own colliders rest, so that every page bakes the same ground.
            Some(collider) if !world.authoritative() && collider.id > 0 => self.mark_rest(world, scene, slot),
            _ => drop(self.stirring.insert(slot, world.tick())),
        }
    }

    fn mark_rest(&mut self, world: &World, scene: &mut Scene, slot: u32) {
        if scene.get(slot).is_some_and(|collider| collider.body == Body::Kinematic) {
            scene.set_resting(slot, world.at(slot).is_some_and(|entity| world.has::<Resting>(entity)));
        }
    }
}

pub fn pose_of(Transform { position, rotation }: Transform) -> Pose {
    Pose::from_parts(position, rotation)
}

fn is_dynamic(body: Body) -> bool {
    matches!(body, Body::Dynamic | Body::StandIn)
}

fn describe(world: &World, entity: Entity) -> Option<Result<Collider>> {
    let collider = world.get::<traits::Collider>(entity).filter(|_| entity != Entity::WORLD)?;
    let pose = pose_of(world.get(entity).unwrap_or_default());
    Some(collider.material().map(|material| Collider {
        velocity: world.get(entity).unwrap_or_default(),
        body: match collider.body {
            BodyKind::Fixed => Body::Fixed,
            BodyKind::Kinematic => Body::Kinematic,
            BodyKind::Dynamic if world.authoritative() => Body::Dynamic,
            BodyKind::Dynamic => Body::StandIn,
        },
        layers: Layers { member: collider.layers, mask: collider.collides_with },
        trigger: collider.trigger,
        material,
        ..Collider::new(world.id(entity).0, entity.slot(), collider.shape.shape().clone(), pose)
    }))
}
