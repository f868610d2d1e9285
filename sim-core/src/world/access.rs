//! Spawning and destroying entities, and adding, writing and removing traits by id.

use serde_json::Value;

use super::query::ones;
use super::signals::bump;
use super::{Change, Entity, Side, TraitId, World, WorldError};
use crate::Result;
use crate::schema::{Audience, Cell, EntityId, Row};

impl World {
    pub fn spawn(&mut self) -> Result<Entity> {
        self.guard(None, || "spawn an entity".into())?;
        let serial = self.entities.issue();
        self.spawn_with_id(EntityId(if self.side() == Side::Page { -serial } else { serial }))
    }

    /// Spawns the entity that a room knows as `id`.
    pub fn spawn_as(&mut self, id: EntityId) -> Result<Entity> {
        self.entities.check_unused(id)?;
        self.spawn_with_id(id)
    }

    fn spawn_with_id(&mut self, id: EntityId) -> Result<Entity> {
        let capacity = self.entities.births.len();
        let entity = self.entities.spawn(id, self.signals.loops.get() > 0)?;
        bump(&self.signals.structure);
        if self.entities.births.len() != capacity {
            bump(&self.signals.layout);
        }
        Ok(entity)
    }

    /// Gives a page's own entity the id that the room knows it by.
    pub fn rebind(&mut self, entity: Entity, id: EntityId) -> Result {
        self.check_alive(entity, || "take another id".into())?;
        self.entities.rename(entity, id)?;
        for index in 0..self.native_tables.len() {
            let table = self.native_tables[index];
            if self.holds(entity, table) {
                self.touch(table, entity.slot());
            }
        }
        Ok(())
    }

    /// Destroys an entity, once the removal listeners have seen it whole. A dead one stays dead.
    pub fn destroy(&mut self, entity: Entity) -> Result {
        if !self.is_alive(entity) || entity == Entity::WORLD {
            return Ok(());
        }
        self.guard(None, || "destroy an entity".into())?;
        self.strip(entity)
    }

    pub(super) fn strip(&mut self, entity: Entity) -> Result {
        let outcome = self.announce_destruction(entity);
        self.discard(entity);
        outcome
    }

    /// Destroys an entity that no listener has heard of.
    pub fn discard(&mut self, entity: Entity) {
        if !self.is_alive(entity) {
            return;
        }
        for id in self.possible_traits(entity) {
            self.detach(entity, id);
        }
        if entity != Entity::WORLD {
            self.entities.free(entity.slot());
            bump(&self.signals.structure);
        }
    }

    /// Every trait that an entity holds, and perhaps a few more.
    pub(super) fn possible_traits(&self, entity: Entity) -> impl Iterator<Item = TraitId> + use<> {
        let (hints, count) = (self.entities.trait_hints[entity.slot() as usize], self.tables.len() as u32);
        let ids = (0..count.div_ceil(64)).flat_map(move |block| ones(hints).map(move |bit| block * 64 + bit));
        ids.filter(move |id| *id < count).map(TraitId)
    }

    #[inline]
    pub fn is_alive(&self, entity: Entity) -> bool {
        self.entities.is_alive(entity)
    }

    /// The id of an entity that is alive, or that an event record names.
    pub fn id(&self, entity: Entity) -> EntityId {
        self.entities.id(entity.slot())
    }

    pub fn find(&self, id: EntityId) -> Option<Entity> {
        self.entities.find(id)
    }

    /// The entity that lives in a slot.
    #[inline]
    pub fn at(&self, slot: u32) -> Option<Entity> {
        self.entities.at(slot)
    }

    /// Every living entity, in slot order.
    pub fn entities(&self) -> impl Iterator<Item = Entity> {
        self.entities.alive.ones().filter_map(|slot| self.at(slot as u32))
    }

    pub fn entity_count(&self) -> usize {
        self.entities.len()
    }

    #[inline]
    pub fn holds(&self, entity: Entity, id: TraitId) -> bool {
        self.is_alive(entity) && self.table(id).holds(entity.slot())
    }

    pub fn row(&self, entity: Entity, id: TraitId) -> Option<Row> {
        self.holds(entity, id).then(|| self.table(id).cells(entity.slot()).collect())
    }

