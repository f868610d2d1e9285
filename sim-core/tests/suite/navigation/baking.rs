use sim_core::navigation::{PathStatus, WORK_PER_TICK, bake_navigation, read_navigation};
use sim_core::plugins::behaviours::Chase;
use sim_core::plugins::characters::{place_character, walk_to};
use sim_core::step::hash_world;

use super::*;

/// More than any one tile of these worlds takes.
const TILE_WORK: u32 = 12_000;

fn crate_at(world: &mut World, x: f32, z: f32) -> Entity {
    solid(world, Vec3::new(x, 0.75, z), Vec3::splat(1.5), Quat::from_rotation_y(x), BodyKind::Kinematic)
}

fn scatter_crates(world: &mut World) {
    for index in 0..200 {
        crate_at(world, (index % 20) as f32 * 4.7 - 45.0, (index / 20) as f32 * 9.1 - 41.0);
    }
}

#[test]
fn a_world_that_never_navigates_bakes_nothing() {
    let world = &mut floored(100.0);
    place_character(world, &json!({})).unwrap();
    (0..40).for_each(|_| step(world).unwrap());
    assert_eq!(read_navigation(world).unwrap().tiles_baked, 0);
}

#[test]
fn a_floor_of_kilometres_costs_only_the_tiles_that_are_needed() {
    let world = &mut floored(20_000.0);
    block(world, [9040.0, 2.0, 9000.0], [6.0, 4.0, 6.0]);
    let round = path(world, [9000.0, 0.0, 9000.0], [9080.0, 0.0, 9000.0]);
    assert_eq!(round.status, PathStatus::Complete);
    assert!(read_navigation(world).unwrap().tiles < 60);

    let roof = path(world, [9000.0, 0.0, 9000.0], [9040.0, 4.0, 9000.0]);
    assert_eq!((roof.status, roof.cut_short), (PathStatus::Partial, false));
    assert!(read_navigation(world).unwrap().tiles < 200);
    assert_eq!(bake_navigation(world, None, &Agent::default()).unwrap_err().code, "area-too-large");
}

#[test]
fn one_crate_bakes_only_the_tile_under_it_again() {
    let world = &mut floored(100.0);
    bake_navigation(world, None, &Agent::default()).unwrap();
    let baked = |world: &mut World, ticks| {
        let before = read_navigation(world).unwrap().tiles_baked;
        (0..ticks).for_each(|_| step(world).unwrap());
        read_navigation(world).unwrap().tiles_baked - before
    };
    let is_straight = |world: &mut World| path(world, [1.0, 0.0, 5.0], [9.0, 0.0, 5.0]).points.len() == 2;
    let box_ = crate_at(world, 5.0, 5.0);
    assert_eq!((baked(world, 25), is_straight(world)), (0, true));
    assert_eq!((baked(world, 10), is_straight(world)), (1, false));
    world.edit(box_, |velocity: &mut Velocity| velocity.linear.x = 0.1).unwrap();
    assert_eq!((baked(world, 60), is_straight(world)), (1, true));
}

#[test]
fn n3_two_hundred_crates_are_baked_in_under_the_budget_and_she_reroutes() {
    let world = &mut floored(100.0);
    for (from, to) in [(-50.0, -0.6), (0.6, 10.5), (13.5, 50.0)] {
        wall(world, from, to);
    }
    bake_navigation(world, None, &Agent::default()).unwrap();
    let her = place_character(world, &json!({ "position": [0, 0, -20] })).unwrap();
    walk_to(world, her, Vec3::Z * 8.0, 0.0).unwrap();
    scatter_crates(world);
    crate_at(world, 0.0, 0.0);

    let (mut trail, mut busy_ticks) = (Vec::new(), 0);
    for _ in 0..600 {
        let before = read_navigation(world).unwrap().work_done;
        step(world).unwrap();
        let work = read_navigation(world).unwrap().work_done - before;
        assert!(work < f64::from(WORK_PER_TICK + TILE_WORK), "{work} on tick {}", world.tick());
        busy_ticks += u32::from(work > 0.0);
        trail.push(position(world, her));
    }
    assert!(busy_ticks > 10);
    assert_eq!(read_navigation(world).unwrap().waiting_tiles, 0);
    assert!((10.8..13.2).contains(&crossing(&trail)));
    assert!(position(world, her).abs_diff_eq(Vec3::Z * 8.0, 0.02));
}

/// Two worlds with the same colliders, of which the second is asked for paths all the while.
#[test]
fn asking_for_paths_never_changes_what_a_world_does() {
    let [quiet, asked] = [false, true].map(|asks| {
        let world = &mut floored(100.0);
        let ask =
            |world: &mut World, x: f32| drop(asks.then(|| path(world, [x, 0.0, -45.0], [-x, 0.0, 45.0])));
        ask(world, 40.0);
        scatter_crates(world);
        let her = place_character(world, &json!({ "position": [2, 0, -36] })).unwrap();
        for index in 0..30 {
            let chaser = world.spawn().unwrap();
            let position = Vec3::new(index as f32 * 3.0 - 45.0, 0.0, index as f32 * 2.9 - 44.0);
            world.set(chaser, Transform { position, ..Transform::default() }).unwrap();
            world.set(chaser, Chase::default()).unwrap();
        }
        walk_to(world, her, Vec3::new(-30.0, 0.0, 36.0), 0.0).unwrap();
        for tick in 0..120 {
            ask(world, (tick * 7 % 80 - 40) as f32);
            step(world).unwrap();
        }
        hash_world(world)
    });
    assert_eq!(quiet, asked);
}
