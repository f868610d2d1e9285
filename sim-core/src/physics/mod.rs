//! Shapes, the scene of colliders, queries against it, and rigid bodies. Only this module imports Rapier.

mod collider;
mod dynamics;
mod error;
mod query;
mod scene;
mod shape;
mod surfaces;
mod triangles;
mod triggers;

pub use collider::{Body, Collider, Layers, Material, Velocity};
pub use dynamics::Contact;
pub use error::PhysicsError;
pub use query::{Hit, Reach};
pub use rapier3d::math::Pose;
pub use rapier3d::parry::bounding_volume::{Aabb, BoundingVolume};
pub use scene::Scene;
pub use shape::Shape;
pub use surfaces::{Form, Plane, Surface, Surfaces, widen};
pub use triggers::Crossing;
