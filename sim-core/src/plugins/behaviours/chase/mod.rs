//! Chasers: each heads along the navmesh for the nearest target that it accepts, and gives way to the rest.

mod chaser;
mod crowd;
mod roster;
mod targets;

use self::crowd::Crowd;
use crate::compose::Phase;
use crate::navigation::Agent;
use crate::schema::{EntityId, Shared};
use crate::step::{Controlled, System};
use crate::world::{Trait, World};
use crate::{Result, define_choice, define_record, define_trait};

define_trait! {
    /// Makes an entity chase. A character chases with her own body; anything else glides with this one.
    pub struct Chase("behaviours.chase", Server) {
        /// Metres a second.
        pub speed: f32 = 3.0,
        /// Metres a second squared.
        pub acceleration: f32 = 12.0,
        /// It stops this many metres from its target.
        pub reach: f32 = 1.0,
        /// It takes no notice of a target further off than this.
        pub range: f32 = f32::INFINITY,
        /// The name of a trait that its target must hold. The default is held by players' characters.
        pub accepts: Shared<String> = Controlled::schema().name.into(),
        /// The name of a trait that its target must not hold.
        pub ignores: Shared<String> = Shared::default(),
        /// The one entity to chase, whatever it holds. Once that is gone, the nearest again.
        pub target: EntityId = EntityId::NONE,
        /// The seconds without progress after which it is stuck.
        pub patience: f32 = 1.0,
        pub radius: f32 = Agent::default().radius,
        pub height: f32 = Agent::default().height,
        pub step_height: f32 = Agent::default().step_height,
        /// Radians.
        pub max_slope: f32 = Agent::default().max_slope,
    }
}

define_choice! {
    pub enum ChaseState {
        /// It has no target.
        Idle,
        Chasing,
        /// Its target is within reach.
        Reached,
        /// It wants to move, and has got nowhere for its `patience`.
        Stuck,
    }
}

define_trait! {
    /// How a chase stands. The engine keeps it on every chaser.
    #[derive(Copy)]
    pub struct Chasing("behaviours.chasing", Everyone) {
        pub target: EntityId = EntityId::NONE,
        pub state: ChaseState = ChaseState::Idle,
        /// Whether it knows a way to its target, or to the nearest ground to her. If not, it heads straight.
        pub has_path: bool = false,
    }
}

define_record! {
    /// A chaser has come within reach of its target.
    pub struct ChaseReach("behaviours.chaseReach", Server) {
        pub target: EntityId,
    }
}

define_record! {
    /// A chaser has stopped making progress.
    pub struct ChaseStuck("behaviours.chaseStuck", Server) {
        pub target: EntityId,
    }
}

pub fn system() -> System {
    System::new(Phase::Rules, "chase", chase)
        .describe("Points each chaser's velocity along the way to its target, and parts those that overlap.")
}

fn chase(world: &mut World) -> Result {
    let crowd = match world.find_resource::<Crowd>() {
        Some(crowd) => crowd,
        None if world.table_of::<Chase>().is_none_or(|table| table.holders().is_clear()) => return Ok(()),
        None => {
            let crowd = Crowd::new(world)?;
            world.insert_resource(crowd)
        }
    };
    crowd.borrow_mut().step(world)
}
