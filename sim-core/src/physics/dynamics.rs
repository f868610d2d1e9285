//! Rapier's copy of the scene's solids, which simulates the dynamic ones.

use super::mesh_contacts::MeshContacts;
use super::{Body, Collider, Pose, Velocity};
use crate::math::{DT, Vec3};
use rapier3d::parry::query::{DefaultQueryDispatcher, QueryDispatcher};
use rapier3d::prelude as rapier;
use rapier3d::prelude::{ColliderHandle, CollisionEvent, PhysicsWorld, RigidBodyHandle};
use std::collections::{BTreeMap, BTreeSet};
use std::sync::mpsc::{Receiver, channel};

/// Keeps a huge push on a tiny body within what a trait can hold. Rapier's own limit, 400 m/s, comes next.
const FASTEST: f32 = 1e6;

/// Two colliders began or ceased to touch. One of them at least is dynamic.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Contact {
    /// The id of the collider that asked for contact events.
    pub id: i64,
    pub other: i64,
    pub began: bool,
    pub point: Vec3,
    /// Out of `other`, toward the collider that asked.
    pub normal: Vec3,
    /// In newton seconds, over the tick on which they met.
    pub impulse: f32,
}

/// Kept in each of Rapier's colliders.
#[derive(Clone, Copy)]
struct Owner {
    id: i64,
    listens: bool,
}

impl Owner {
    fn of(collider: &rapier::Collider) -> Self {
        Self { id: collider.user_data as i64, listens: !collider.active_events().is_empty() }
    }
}

pub(super) struct Dynamics {
    /// The slots of the dynamic bodies.
    pub bodies: BTreeSet<u32>,
    /// The slots of the characters that were admitted.
    pub characters: BTreeSet<u32>,
    world: PhysicsWorld,
    /// By slot. A fixed collider has no body.
    handles: Vec<Option<(ColliderHandle, Option<RigidBodyHandle>)>>,
    /// Whether Rapier holds a change that it has not stepped.
    changed: bool,
    awake: Vec<RigidBodyHandle>,
    collector: rapier::ChannelEventCollector,
    collisions: Receiver<CollisionEvent>,
    /// Rapier reports a parting after it has forgotten a removed collider, so the owners are kept here.
    touching: BTreeMap<[(u32, u32); 2], [Owner; 2]>,
    contacts: Vec<Contact>,
}

impl Default for Dynamics {
    fn default() -> Self {
        let (sender, collisions) = channel();
        let mut world = PhysicsWorld::new();
        world.integration_parameters.dt = DT;
        world.narrow_phase =
            rapier::NarrowPhase::with_query_dispatcher(MeshContacts.chain(DefaultQueryDispatcher));
        Self {
            bodies: BTreeSet::new(),
            characters: BTreeSet::new(),
            world,
            handles: Vec::new(),
            changed: false,
            awake: Vec::new(),
            collector: rapier::ChannelEventCollector::new(sender, channel().0, channel().0),
            collisions,
            touching: BTreeMap::new(),
            contacts: Vec::new(),
        }
    }
}

impl Dynamics {
    /// Takes in a collider, unless it is a character or a trigger that needs no simulating.
    pub fn insert(&mut self, collider: &Collider) {
        if collider.body == Body::Dynamic {
            self.bodies.insert(collider.slot);
        } else if collider.trigger || collider.body == Body::Character {
            return;
        }
        self.build(collider, collider.pose);
    }

    /// Takes in a character who came from `from` on this tick, if she is not in already.
    pub fn admit(&mut self, character: &Collider, from: Pose) {
        if self.characters.insert(character.slot) {
            self.build(character, from);
            self.move_to(character);
        }
    }

    fn build(&mut self, collider: &Collider, pose: Pose) {
        let Collider { material, layers, velocity, .. } = collider;
        let mut shape = rapier::ColliderBuilder::new(collider.shape.0.clone())
            .user_data(collider.id as u128)
            .sensor(collider.trigger)
            .friction(material.friction)
            .restitution(material.bounce)
            // A ball that is given a bounce should show it on a floor that has none.
            .restitution_combine_rule(rapier::CoefficientCombineRule::Max)
            .collision_groups(rapier::InteractionGroups::new(
                layers.member.into(),
                layers.mask.into(),
                rapier::InteractionTestMode::And,
            ));
        if material.contact_events && !collider.trigger {
            shape = shape.active_events(rapier::ActiveEvents::COLLISION_EVENTS);
        }
        shape = match (collider.body, material.mass) {
            (Body::Dynamic, Some(mass)) => shape.mass(mass),
            (Body::Dynamic, None) => shape.density(material.density),
            _ => shape.density(0.0),
        };
        let body = match collider.body {
            Body::Fixed => None,
            Body::Dynamic => Some(
                rapier::RigidBodyBuilder::dynamic()
                    .linvel(velocity.linear)
                    .angvel(velocity.angular)
                    .linear_damping(material.linear_damping)
                    .angular_damping(material.angular_damping)
                    .gravity_scale(material.gravity_scale)
                    .enabled_rotations(
                        !material.lock_rotation,
                        !material.lock_rotation,
                        !material.lock_rotation,
                    )
                    .ccd_enabled(material.bullet)
                    .can_sleep(material.can_sleep),
            ),
            _ => Some(rapier::RigidBodyBuilder::kinematic_position_based()),
        };
        let handles = match body {
            Some(body) => {
                let (body, shape) = self.world.insert(body.pose(pose).user_data(collider.slot.into()), shape);
                (shape, Some(body))
            }
            None => (self.world.colliders.insert(shape.position(pose)), None),
        };
        let slot = collider.slot as usize;
        self.handles.resize(self.handles.len().max(slot + 1), None);
        self.handles[slot] = Some(handles);
        self.changed = true;
    }

