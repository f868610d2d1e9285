//! Items on the ground.

use std::rc::Rc;

use super::bag::Contents;
use super::error::allowed;
use super::{MOST_ITEMS, NAME, Refusal, Verdict, item_named, whole};
use crate::compose::Phase;
use crate::math::Vec3;
use crate::plugins::changes::changed;
use crate::plugins::reach::touching;
use crate::schema::{EntityId, Shared};
use crate::step::{Disposer, System, first_character, require_plugin};
use crate::world::{Change, Entity, Side, Transform, World};
use crate::{Result, define_record, define_trait};

define_trait! {
    /// Goes into the bag of a player's character who reaches it. What does not fit stays.
    pub struct Loot("inventory.loot", Everyone) {
        pub item: Shared<String> = Shared::default(),
        pub count: u32 = 1,
        /// Metres, from its position to the line between her feet and her head.
        pub radius: f32 = 1.0,
        /// Loot with a name is taken whole, and once: see `TakenLootTrait`.
        pub name: Shared<String> = Shared::default(),
    }
}

define_trait! {
    /// On loot whose dropper has not yet stepped away, and so does not take it straight back.
    pub struct Dropped("inventory.dropped", Server) {
        pub by: EntityId = EntityId::NONE,
    }
}

define_trait! {
    /// The names of the loot that has been taken. The taker has it, and the world.
    pub struct TakenLoot("inventory.takenLoot", Owner) {
        pub names: Shared<Vec<String>> = Shared::default(),
    }
}

define_record! {
    /// On a player's character, as loot goes into her bag.
    pub struct Looted("inventory.looted", Owner) {
        pub loot: EntityId,
        pub item: String,
        pub count: u32,
    }
}

pub(super) fn set_up(world: &mut World) -> Result<Disposer> {
    let check = |world: &mut World, loot| match world.authoritative() {
        true => item_named(world, &world.require::<Loot>(loot)?.item).map(drop),
        false => Ok(()),
    };
    let table = world.trait_id::<Loot>()?;
    let listener = world.listen(Change::Added, table, Rc::new(check));
    Ok(Box::new(move |world| {
        world.unlisten(table, listener);
        Ok(())
    }))
}

pub fn system() -> System {
    System::new(Phase::Rules, "loot", take_loot)
        .describe("Puts the loot that each player's character reaches into her bag, as far as it fits.")
}

pub fn spawn_loot(world: &mut World, loot: Loot, position: Vec3) -> Result<Entity> {
    item_named(world, &loot.item)?;
    whole("a loot's count", loot.count.into(), 1, MOST_ITEMS)?;
    let entity = world.spawn()?;
    world.set(entity, Transform { position, ..Transform::default() })?;
    world.set(entity, loot).map(|()| entity)
}

/// Leaves a stack, or `count` of it, as loot where the entity stands.
pub fn drop_item(world: &mut World, entity: Entity, slot: f64, count: Option<f64>) -> Verdict {
    require_plugin(world, NAME)?;
    let slot = whole("dropItem's slot", slot, 0, u32::MAX)?;
    let count = count.map(|count| whole("dropItem's count", count, 1, MOST_ITEMS)).transpose()?;
    let mut contents = allowed!(Contents::open(world, entity));
    let stack = allowed!(contents.take_from(slot, count));
    if !item_named(world, &stack.item)?.droppable {
        return Ok(Err(Refusal::Bound(stack.item)));
    }
    let (position, by) = (world.require::<Transform>(entity)?.position, world.id(entity));
    let loot = world.spawn()?;
    contents.store(world, entity)?;
    // Each is written whichever listener fails, as the items have left the bag.
    world
        .set(loot, Transform { position, ..Transform::default() })
        .and(world.set(loot, Dropped { by }))
        .and(world.set(loot, Loot { item: stack.item.into(), count: stack.count, ..Loot::default() }))
        .map(Ok)
}

fn take_loot(world: &mut World) -> Result {
    let mut outcome = clear_taken(world);
    let mut reached = touching::<Loot>(world, |loot| loot.radius)?;
    let mut left = world.holders::<Dropped>();
    let mut lingering: Vec<_> = reached
        .extract_if(.., |(loot, player)| {
            world.get::<Dropped>(*loot).is_some_and(|it| it.by == world.id(*player))
        })
        .map(|(loot, _)| loot.slot())
        .collect();
    lingering.sort_unstable();
    left.retain(|loot| lingering.binary_search(&loot.slot()).is_err());
    for loot in left {
        outcome = outcome.and(world.remove::<Dropped>(loot));
    }
    reached.into_iter().map(|(loot, player)| take(world, loot, player)).fold(outcome, Result::and)
}

fn has_taken(world: &World, holder: Entity, name: &str) -> bool {
    !name.is_empty()
        && world.get::<TakenLoot>(holder).is_some_and(|it| it.names.iter().any(|each| each == name))
}

/// Removes the named loot that a restored save has taken already. In a room, it stays for other players.
fn clear_taken(world: &mut World) -> Result {
    let (loot, taken) = (changed::<Loot>(world)?, changed::<TakenLoot>(world)?);
    let doubtful = if taken.is_empty() { loot } else { world.holders::<Loot>() };
    let lone = if world.side() == Side::Solo && !doubtful.is_empty() { first_character(world) } else { None };
    let is_gone = |world: &World, Loot { name, .. }| {
        lone.into_iter().chain([Entity::WORLD]).any(|holder| has_taken(world, holder, &name))
    };
    let mut outcome = Ok(());
    for entity in doubtful {
        if world.get(entity).is_some_and(|loot| is_gone(world, loot)) {
            outcome = outcome.and(world.destroy(entity));
        }
    }
    outcome
}

fn take(world: &mut World, entity: Entity, player: Entity) -> Result {
    let (Some(loot), Ok(mut contents)) = (world.get::<Loot>(entity), Contents::open(world, player)) else {
        return Ok(());
    };
    let count = contents.put(&loot.item, item_named(world, &loot.item)?.max_stack, loot.count);
    let (is_named, left) = (!loot.name.is_empty(), loot.count - count);
    if count == 0 || is_named && left > 0 || has_taken(world, player, &loot.name) {
        return Ok(());
    }
    contents.store(world, player)?;
    world.set(entity, Loot { count: left, ..loot.clone() })?;
    world.emit(player, &Looted { loot: world.id(entity), item: loot.item.to_string(), count })?;
    let mut outcome = Ok(());
    for holder in [player, Entity::WORLD].into_iter().filter(|_| is_named) {
        let mut names = world.get::<TakenLoot>(holder).unwrap_or_default().names.to_vec();
        names.push(loot.name.to_string());
        outcome = outcome.and(world.set(holder, TakenLoot { names: names.into() }));
    }
    if left == 0 { outcome.and(world.destroy(entity)) } else { outcome }
}
