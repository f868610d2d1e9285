//! Moves what no player drives: characters with the mover, and lighter things along the navmesh.

use super::{Character, facing, move_each, walking};
use crate::Result;
use crate::character::Intent;
use crate::compose::Phase;
use crate::math::{DT, Magnitude, Quat, Vec2};
use crate::navigation::{CrowdMesh, Place, navigate};
use crate::plugins::vitals::Downed;
use crate::step::{Controlled, System};
use crate::world::{Entity, Transform, Velocity, World};

/// Metres a second. It bounds the polygons that one move crosses.
const FASTEST_GLIDE: f64 = 1000.0;

/// Radians. A smaller turn is not worth making or sending.
const LEAST_TURN: f32 = 0.008;

/// An entity that is no character, and goes along the navmesh at its velocity.
pub struct Glide {
    pub entity: Entity,
    pub mesh: CrowdMesh,
    /// Which way it is to turn, unless zero.
    pub ahead: Vec2,
}

/// What other systems ask of `characters.npcMovement` on this tick.
#[derive(Default)]
pub struct Steering {
    pub glides: Vec<Glide>,
    /// The velocity that each character wants, in order of slot. Her own walk comes before it.
    pub walks: Vec<(Entity, Vec2)>,
    /// By slot, where each was last known to be on the navmesh.
    pub places: Vec<Option<Place>>,
    positions: Vec<(Entity, [f32; 3])>,
    rotations: Vec<(Entity, [f32; 4])>,
}

pub fn system() -> System {
    System::new(Phase::Physics, "npcMovement", move_npcs).describe(
        "Moves each character that no player drives along her path, and each chaser along the navmesh.",
    )
}

fn move_npcs(world: &mut World) -> Result {
    let steering = world.resource::<Steering>();
    let glided = glide(world, &mut steering.borrow_mut());
    let walks = std::mem::take(&mut steering.borrow_mut().walks);
    let mut npcs = world.holders::<Character>();
    if let Some(players) = world.table_of::<Controlled>() {
        npcs.retain(|npc| !players.holds(npc.slot()));
    }
    glided.and(move_each(world, npcs, |world, npc, speed| {
        if world.has::<Downed>(npc) {
            return Ok(Intent::default());
        }
        let steered = || {
            let (asked, velocity) =
                walks[walks.binary_search_by_key(&npc.slot(), |(one, _)| one.slot()).ok()?];
            (asked == npc).then_some(velocity)
        };
        let velocity = walking::steer(world, npc, speed)?.or_else(steered).unwrap_or_default();
        Ok(Intent { velocity, jump: false })
    }))
}

fn glide(world: &mut World, Steering { glides, places, positions, rotations, .. }: &mut Steering) -> Result {
    if glides.is_empty() {
        return Ok(());
    }
    navigate(world, |world, navigation, scene| {
        let columns = (world.column(Transform::POSITION), world.column(Velocity::LINEAR));
        let (Some(feet), Some(velocities)) = columns else { return };
        for glides in glides.chunk_by(|one, next| one.mesh == next.mesh) {
            let mut navigator = navigation.rationed(glides[0].mesh, scene);
            for &Glide { entity, .. } in glides {
                let slot = entity.slot();
                let (Some(from), Some([x, _, z])) = (feet.get(slot), velocities.get(slot)) else { continue };
                let known = &mut places[slot as usize];
                navigator.find_footing(known, from.into());
                if let Some(place) = known {
                    *place = navigator.slide(*place, Vec2::new(x, z).at_most(FASTEST_GLIDE) * DT);
                    if place.point != from.into() {
                        positions.push((entity, place.point.into()));
                    }
                }
            }
        }
    })?;
    if let Some(column) = world.column(Transform::ROTATION) {
        let turning = Character::default();
        for &Glide { entity, ahead, .. } in &*glides {
            let Some(from) = column.get(entity.slot()).map(Quat::from_array) else { continue };
            let facing = Vec2::new(-2.0 * from.w * from.y, 2.0 * from.y * from.y - 1.0);
            if ahead != Vec2::ZERO && facing.perp_dot(ahead).abs() >= LEAST_TURN * facing.dot(ahead) {
                rotations.push((entity, facing::turn(&turning, from, 0.0, ahead).into()));
            }
        }
    }
    glides.clear();
    world.write_column(Transform::POSITION, positions).and(world.write_column(Transform::ROTATION, rotations))
}
