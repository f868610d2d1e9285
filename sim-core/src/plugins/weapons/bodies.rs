//! The shape that a shot meets, and the zones on it that hurt more or less.

use super::catalog::between;
use crate::math::{Quat, Vec3};
use crate::physics::{Aabb, BodyKind, BoundingVolume, ColliderTrait, Pose, Shape};
use crate::plugins::behaviours::{Chase, Chasing};
use crate::plugins::characters::Character;
use crate::schema::Shared;
use crate::world::{Entity, Transform, World};
use crate::{Result, define_record, define_trait};

/// The radius of a target that has no shape of its own.
const BALL: f32 = 0.5;
/// The share of her height at which a character's shots start.
const EYE: f32 = 0.85;

define_record! {
    /// A ball, or an upright capsule, that turns with its entity.
    pub struct HitZone {
        pub name: String,
        /// Its centre, from its entity's position.
        pub offset: Vec3,
        pub radius: f32 => between(0.01, 1000.0),
        /// From end to end. Up to twice the radius, it is a ball.
        pub height: f32 => between(0.0, 1000.0),
        /// Of the damage. Without it, 1.
        pub multiplier: Option<f64> => between(0.0, 1000.0),
    }
}

define_trait! {
    /// A shot that passes through a zone has struck that zone, even one that lies inside the body.
    pub struct HitZones("weapons.hitZones", Everyone) {
        pub zones: Shared<Vec<HitZone>> = Shared::default(),
        /// Whether a shot that misses every zone can still hit the body.
        pub body: bool = true,
    }
}

/// The radius and height of an entity that stands on its position.
fn upright(world: &World, entity: Entity) -> Option<(f32, f32)> {
    if let Some(Character { radius, height, .. }) = world.get(entity) {
        return Some((radius, height));
    }
    // A page is told that an entity chases, but not its size.
    let chase = world.get::<Chase>(entity).or_else(|| world.has::<Chasing>(entity).then(Chase::default))?;
    Some((chase.radius, chase.height))
}

/// Where an entity's shots and spells start.
pub fn eye_of(world: &World, entity: Entity) -> Result<Vec3> {
    let height = upright(world, entity).map_or(0.0, |(_, height)| height);
    Ok(world.require::<Transform>(entity)?.position + Vec3::Y * height * EYE)
}

/// How far a point lies outside a shooter's body.
pub(super) fn gap_to(world: &World, shooter: Entity, point: Vec3) -> Result<f32> {
    let feet = world.require::<Transform>(shooter)?.position;
    let (radius, height) = upright(world, shooter).unwrap_or((BALL, 0.0));
    Ok(point.distance(feet.with_y(point.y.clamp(feet.y, feet.y + height.max(0.0)))) - radius)
}

pub(super) struct Body {
    shape: Option<Shape>,
    zones: Shared<Vec<HitZone>>,
    zone_shapes: Vec<Shape>,
    /// It holds the body and the position, however the entity turns about y.
    bounds: Aabb,
    pub centre: Vec3,
    /// How near to its position a solid lets anyone come.
    pub girth: f32,
    /// A page draws kinematic colliders on its own timeline, so it never sees one in the past.
    pub is_seen_late: bool,
}

/// Where a pellet met a body.
pub(super) struct Touch {
    pub distance: f32,
    pub normal: Vec3,
    pub zone: Option<HitZone>,
}

impl Body {
    pub fn of(world: &World, entity: Entity) -> Self {
        let HitZones { zones, body } = world.get(entity).unwrap_or_default();
        let collider = world.get::<ColliderTrait>(entity);
        let shape = match (&collider, upright(world, entity)) {
            (Some(collider), _) => Ok(collider.shape.shape().clone()),
            (None, Some((radius, height))) => Shape::standing_capsule(radius, height.max(2.0 * radius)),
            (None, None) => Shape::sphere(BALL),
        };
        let shape = shape.ok().filter(|_| body);
        let zone_shape = |HitZone { radius, height, .. }: &HitZone| match *height > 2.0 * radius {
            true => Shape::capsule(*radius, *height),
            false => Shape::sphere(*radius),
        };
        let zone_shapes: Vec<_> = zones.iter().map_while(|zone| zone_shape(zone).ok()).collect();
        let placed = zone_shapes.iter().zip(zones.iter().map(|zone| zone.offset));
        let mut boxes = shape
            .iter()
            .zip([Vec3::ZERO])
            .chain(placed)
            .map(|(shape, offset)| shape.bounds(&Pose::from_translation(offset)));
        let point = Aabb::new(Vec3::ZERO, Vec3::ZERO);
        let first = boxes.next().unwrap_or(point);
        let Aabb { mins, maxs } = boxes.fold(first.merged(&point), |all, next| all.merged(&next));
        let reach = mins.abs().max(maxs.abs()).with_y(0.0).length();
        Self {
            bounds: Aabb::new(Vec3::new(-reach, mins.y, -reach), Vec3::new(reach, maxs.y, reach)),
            centre: first.center(),
            girth: collider.as_ref().map_or(0.0, |_| first.half_extents().with_y(f32::MAX).min_element()),
            is_seen_late: collider.is_none_or(|collider| collider.body != BodyKind::Kinematic),
            shape,
            zones,
            zone_shapes,
        }
    }

    pub fn bounds_at(&self, Transform { position, rotation }: Transform) -> Aabb {
        let Aabb { mins, maxs } = self.bounds;
        match rotation.to_array() {
            [0.0, _, 0.0, _] => Aabb::new(position + mins, position + maxs),
            _ => Aabb::from_half_extents(position, Vec3::splat(mins.abs().max(maxs).length_squared().sqrt())),
        }
    }

    pub fn sweep(
        &self,
        at: Transform,
        origin: Vec3,
        direction: Vec3,
        range: f32,
        radius: f32,
    ) -> Option<Touch> {
        let sweep = |shape: &Shape, offset: Vec3, rotation: Quat, range| {
            let pose = Pose::from_parts(at.position + rotation * offset, rotation);
            shape.sweep(&pose, origin, direction, range, radius)
        };
        let body = self.shape.as_ref().and_then(|shape| sweep(shape, Vec3::ZERO, at.rotation, range));
        // A projectile's step may end between the skin and a zone under it.
        let depth = body.map_or(range, |(distance, _)| distance + self.bounds.extents().element_sum());
        let zones = self.zone_shapes.iter().zip(self.zones.iter());
        let zones =
            zones.filter_map(|(shape, zone)| Some((sweep(shape, zone.offset, at.rotation, depth)?, zone)));
        let zone = zones.min_by(|(one, _), (other, _)| one.0.total_cmp(&other.0));
        let (distance, normal) = body
            .into_iter()
            .chain(zone.map(|(touch, _)| touch))
            .min_by(|one, other| one.0.total_cmp(&other.0))?;
        Some(Touch { distance, normal, zone: zone.map(|(_, zone)| zone.clone()) })
    }
}
