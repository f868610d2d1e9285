//! Shapes, the scene of colliders, queries against it, and rigid bodies. Only this module imports Rapier.

mod bodies;
mod boxes;
mod bystanders;
mod collider;
mod description;
mod dynamics;
mod error;
mod fields;
mod geometry;
mod hull;
mod mesh_contacts;
mod nearby;
mod neighbours;
mod outline;
mod patches;
mod query;
mod rays;
mod scene;
mod search;
mod shape;
mod surfaces;
mod sync;
mod traits;
mod triangles;
mod triggers;

pub use bodies::{add_collider, apply_impulse, spawn_collider};
pub use boxes::BoxIndex;
pub use collider::{Body, Collider, Layers, Material};
pub use description::{ShapeDescription, ShapePart};
pub use dynamics::Contact;
pub use error::PhysicsError;
pub use geometry::Geometry;
pub use nearby::{Found, PointIndex, Region};
pub use outline::{outline, outline_colliders};
pub use query::{Hit, Reach};
pub use rapier3d::math::Pose;
pub use rapier3d::parry::bounding_volume::{Aabb, BoundingVolume};
pub use scene::Scene;
pub use search::{Filter, cast_ray, cast_shape, find_nearest, find_overlaps, find_within};
pub use shape::Shape;
pub use surfaces::{Form, Plane, Surface, Surfaces, widen};
pub use sync::{Mirror, pose_of, scene};
pub use traits::{
    BodyKind, Collider as ColliderTrait, ContactEnd, ContactStart, Physics, Resting, TriggerEnter,
    TriggerExit,
};
pub use triggers::Crossing;

pub use crate::world::Velocity;
