//! Who is chasing: each chaser's settings, checked when they are written, and what it remembers.

use std::collections::BTreeSet;

use super::{Chase, Chasing};
use crate::Result;
use crate::character::TOP_SPEED;
use crate::math::{Tick, Vec2, Vec3, ticks_in};
use crate::navigation::{Agent, CrowdMesh, Navigation, Route, check_range};
use crate::physics::{BodyKind, ColliderTrait};
use crate::plugins::behaviours::BehaviourError;
use crate::plugins::characters::{Character, agent_of};
use crate::step::require_plugin;
use crate::world::{Entity, SelfMoving, Transform, Velocity, Watch, World};

/// What moves a chaser.
#[derive(Clone, Copy, PartialEq)]
pub enum Gait {
    /// The navmesh.
    Glides,
    /// The character mover.
    Walks,
    /// Physics, as a dynamic body.
    Rolls,
}

pub struct Chaser {
    pub entity: Entity,
    pub settings: Chase,
    pub patience: Tick,
    pub gait: Gait,
    pub agent: Agent,
    pub mesh: CrowdMesh,
    pub memory: Memory,
}

#[derive(Clone, Copy, Default)]
pub struct Memory {
    /// Whether it has looked for a target since its settings changed.
    pub has_looked: bool,
    /// Its index among the crowd's quarries.
    pub quarry: Option<u32>,
    pub route: Route,
    /// Its own, without its neighbours' shoves.
    pub velocity: Vec2,
    /// What it last wrote to its velocity, which tells it when the game has written another.
    pub written: Vec2,
    pub status: Chasing,
    /// Where and when it last made progress.
    pub anchor: (Vec3, Tick),
}

pub struct Roster {
    /// In order of slot.
    pub chasers: Vec<Chaser>,
    watches: [Watch; 3],
}

impl Roster {
    pub fn new(world: &mut World) -> Result<Self> {
        let watches = [world.watch::<Chase>()?, world.watch::<Character>()?, world.watch::<ColliderTrait>()?];
        Ok(Self { chasers: Vec::new(), watches })
    }

    /// Follows every write so far. A chaser with an impossible setting stands still, and is the error.
    pub fn catch_up(&mut self, world: &mut World) -> Result {
        let changes = self.watches.map(|watch| world.take_changes(watch));
        let (mut outcome, mut newcomers, mut leavers) = (Ok(()), Vec::new(), Vec::new());
        for slot in changes.into_iter().flatten().collect::<BTreeSet<_>>() {
            let entity = world.at(slot).filter(|entity| *entity != Entity::WORLD);
            let index = self.chasers.binary_search_by_key(&slot, |chaser| chaser.entity.slot()).ok();
            let known =
                index.map(|index| &self.chasers[index]).filter(|chaser| Some(chaser.entity) == entity);
            let mut enlisted = None;
            if let Some((entity, settings)) = entity.and_then(|entity| Some((entity, world.get(entity)?))) {
                let id = world.id(entity).0;
                match enlist(world, entity, settings, known) {
                    Ok(chaser) => enlisted = Some(chaser),
                    Err(error) => {
                        outcome = outcome.and(Err(error.within(format_args!("entity {id}'s ChaseTrait"))))
                    }
                }
            }
            if let (Some(known), None) = (known, &enlisted) {
                outcome = outcome.and(discharge(world, known));
            }
            match (index, enlisted) {
                (Some(index), Some(chaser)) => self.chasers[index] = chaser,
                (Some(_), None) => leavers.push(slot),
                (None, chaser) => newcomers.extend(chaser),
            }
        }
        if !leavers.is_empty() {
            self.chasers.retain(|chaser| leavers.binary_search(&chaser.entity.slot()).is_err());
        }
        for chaser in newcomers {
            let index = self.chasers.partition_point(|other| other.entity.slot() < chaser.entity.slot());
            self.chasers.insert(index, chaser);
        }
        outcome
    }
}

fn enlist(world: &mut World, entity: Entity, settings: Chase, known: Option<&Chaser>) -> Result<Chaser> {
    require_plugin(world, "characters")?;
    let Chase { speed, acceleration, reach, range, patience, radius, height, step_height, max_slope, .. } =
        settings;
    check_range("speed", speed, 0.0, TOP_SPEED)?;
    for (name, value) in
        [("acceleration", acceleration), ("reach", reach), ("range", range), ("patience", patience)]
    {
        check_range(name, value, 0.0, f32::INFINITY)?;
    }
    let her = world.get::<Character>(entity);
    let own = Agent { radius, height, step_height, max_slope, ..Agent::default() };
    let agent = her.as_ref().map_or(own, agent_of);
    agent.check()?;
    let gait = match world.get::<ColliderTrait>(entity).map(|collider| (collider.body, collider.trigger)) {
        _ if her.is_some() => Gait::Walks,
        Some((BodyKind::Fixed, false)) => return Err(BehaviourError::FixedChaser.into()),
        Some((BodyKind::Dynamic, _)) => Gait::Rolls,
        _ => Gait::Glides,
    };
    if !world.has::<Transform>(entity) {
        world.set(entity, Transform::default())?;
    }
    if !world.has::<Velocity>(entity) {
        world.set(entity, Velocity::default())?;
    }
    if known.is_none() {
        world.set(entity, SelfMoving {}).and_then(|()| world.set(entity, Chasing::default()))?;
    }
    let mesh = world.resource::<Navigation>().borrow_mut().crowd_mesh(&agent);
    let mut memory = known.map(|known| known.memory).unwrap_or_default();
    let filter = |chase: &Chase| (chase.target, chase.accepts.clone(), chase.ignores.clone(), chase.range);
    memory.has_looked &=
        known.is_some_and(|known| known.mesh == mesh && filter(&known.settings) == filter(&settings));
    Ok(Chaser { entity, settings, patience: ticks_in(patience.into()), gait, agent, mesh, memory })
}

/// It lives on, and no longer chases.
fn discharge(world: &mut World, &Chaser { entity, gait, .. }: &Chaser) -> Result {
    if gait == Gait::Glides && world.has::<Velocity>(entity) {
        world.set(entity, Velocity::default())?;
        world.remove::<SelfMoving>(entity)?;
    }
    world.remove::<Chasing>(entity)
}
