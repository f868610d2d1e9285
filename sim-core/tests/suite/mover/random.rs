use super::*;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use sim_core::physics::Reach;

const HALF: f32 = 6.0;

fn vector(low: f32, high: f32) -> impl Strategy<Value = Vec3> {
    [low..high, low..high, low..high].prop_map(Vec3::from)
}

#[derive(Clone, Debug)]
struct Obstacle {
    kind: u8,
    size: Vec3,
    place: Vec3,
    turn: Vec3,
    upright: bool,
}

impl Obstacle {
    fn shape(&self) -> Shape {
        let Vec3 { x, y, z } = self.size;
        let cuboid = || Shape::cuboid(self.size).unwrap();
        match self.kind {
            0 => Shape::sphere(x / 2.0),
            1 => Shape::capsule(x / 4.0, x / 2.0 + y),
            2 => Shape::hull(&[0.0, 0.0, 0.0, x, 0.0, 0.0, 0.0, y, 0.0, 0.0, 0.0, z, x, y / 2.0, z]),
            3 => {
                Shape::mesh(&[0.0, 0.0, 0.0, x, 0.0, 0.0, 0.0, y, z, x, 0.0, 0.0, 0.0, y, z, x, y, -z], None)
            }
            4 => Shape::compound([
                (Pose::IDENTITY, cuboid()),
                (Pose::from_translation(self.size / 2.0), cuboid()),
            ]),
            _ => Ok(cuboid()),
        }
        .unwrap()
    }
}

fn obstacle() -> impl Strategy<Value = Obstacle> {
    (0..8_u8, vector(0.05, 3.0), vector(-HALF, HALF), vector(-3.0, 3.0), any::<bool>())
        .prop_map(|(kind, size, place, turn, upright)| Obstacle { kind, size, place, turn, upright })
}

fn settings() -> impl Strategy<Value = Settings> {
    (0.15..0.7_f32, 0.0..1.5_f32, 0.0..0.6_f32, 0.0..0.6_f32, 0.0..1.4_f32).prop_map(
        |(radius, trunk, step_height, snap_distance, max_slope)| Settings {
            radius,
            height: 2.0 * radius + trunk,
            step_height,
            snap_distance,
            max_slope,
            ..Settings::default()
        },
    )
}

/// A fenced patch of rough ground, a heightfield or a mesh, which is nowhere below zero.
fn yard<'a>(heights: &[f32], obstacles: impl Iterator<Item = &'a Obstacle>, settings: Settings) -> Yard {
    let mut yard = Yard { settings, ..Yard::default() };
    for obstacle in obstacles {
        let turn = if obstacle.upright { obstacle.turn * Vec3::Y } else { obstacle.turn };
        let place = obstacle.place.with_y(obstacle.place.y.abs() / 3.0);
        yard.add(obstacle.shape(), place, Quat::from_scaled_axis(turn));
    }
    let width = 2.0 * HALF + 1.0;
    if heights[0] < 0.6 {
        yard.add(Shape::heightfield(heights, 10, 10, [width; 2]).unwrap(), Vec3::ZERO, Quat::IDENTITY);
    } else {
        let along = |line: usize| (line as f32 / 9.0 - 0.5) * width;
        let corner = |at: usize| [along(at % 10), heights[at], along(at / 10)];
        yard.sheet((0..90).filter(|at| at % 10 < 9).map(|at| [at, at + 1, at + 11, at + 10].map(corner)));
    }
    for side in [-HALF, HALF] {
        yard.block([side, 0.0, 0.0], [0.1, 200.0, 2.0 * HALF]);
        yard.block([0.0, 0.0, side], [2.0 * HALF, 200.0, 0.1]);
    }
    yard.place([0.0, 9.0, 0.0]);
    yard
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 96,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        max_shrink_iters: 64,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_random_character_stays_out_of_a_random_scene_whatever_order_it_was_built_in(
        heights in prop::collection::vec(0.0..1.2_f32, 100),
        obstacles in prop::collection::vec(obstacle(), 0..40),
        settings in settings(),
        legs in prop::collection::vec((0.0..360.0_f32, prop_oneof![4 => 0.0..8.0_f32, 1 => 8.0..70.0_f32], any::<bool>()), 25),
    ) {
        let mut room = yard(&heights, obstacles.iter(), settings);
        let mut page = yard(&heights, obstacles.iter().rev(), settings);
        let capsule = Shape::standing_capsule(settings.radius, settings.height).unwrap();
        for (angle, speed, jump) in legs {
            for _ in 0..16 {
                let feet = room.tick(heading(angle) * speed, jump);
                page.mover = Mover::default();
                page.tick(heading(angle) * speed, jump);
                prop_assert_eq!(room.state, page.state);
                prop_assert!(feet.is_finite() && room.state.velocity.is_finite());
                prop_assert!(feet.y > -1e-4 && feet.x.abs() < HALF && feet.z.abs() < HALF, "she left at {feet}");
                prop_assert!(room.state.velocity.y > -40.0, "she hangs at {feet}, falling ever faster");
                // Parry's contact depths for capsules can be centimetres out; its distances to points are not.
                for near in room.scene.overlaps(&capsule, &Pose::from_translation(feet), Reach::ALL) {
                    let axis = (0..=32).map(|at| settings.radius + (settings.height - 2.0 * settings.radius) * at as f32 / 32.0);
                    let gaps = axis.map(|up| near.shape.parry().distance_to_point(&near.pose, feet + Vec3::Y * up, true));
                    let depth = settings.radius - gaps.fold(f32::INFINITY, f32::min);
                    prop_assert!(depth < 1e-3, "at {feet} she is {depth} inside collider {}", near.id);
                }
            }
        }
    }
}
