//! Colliders, bodies and attachments. A shape crosses as JSON, with its long lists of numbers packed beside it.

use serde_json::Map;
use sim_core::Result;
use sim_core::math::Vec3;
use sim_core::physics::{self, ColliderTrait, Geometry, ShapeDescription};
use sim_core::plugins::core;
use sim_core::schema::{Value, from_json, parse_json};
use sim_core::step::add_to_scene;
use sim_core::world::{Entity, Transform, Velocity, patched};
use wasm_bindgen::prelude::*;

use crate::convert::entity;
use crate::door::{Export, with_world};

/// An author's object of options, from which each part takes its own.
pub(crate) struct Options {
    place: &'static str,
    pub rest: Map<String, Value>,
}

impl Options {
    pub fn parse(place: &'static str, json: &str) -> Result<Self> {
        Ok(Self { place, rest: from_json(place, parse_json(place, json)?)? })
    }

    pub fn geometry(&mut self, packed: &[f64]) -> Result<Geometry> {
        let place = format!("{}.shape", self.place);
        let description =
            ShapeDescription::read(&place, self.rest.remove("shape").unwrap_or_default(), packed)?;
        Geometry::new(description).map_err(|error| error.within(place))
    }

    pub fn transform(&mut self) -> Result<Transform> {
        let given = ["position", "rotation"].into_iter().filter_map(|name| self.rest.remove_entry(name));
        let Transform { position, rotation } = patched(self.place, Transform::default(), given.collect())?;
        Ok(Transform { position, rotation: rotation.normalize() })
    }

    fn velocity(&mut self) -> Result<Velocity> {
        let place = format!("{}.velocity", self.place);
        let given = self.rest.remove("velocity").map(|given| from_json(&place, given)).transpose()?;
        patched(&place, Velocity::default(), given.unwrap_or_default())
    }
}

fn read_collider(
    place: &'static str,
    json: &str,
    packed: &[f64],
) -> Result<(ColliderTrait, Transform, Velocity)> {
    let mut options = Options::parse(place, json)?;
    let (shape, transform, velocity) = (options.geometry(packed)?, options.transform()?, options.velocity()?);
    let collider =
        patched(options.place, ColliderTrait { shape: shape.into(), ..Default::default() }, options.rest)?;
    Ok((collider, transform, velocity))
}

#[wasm_bindgen(js_name = spawnCollider)]
pub fn spawn_collider(options: &str, packed: &[f64]) -> Export<u32> {
    let (collider, transform, velocity) = read_collider("spawnCollider", options, packed)?;
    with_world(|world| physics::spawn_collider(world, collider, transform, velocity).map(Entity::slot))
}

/// Gives a scene's entity its collider, whose shape may not have been known as it spawned.
#[wasm_bindgen(js_name = addSceneCollider)]
pub fn add_scene_collider(slot: u32, options: &str, packed: &[f64]) -> Export {
    let (collider, _, velocity) = read_collider("collider", options, packed)?;
    with_world(|world| {
        let entity = entity(world, slot)?;
        physics::add_collider(world, entity, collider, velocity).map(|()| add_to_scene(world, entity))
    })
}

#[wasm_bindgen(js_name = applyImpulse)]
#[expect(clippy::too_many_arguments)]
pub fn apply_impulse(
    slot: u32,
    x: f32,
    y: f32,
    z: f32,
    at_point: bool,
    at_x: f32,
    at_y: f32,
    at_z: f32,
) -> Export {
    let point = at_point.then(|| Vec3::new(at_x, at_y, at_z));
    with_world(|world| physics::apply_impulse(world, entity(world, slot)?, Vec3::new(x, y, z), point))
}

#[wasm_bindgen(js_name = attachTo)]
pub fn attach_to(child: u32, parent: u32, offset: &str) -> Export {
    let Transform { position, rotation } =
        patched("attach", Transform::default(), Options::parse("attach", offset)?.rest)?;
    let offset = Transform { position, rotation: rotation.normalize() };
    with_world(|world| core::attach(world, entity(world, child)?, entity(world, parent)?, offset))
}
