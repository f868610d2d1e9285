//! Spatial queries. They take plain numbers and leave their answer in memory, so a ray makes no garbage
//! but its hit. A hit is answered as its distance, point and normal, then the youngest birth so far.
#![expect(clippy::too_many_arguments)]

use sim_core::Result;
use sim_core::math::Vec3;
use sim_core::physics::{self, Filter, Hit, Pose, Region, Shape, pose_of};
use sim_core::world::{Entity, QueryId, World};
use wasm_bindgen::prelude::*;

use crate::convert::{NO_SLOT, answer};
use crate::door::{Export, hot, with_world};
use crate::physics::Options;

fn living(world: &World, slots: &[u32]) -> Vec<Entity> {
    slots.iter().filter_map(|slot| world.at(*slot)).collect()
}

fn filtered<T>(
    (query, exclude, layers, triggers): (Option<u32>, &[u32], u32, bool),
    search: impl FnOnce(&mut World, Filter) -> Result<T>,
) -> Export<T> {
    with_world(|world| {
        let exclude = &living(world, exclude);
        search(world, Filter { query: query.map(QueryId), exclude, layers, triggers })
    })
}

fn answer_hit(world: &World, hit: Option<Hit>) -> u32 {
    let Some(Hit { slot, distance, point, normal, .. }) = hit else { return NO_SLOT };
    let [a, b, c, d, e, f, g] =
        [distance, point.x, point.y, point.z, normal.x, normal.y, normal.z].map(f64::from);
    answer(&[a, b, c, d, e, f, g, world.last_birth() as f64]);
    slot
}

fn placed_shape(place: &'static str, json: &str, packed: &[f64]) -> Result<(Shape, Pose)> {
    let mut options = Options::parse(place, json)?;
    Ok((options.geometry(packed)?.shape().clone(), pose_of(options.transform()?)))
}

#[wasm_bindgen(js_name = castRay)]
#[rustfmt::skip]
pub fn cast_ray(
    x: f32, y: f32, z: f32, dx: f32, dy: f32, dz: f32, range: f32,
    query: Option<u32>, exclude: &[u32], layers: u32, triggers: bool,
) -> u32 {
    hot(filtered((query, exclude, layers, triggers), |world, filter| {
        let hit = physics::cast_ray(world, Vec3::new(x, y, z), Vec3::new(dx, dy, dz), range, filter);
        hit.map(|hit| answer_hit(world, hit)).map_err(|error| error.within("castRay"))
    }))
}

#[wasm_bindgen(js_name = castShape)]
#[rustfmt::skip]
pub fn cast_shape(
    placed: &str, packed: &[f64], dx: f32, dy: f32, dz: f32, range: f32,
    query: Option<u32>, exclude: &[u32], layers: u32, triggers: bool,
) -> Export<u32> {
    let (shape, pose) = placed_shape("castShape", placed, packed)?;
    filtered((query, exclude, layers, triggers), |world, filter| {
        let hit = physics::cast_shape(world, &shape, pose, Vec3::new(dx, dy, dz), range, filter);
        hit.map(|hit| answer_hit(world, hit)).map_err(|error| error.within("castShape"))
    })
}

#[wasm_bindgen(js_name = findOverlaps)]
#[rustfmt::skip]
pub fn find_overlaps(
    placed: &str, packed: &[f64],
    query: Option<u32>, exclude: &[u32], layers: u32, triggers: bool,
) -> Export<Vec<u32>> {
    let (shape, pose) = placed_shape("findOverlaps", placed, packed)?;
    filtered((query, exclude, layers, triggers), |world, filter| {
        Ok(physics::find_overlaps(world, &shape, pose, filter)?.into_iter().map(Entity::slot).collect())
    })
}

fn region(
    place: &str,
    point: [f32; 3],
    range: f32,
    to: [f32; 3],
    cone: ([f32; 3], Option<f32>),
) -> Result<Region> {
    let cone = cone.1.map(|half_angle| (cone.0.into(), half_angle));
    Region::new(point.into(), range, Some(to.into()), cone).map_err(|error| error.within(place))
}

#[wasm_bindgen(js_name = findNearest)]
#[rustfmt::skip]
pub fn find_nearest(
    query: u32, exclude: &[u32], x: f32, y: f32, z: f32, range: f32,
    to_x: f32, to_y: f32, to_z: f32, dx: f32, dy: f32, dz: f32, half_angle: Option<f32>,
) -> u32 {
    hot(with_world(|world| {
        let region = region("findNearest", [x, y, z], range, [to_x, to_y, to_z], ([dx, dy, dz], half_angle))?;
        let found = physics::find_nearest(world, QueryId(query), region, &living(world, exclude))?;
        Ok(found.map_or(NO_SLOT, |found| found.slot))
    }))
}

#[wasm_bindgen(js_name = findWithin)]
#[rustfmt::skip]
pub fn find_within(
    query: u32, exclude: &[u32], x: f32, y: f32, z: f32, range: f32,
    to_x: f32, to_y: f32, to_z: f32, dx: f32, dy: f32, dz: f32, half_angle: Option<f32>,
) -> Vec<u32> {
    hot(with_world(|world| {
        let region = region("findWithin", [x, y, z], range, [to_x, to_y, to_z], ([dx, dy, dz], half_angle))?;
        let found = physics::find_within(world, QueryId(query), region, &living(world, exclude))?;
        Ok(found.iter().map(|found| found.slot).collect())
    }))
}
