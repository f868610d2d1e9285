use super::*;

/// A ramp 8 m high from x = 0, cut into strips, with a floor before it and a landing after.
fn ramp(degrees: f32, strips: u32) -> (Yard, f32) {
    let run = 8.0 * heading(degrees).x / heading(degrees).y;
    let slope = (0..=strips).map(|strip| Vec2::new(run, 8.0) * strip as f32 / strips as f32);
    let profile: Vec<_> =
        [Vec2::X * -50.0].into_iter().chain(slope).chain([Vec2::new(run + 90.0, 8.0)]).collect();
    let mut yard = Yard::default();
    yard.sheet(
        profile
            .array_windows()
            .map(|[a, b]| [[a.x, a.y, -90.0], [a.x, a.y, 90.0], [b.x, b.y, 90.0], [b.x, b.y, -90.0]]),
    );
    (yard, run)
}

#[test]
fn c2_she_stands_still_on_a_walkable_ramp_and_walks_up_and_down_it() {
    for (degrees, strips) in [(10.0, 1), (44.0, 1), (44.0, 40), (45.0, 1)] {
        let (mut yard, run) = ramp(degrees, strips);
        yard.place([run / 2.0, 4.5, 0.0]);
        let landed = yard.walk([0.0, 0.0], 30);
        assert_near(landed.x, run / 2.0, 1e-5);
        assert_eq!(yard.walk([0.0, 0.0], 600), landed);

        yard.place([-1.0, 0.0, 0.0]);
        for (speed, end) in [(5.0, 8.0), (-5.0, 0.0)] {
            for _ in 0..600 {
                let before = yard.state.position.x;
                assert_near(yard.tick([speed, 0.0], false).x - before, speed * DT, 1e-5);
                assert!(yard.state.grounded);
            }
            assert_near(yard.state.position.y, end, 1e-5);
        }
        for _ in 0..660 {
            yard.tick([5.0, 0.0], true);
        }
        assert!(yard.state.position.x > run && yard.state.position.y >= 8.0);
    }
}

#[test]
fn c2_she_slides_down_a_steep_ramp_and_cannot_jump_up_it() {
    for (degrees, strips) in [(46.0, 1), (46.0, 40), (70.0, 1), (70.0, 40)] {
        let (mut yard, run) = ramp(degrees, strips);
        yard.place([run / 2.0, 5.0, 0.0]);
        assert_near(yard.walk([0.0, 0.0], 120).y, 0.0, 1e-5);

        for (velocity, jump) in
            [([5.0, 0.0], false), ([5.0, 0.0], true), ([3.0, 4.0], false), ([3.0, 4.0], true)]
        {
            yard.place([-1.0, 0.0, 0.0]);
            for _ in 0..600 {
                let height = yard.tick(velocity, jump).y;
                assert!(height <= if jump { JUMP_HEIGHT + 1e-3 } else { 1e-5 }, "{degrees}°: {height}");
                assert!(jump || yard.state.grounded);
            }
            assert_near(yard.state.position.z, velocity[1] * 10.0, 0.01);
        }
    }
}

#[test]
fn c3_she_climbs_and_descends_stairs_at_any_speed_and_angle() {
    for (speed, angle, meshed) in [0.3, 5.0, 12.0].into_iter().flat_map(|speed| {
        [(speed, 0.0, false), (speed, 45.0, false), (speed, 0.0, true), (speed, 45.0, true)]
    }) {
        let mut yard = Yard::with_floor();
        for stair in 0..10 {
            let (near, top) = (1.0 + 0.28 * stair as f32, 0.18 * (stair + 1) as f32);
            let (far, low) = (if stair == 9 { 20.0 } else { near + 0.28 }, top - 0.18);
            if meshed {
                yard.sheet([
                    [[near, low, -20.0], [near, low, 20.0], [near, top, 20.0], [near, top, -20.0]],
                    [[near, top, -20.0], [near, top, 20.0], [far, top, 20.0], [far, top, -20.0]],
                ]);
            } else {
                yard.block([(near + far) / 2.0, top / 2.0, 0.0], [far - near, top, 40.0]);
            }
        }
        let velocity = heading(angle) * speed;
        for (sign, end) in [(1.0, 1.8), (-1.0, 0.0)] {
            for _ in 0..(5.0 / velocity.x / DT) as u32 {
                let before = yard.state.position;
                let moved = (yard.tick(velocity * sign, false) - before) * sign;
                assert!(yard.state.grounded && moved.y > -1e-5, "{speed} m/s at {angle}°, {before}");
                assert_near(moved.x, velocity.x * DT, 1e-4);
            }
            assert_near(yard.state.position.y, end, 1e-5);
        }
    }
}

