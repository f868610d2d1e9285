use super::TrackError;
use super::track::{Course, Track, require_amount};
use crate::compose::Phase;
use crate::math::{DT, GRAVITY, Vec3, cosf, sinf};
use crate::schema::{EntityId, MAX_COORDINATE};
use crate::step::{Controls, Input, System};
use crate::world::{Entity, Transform, Velocity, World};
use crate::{Result, define_trait};

define_trait! {
    /// Runs an entity along a track, and keeps its transform there. On a player's character, she steers it.
    #[derive(Copy)]
    pub struct TrackMover("tracks.mover", Everyone) {
        pub track: EntityId = EntityId::NONE,
        /// From the track's start.
        pub distance: f32 = 0.0; precision 0.01,
        /// To the right of the middle, and never past an edge.
        pub lateral: f32 = 0.0; precision 0.01,
        /// Above the track.
        pub height: f32 = 0.0; precision 0.01,
        /// Along the track; negative runs backward.
        pub speed: f32 = 0.0; precision 0.05,
        pub vertical_speed: f32 = 0.0; precision 0.05,
        /// From -1, full left, to 1.
        pub steer: f32 = 0.0; precision 0.05,
        /// Jumps on the next tick, if it is on the ground then.
        pub jump: bool = false,
        /// A steady drive along the track.
        pub acceleration: f32 = 0.0,
        pub max_speed: f32 = 1000.0,
        /// Sideways, at full `steer`.
        pub steer_speed: f32 = 5.0,
        pub jump_speed: f32 = 7.0,
        /// Ends a jump, pulls it down a slope, and presses it to the track for friction.
        pub gravity: f32 = GRAVITY,
        /// The share of its speed that it loses, as a rate per second.
        pub drag: f32 = 0.0,
        /// Where the last tick's move began.
        pub previous_distance: f32 = 0.0; precision 1.0,
        /// Times round a closed track; going backward counts down.
        pub laps: f32 = 0.0,
        /// It stands at the end of an open track.
        pub finished: bool = false,
    }
}

pub fn copy_input_system() -> System {
    System::new(Phase::Input, "copyInput", copy_input)
        .describe("Hands each player's steering and jump to the track mover on her character.")
        .replays()
}

pub fn move_system() -> System {
    System::new(Phase::Motion, "move", move_all)
        .describe("Runs each track mover a tick along its track, and places its entity there.")
        .replays()
}

fn copy_input(world: &mut World) -> Result {
    for entity in world.visit::<TrackMover>() {
        // This runs before `core.copyInput`, so her `Input` is still the last tick's.
        let Some(Input { steer, yaw, jump, .. }) = world.get::<Controls>(entity).map(Input::from) else {
            continue;
        };
        // Right is right of where she looks, wherever the track has turned.
        let steer = steer.dot(Vec3::new(cosf(yaw), 0.0, -sinf(yaw)));
        world
            .edit(entity, |mover: &mut TrackMover| (mover.steer, mover.jump) = (steer, mover.jump || jump))?;
    }
    Ok(())
}

/// Whether this world moves the entity, rather than hearing of it from the room.
fn is_own(world: &World, entity: Entity) -> bool {
    world.authoritative() || world.id(entity).0 < 0 || world.predicted() == Some(entity)
}

fn move_all(world: &mut World) -> Result {
    let mut outcome = Ok(());
    for entity in world.visit::<TrackMover>() {
        if is_own(world, entity) {
            outcome = outcome.and(move_one(world, entity));
        }
    }
    outcome
}

fn move_one(world: &mut World, entity: Entity) -> Result {
    let Some(mut mover) = world.get::<TrackMover>(entity) else { return Ok(()) };
    let Some(track) = world.find(mover.track).filter(|track| world.has::<Track>(*track)) else {
        return Ok(());
    };
    let course = Course::of(world, track)?;
    mover.check().map_err(|fault| {
        crate::Error::from(fault).within(format_args!("Track mover {}", world.id(entity).0))
    })?;
    let lateral_before = mover.lateral;
    mover.advance(&course);

    let here = course.sample(mover.distance);
    mover.lateral = mover.lateral.clamp(-here.width / 2.0, here.width / 2.0);
    world.set(entity, mover)?;
    let position = here.position + here.right * mover.lateral + here.up * mover.height;
    world.set(entity, Transform { position, rotation: here.rotation() })?;
    if world.has::<Velocity>(entity) {
        let sideways = here.right * (mover.lateral - lateral_before) / DT;
        let linear = here.forward * mover.speed + sideways + here.up * mover.vertical_speed;
        world.set(entity, Velocity { linear, angular: Vec3::ZERO })?;
    }
    Ok(())
}

impl TrackMover {
    fn advance(&mut self, course: &Course) {
        let start = course.fold(self.distance);
        let here = course.sample(start);
        let grounded = self.height <= 0.0 && self.vertical_speed <= 0.0;

        let pull = if grounded { -self.gravity * here.forward.y } else { 0.0 };
        let grip = if grounded { here.friction * self.gravity * here.up.y * DT } else { 0.0 };
        let speed = self.speed + (self.acceleration + pull) * DT;
        let speed = (speed - speed.clamp(-grip, grip)) / (1.0 + self.drag * DT);
        self.speed = speed.clamp(-self.max_speed, self.max_speed);

        let reached = start + self.speed * DT;
        self.distance = course.fold(reached);
        self.previous_distance = start;
        self.finished = !course.track.closed && self.distance == course.length();
        if course.track.closed {
            self.laps += ((reached - self.distance) / course.length()).round();
        } else if self.finished && self.speed > 0.0 || self.distance == 0.0 && self.speed < 0.0 {
            self.speed = 0.0;
        }

        self.lateral += self.steer.clamp(-1.0, 1.0) * self.steer_speed * DT;
        if std::mem::take(&mut self.jump) && grounded {
            self.vertical_speed = self.jump_speed;
        }
        self.height += (self.vertical_speed - self.gravity * DT / 2.0) * DT;
        self.vertical_speed -= self.gravity * DT;
        if self.height <= 0.0 {
            (self.height, self.vertical_speed) = (0.0, 0.0);
        }
    }

    fn check(&self) -> Result<(), TrackError> {
        let signed = [
            ("distance", self.distance),
            ("lateral", self.lateral),
            ("height", self.height),
            ("speed", self.speed),
            ("verticalSpeed", self.vertical_speed),
            ("acceleration", self.acceleration),
            ("steerSpeed", self.steer_speed),
            ("jumpSpeed", self.jump_speed),
            ("gravity", self.gravity),
        ];
        signed.into_iter().try_for_each(|(field, value)| require_bounded(field, value))?;
        let amounts =
            [("gravity", self.gravity), ("drag", self.drag), ("maxSpeed", self.max_speed.min(f32::MAX))];
        amounts.into_iter().try_for_each(|(field, value)| require_amount(value, || field.into()))
    }
}

pub(super) fn require_bounded(field: &'static str, value: f32) -> Result<(), TrackError> {
    if value.abs() <= MAX_COORDINATE { Ok(()) } else { Err(TrackError::Unbounded { field, value }) }
}
