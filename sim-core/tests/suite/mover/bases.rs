use super::*;

fn on_deck(linear: [f32; 3], turn: f32) -> (Yard, u32) {
    let mut yard = Yard::default();
    let deck = yard.block([0.0, -0.2, 0.0], [8.0, 0.4, 8.0]);
    yard.drive(deck, [0.0; 3], 0.0);
    yard.place([2.0, 0.0, 0.0]);
    yard.walk([0.0, 0.0], 1);
    yard.drive(deck, linear, turn);
    (yard, deck)
}

fn place_on(yard: &Yard, deck: u32) -> Vec3 {
    yard.scene.get(deck).unwrap().pose.inverse() * yard.state.position - Vec3::Y * 0.2
}

#[test]
fn c4_she_stays_on_a_lift() {
    for (speed, pace) in [(3.0, 0.0), (3.0, 5.0), (40.0, 5.0)] {
        let (mut yard, lift) = on_deck([0.0; 3], 0.0);
        for rise in [speed, 0.0, -speed, speed] {
            yard.drive(lift, [0.0, rise, 0.0], 0.0);
            for tick in 0..90 {
                yard.tick(heading(90.0 + 4.0 * tick as f32) * pace, false);
                assert!(yard.state.grounded);
                assert_near(place_on(&yard, lift).y, 0.0, 1e-4);
            }
        }
    }
}

#[test]
fn she_keeps_her_place_on_a_deck_that_moves_and_turns() {
    let (mut yard, deck) = on_deck([4.0, 0.0, 0.0], 0.52);
    yard.walk([0.0, 0.0], 1200);
    assert!(place_on(&yard, deck).abs_diff_eq(Vec3::X * 2.0, 1e-4));
}

#[test]
fn she_lands_where_she_jumped_from_on_a_moving_deck() {
    for linear in [[6.0, 0.0, 0.0], [2.0, 3.0, 0.0], [0.0, -3.0, 2.0]] {
        let (mut yard, deck) = on_deck(linear, 0.0);
        let heights = (0..60).map(|tick| {
            yard.tick([0.0, 0.0], tick == 0);
            place_on(&yard, deck).y
        });
        assert_near(heights.fold(0.0, f32::max), JUMP_HEIGHT, 0.01);
        assert!(yard.state.grounded && place_on(&yard, deck).abs_diff_eq(Vec3::X * 2.0, 1e-3));
    }
}

#[test]
fn a_wall_scrapes_her_off_a_deck_that_passes_under_it() {
    let (mut yard, _) = on_deck([4.0, 0.0, 0.0], 0.0);
    yard.block([5.0, 2.1, 0.0], [0.1, 4.0, 20.0]);
    assert_near(yard.walk([0.0, 0.0], 90).x, 4.6, 1e-4);
}

#[test]
fn a_kinematic_wall_pushes_her_but_never_through_a_fixed_one() {
    for speed in [0.5, 3.0, 20.0, 40.0] {
        let mut yard = Yard::with_floor();
        let pusher = yard.block([-1.0, 1.5, 0.0], [0.1, 3.0, 20.0]);
        yard.block([8.0, 1.5, 0.0], [0.1, 3.0, 20.0]);
        yard.drive(pusher, [speed, 0.0, 0.0], 0.0);
        for _ in 0..(11.0 / speed / DT) as u32 {
            let her = yard.tick([0.0, 0.0], false);
            let front = yard.scene.get(pusher).unwrap().pose.translation.x + 0.4;
            assert!(her.x < 7.601 && her.y.abs() < 1e-4, "{her} at {speed} m/s");
            if front < 7.6 {
                assert_near(her.x, front.max(0.0), 1e-3);
            }
        }
    }
}

#[test]
fn a_falling_kinematic_slab_does_not_press_her_through_the_floor() {
    let mut yard = Yard::default();
    yard.sheet([[[-9.0, 0.0, -9.0], [-9.0, 0.0, 9.0], [9.0, 0.0, 9.0], [9.0, 0.0, -9.0]]]);
    let slab = yard.block([0.0, 3.0, 0.0], [10.0, 0.5, 10.0]);
    yard.drive(slab, [0.0, -2.0, 0.0], 0.0);
    for _ in 0..150 {
        assert!(yard.tick([0.0, 0.0], false).y > -1e-4);
    }
}
