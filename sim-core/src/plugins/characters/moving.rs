//! Runs the mover on characters' traits.

use std::cell::RefCell;
use std::rc::Rc;

use glam::Vec3Swizzles;

use super::capsules::{Capsules, capsules, catch_up};
use super::{Character, CharacterError, facing, modifiers, return_to_spawn};
use crate::character::{Intent, Outcome, Ride, State, TOP_SPEED, Touch};
use crate::math::{DT, Tick, Vec2, Vec3};
use crate::physics::{self, Body, Physics, Scene, pose_of};
use crate::plugins::core::{Carried, teleport};
use crate::schema::EntityId;
use crate::step::{Controlled, schedule};
use crate::world::{Entity, Trait, Transform, Velocity, World};
use crate::{Result, define_record, define_trait};

/// Metres, in one call of [`move_and_slide`].
const LONGEST_SLIDE: f32 = 1000.0;

define_trait! {
    /// What the mover carries from tick to tick for its own use.
    #[derive(Copy)]
    pub struct Footing("characters.footing", Owner) {
        /// Where the mover left her. If her transform says otherwise, she was teleported.
        pub position: Vec3 = Vec3::ZERO,
        pub remainder: Vec3 = Vec3::ZERO,
        pub drift: Vec3 = Vec3::ZERO,
        pub base_heading: f32 = 0.0,
        /// The last tick on which the game moved her in the engine's stead.
        pub taken_on: u32 = 0,
    }
}

define_trait! {
    /// The moving collider or character that she stands on, if any.
    #[derive(Copy)]
    pub struct Riding("characters.riding", Everyone) {
        pub base: EntityId = EntityId::NONE,
        /// Her feet, in the base's own space.
        pub offset: Vec3 = Vec3::ZERO; precision 0.01,
    }
}

define_record! {
    pub struct Moved {
        /// How far she went.
        pub displacement: Vec3,
        pub grounded: bool,
        /// What first stood in her way, if anything did.
        pub obstacle: EntityId,
        /// Out of the obstacle.
        pub normal: Vec3,
    }
}

#[derive(Clone, Copy)]
enum Move {
    Tick(Intent),
    Slide(Vec3),
}

/// Moves each character among `entities` through this tick, bases before their riders. `intend` is given
/// her speed with its modifiers. One that is carried, or that the game moved on this tick, is passed by.
pub fn move_each(
    world: &mut World,
    mut entities: Vec<Entity>,
    mut intend: impl FnMut(&mut World, Entity, f32) -> Result<Intent>,
) -> Result {
    let mut outcome = catch_up(world);
    if entities.is_empty() {
        return outcome;
    }
    let moving = Moving::new(world)?;
    if moving.scene.borrow().has_solid_characters() {
        entities.sort_by_cached_key(|entity| (bases_under(world, *entity), world.id(*entity)));
    }
    let mut fallen = Vec::new();
    for entity in entities {
        let Some(her) = world.get::<Character>(entity) else { continue };
        let footing = world.get::<Footing>(entity);
        if world.has::<Carried>(entity) || footing.is_some_and(|footing| footing.taken_on == world.tick()) {
            continue;
        }
        let intent = intend(world, entity, modifiers::modified(world, entity, her.speed));
        match intent.and_then(|intent| moving.apply(world, entity, her, footing, Move::Tick(intent))) {
            Ok((_, to)) if to.position.y < moving.physics.kill_height => fallen.push(entity),
            moved => outcome = outcome.and(moved.map(drop)),
        }
    }
    for entity in fallen {
        if world.authoritative() && world.is_alive(entity) {
            let is_player = world.has::<Controlled>(entity);
            outcome =
                outcome.and(if is_player { return_to_spawn(world, entity) } else { world.destroy(entity) });
        }
    }
    outcome
}

