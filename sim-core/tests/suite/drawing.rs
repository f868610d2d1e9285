use glam::Mat4;
use sim_core::drawing::{fill_matrices, pose, remember};
use sim_core::math::{Quat, Vec3};
use sim_core::plugins::core::{Correction, teleport};
use sim_core::plugins::create_world;
use sim_core::step::{WorldOptions, step};
use sim_core::world::{Entity, Transform, Velocity, World};

/// A runner that has gone from x = 0 to x = 1 on the last tick.
fn runner() -> (World, Entity) {
    let mut world = create_world(Vec::new(), WorldOptions::default()).unwrap();
    let runner = world.spawn().unwrap();
    world.set(runner, Transform::default()).unwrap();
    world.set(runner, Velocity { linear: Vec3::X * 60.0, ..Velocity::default() }).unwrap();
    tick(&mut world);
    (world, runner)
}

fn tick(world: &mut World) {
    remember(world);
    step(world).unwrap();
}

#[track_caller]
fn assert_drawn_at(world: &mut World, entity: Entity, alpha: f32, x: f32) {
    let drawn = pose(world, entity.slot(), alpha).unwrap().position;
    assert!(drawn.abs_diff_eq(Vec3::X * x, 1e-4), "drawn at {drawn}, not at x = {x}");
}

#[test]
fn blends_between_the_last_two_ticks() {
    let (mut world, runner) = runner();
    assert_drawn_at(&mut world, runner, 0.25, 0.25);
    tick(&mut world);
    assert_drawn_at(&mut world, runner, 0.0, 1.0);
    assert_drawn_at(&mut world, runner, 1.0, 2.0);
}

#[test]
fn turns_the_short_way_round() {
    let (mut world, runner) = runner();
    let turned = -Quat::from_rotation_y(0.2);
    world.edit(runner, |transform: &mut Transform| transform.rotation = turned).unwrap();
    let drawn = pose(&mut world, runner.slot(), 0.5).unwrap().rotation;
    assert!((drawn * Vec3::X).abs_diff_eq(Quat::from_rotation_y(0.1) * Vec3::X, 1e-5));
}

#[test]
fn draws_no_point_within_a_teleport() {
    let (mut world, runner) = runner();
    teleport(&mut world, runner, Vec3::X * 3.0).unwrap();
    assert_drawn_at(&mut world, runner, 0.5, 3.0);
    tick(&mut world);
    assert_drawn_at(&mut world, runner, 0.5, 3.5);
}

#[test]
fn a_newcomer_does_not_slide_from_the_last_holder_of_its_slot() {
    let (mut world, runner) = runner();
    world.destroy(runner).unwrap();
    assert_eq!(pose(&mut world, runner.slot(), 0.5), None);
    let newcomer = world.spawn().unwrap();
    world.set(newcomer, Transform { position: Vec3::X * 9.0, ..Transform::default() }).unwrap();
    assert_eq!(newcomer.slot(), runner.slot());
    assert_drawn_at(&mut world, newcomer, 0.5, 9.0);
}

#[test]
fn a_correction_between_ticks_moves_nothing_that_is_drawn() {
    let (mut world, runner) = runner();
    world.edit(runner, |transform: &mut Transform| transform.position.x += 0.5).unwrap();
    world.set(runner, Correction { offset: Vec3::X * -0.5 }).unwrap();
    assert_drawn_at(&mut world, runner, 0.25, 0.25);
    tick(&mut world);
    assert_drawn_at(&mut world, runner, 0.0, 1.0);
}

#[test]
fn matrices_hold_the_poses_of_those_that_have_one() {
    let (mut world, _) = runner();
    let spawn = |world: &mut World, index: u32| {
        let (entity, amount) = (world.spawn().unwrap(), index as f32);
        let rotation = Quat::from_axis_angle(Vec3::new(1.0, amount, -2.0).normalize(), amount);
        world.set(entity, Transform { position: Vec3::splat(amount), rotation }).unwrap();
        world.set(entity, Velocity { linear: Vec3::Z * amount, angular: Vec3::X * amount }).unwrap();
        entity
    };
    let crowd: Vec<_> = (0..50).map(|index| spawn(&mut world, index)).collect();
    tick(&mut world);
    teleport(&mut world, crowd[9], Vec3::NEG_X).unwrap();
    world.set(crowd[17], Correction { offset: Vec3::Y }).unwrap();
    world.remove::<Transform>(crowd[26]).unwrap();
    world.destroy(crowd[37]).unwrap();
    spawn(&mut world, 99);

    for stride in [1, 2, 3] {
        let slots: Vec<_> =
            crowd.iter().step_by(stride).map(|entity| entity.slot()).chain([1 << 20]).collect();
        let mut matrices = Vec::new();
        let count = fill_matrices(&mut world, &slots, 0.3, &mut matrices);
        let poses: Vec<_> = slots.iter().filter_map(|slot| pose(&mut world, *slot, 0.3)).collect();
        assert_eq!(count, poses.len());
        for (matrix, Transform { position, rotation }) in matrices.iter().zip(poses) {
            assert!(
                Mat4::from_cols_array(matrix)
                    .abs_diff_eq(Mat4::from_rotation_translation(rotation, position), 1e-5)
            );
        }
    }
}
