//! A scene that must end on the same bits everywhere. The bindings' suite runs it in Chromium and Firefox,
//! and tests/net/pinned.test.ts builds it again through the package.

use serde_json::{Value, json};
use sim_core::math::Vec3;
use sim_core::physics::{BodyKind, ColliderTrait, Geometry, spawn_collider};
use sim_core::plugins::behaviours::Chase;
use sim_core::plugins::characters::place_character;
use sim_core::plugins::tracks::{Track, TrackMover, spawn_track};
use sim_core::schema::from_json;
use sim_core::step::{Controlled, Controls};
use sim_core::world::{Entity, Transform, Velocity, World};

pub const PLUGINS: [&str; 3] = ["characters", "behaviours", "tracks"];
pub const SEED: f64 = 7.0;

fn at(x: f32, y: f32, z: f32) -> Transform {
    Transform { position: Vec3::new(x, y, z), ..Transform::default() }
}

fn collider(world: &mut World, shape: Value, body: BodyKind, place: Transform, angular: Vec3) -> Entity {
    let shape = from_json::<Geometry>("shape", shape).unwrap().into();
    let velocity = Velocity { angular, ..Velocity::default() };
    spawn_collider(world, ColliderTrait { shape, body, ..Default::default() }, place, velocity).unwrap()
}

/// Gives the first character, body, chaser and rider.
fn build(world: &mut World) -> [Entity; 4] {
    let corner = |at: i32| [at % 17 * 3 - 24, (at * 7 + at / 17 * 3) % 5, at / 17 * 3 - 24].map(f64::from);
    let positions: Vec<_> = (0..17 * 17).map(corner).flat_map(|[x, y, z]| [x, y / 8.0, z]).collect();
    let cells = (0..16 * 16).map(|cell| cell / 16 * 17 + cell % 16);
    let indices: Vec<_> = cells.flat_map(|a| [a, a + 17, a + 1, a + 1, a + 17, a + 18]).collect();
    let mesh = json!({ "kind": "mesh", "positions": positions, "indices": indices });
    collider(world, mesh, BodyKind::Fixed, at(0.0, 0.0, 0.0), Vec3::ZERO);
    let wall = json!({ "kind": "box", "size": [14, 4, 1] });
    collider(world, wall, BodyKind::Fixed, at(0.0, 1.0, -8.0), Vec3::ZERO);

    let characters =
        [0, 1, 2].map(|x| place_character(world, &json!({ "position": [x * 2 - 4, 1, -2] })).unwrap());
    let shapes = [json!({ "kind": "box", "size": [1, 1, 1] }), json!({ "kind": "sphere", "radius": 0.5 })];
    let bodies: [_; 16] = std::array::from_fn(|index| {
        let place = at((index % 4) as f32 * 0.75, 2.0 + index as f32 * 1.25, (index % 3) as f32 * 0.5);
        collider(world, shapes[index % 2].clone(), BodyKind::Dynamic, place, Vec3::new(1.0, 2.0, 3.0))
    });
    let chasers: [_; 8] = std::array::from_fn(|index| {
        let chaser = world.spawn().unwrap();
        world.set(chaser, at(index as f32 - 4.0, 0.5, -16.0)).unwrap();
        world.set(chaser, Chase::default()).unwrap();
        chaser
    });
    let points = [[20.0, 2.0, 0.0], [0.0, 6.0, 20.0], [-20.0, 2.0, 0.0], [0.0, 3.0, -20.0]].map(Vec3::from);
    let track =
        spawn_track(world, Track { points: points.to_vec().into(), closed: true, ..Default::default() });
    let (track, rider) = (world.id(track.unwrap()), world.spawn().unwrap());
    world.set(rider, TrackMover { track, speed: 12.0, acceleration: 1.0, ..Default::default() }).unwrap();
    [characters[0], bodies[0], chasers[0], rider]
}

type Work<'a> = &'a mut dyn FnMut(&mut World);

/// Runs the scene through a host's own ways to lend its world and to step it, and checks its end.
pub fn run(lend: &dyn Fn(Work), step: &dyn Fn(), hash: &dyn Fn() -> String) {
    let mut watched = [Entity::WORLD; 4];
    lend(&mut |world| watched = build(world));
    for tick in 0..600 {
        lend(&mut |world| {
            for (index, her) in world.holders::<Controlled>().into_iter().enumerate() {
                let [move_x, move_z] =
                    [[1.0, 0.5], [-0.25, 1.0], [-1.0, -0.5], [0.25, -1.0]][(tick / 70 + index) % 4];
                let steer = |controls: &mut Controls| {
                    *controls = Controls { move_x, move_z, jump: tick % 90 == 60, ..*controls }
                };
                Controls::update(world, her, steer).unwrap();
            }
        });
        step();
    }
    let mut figures = json!({});
    lend(&mut |world| {
        for (name, entity) in ["character", "body", "chaser", "rider"].into_iter().zip(watched) {
            let Vec3 { x, y, z } = world.require::<Transform>(entity).unwrap().position;
            figures[name] = format!("{x:.3} {y:.3} {z:.3}").into();
        }
    });
    let pinned: Value = serde_json::from_str(include_str!("pinned.json")).unwrap();
    assert_eq!(json!({ "hash": hash(), "figures": figures }), pinned);
}
