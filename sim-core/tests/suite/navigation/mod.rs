//! Paths, walks and chases, in worlds built as a native game builds them.

mod baking;
mod chase;
mod paths;
mod random;
mod walk;

use glam::Vec3Swizzles;
use serde_json::json;
use sim_core::math::{Quat, Vec3};
use sim_core::navigation::{Agent, Path, find_path};
use sim_core::physics::{BodyKind, ColliderTrait, Geometry, ShapeDescription, spawn_collider};
use sim_core::plugins::behaviours::behaviours;
use sim_core::plugins::characters::characters;
use sim_core::plugins::create_world;
use sim_core::schema::{Named, Shared};
use sim_core::step::{WorldOptions, step};
use sim_core::world::{Entity, Transform, Velocity, World};

fn empty_world() -> World {
    let plugins = [characters(json!({})).unwrap(), behaviours(json!({})).unwrap()];
    create_world(plugins, WorldOptions::default()).unwrap()
}

/// A world with a square floor, whose top is at 0.
fn floored(side: f32) -> World {
    let mut world = empty_world();
    block(&mut world, [0.0, -0.5, 0.0], [side, 1.0, side]);
    world
}

fn solid(world: &mut World, position: Vec3, size: Vec3, rotation: Quat, body: BodyKind) -> Entity {
    let shape = Shared::new(Geometry::new(ShapeDescription::Box { size }).unwrap());
    let collider = ColliderTrait { shape, body, ..Default::default() };
    spawn_collider(world, collider, Transform { position, rotation }, Velocity::default()).unwrap()
}

fn block(world: &mut World, position: [f32; 3], size: [f32; 3]) -> Entity {
    solid(world, position.into(), size.into(), Quat::IDENTITY, BodyKind::Fixed)
}

/// A wall along z = 0, from one x to another.
fn wall(world: &mut World, from: f32, to: f32) -> Entity {
    block(world, [(from + to) / 2.0, 1.5, 0.0], [to - from, 3.0, 0.4])
}

/// A floor with a wall across it, which has a 1.2 m door at x = 0 and a 3 m gate at x = 12.
fn door_and_gate() -> World {
    let mut world = floored(40.0);
    for (from, to) in [(-20.0, -0.6), (0.6, 10.5), (13.5, 20.0)] {
        wall(&mut world, from, to);
    }
    world
}

fn path(world: &mut World, from: [f32; 3], to: [f32; 3]) -> Path {
    find_path(world, from.into(), to.into(), &Agent::default()).unwrap()
}

fn length(path: &Path) -> f32 {
    path.points.array_windows().map(|[from, to]| from.xz().distance(to.xz())).sum()
}

fn end(path: &Path) -> Vec3 {
    *path.points.last().unwrap()
}

/// The x at which a line of points first crosses z = 0.
fn crossing(points: &[Vec3]) -> f32 {
    let [from, to] = points.array_windows().find(|[from, to]| from.z < 0.0 && to.z >= 0.0).unwrap();
    from.x + (to.x - from.x) * from.z / (from.z - to.z)
}

fn position(world: &World, entity: Entity) -> Vec3 {
    world.require::<Transform>(entity).unwrap().position
}

/// Steps the world. Gives where an entity was after each tick, and the values of one kind of event.
fn watch<E: Named>(world: &mut World, entity: Entity, ticks: u32) -> (Vec<Vec3>, Vec<E>) {
    let (id, mut trail, mut events) = (world.event_id::<E>().unwrap(), Vec::new(), Vec::new());
    for _ in 0..ticks {
        let serial = world.events().serial();
        step(world).unwrap();
        trail.push(position(world, entity));
        let records = world.events().since(id, serial).filter(|record| record.entity == entity);
        events.extend(records.map(|record| serde_json::from_value(record.value.clone()).unwrap()));
    }
    (trail, events)
}
