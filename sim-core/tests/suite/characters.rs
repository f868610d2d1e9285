//! The `characters` plugin, as a native game uses it.

use serde_json::json;
use sim_core::math::Vec3;
use sim_core::physics::{BodyKind, ColliderTrait, Geometry, ShapeDescription, spawn_collider};
use sim_core::plugins::characters::{Character, add_speed_modifier, characters, place_character};
use sim_core::plugins::create_world;
use sim_core::schema::Shared;
use sim_core::step::{Controls, WorldOptions, replay, step};
use sim_core::world::{Entity, Transform, Velocity, World};

fn block(world: &mut World, position: [f32; 3], size: [f32; 3], body: BodyKind) -> Entity {
    let shape = Shared::new(Geometry::new(ShapeDescription::Box { size: size.into() }).unwrap());
    let transform = Transform { position: position.into(), ..Transform::default() };
    spawn_collider(world, ColliderTrait { shape, body, ..Default::default() }, transform, Velocity::default())
        .unwrap()
}

#[test]
fn her_streamed_traits_are_all_that_a_replay_needs() {
    let plugin = characters(json!({ "acceleration": 30 })).unwrap();
    let world = &mut create_world([plugin], WorldOptions::default()).unwrap();
    block(world, [1000.0, -0.5, 0.0], [100.0, 1.0, 100.0], BodyKind::Fixed);
    block(world, [1003.0, 0.15, 0.0], [2.0, 0.3, 100.0], BodyKind::Kinematic);
    block(world, [1008.0, 2.0, 0.0], [1.0, 4.0, 100.0], BodyKind::Fixed);
    let her = place_character(world, &json!({ "position": [1000, 0, 0] })).unwrap();
    add_speed_modifier(world, her, "mud", 0.7, 1.0).unwrap();
    let controls =
        |tick: u32| Controls { move_x: 0.8, move_z: 0.6, jump: tick % 70 == 65, ..Controls::default() };
    let save = |world: &World| -> Vec<_> {
        world.state_tables().into_iter().filter_map(|(id, _)| Some((id, world.row(her, id)?))).collect()
    };

    let mut history = vec![save(world)];
    for tick in 0..180 {
        world.set(her, controls(tick)).unwrap();
        step(world).unwrap();
        history.push(save(world));
    }
    assert!(world.require::<Character>(her).unwrap().grounded);
    assert!(
        (world.require::<Transform>(her).unwrap().position * Vec3::X).abs_diff_eq(Vec3::X * 1007.15, 1e-3)
    );

    world.set_predicted(Some(her));
    for start in (0..168).step_by(7) {
        for (id, row) in &history[start as usize] {
            world.set_row(her, *id, row).unwrap();
        }
        world.set_tick(start);
        for tick in start..start + 12 {
            world.set(her, controls(tick)).unwrap();
            replay(world).unwrap();
            assert_eq!(save(world), history[tick as usize + 1]);
        }
    }
}
