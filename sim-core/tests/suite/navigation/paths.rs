use sim_core::navigation::PathStatus::{Complete, Failed, Partial};
use sim_core::navigation::{find_walkable_point, move_along_navmesh};
use sim_core::physics::Layers;

use super::*;

#[test]
fn n1_nothing_inside_a_solid_is_walkable() {
    let world = &mut floored(40.0);
    block(world, [0.0, 2.0, 0.0], [6.0, 4.0, 6.0]);
    let inside = find_walkable_point(world, Vec3::ZERO, Some(3.0), &Agent::default()).unwrap();
    assert_eq!(inside, None);
    for y in [0.0, 2.0] {
        let path = path(world, [-10.0, 0.0, 0.0], [0.0, y, 0.0]);
        assert_eq!(path.status, Partial);
        assert!(end(&path).abs_diff_eq(Vec3::new(-3.35, 0.0, 0.0), 0.11), "{path:?}");
    }
}

#[test]
fn n2_she_starts_on_her_side_of_a_wall() {
    for (step, thickness) in (0..40).flat_map(|step| [(step, 0.01), (step, 0.3)]) {
        let (world, turn) = (&mut floored(20.0), Quat::from_rotation_y(step as f32 * 0.19));
        let centre = Vec3::new(0.013, 0.0, 0.007) * step as f32;
        solid(world, centre + Vec3::Y, Vec3::new(40.0, 3.0, thickness), turn, BodyKind::Fixed);
        let at = |z: f32| (centre + turn * Vec3::Z * z).to_array();
        let path = path(world, at(thickness / 2.0 + 0.05), at(-3.0));
        assert_eq!(path.status, Partial);
        assert!(path.points.iter().all(|&point| (turn.inverse() * (point - centre)).z > 0.1), "{path:?}");
    }
}

#[test]
fn n2_a_path_says_how_far_it_gets() {
    let world = &mut floored(20.0);
    block(world, [17.0, -0.5, 0.0], [6.0, 1.0, 6.0]);
    for goal in [[17.0, 0.0, 0.0], [900.0, 0.0, 0.0], [11.5, 0.0, 0.0]] {
        let path = path(world, [0.0; 3], goal);
        assert_eq!(path.status, Partial);
        assert!((9.5..9.9).contains(&end(&path).x), "{path:?}");
    }
    let here = path(world, [1.0, 0.0, 2.0], [1.0, 0.0, 2.0]);
    assert_eq!((here.status, length(&here)), (Complete, 0.0));
    let nowhere = path(world, [0.0, 50.0, 0.0], [0.0; 3]);
    assert_eq!((nowhere.status, nowhere.points), (Failed, vec![]));
    assert_eq!(path(&mut empty_world(), [0.0; 3], [1.0; 3]).status, Failed);
}

#[test]
fn n2_a_maze_of_600_turns_is_walked_to_its_end() {
    let world = &mut empty_world();
    block(world, [301.0, -0.5, 0.0], [606.0, 1.0, 8.0]);
    for turn in 0..600 {
        block(world, [turn as f32 + 1.0, 1.5, if turn % 2 == 0 { 1.0 } else { -1.0 }], [0.0001, 3.0, 6.0]);
    }
    let path = path(world, [0.0; 3], [602.0, 0.0, 0.0]);
    assert_eq!(path.status, Complete);
    let turns = path.points.array_windows().filter(|[from, to]| from.z * to.z < 0.0).count();
    assert_eq!(turns, 599);
}

#[test]
fn n4_a_large_body_takes_the_gate() {
    let world = &mut door_and_gate();
    let [small, large] = [0.35, 1.0].map(|radius| {
        let agent = Agent { radius, ..Agent::default() };
        find_path(world, Vec3::NEG_Z * 5.0, Vec3::Z * 5.0, &agent).unwrap()
    });
    assert_eq!((small.status, large.status), (Complete, Complete));
    assert_eq!(length(&small), 10.0);
    assert!((11.4..12.6).contains(&crossing(&large.points)), "{large:?}");
}

#[test]
fn a_door_is_open_at_any_angle_if_she_fits_with_a_margin_and_shut_if_she_does_not() {
    for (radius, width, status) in
        [(0.35, 1.0, Complete), (0.35, 0.68, Partial), (1.0, 1.95, Partial), (0.2, 0.6, Complete)]
    {
        for step in 0..24 {
            let (world, turn) = (&mut floored(12.0), Quat::from_rotation_y(step as f32 * 0.131));
            let at = |x: f32, y: f32, z: f32| turn * Vec3::new(x + step as f32 * 0.017, y, z);
            for side in [-1.0, 1.0] {
                solid(
                    world,
                    at(side * (5.0 + width / 2.0), 1.5, 0.0),
                    Vec3::new(10.0, 3.0, 0.3),
                    turn,
                    BodyKind::Fixed,
                );
            }
            let agent = Agent { radius, ..Agent::default() };
            let path = find_path(world, at(1.0, 0.0, -3.0), at(1.0, 0.0, 3.0), &agent).unwrap();
            assert_eq!(path.status, status, "radius {radius}, width {width}, step {step}");
        }
    }
}

