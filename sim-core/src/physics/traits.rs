//! What the scene is built from, and what it reports: all of it dumped, hashed and streamed.

use super::error::require;
use super::{Geometry, Layers, Material};
use crate::math::{GRAVITY, Vec3};
use crate::schema::{EntityId, Shared};
use crate::world::{Entity, World};
use crate::{Result, define_choice, define_record, define_trait};

define_choice! {
    pub enum BodyKind {
        Fixed,
        /// Follows its transform and velocity, and pushes what is in its way.
        Kinematic,
        /// Falls, rolls and is pushed. The room simulates it, and a page holds a stand-in.
        Dynamic,
    }
}

define_trait! {
    /// Makes an entity solid, or a trigger, where its transform stands.
    pub struct Collider("core.collider", Everyone) {
        #[cfg_attr(feature = "typescript", tsify(type = "ShapeDescription"))]
        pub shape: Shared<Geometry> = Shared::default(),
        pub body: BodyKind = BodyKind::Fixed,
        /// Blocks nothing, and reports what enters and leaves it.
        pub trigger: bool = false,
        /// A bit for each layer that it is in.
        pub layers: u32 = Layers::DEFAULT.member,
        /// A bit for each layer that it meets.
        pub collides_with: u32 = Layers::DEFAULT.mask,
        /// In kilograms. At 0 it is `density` times the volume.
        pub mass: f32 = 0.0,
        pub density: f32 = Material::default().density,
        /// Two colliders rub with the mean of their frictions.
        pub friction: f32 = Material::default().friction,
        /// From 0 to 1. Two colliders rebound with the greater of their bounces.
        pub bounce: f32 = 0.0,
        pub linear_damping: f32 = 0.0,
        pub angular_damping: f32 = 0.0,
        pub gravity_scale: f32 = 1.0,
        pub lock_rotation: bool = false,
        /// Sweeps a fast body against moving colliders too, and not only against fixed ones.
        pub bullet: bool = false,
        pub can_sleep: bool = true,
        /// Raises an event when it starts or stops touching. One of the two must be dynamic.
        pub contact_events: bool = false,
    }
}

impl Collider {
    /// Refuses an impossible option by name.
    pub fn material(&self) -> Result<Material> {
        let Self { mass, density, friction, bounce, linear_damping, angular_damping, gravity_scale, .. } =
            *self;
        let weighable = |amount| (1e-6..=1e12).contains(&amount);
        require(mass == 0.0 || weighable(mass), "mass", mass, "0.000001 to 1e12 kg, or 0 to use `density`")?;
        require(weighable(density), "density", density, "0.000001 to 1e12 kg per cubic metre")?;
        require((0.0..=1.0).contains(&bounce), "bounce", bounce, "a number from 0 to 1")?;
        require(gravity_scale.abs() <= 1e6, "gravityScale", gravity_scale, "a number within ±1e6")?;
        let rates =
            [("friction", friction), ("linearDamping", linear_damping), ("angularDamping", angular_damping)];
        for (field, value) in rates {
            require((0.0..=1e6).contains(&value), field, value, "a number from 0 to 1e6")?;
        }
        if self.body == BodyKind::Dynamic {
            self.shape.shape().require_solid("a dynamic body")?;
        }
        Ok(Material {
            mass: (mass > 0.0).then_some(mass),
            density,
            friction,
            bounce,
            linear_damping,
            angular_damping,
            gravity_scale,
            lock_rotation: self.lock_rotation,
            bullet: self.bullet,
            can_sleep: self.can_sleep,
            contact_events: self.contact_events,
        })
    }
}

define_trait! {
    /// A kinematic collider that has stood still for half a second, or a dynamic body that is asleep.
    pub struct Resting("core.resting", Everyone) {}
}

define_trait! {
    /// Add it to the world to change how dynamic bodies behave.
    #[derive(Copy)]
    pub struct Physics("core.physics", Everyone) {
        pub gravity: Vec3 = Vec3::NEG_Y * GRAVITY,
        /// What falls below this height has left the world.
        pub kill_height: f32 = -500.0,
        /// Sweeps fast bodies, so that they cannot pass through thin colliders.
        pub continuous: bool = true,
    }
}

impl Physics {
    pub fn of(world: &World) -> Self {
        world.get(Entity::WORLD).unwrap_or_default()
    }
}

define_record! {
    /// On a collider with `contactEvents`, when it starts to touch another.
    pub struct ContactStart("core.contactStart") {
        pub other: EntityId,
        pub point: Vec3,
        /// Out of `other`.
        pub normal: Vec3,
        /// In newton seconds, on the tick they met.
        pub impulse: f32,
    }
}

define_record! {
    /// On a collider with `contactEvents`, when it stops touching another.
    pub struct ContactEnd("core.contactEnd") {
        pub other: EntityId,
    }
}

define_record! {
    /// On a trigger, when a character or a moving collider enters it.
    pub struct TriggerEnter("core.triggerEnter") {
        pub visitor: EntityId,
    }
}

define_record! {
    /// On a trigger, once for each entry: when the visitor leaves, or either is destroyed.
    pub struct TriggerExit("core.triggerExit") {
        pub visitor: EntityId,
    }
}