    pub fn remove(&mut self, slot: u32) {
        match self.handles.get_mut(slot as usize).and_then(Option::take) {
            Some((_, Some(body))) => drop(self.world.remove_body(body)),
            Some((shape, None)) => drop(self.world.remove_collider(shape)),
            None => return,
        }
        self.bodies.remove(&slot);
        self.characters.remove(&slot);
        self.changed = true;
    }

    pub fn move_to(&mut self, collider: &Collider) {
        match self.body_mut(collider.slot) {
            Some(body) if body.is_kinematic() => body.set_next_kinematic_position(collider.pose),
            _ => self.teleport(collider),
        }
    }

    pub fn teleport(&mut self, collider: &Collider) {
        match self.handles.get(collider.slot as usize) {
            Some(&Some((_, Some(body)))) => self.world.bodies[body].set_position(collider.pose, true),
            Some(&Some((shape, None))) => self.world.colliders[shape].set_position(collider.pose),
            _ => return,
        }
        self.changed = true;
    }

    pub fn set_velocity(&mut self, slot: u32, velocity: Velocity) {
        if let Some(body) = self.body_mut(slot) {
            body.set_linvel(velocity.linear, true);
            body.set_angvel(velocity.angular, true);
        }
    }

    pub fn push(&mut self, slot: u32, impulse: Vec3, point: Option<Vec3>) -> Velocity {
        let body = self.body_mut(slot).expect("every dynamic collider has a body");
        match point {
            Some(point) => body.apply_impulse_at_point(impulse, point, true),
            None => body.apply_impulse(impulse, true),
        }
        let Velocity { linear, angular } = velocity_of(body);
        let limited = |rate: Vec3| rate.clamp(Vec3::splat(-FASTEST), Vec3::splat(FASTEST));
        let velocity = Velocity { linear: limited(linear), angular: limited(angular) };
        self.set_velocity(slot, velocity);
        velocity
    }

    /// Steps Rapier unless all is asleep and unchanged, and reports each dynamic body that was awake.
    pub fn step(
        &mut self,
        gravity: Vec3,
        continuous: bool,
        mut report: impl FnMut(u32, Pose, Velocity, bool),
    ) {
        if gravity != self.world.gravity {
            self.world.gravity = gravity;
            self.world.bodies.iter_mut().for_each(|(_, body)| body.wake_up(true));
            self.changed = true;
        }
        if !std::mem::take(&mut self.changed) && self.world.islands.num_active_bodies() == 0 {
            return;
        }
        self.world.integration_parameters.max_ccd_substeps = continuous.into();
        self.world.step_with_events(&(), &self.collector);

        let bodies = &self.world.bodies;
        let mut report = |body: &rapier::RigidBody| {
            report(body.user_data as u32, *body.position(), velocity_of(body), body.is_sleeping())
        };
        let fell_asleep = self.awake.drain(..).filter_map(|handle| bodies.get(handle));
        fell_asleep.filter(|body| body.is_sleeping()).for_each(&mut report);
        for handle in self.world.islands.active_bodies() {
            if bodies[handle].is_dynamic() {
                report(&bodies[handle]);
                self.awake.push(handle);
            }
        }
        while let Ok(collision) = self.collisions.try_recv() {
            self.record(collision);
        }
    }

    pub fn take_contacts(&mut self) -> Vec<Contact> {
        self.contacts.sort_by_key(|contact| (contact.id, contact.other));
        std::mem::take(&mut self.contacts)
    }

    fn record(&mut self, collision: CollisionEvent) {
        let mut handles = [collision.collider1(), collision.collider2()];
        handles.sort_by_key(|handle| handle.into_raw_parts());
        let key = handles.map(ColliderHandle::into_raw_parts);
        let began = collision.started();
        let mut contact =
            Contact { id: 0, other: 0, began, point: Vec3::ZERO, normal: Vec3::ZERO, impulse: 0.0 };
        let [first, second] = if began {
            let Some(pair) = self.world.narrow_phase.contact_pair(handles[0], handles[1]) else { return };
            let colliders = [pair.collider1, pair.collider2].map(|handle| &self.world.colliders[handle]);
            if let Some((manifold, deepest)) = pair.find_deepest_contact() {
                let part = manifold.subshape_pos1().copied().unwrap_or(Pose::IDENTITY);
                contact.point = *colliders[0].position() * (part * deepest.local_p1);
                contact.normal = -manifold.data.normal;
            }
            contact.impulse = pair.total_impulse_magnitude();
            *self.touching.entry(key).or_insert(colliders.map(Owner::of))
        } else {
            let Some(owners) = self.touching.remove(&key) else { return };
            owners
        };
        for (owner, other, normal) in [(first, second, contact.normal), (second, first, -contact.normal)] {
            if owner.listens {
                self.contacts.push(Contact { id: owner.id, other: other.id, normal, ..contact });
            }
        }
    }

    fn body(&self, slot: u32) -> Option<RigidBodyHandle> {
        (*self.handles.get(slot as usize)?)?.1
    }

    fn body_mut(&mut self, slot: u32) -> Option<&mut rapier::RigidBody> {
        let handle = self.body(slot)?;
        self.changed = true;
        self.world.bodies.get_mut(handle)
    }
}

fn velocity_of(body: &rapier::RigidBody) -> Velocity {
    Velocity { linear: body.linvel(), angular: body.angvel() }
}
