use super::*;

#[test]
fn c1_she_keeps_her_speed_along_a_wall_and_jumps_as_high_as_in_the_open() {
    for turn in [0.0_f32, 17.0] {
        for angle in [2.0, 30.0, 85.0] {
            for (jump, pieces) in [(false, 1), (true, 1), (false, 100), (true, 100)] {
                let mut yard = Yard::with_floor();
                let rotation = Quat::from_rotation_y(-turn.to_radians());
                let length = 100.0 / pieces as f32;
                for piece in 0..pieces {
                    let centre = Vec3::new((piece as f32 + 0.5) * length - 5.0, 3.0, 0.9);
                    yard.add(
                        Shape::cuboid(Vec3::new(length, 6.0, 1.0)).unwrap(),
                        rotation * centre,
                        rotation,
                    );
                }
                let expected = 5.0 * heading(angle).x * DT;
                let mut highest = 0.0_f32;
                for _ in 0..300 {
                    let before = yard.state.position;
                    let after = yard.tick(heading(angle + turn) * 5.0, jump);
                    assert_near((rotation.inverse() * (after - before)).x, expected, expected * 0.002);
                    assert!((rotation.inverse() * after).z < 0.0501);
                    highest = highest.max(after.y);
                }
                assert_near(highest, if jump { JUMP_HEIGHT } else { 0.0 }, 1e-3);
            }
        }
    }
}

#[test]
fn c5_a_thin_wall_stops_any_dash() {
    for speed in [60.0, 600.0] {
        let mut boxed = Yard::with_floor();
        boxed.block([5.05, 2.0, 0.0], [0.1, 4.0, 10.0]);
        let mut meshed = Yard::with_floor();
        meshed.sheet([[[5.0, 0.0, -5.0], [5.0, 4.0, -5.0], [5.0, 4.0, 5.0], [5.0, 0.0, 5.0]]]);
        for mut yard in [boxed, meshed] {
            assert!(yard.walk([speed, 0.0], 20).abs_diff_eq(Vec3::X * 4.65, 1e-4));
            yard.place([0.0, 1.0, 0.0]);
            let slid = yard.mover.slide(&yard.scene, &yard.settings, &[], &yard.state, Vec3::X * speed);
            assert!(slid.state.position.abs_diff_eq(Vec3::new(4.65, 1.0, 0.0), 1e-4));
        }
    }
}

#[test]
fn she_rests_in_a_sharp_corner_and_walks_back_out() {
    let mut yard = Yard::with_floor();
    for side in [-3.0, 3.0] {
        yard.sheet([[[0.0, 0.0, side], [0.0, 4.0, side], [10.0, 4.0, 0.0], [10.0, 0.0, 0.0]]]);
    }
    let stopped = yard.walk([5.0, 0.5], 180);
    assert!(stopped.x > 8.7);
    for _ in 0..30 {
        assert!(yard.tick([5.0, 0.5], false).abs_diff_eq(stopped, 1e-5) && yard.state.grounded);
    }
    assert_near(yard.walk([-5.0, 0.0], 60).x, stopped.x - 5.0, 1e-3);
}

#[test]
fn a_ceiling_ends_her_jump() {
    let mut yard = Yard::with_floor();
    yard.block([0.0, 2.3, 0.0], [10.0, 0.2, 10.0]);
    let heights: Vec<_> = (0..20).map(|tick| yard.tick([0.0, 0.0], tick == 0).y).collect();
    assert_near(heights.iter().copied().fold(0.0, f32::max), 0.4, 1e-4);
    assert!(yard.state.grounded);
}

#[test]
fn she_leaves_a_solid_that_she_is_placed_in() {
    let mut yard = Yard::with_floor();
    yard.block([0.0, 2.0, 0.0], [6.0, 4.0, 6.0]);
    yard.place([1.0, 0.0, 0.0]);
    assert!(yard.walk([0.0, 0.0], 2).abs_diff_eq(Vec3::X * 3.35, 1e-4));

    yard.place([20.0, -0.6, 0.0]);
    assert!(yard.walk([0.0, 0.0], 2).abs_diff_eq(Vec3::X * 20.0, 1e-4));

    yard.add(Shape::sphere(3.0).unwrap(), Vec3::new(40.0, 1.0, 0.0), Quat::IDENTITY);
    yard.place([40.5, 0.0, 0.0]);
    assert_near(yard.walk([0.0, 0.0], 2).x, 43.35, 1e-3);
}

#[test]
fn she_walks_out_from_under_a_ceiling_that_is_too_low() {
    let mut yard = Yard::with_floor();
    yard.block([0.0, 1.7, 0.0], [4.0, 0.2, 4.0]);
    let end = yard.walk([5.0, 0.0], 60);
    assert!(end.x > 4.9 && end.y.abs() < 1e-5, "{end}");
}