    /// Writes a whole row, which the trait's schema made. An entity that lacks the trait gains it.
    pub fn set_row(&mut self, entity: Entity, id: TraitId, row: &[Cell]) -> Result {
        let added = self.attach(entity, id)?;
        for (lane, cell) in self.tables[id.0 as usize].lanes.iter_mut().zip(row) {
            lane.set(entity.slot(), cell);
        }
        if added { self.announce(Change::Added, entity, id) } else { Ok(()) }
    }

    /// Writes one lane of a trait that the entity holds.
    pub fn set_cell(&mut self, entity: Entity, id: TraitId, lane: usize, cell: &Cell) -> Result {
        self.check_held(entity, id)?;
        self.touch(id, entity.slot());
        self.tables[id.0 as usize].lanes[lane].set(entity.slot(), cell);
        Ok(())
    }

    /// Writes some fields of a trait that the entity holds: all of them, or on an error none.
    pub fn patch(&mut self, entity: Entity, id: TraitId, changes: Value) -> Result {
        self.check_held(entity, id)?;
        let table = self.table(id);
        let mut row = table.cells(entity.slot()).collect();
        table.schema.patch(&mut row, changes)?;
        self.set_row(entity, id, &row)
    }

    /// Makes ready to write a trait, adding it with its defaults if need be, and says whether it did.
    /// The caller then writes the value, and [announces](Self::announce) an addition.
    #[inline]
    pub fn attach(&mut self, entity: Entity, id: TraitId) -> Result<bool> {
        self.check_writable(entity, id)?;
        let added = !self.table(id).holds(entity.slot());
        if added {
            self.add_holder(entity.slot(), id)?;
        }
        self.touch(id, entity.slot());
        Ok(added)
    }

    fn add_holder(&mut self, slot: u32, id: TraitId) -> Result {
        let table = &mut self.tables[id.0 as usize];
        if slot as usize >= table.holders.len() {
            bump(&self.signals.layout);
            self.moved.push(id);
            table.grow(slot)?;
        }
        table.attach(slot);
        self.entities.trait_hints[slot as usize] |= 1 << (id.0 % 64);
        bump(&self.signals.structure);
        Ok(())
    }

    /// Removes a trait, once its listeners have seen the last value.
    pub fn remove_trait(&mut self, entity: Entity, id: TraitId) -> Result {
        if !self.holds(entity, id) {
            return Ok(());
        }
        self.check_writable(entity, id)?;
        let outcome = self.announce(Change::Removed, entity, id);
        self.detach(entity, id);
        outcome
    }

    /// Removes a trait that no listener has heard of.
    #[inline]
    pub fn detach(&mut self, entity: Entity, id: TraitId) {
        if self.table(id).holds(entity.slot()) && self.is_alive(entity) {
            self.tables[id.0 as usize].detach(entity.slot());
            self.touch(id, entity.slot());
            bump(&self.signals.structure);
        }
    }

    /// Fails unless the entity holds the trait and the running system may write it.
    pub fn check_held(&self, entity: Entity, id: TraitId) -> Result {
        self.check_writable(entity, id)?;
        if self.holds(entity, id) {
            return Ok(());
        }
        let name = match self.table(id).schema.name.as_str() {
            "" => "such scratch".into(),
            name => name.into(),
        };
        Err(WorldError::MissingTrait { entity: self.id(entity).0, name }.into())
    }

    #[inline]
    fn check_writable(&self, entity: Entity, id: TraitId) -> Result {
        let schema = &self.table(id).schema;
        self.check_alive(entity, || format!("take {}", schema.name))?;
        if schema.audience == Audience::Local {
            return Ok(());
        }
        self.guard(Some(entity), || match self.id(entity) {
            EntityId::NONE => format!("write the world's {}", schema.name),
            EntityId(other) => format!("write {} of entity {other}", schema.name),
        })
    }

    #[inline]
    pub(super) fn check_alive(&self, entity: Entity, action: impl FnOnce() -> String) -> Result {
        if self.is_alive(entity) { Ok(()) } else { Err(WorldError::DeadEntity { action: action() }.into()) }
    }
}
