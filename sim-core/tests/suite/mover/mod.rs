//! The character mover, against a bare scene.

mod bases;
mod ground;
mod random;
mod walls;

use sim_core::character::{Intent, Mover, Settings, State};
use sim_core::math::{DT, Quat, Vec2, Vec3, cosf, sinf};
use sim_core::physics::{Body, Collider, Pose, Scene, Shape, Velocity};

const JUMP_HEIGHT: f32 = 7.0 * 7.0 / (2.0 * 20.0);

#[derive(Default)]
struct Yard {
    scene: Scene,
    mover: Mover,
    settings: Settings,
    state: State,
    slots: u32,
}

impl Yard {
    fn with_floor() -> Self {
        let mut yard = Self::default();
        yard.block([0.0, -0.5, 0.0], [400.0, 1.0, 400.0]);
        yard
    }

    fn add(&mut self, shape: Shape, position: Vec3, rotation: Quat) -> u32 {
        self.slots += 1;
        let pose = Pose::from_parts(position, rotation);
        self.scene.insert(Collider::new(self.slots.into(), self.slots, shape, pose));
        self.slots
    }

    fn block(&mut self, centre: [f32; 3], size: [f32; 3]) -> u32 {
        self.add(Shape::cuboid(size.into()).unwrap(), centre.into(), Quat::IDENTITY)
    }

    fn sheet(&mut self, quads: impl IntoIterator<Item = [[f32; 3]; 4]>) {
        let corners: Vec<_> = quads.into_iter().flat_map(|[a, b, c, d]| [a, b, c, a, c, d]).collect();
        self.add(Shape::mesh(corners.as_flattened(), None).unwrap(), Vec3::ZERO, Quat::IDENTITY);
    }

    fn drive(&mut self, slot: u32, linear: [f32; 3], turn: f32) {
        let velocity = Velocity { linear: linear.into(), angular: Vec3::Y * turn };
        let collider = self.scene.get(slot).unwrap().clone();
        self.scene.insert(Collider { body: Body::Kinematic, velocity, ..collider });
    }

    fn place(&mut self, position: [f32; 3]) {
        self.state = State::at(position.into());
    }

    /// Moves the kinematic colliders and then her, and gives her position.
    fn tick(&mut self, velocity: impl Into<Vec2>, jump: bool) -> Vec3 {
        let driven: Vec<_> =
            self.scene.iter().filter(|collider| collider.body == Body::Kinematic).cloned().collect();
        for Collider { slot, pose, velocity, .. } in driven {
            let rotation = (Quat::from_scaled_axis(velocity.angular * DT) * pose.rotation).normalize();
            self.scene.move_to(slot, Pose::from_parts(pose.translation + velocity.linear * DT, rotation));
        }
        let intent = Intent { velocity: velocity.into(), jump };
        self.state = self.mover.step(&self.scene, &self.settings, &[], &self.state, intent).state;
        self.state.position
    }

    fn walk(&mut self, velocity: impl Into<Vec2> + Copy, ticks: u32) -> Vec3 {
        for _ in 0..ticks {
            self.tick(velocity, false);
        }
        self.state.position
    }
}

fn heading(degrees: f32) -> Vec2 {
    Vec2::new(cosf(degrees.to_radians()), sinf(degrees.to_radians()))
}

#[track_caller]
fn assert_near(actual: f32, expected: f32, within: f32) {
    assert!((actual - expected).abs() <= within, "{actual} is not within {within} of {expected}");
}
