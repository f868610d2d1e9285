mod attachments;
mod bodies;
mod queries;
mod shapes;
mod triggers;

use serde_json::{Value, json};
use sim_core::Result;
use sim_core::math::Vec3;
use sim_core::physics::{BodyKind, ColliderTrait, Filter, Geometry, Hit, cast_ray, spawn_collider};
use sim_core::plugins::create_world;
use sim_core::schema::{Named, from_json};
use sim_core::step::{WorldOptions, step};
use sim_core::world::{Entity, Transform, Velocity, World};

fn empty_world() -> World {
    create_world([], WorldOptions::default()).unwrap()
}

fn fixed(shape: Value) -> ColliderTrait {
    ColliderTrait { shape: from_json::<Geometry>("test", shape).unwrap().into(), ..Default::default() }
}

fn block(size: [f32; 3]) -> ColliderTrait {
    fixed(json!({ "kind": "box", "size": size }))
}

fn ball(radius: f32) -> ColliderTrait {
    fixed(json!({ "kind": "sphere", "radius": radius }))
}

fn dynamic(collider: ColliderTrait) -> ColliderTrait {
    ColliderTrait { body: BodyKind::Dynamic, ..collider }
}

fn kinematic(collider: ColliderTrait) -> ColliderTrait {
    ColliderTrait { body: BodyKind::Kinematic, ..collider }
}

/// A flat square of one-metre cells about the origin.
fn grid(cells: u32) -> ColliderTrait {
    let (row, half) = (cells + 1, cells as f32 / 2.0);
    let positions: Vec<_> =
        (0..row * row).flat_map(|at| [(at % row) as f32 - half, 0.0, (at / row) as f32 - half]).collect();
    let corners = (0..cells * cells).map(|cell| cell / cells * row + cell % cells);
    let indices: Vec<_> = corners.flat_map(|a| [a, a + row, a + 1, a + 1, a + row, a + row + 1]).collect();
    fixed(json!({ "kind": "mesh", "positions": positions, "indices": indices }))
}

fn at(position: [f32; 3]) -> Transform {
    Transform { position: position.into(), ..Default::default() }
}

fn spawn(world: &mut World, collider: ColliderTrait, position: [f32; 3]) -> Entity {
    launch(world, collider, position, [0.0; 3])
}

fn launch(world: &mut World, collider: ColliderTrait, position: [f32; 3], linear: [f32; 3]) -> Entity {
    spawn_collider(world, collider, at(position), Velocity { linear: linear.into(), ..Default::default() })
        .unwrap()
}

/// A floor with its top at height 0.
fn spawn_floor(world: &mut World) -> Entity {
    spawn(world, block([200.0, 1.0, 200.0]), [0.0, -0.5, 0.0])
}

fn position(world: &World, entity: Entity) -> Vec3 {
    world.require::<Transform>(entity).unwrap().position
}

fn ray_down(world: &mut World, origin: [f32; 3]) -> Option<Hit> {
    cast_ray(world, origin.into(), Vec3::NEG_Y, 100.0, Filter::default()).unwrap()
}

pub fn run(world: &mut World, ticks: u32) {
    (0..ticks).for_each(|_| step(world).unwrap());
}

/// Every `E` that is raised from the start of `work` until `ticks` ticks after it.
pub fn events<E: Named>(
    world: &mut World,
    ticks: u32,
    work: impl FnOnce(&mut World) -> Result,
) -> Vec<(Entity, E)> {
    let (id, mut serial, mut heard) = (world.event_id::<E>().unwrap(), world.events().serial(), Vec::new());
    work(world).unwrap();
    for _ in 0..ticks {
        step(world).unwrap();
        let records = world.events().since(id, serial);
        heard.extend(records.map(|record| (record.entity, from_json("test", record.value.clone()).unwrap())));
        serial = world.events().serial();
    }
    heard
}

#[track_caller]
pub fn assert_near(actual: f32, expected: f32, tolerance: f32) {
    assert!((actual - expected).abs() <= tolerance, "{actual} is not within {tolerance} of {expected}");
}

fn seeded(cases: u32) -> proptest::test_runner::Config {
    let rng_seed = proptest::test_runner::RngSeed::Fixed(1);
    proptest::test_runner::Config { cases, rng_seed, failure_persistence: None, ..Default::default() }
}