/// Moves her through one tick at once, with gravity, in place of the move that the engine would make next.
pub fn move_character(world: &mut World, character: Entity, intent: Intent) -> Result<Moved> {
    check_length("moveCharacter's velocity", intent.velocity.length(), TOP_SPEED)?;
    let moved = move_one(world, character, Move::Tick(intent))?;
    let tick = next_move(world)?;
    world.edit(character, |footing: &mut Footing| footing.taken_on = tick).map(|()| moved)
}

/// Moves her by `displacement` at once, on top of her own movement: along walls, up steps and slopes.
pub fn move_and_slide(world: &mut World, character: Entity, displacement: Vec3) -> Result<Moved> {
    check_length("moveAndSlide's displacement", displacement.length(), LONGEST_SLIDE)?;
    move_one(world, character, Move::Slide(displacement))
}

fn check_length(place: &'static str, length: f32, limit: f32) -> Result {
    if length <= limit { Ok(()) } else { Err(CharacterError::BadMove { place, limit }.into()) }
}

fn move_one(world: &mut World, entity: Entity, how: Move) -> Result<Moved> {
    catch_up(world)?;
    let her = world.require(entity)?;
    world.guard(Some(entity), || format!("move entity {}", world.id(entity).0))?;
    let moving = Moving::new(world)?;
    let (from, to) = moving.apply(world, entity, her, world.get(entity), how)?;
    let capsules = moving.capsules.borrow();
    let touch = capsules.mover.touches().first();
    Ok(Moved {
        displacement: to.position - from,
        grounded: to.grounded,
        obstacle: touch
            .and_then(|touch| world.at(touch.slot))
            .map_or(EntityId::NONE, |other| world.id(other)),
        normal: touch.map_or(Vec3::ZERO, |touch| touch.normal),
    })
}

/// The tick of the engine's next move of a character: this one, until `characters.movement` has run.
pub(super) fn next_move(world: &World) -> Result<Tick> {
    let movement = schedule(world)?.systems.iter().position(|system| &*system.name == "characters.movement");
    let has_passed = world.running().is_none_or(|running| Some(running.index) > movement);
    Ok(world.tick() + Tick::from(has_passed))
}

fn bases_under(world: &World, rider: Entity) -> usize {
    let base_of = |rider: &Entity| world.find(world.get::<Riding>(*rider)?.base);
    // Two characters may each have stood on the other.
    std::iter::successors(base_of(&rider), base_of).take(64).count()
}

struct Moving {
    capsules: Rc<RefCell<Capsules>>,
    scene: Rc<RefCell<Scene>>,
    physics: Physics,
}

impl Moving {
    fn new(world: &mut World) -> Result<Self> {
        Ok(Self { capsules: capsules(world)?, scene: physics::scene(world)?, physics: Physics::of(world) })
    }

    /// Gives where she was, and her new state.
    fn apply(
        &self,
        world: &mut World,
        entity: Entity,
        her: Character,
        footing: Option<Footing>,
        how: Move,
    ) -> Result<(Vec3, State)> {
        let transform = world.get::<Transform>(entity).unwrap_or_default();
        let velocity = world.get::<Velocity>(entity);
        let riding = world.get::<Riding>(entity);
        let mut state = State::at(transform.position);
        state.velocity = velocity.unwrap_or_default().linear;
        match footing {
            Some(Footing { position, remainder, drift, base_heading, .. })
                if position == transform.position =>
            {
                let Riding { base, offset } = riding.unwrap_or_default();
                let base = if base == EntityId::NONE { None } else { world.find(base) };
                let ride = base.map(|base| Ride { slot: base.slot(), offset, heading: base_heading });
                state = State { remainder, drift, grounded: her.grounded, ride, ..state };
            }
            Some(_) => {
                self.scene.borrow_mut().teleport(entity.slot(), pose_of(transform));
                teleport(world, entity, transform.position)?;
            }
            None => {}
        }

        let from = transform.position;
        let (transform, state) = self.run(world, entity, &her, transform, &state, how);

        let base = state.ride.and_then(|ride| Some((world.id(world.at(ride.slot)?), ride)));
        let ride = base.map_or_else(Riding::default, |(base, ride)| Riding { base, offset: ride.offset });
        let State { position, remainder, drift, grounded, .. } = state;
        let (base_heading, taken_on) =
            (state.ride.map_or(0.0, |ride| ride.heading), footing.unwrap_or_default().taken_on);
        world.set(entity, transform)?;
        update(world, entity, footing, Footing { position, remainder, drift, base_heading, taken_on })?;
        update(world, entity, velocity, Velocity { linear: state.velocity, ..Velocity::default() })?;
        update(world, entity, riding, ride)?;
        if grounded != her.grounded {
            world.edit(entity, |her: &mut Character| her.grounded = grounded)?;
        }
        Ok((from, state))
    }

