//! Sending a character along the navmesh to a point, and stopping her.

use super::{Character, CharacterError, NAME};
use crate::command::{self, Commands};
use crate::compose::Phase;
use crate::math::Vec3;
use crate::navigation::{Agent, Navigation, PathStatus, check_range, find_path, navigate};
use crate::schema::{Named, Shared, from_json};
use crate::step::{System, require_plugin};
use crate::world::{Entity, Transform, World};
use crate::{Result, define_choice, define_record, define_trait};

/// Enough to follow a held pointer.
pub(super) const PER_SECOND: f64 = 10.0;
/// Metres. It bounds the ground that one command can make a room bake.
const FARTHEST_COMMAND: f32 = 500.0;

define_record! {
    /// Sends the player's character to a point.
    pub struct Walk("characters.walk") {
        pub point: Vec3,
    }
}

define_record! {
    /// Ends the player's character's walk.
    pub struct Stop("characters.stop") {}
}

define_trait! {
    /// Held by a character for as long as she walks a path.
    pub struct Walking("characters.walking", Owner) {
        pub goal: Vec3 = Vec3::ZERO,
        /// She stops this many metres from the path's end.
        pub within: f32 = 0.0,
        /// Whether the path ends at the goal, and not just as near as she can get.
        pub complete: bool = false,
        /// The search reached its limit, so she looks again from the path's end.
        pub cut_short: bool = false,
        pub points: Shared<Vec<Vec3>> = Shared::default(),
        /// The index of the point that she heads for.
        pub next: u32 = 0,
        /// The ticks for which something has held her back.
        pub stalled: u32 = 0,
    }
}

define_choice! {
    pub enum WalkOutcome {
        Arrived,
        /// She got as near as she could to a goal out of her reach.
        Unreachable,
        /// Something that the navmesh does not show held her back for two seconds.
        Blocked,
        /// She was steered or stopped.
        Cancelled,
    }
}

define_record! {
    /// A character's walk is over. Sending her elsewhere goes on with the same walk.
    pub struct WalkEnd("characters.walkEnd", Owner) {
        pub outcome: WalkOutcome,
    }
}

pub fn system() -> System {
    System::new(Phase::Input, "walk", take_commands)
        .describe(
            "Finds a path for each player who asks to walk, and ends the walk of each who asks to stop.",
        )
        .answers("walk")
        .answers("stop")
        .predicted()
}

fn take_commands(world: &mut World) -> Result {
    let commands = world.resource::<Commands>();
    let ids = [Walk::NAME, Stop::NAME].map(|name| commands.borrow().named(name));
    let [Some(walk), Some(stop)] = ids else { unreachable!("the plugin declares both commands") };
    if !commands.borrow().is_idle() {
        for command in command::read(world, &[walk, stop])? {
            let outcome = if command.id == stop {
                stop_walking(world, command.sender)
            } else {
                from_json(Walk::NAME, command.payload)
                    .and_then(|Walk { point }| obey(world, command.sender, point))
            };
            if let Err(refusal) = outcome {
                command::refuse(world, command.ticket, refusal.message);
            }
        }
    }
    if world.find_resource::<Navigation>().is_some() && !world.is_replaying() {
        navigate(world, |world, navigation, scene| navigation.advance(scene, world.tick()))?;
    }
    Ok(())
}

fn obey(world: &mut World, character: Entity, point: Vec3) -> Result {
    let distance = world.require::<Transform>(character)?.position.distance(point);
    if distance > FARTHEST_COMMAND {
        return Err(CharacterError::WalkTooFar { distance, limit: FARTHEST_COMMAND }.into());
    }
    match walk_to(world, character, point, 0.0)? {
        PathStatus::Failed => Err(CharacterError::NoGround.into()),
        PathStatus::Complete | PathStatus::Partial => Ok(()),
    }
}

/// The body that a character's paths must fit.
pub fn agent_of(her: &Character) -> Agent {
    let Character { radius, height, step_height, max_slope, .. } = *her;
    Agent { radius, height, step_height, max_slope, layers: her.layers() }
}

/// Sends a character to `goal`, or as near as she can get. If the path fails, she goes on as she was.
pub fn walk_to(world: &mut World, character: Entity, goal: Vec3, within: f32) -> Result<PathStatus> {
    require_plugin(world, NAME)?;
    check_range("within", within, 0.0, f32::INFINITY)?;
    let agent = agent_of(&world.require(character)?);
    let path = find_path(world, world.require::<Transform>(character)?.position, goal, &agent)?;
    if path.status != PathStatus::Failed {
        let (complete, cut_short) = (path.status == PathStatus::Complete, path.cut_short);
        let points = path.points.into();
        world.set(character, Walking { goal, within, complete, cut_short, points, next: 1, stalled: 0 })?;
    }
    Ok(path.status)
}

pub fn stop_walking(world: &mut World, character: Entity) -> Result {
    require_plugin(world, NAME)?;
    world.require::<Character>(character)?;
    end(world, character, WalkOutcome::Cancelled)
}

pub(super) fn end(world: &mut World, character: Entity, outcome: WalkOutcome) -> Result {
    if !world.has::<Walking>(character) {
        return Ok(());
    }
    world.emit(character, &WalkEnd { outcome })?;
    world.remove::<Walking>(character)
}
