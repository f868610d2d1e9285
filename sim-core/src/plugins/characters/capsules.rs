//! Keeps each character's settings sound, and her capsule in the scene, on the room and on every page.

use std::cell::RefCell;
use std::rc::Rc;

use super::{Character, NAME};
use crate::Result;
use crate::character::Mover;
use crate::physics::{self, Body, Collider, Shape, pose_of};
use crate::step::{Disposer, require_plugin};
use crate::world::{Change, Entity, SelfMoving, Watch, World};

pub(super) struct Capsules {
    pub defaults: Character,
    pub mover: Mover,
    changes: Watch,
    /// By slot, whom a capsule was made for, and her last sound settings.
    made: Vec<Option<(Entity, Character)>>,
    /// The last capsule, by its radius and height. A crowd of one size shares it.
    last: Option<([f32; 2], Shape)>,
}

impl Capsules {
    fn shape_of(&mut self, her: &Character) -> Result<Shape> {
        let size = [her.radius, her.height];
        let shape = match self.last.take() {
            Some((last, shape)) if last == size => shape,
            _ => Shape::standing_capsule(her.radius, her.height)?,
        };
        Ok(self.last.insert((size, shape)).1.clone())
    }
}

pub(super) fn set_up(world: &mut World, defaults: Character) -> Result<Disposer> {
    let (id, changes) = (world.trait_id::<Character>()?, world.watch::<Character>()?);
    world.insert_resource(Capsules {
        defaults,
        mover: Mover::default(),
        changes,
        made: Vec::new(),
        last: None,
    });
    let listener = world.listen(Change::Added, id, Rc::new(|world, _| catch_up(world)));
    Ok(Box::new(move |world| {
        world.unlisten(id, listener);
        Ok(())
    }))
}

pub(super) fn capsules(world: &World) -> Result<Rc<RefCell<Capsules>>> {
    require_plugin(world, NAME)?;
    world.find_resource().ok_or_else(|| super::CharacterError::NotSetUp.into())
}

/// Applies every write to a [`Character`] so far. An impossible one is undone, and is the error.
pub(super) fn catch_up(world: &mut World) -> Result {
    let capsules = capsules(world)?;
    let changed = world.take_changes(capsules.borrow().changes);
    changed.into_iter().map(|slot| follow(world, &capsules, slot)).fold(Ok(()), Result::and)
}

fn follow(world: &mut World, capsules: &RefCell<Capsules>, slot: u32) -> Result {
    let holder = world.at(slot).filter(|entity| *entity != Entity::WORLD);
    let written = holder.and_then(|entity| Some((entity, world.get::<Character>(entity)?)));
    let mut state = capsules.borrow_mut();
    if state.made.len() <= slot as usize {
        state.made.resize(slot as usize + 1, None);
    }
    let before = state.made[slot as usize].take().filter(|(entity, _)| Some(*entity) == holder);
    let before = before.map(|(_, before)| before);
    let Some((entity, mut her)) = written else {
        state.mover.forget(slot);
        drop(state);
        return holder.filter(|_| before.is_some()).map_or(Ok(()), |entity| release(world, entity));
    };
    let place = || format!("entity {}'s CharacterTrait", world.id(entity).0);
    let outcome = her.repair(before.unwrap_or(state.defaults), place);
    state.made[slot as usize] = Some((entity, her));
    drop(state);

    let form = |her: Character| (her.radius, her.height, her.layers());
    if before.map(form) != Some(form(her)) {
        let shape = capsules.borrow_mut().shape_of(&her)?;
        let collider =
            Collider::new(world.id(entity).0, slot, shape, pose_of(world.get(entity).unwrap_or_default()));
        physics::scene(world)?.borrow_mut().insert(Collider {
            body: Body::Character,
            layers: her.layers(),
            ..collider
        });
    }
    if before.is_none() || outcome.is_err() {
        world.unfocused(|world| world.set(entity, her).and(world.set(entity, SelfMoving {})))?;
    }
    outcome
}

/// She lives on, and is no longer a character.
fn release(world: &mut World, entity: Entity) -> Result {
    let scene = physics::scene(world)?;
    if scene.borrow().get(entity.slot()).is_some_and(|collider| collider.body == Body::Character) {
        scene.borrow_mut().remove(entity.slot());
    }
    world.unfocused(|world| world.remove::<SelfMoving>(entity))
}
