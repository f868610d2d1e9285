//! Scenes: code that the room and every page run alike, and the keys that pair up what it spawns.

use rustc_hash::FxHashMap;

use super::Randomness;
use crate::define_trait;
use crate::hash::Digest;
use crate::physics::ColliderTrait;
use crate::schema::{Audience, EntityId, Held, Shared};
use crate::world::{Entity, Side, World};

define_trait! {
    /// What a scene calls an entity. A page pairs its own with the room's of the same name.
    pub struct Name("core.name", Everyone) {
        pub name: Shared<String> = Shared::default(),
    }
}

define_trait! {
    /// On a page, a scene's entity whose twin in the room is gone or out of view.
    pub struct Hidden("core.hidden", Local) {}
}

/// An entity that a scene spawned.
#[derive(Clone, Debug)]
pub struct Built {
    /// The same in the room and on every page.
    pub key: u64,
    pub entity: Entity,
    /// Its collider's shape, which each side makes for itself.
    pub shape: Option<Held>,
}

#[derive(Default)]
pub struct SceneLog {
    /// What was built since the room or the page last took it.
    pub built: Vec<Built>,
    first_serial: i64,
    /// By what they have in common, the entities that only a count tells apart.
    equals: FxHashMap<u64, Vec<Entity>>,
    swept_at: usize,
}

/// Runs a scene's code, so that [`random`](super::random) gives every side the same numbers.
pub fn build_scene<T>(world: &mut World, build: impl FnOnce(&mut World) -> T) -> T {
    set_building(world, true);
    let built = build(world);
    set_building(world, false);
    built
}

/// Starts or ends [`build_scene`], for a host that cannot pass a closure.
pub fn set_building(world: &mut World, building: bool) {
    let randomness = world.resource::<Randomness>();
    let was_building = randomness.borrow().is_building();
    randomness.borrow_mut().set_building(building);
    if was_building == randomness.borrow().is_building() {
        return;
    }
    crate::save::note_building(world);
    if world.side() == Side::Solo {
        return;
    }
    let log = world.resource::<SceneLog>();
    if building {
        log.borrow_mut().first_serial = world.last_serial() + 1;
    } else {
        world.check_writes();
        let sign = if world.side() == Side::Page { -1 } else { 1 };
        let serials = log.borrow().first_serial..=world.last_serial();
        log.borrow_mut().deal_keys(world, serials.filter_map(|serial| world.find(EntityId(serial * sign))));
    }
}

/// Makes an entity that was spawned earlier the scene's, keyed by the values that it has now.
pub fn add_to_scene(world: &mut World, entity: Entity) {
    // One that the running `build_scene` spawned gets its key as that ends.
    if world.side() != Side::Solo && !world.resource::<Randomness>().borrow().is_building() {
        world.check_writes();
        world.resource::<SceneLog>().borrow_mut().deal_keys(world, [entity].into_iter());
    }
}

impl SceneLog {
    fn deal_keys(&mut self, world: &World, entities: impl Iterator<Item = Entity>) {
        let mut searched = FxHashMap::<u64, usize>::default();
        for entity in entities {
            let likeness = likeness(world, entity);
            let (equals, count) =
                (self.equals.entry(likeness).or_default(), searched.entry(likeness).or_default());
            // A destroyed entity frees its count, so a scene that mounts twice ends with the same keys.
            *count += equals[*count..].iter().take_while(|equal| world.is_alive(**equal)).count();
            match equals.get_mut(*count) {
                Some(freed) => *freed = entity,
                None => equals.push(entity),
            }
            let shape = world.get::<ColliderTrait>(entity).map(|collider| collider.shape.held().clone());
            self.built.push(Built { key: likeness.wrapping_add(*count as u64), entity, shape });
        }
        if self.equals.len() > 2 * self.swept_at {
            self.equals.retain(|_, equals| equals.iter().any(|equal| world.is_alive(*equal)));
            self.swept_at = self.equals.len();
        }
    }
}

/// Its name, or else its public values. Ids differ between the sides, so no field that holds one counts.
fn likeness(world: &World, entity: Entity) -> u64 {
    if let Some(Name { name }) = world.get(entity) {
        return name.held().digest();
    }
    let tables = world.tables().map(|(_, table)| table).filter(|table| table.holds(entity.slot()));
    let digests = tables.filter(|table| table.schema().audience == Audience::Everyone).map(|table| {
        let mut digest = Digest::default();
        digest.text(&table.schema().name);
        for (_, span) in table.schema().spans().filter(|(field, _)| !field.kind.names_entities()) {
            table.lanes()[span].iter().for_each(|lane| digest.number(lane.get(entity.slot()).bits()));
        }
        digest.finish()
    });
    digests.fold(0, u64::wrapping_add)
}
