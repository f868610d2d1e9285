//! Random heaps of slabs and ramps, near the origin and far from it.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use sim_core::navigation::{PathStatus, bake_navigation, find_walkable_point, navigate};

use super::*;

fn vector(least: [f32; 3], most: [f32; 3]) -> impl Strategy<Value = Vec3> {
    (least[0]..most[0], least[1]..most[1], least[2]..most[2]).prop_map(Vec3::from)
}

fn slab() -> impl Strategy<Value = (Vec3, Vec3, Quat)> {
    let rotation = (0.0..6.3_f32, prop_oneof![Just(0.0), -0.9..0.9_f32])
        .prop_map(|(yaw, pitch)| Quat::from_rotation_y(yaw) * Quat::from_rotation_x(pitch));
    let loose = (vector([-12.0, 0.0, -12.0], [12.0, 3.0, 12.0]), vector([0.1; 3], [7.0, 2.5, 7.0]), rotation);
    (loose, 0..4).prop_map(
        |(slab @ (at, size, _), kind)| {
            if kind == 0 { (at.round(), size.ceil(), Quat::IDENTITY) } else { slab }
        },
    )
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 24, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn paths_miss_every_solid_and_ignore_the_order_of_baking(
        slabs in prop::collection::vec(slab(), 5..25),
        ends in prop::collection::vec(vector([-12.0, 0.0, -12.0], [12.0, 3.0, 12.0]), 8),
        origin in prop_oneof![Just(Vec3::ZERO), Just(Vec3::new(3000.0, 200.0, -5000.0))],
        radius in prop_oneof![Just(0.35_f32), 0.1..1.0_f32],
    ) {
        let agent = Agent { radius, ..Agent::default() };
        let floor = (Vec3::NEG_Y * 0.5, Vec3::new(28.0, 1.0, 28.0), Quat::IDENTITY);
        let (first, second) = (&mut empty_world(), &mut empty_world());
        for &(at, size, rotation) in slabs.iter().chain([&floor]) {
            solid(first, origin + at, size, rotation, BodyKind::Fixed);
        }
        for &(at, size, rotation) in slabs.iter().chain([&floor]).rev() {
            solid(second, origin + at, size, rotation, BodyKind::Fixed);
            find_walkable_point(second, origin + at, None, &agent).unwrap();
        }
        bake_navigation(second, None, &agent).unwrap();

        let ends: Vec<_> = ends.iter().filter_map(|&end| find_walkable_point(first, origin + end, None, &agent).unwrap()).collect();
        for &[from, to] in ends.array_windows() {
            let path = find_path(first, from, to, &agent).unwrap();
            prop_assert_eq!(&path, &find_path(second, from, to, &agent).unwrap());
            prop_assert_eq!(path.status, find_path(first, to, from, &agent).unwrap().status);
            prop_assert_eq!(path.status == PathStatus::Complete, end(&path).distance(to) < 0.01);
            let is_clear = navigate(first, |_, navigation, scene| navigation.exact(&agent, scene).is_clear(&path.points));
            prop_assert!(is_clear.unwrap(), "a walker would search again at once: {path:?}");
            for point in path.points {
                for &(at, size, rotation) in &slabs {
                    let chest = rotation.inverse() * (point + Vec3::Y - origin - at);
                    prop_assert!(chest.abs().cmpgt(size / 2.0).any(), "{point} is inside the slab at {at}");
                }
            }
        }
    }
}