#[test]
fn c3_her_step_height_and_a_ceiling_decide_which_ledge_she_climbs() {
    for (ledge, ceiling, climbs) in [
        (0.39, 9.0, true),
        (0.4, 9.0, true),
        (0.41, 9.0, false),
        (0.45, 9.0, false),
        (0.39, 2.0, false),
        (0.39, 2.15, false),
    ] {
        for (speed, angle) in [(0.3, 0.0), (5.0, 0.0), (5.0, 45.0), (5.0, 80.0), (12.0, 0.0), (60.0, 0.0)] {
            let mut yard = Yard::with_floor();
            yard.block([51.0, ledge / 2.0, 0.0], [100.0, ledge, 100.0]);
            yard.block([0.0, ceiling + 0.5, 0.0], [100.0, 1.0, 100.0]);
            let velocity = heading(angle) * speed;
            for _ in 0..(3.0 / velocity.x / DT) as u32 {
                let height = yard.tick(velocity, false).y;
                assert!(
                    yard.state.grounded && (climbs || height.abs() < 1e-6),
                    "{ledge} at {speed}: {height}"
                );
            }
            assert_near(yard.state.position.y, if climbs { ledge } else { 0.0 }, 1e-5);
            assert_eq!(yard.state.position.x > 1.0, climbs);
        }
    }
}

#[test]
fn she_climbs_stairs_while_pressed_against_their_wall_and_a_kerb_with_a_sloping_side() {
    let mut yard = Yard::with_floor();
    yard.block([0.0, 2.0, 0.85], [40.0, 4.0, 1.0]);
    yard.block([11.0, 0.15, 0.0], [20.0, 0.3, 4.0]);
    yard.sheet([
        [[3.0, 0.3, -2.0], [3.0, 0.3, 2.0], [3.15, 0.65, 2.0], [3.15, 0.65, -2.0]],
        [[3.15, 0.65, -2.0], [3.15, 0.65, 2.0], [9.0, 0.65, 2.0], [9.0, 0.65, -2.0]],
    ]);
    assert!(yard.walk([3.0, 4.0], 120).abs_diff_eq(Vec3::new(6.0, 0.65, 0.0), 1e-3));
}

#[test]
fn she_falls_off_a_cliff_and_is_not_pulled_down_it() {
    let mut yard = Yard::with_floor();
    yard.block([0.0, 0.3, 0.0], [2.0, 0.6, 2.0]);
    yard.place([0.0, 0.6, 0.0]);
    while yard.state.position.x < 3.0 {
        let (before, was_grounded) = (yard.state.position, yard.state.grounded);
        let after = yard.tick([5.0, 0.0], false);
        assert!(!was_grounded || before.y - after.y < 0.09);
    }
    assert!(yard.state.grounded && yard.state.position.y.abs() < 1e-6);
}

#[test]
fn she_can_jump_out_of_a_gully_too_steep_to_stand_in() {
    let mut yard = Yard::default();
    yard.sheet([-2.0, 2.0].map(|x| [[0.0, 0.0, -9.0], [0.0, 0.0, 9.0], [x, 4.0, 9.0], [x, 4.0, -9.0]]));
    yard.place([0.3, 3.0, 0.0]);
    let wedged = yard.walk([0.0, 0.0], 90);
    assert!(yard.state.grounded);
    assert_near(yard.walk([0.0, 2.0], 60).z, 2.0, 1e-3);
    assert!(yard.tick([0.0, 0.0], true).y > wedged.y + 0.1);
}

#[test]
fn flat_ground_is_flat_on_seams_on_huge_and_thin_floors_and_far_from_the_origin() {
    let tiles = || (-1..30).flat_map(|x| (-1..30).map(move |z| (x as f32, z as f32)));
    for far in [0.0, 10_000.0, 100_000.0] {
        let mut yards: [Yard; 5] = Default::default();
        let origin = Vec3::new(far, 0.0, far);
        for (x, z) in tiles() {
            yards[0].block([far + x, -0.5, far + z], [1.0; 3]);
        }
        yards[1].sheet(tiles().map(|(x, z)| {
            [[0.0, 0.0], [1.0, 0.0], [1.0, 1.0], [0.0, 1.0]].map(|[u, v]| [far + x + u, 0.0, far + z + v])
        }));
        yards[2].add(
            Shape::cuboid(Vec3::new(1e6, 1.0, 1e6)).unwrap(),
            Vec3::Y * -0.5,
            Quat::from_rotation_y(0.3),
        );
        yards[3].block([far, -0.0005, far], [100.0, 0.001, 100.0]);
        yards[4].add(Shape::heightfield(&[0.0; 64 * 64], 64, 64, [80.0; 2]).unwrap(), origin, Quat::IDENTITY);
        for yard in &mut yards {
            for (speed, angle) in [(5.0, 0.0), (5.0, 45.0), (0.3, 27.0)] {
                yard.place([far, 30.0, far]);
                yard.walk([0.0, 0.0], 120);
                let velocity = heading(angle) * speed;
                for _ in 0..300 {
                    assert!(yard.tick(velocity, false).y.abs() < 1e-6 && yard.state.grounded);
                }
                let travelled = yard.state.position - origin;
                assert_near(travelled.x, velocity.x * 5.0, 1e-4 + far * 1e-7);
                assert_near(travelled.z, velocity.y * 5.0, 1e-4 + far * 1e-7);
            }
        }
    }
}

#[test]
fn no_gravity_or_velocity_is_strong_enough_to_take_her_through_a_floor() {
    let mut yard = Yard::with_floor();
    yard.settings.gravity = 1e11;
    yard.place([0.0, 100.0, 0.0]);
    yard.state.velocity.y = -1e9;
    assert_near(yard.walk([0.0, 0.0], 10).y, 0.0, 1e-6);
}
