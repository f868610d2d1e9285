use super::{Pose, Shape, Velocity};

/// What moves a collider.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Body {
    #[default]
    Fixed,
    /// Moved by its owner. It pushes dynamic bodies, and nothing pushes it.
    Kinematic,
    Dynamic,
    /// A dynamic body as a page holds it: placed by the room's stream, never simulated.
    StandIn,
    /// Kinematic, but indexed apart, because characters rarely look for each other. Never baked.
    Character,
}

/// Two colliders meet when each is in a layer that the other's mask holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Layers {
    pub member: u32,
    pub mask: u32,
}

impl Layers {
    pub const DEFAULT: Self = Self { member: 1, mask: u32::MAX };
    /// Characters are in the second layer, and pass through each other.
    pub const CHARACTER: Self = Self { member: 2, mask: !2 };

    pub fn meets(self, other: Self) -> bool {
        self.member & other.mask != 0 && other.member & self.mask != 0
    }
}

/// How a collider behaves among dynamic bodies.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Material {
    /// In kilograms. Without it, the mass is `density` times the volume.
    pub mass: Option<f32>,
    pub density: f32,
    pub friction: f32,
    pub bounce: f32,
    pub linear_damping: f32,
    pub angular_damping: f32,
    pub gravity_scale: f32,
    pub lock_rotation: bool,
    /// Sweeps it against moving colliders too, and not only against fixed ones.
    pub bullet: bool,
    pub can_sleep: bool,
    /// Reports when it starts and stops touching.
    pub contact_events: bool,
}

impl Default for Material {
    fn default() -> Self {
        Self {
            mass: None,
            density: 1000.0,
            friction: 0.5,
            bounce: 0.0,
            linear_damping: 0.0,
            angular_damping: 0.0,
            gravity_scale: 1.0,
            lock_rotation: false,
            bullet: false,
            can_sleep: true,
            contact_events: false,
        }
    }
}

#[derive(Clone, Debug)]
pub struct Collider {
    /// Its entity's id, which room and page share. It breaks ties.
    pub id: i64,
    /// Its entity's slot, by which the scene finds it.
    pub slot: u32,
    pub shape: Shape,
    pub pose: Pose,
    pub velocity: Velocity,
    pub body: Body,
    pub layers: Layers,
    /// A trigger blocks nothing, and reports what passes through it.
    pub trigger: bool,
    /// A kinematic collider that has stood still long enough to be baked into the navmesh.
    pub resting: bool,
    pub material: Material,
}

impl Collider {
    /// A fixed solid in the default layer.
    pub fn new(id: i64, slot: u32, shape: Shape, pose: Pose) -> Self {
        Self {
            id,
            slot,
            shape,
            pose,
            velocity: Velocity::default(),
            body: Body::Fixed,
            layers: Layers::DEFAULT,
            trigger: false,
            resting: false,
            material: Material::default(),
        }
    }

    /// Whether it is part of the ground that a navmesh is baked from.
    pub fn is_settled(&self) -> bool {
        !self.trigger && (self.body == Body::Fixed || self.resting)
    }

    /// Whether the two differ only in id, place and movement.
    pub(super) fn is_made_like(&self, other: &Self) -> bool {
        std::sync::Arc::ptr_eq(&self.shape.0.0, &other.shape.0.0)
            && (self.body, self.layers, self.trigger, self.material)
                == (other.body, other.layers, other.trigger, other.material)
    }

    pub fn mass(&self) -> f32 {
        self.material.mass.unwrap_or_else(|| self.shape.0.mass_properties(self.material.density).mass())
    }
}