    /// Moves her in the scene.
    fn run(
        &self,
        world: &World,
        entity: Entity,
        her: &Character,
        transform: Transform,
        state: &State,
        how: Move,
    ) -> (Transform, State) {
        let (scene, mover) = (&mut *self.scene.borrow_mut(), &mut self.capsules.borrow_mut().mover);
        mover.turn_to(entity.slot());
        let settings = her.settings(-self.physics.gravity.y);
        let riders = riders_of(world, scene, entity, her, state.position);
        let own = [entity.slot()];
        let ignored = if riders.is_empty() { &own[..] } else { &riders };
        let (Outcome { state, turned, .. }, push, direction) = match how {
            Move::Tick(intent) => {
                (mover.step(scene, &settings, ignored, state, intent), intent.velocity, intent.velocity)
            }
            Move::Slide(by) => (mover.slide(scene, &settings, ignored, state, by), by.xz() / DT, Vec2::ZERO),
        };
        for touch in mover.touches() {
            push_body(scene, touch, push, her.push_force);
        }
        let rotation = facing::turn(her, transform.rotation, turned, direction);
        let transform = Transform { position: state.position, rotation };
        scene.move_to(entity.slot(), pose_of(transform));
        (transform, state)
    }
}

fn update<T: Trait + PartialEq>(world: &mut World, entity: Entity, old: Option<T>, new: T) -> Result {
    if old.as_ref() == Some(&new) { Ok(()) } else { world.set(entity, new) }
}

/// Her own slot and her riders', if she has any. They are in her way only because they move after her.
fn riders_of(world: &World, scene: &Scene, entity: Entity, her: &Character, feet: Vec3) -> Vec<u32> {
    let mut slots = Vec::new();
    if scene.has_solid_characters() {
        let reach = Vec3::splat(her.height + 1.0);
        scene.characters_in(&physics::Aabb::from_half_extents(feet, reach), |other| {
            let riding = world.at(other.slot).and_then(|other| world.get::<Riding>(other));
            slots.extend(riding.filter(|riding| riding.base == world.id(entity)).map(|_| other.slot));
        });
    }
    if !slots.is_empty() {
        slots.push(entity.slot());
    }
    slots
}

/// Brings a dynamic body that she walked into up to her speed, as far as her strength allows. The push is
/// through its centre, so that a crate slides and does not tip.
fn push_body(scene: &mut Scene, touch: &Touch, velocity: Vec2, force: f32) {
    let Some(body) = scene.get(touch.slot).filter(|body| body.body == Body::Dynamic) else { return };
    let Some(away) = (-touch.normal.xz()).try_normalize().filter(|_| touch.normal.y > -0.95) else { return };
    let lag = (velocity - body.velocity.linear.xz()).dot(away);
    if lag > 0.0 && velocity.dot(away) > 0.0 {
        let impulse = away * (lag * body.mass()).min(force * DT);
        scene.push(touch.slot, Vec3::new(impulse.x, 0.0, impulse.y), None);
    }
}