#[test]
fn ledges_slopes_and_ceilings_are_judged_by_her_own_limits() {
    for (height, status) in [(0.39, Complete), (0.45, Partial)] {
        let world = &mut floored(20.0);
        block(world, [5.0, height / 2.0, 0.0], [6.0, height, 6.0]);
        assert_eq!(path(world, [-3.0, 0.0, 0.0], [5.0, height, 0.0]).status, status);
    }
    for (degrees, status) in [(44.0_f32, Complete), (46.0, Partial)] {
        let (world, tilt) = (&mut floored(30.0), Quat::from_rotation_z(degrees.to_radians()));
        solid(world, tilt * Vec3::new(4.0, -0.5, 0.0), Vec3::new(12.0, 1.0, 4.0), tilt, BodyKind::Fixed);
        assert_eq!(path(world, [-5.0, 0.0, 0.0], (tilt * Vec3::X * 8.0).into()).status, status);
    }
    for (headroom, status) in [(1.85, Complete), (1.75, Partial)] {
        let world = &mut floored(20.0);
        block(world, [0.0, headroom + 1.0, 0.0], [30.0, 2.0, 2.0]);
        assert_eq!(path(world, [0.0, 0.0, -5.0], [0.0, 0.0, 5.0]).status, status);
    }
}

#[test]
fn stairs_lead_to_a_floor_right_above_her_and_cracks_are_crossed() {
    let world = &mut floored(30.0);
    for plank in 0..10 {
        block(world, [0.0, 2.6, plank as f32 - 4.5], [10.0, 0.2, 0.94]);
    }
    for stair in 0..15 {
        let rise = 2.7 - 0.18 * stair as f32;
        block(world, [5.14 + 0.28 * stair as f32, rise / 2.0, 3.0], [0.28, rise, 2.0]);
    }
    let path = path(world, [0.0, 0.0, -3.0], [0.0, 2.7, -3.0]);
    assert_eq!(path.status, Complete);
    assert!(end(&path).abs_diff_eq(Vec3::new(0.0, 2.7, -3.0), 0.01));
    assert!(path.points.iter().any(|point| point.x > 8.0), "{path:?}");
}

#[test]
fn a_path_is_taut_and_keeps_clear_of_corners() {
    let world = &mut floored(200.0);
    assert_eq!(path(world, [-83.0, 0.0, -41.0], [77.0, 0.0, 62.0]).points.len(), 2);
    wall(world, -10.0, 10.0);
    let path = path(world, [1.0, 0.0, -30.0], [1.0, 0.0, 30.0]);
    assert!((10.3..10.7).contains(&crossing(&path.points)), "{path:?}");
    assert!((62.7..63.2).contains(&length(&path)), "{path:?}");
}

#[test]
fn a_move_slides_along_walls_and_follows_the_ground() {
    let (world, tilt) = (&mut empty_world(), Quat::from_rotation_z(0.3));
    solid(world, tilt * Vec3::NEG_Y * 0.5, Vec3::new(40.0, 1.0, 40.0), tilt, BodyKind::Fixed);
    block(world, [0.0, 0.0, 2.0], [40.0, 20.0, 0.1]);
    let end = move_along_navmesh(world, Vec3::ZERO, Vec3::new(12.0, 0.0, 6.0), &Agent::default());
    let end = end.unwrap().unwrap();
    assert!(end.xz().abs_diff_eq([12.0, 1.6].into(), 0.11), "{end}");
    assert!((tilt.inverse() * end).y.abs() < 0.01, "{end}");
}

#[test]
fn triggers_and_colliders_that_she_passes_through_are_no_obstacles() {
    let world = &mut floored(20.0);
    let wall = wall(world, -10.0, 10.0);
    let status = |world: &mut World, trigger, collides_with| {
        world
            .edit(wall, |wall: &mut ColliderTrait| {
                (wall.trigger, wall.collides_with) = (trigger, collides_with)
            })
            .unwrap();
        path(world, [0.0, 0.0, -5.0], [0.0, 0.0, 5.0]).status
    };
    assert_eq!(status(world, false, u32::MAX), Partial);
    assert_eq!(status(world, true, u32::MAX), Complete);
    assert_eq!(status(world, false, u32::MAX), Partial);
    assert_eq!(status(world, false, !Layers::CHARACTER.member), Complete);
}
