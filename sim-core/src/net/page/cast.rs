//! The page's entities that stand for the room's: spawned for them, or built by a scene and bound by key.

use fixedbitset::FixedBitSet;
use rustc_hash::FxHashMap;

use super::mirror::{Listed, Mirror, News};
use super::writer::Writer;
use crate::Result;
use crate::net::NetError;
use crate::net::state::BySlot;
use crate::schema::{Audience, EntityId, Held};
use crate::step::{Built, Hidden, SceneLog};
use crate::world::{Entity, TraitId, World};

struct Prop {
    built: Built,
    /// The id that it goes back to while it is hidden.
    own_id: EntityId,
}

#[derive(Default)]
pub struct Cast {
    /// By the room's slot.
    entities: BySlot<Entity>,
    /// By the page's slot, the room's.
    origins: Vec<u32>,
    props: FxHashMap<u64, Prop>,
    keys: FxHashMap<Entity, u64>,
    structure: u32,
}

impl Cast {
    #[inline]
    pub fn entity(&self, slot: u32) -> Option<Entity> {
        self.entities.get(slot).copied()
    }

    /// The room's slot for one of the page's.
    #[inline]
    pub fn origin(&self, page_slot: usize) -> Option<u32> {
        self.origins.get(page_slot).copied().filter(|origin| *origin != u32::MAX)
    }

    /// The shape that the scene gave an entity, which must be the one that the room's was given.
    pub fn shape(&self, entity: Entity, digest: u64) -> Result<Option<Held>> {
        let Some(Prop { built, .. }) = self.keys.get(&entity).and_then(|key| self.props.get(key)) else {
            return Ok(None);
        };
        match &built.shape {
            Some(shape) if shape.digest() == digest => Ok(Some(shape.clone())),
            _ => Err(NetError::SceneDiffers { detail: "a named entity has another shape".into() }.into()),
        }
    }

    /// Matches the roster, and adds to `news.roster` each slot whose entity is new. Gives the entities that
    /// have left, for the caller to destroy once their last events are out.
    pub fn follow(
        &mut self,
        world: &mut World,
        mirror: &Mirror,
        news: &mut News,
        writer: &mut Writer,
    ) -> Vec<Entity> {
        let unbound = self.take_in_scene(world, mirror, &mut news.roster);
        if news.fresh || self.structure != world.signals().structure.get() {
            // The page's own code may have destroyed one, and the stream wins.
            let doubtful = self.entities.iter().filter(|(_, entity)| news.fresh || !world.is_alive(**entity));
            doubtful.for_each(|(slot, _)| news.roster.grow_and_insert(slot as usize));
            self.props.retain(|_, prop| world.is_alive(prop.built.entity));
            self.keys.retain(|entity, _| world.is_alive(*entity));
        }

        let mut left = Vec::new();
        for slot in news.roster.ones().map(|slot| slot as u32) {
            let (Some(entity), listed) = (self.entity(slot), mirror.roster.get(&slot)) else { continue };
            let stays = |listed: &Listed| {
                world.id(entity) == listed.id && self.prop_for(listed).is_none_or(|prop| prop == entity)
            };
            if !(world.is_alive(entity) && listed.is_some_and(stays)) {
                self.entities.remove(slot);
                self.origins[entity.slot() as usize] = u32::MAX;
                match self.keys.contains_key(&entity) || entity == Entity::WORLD {
                    true => self.hide(world, mirror, entity, writer),
                    false => left.push(entity),
                }
            }
        }
        for slot in news.roster.ones().map(|slot| slot as u32) {
            if let Some(listed) = mirror.roster.get(&slot).filter(|_| self.entity(slot).is_none()) {
                let shown = self.show(world, slot, listed, writer);
                writer.note(shown);
            }
        }
        for entity in unbound {
            if self.origin(entity.slot() as usize).is_none() {
                self.hide(world, mirror, entity, writer);
            }
        }
        self.structure = world.signals().structure.get();
        left
    }

    fn take_in_scene(&mut self, world: &mut World, mirror: &Mirror, slots: &mut FixedBitSet) -> Vec<Entity> {
        let built = std::mem::take(&mut world.resource::<SceneLog>().borrow_mut().built);
        let mut entities = Vec::new();
        for built in built.into_iter().filter(|built| world.is_alive(built.entity)) {
            mirror
                .slots_by_key
                .get(&built.key)
                .iter()
                .for_each(|slot| slots.grow_and_insert(**slot as usize));
            entities.push(built.entity);
            self.keys.insert(built.entity, built.key);
            self.props.insert(built.key, Prop { own_id: world.id(built.entity), built });
        }
        entities
    }

    fn prop_for(&self, listed: &Listed) -> Option<Entity> {
        Some(self.props.get(&listed.key?)?.built.entity)
    }

    fn show(&mut self, world: &mut World, slot: u32, listed: &Listed, writer: &mut Writer) -> Result {
        // What stood in for it while the scene was not yet built.
        if let Some(twin) = world.find(listed.id) {
            writer.note(world.destroy(twin));
        }
        let entity = match self.prop_for(listed).filter(|prop| world.is_alive(*prop) && world.id(*prop).0 < 0)
        {
            _ if slot == 0 => Entity::WORLD,
            Some(prop) => {
                world.rebind(prop, listed.id).and_then(|()| world.remove::<Hidden>(prop)).map(|()| prop)?
            }
            None => world.spawn_as(listed.id)?,
        };
        self.entities.insert(slot, entity);
        self.origins.resize(self.origins.len().max(entity.slot() as usize + 1), u32::MAX);
        self.origins[entity.slot() as usize] = slot;
        if listed.key.is_some() || slot == 0 {
            drop_secrets(world, entity, &[Audience::Server, Audience::Owner], writer);
        }
        Ok(())
    }

    /// A scene's entity outlives its twin, as the scene holds its handle. It loses all that was streamed.
    fn hide(&self, world: &mut World, mirror: &Mirror, entity: Entity, writer: &mut Writer) {
        let Some(prop) = self.keys.get(&entity).and_then(|key| self.props.get(key)) else { return };
        for table in mirror.catalogue.sheets.iter().filter_map(|sheet| sheet.table) {
            writer.put(world, entity, table, None);
        }
        if world.is_alive(entity) {
            let renamed =
                if world.id(entity) == prop.own_id { Ok(()) } else { world.rebind(entity, prop.own_id) };
            writer.note(renamed.and_then(|()| world.set(entity, Hidden {})));
        }
    }
}

/// Removes what the page's own copy of a scene or a hook added, and the room will never bring up to date.
pub fn drop_secrets(world: &mut World, entity: Entity, audiences: &[Audience], writer: &mut Writer) {
    let count = world.tables().len() as u32;
    for id in (0..count).map(TraitId) {
        if audiences.contains(&world.table(id).schema().audience) {
            writer.put(world, entity, id, None);
        }
    }
}
