//! The world itself: what it owns, and what it knows of the step in progress.

use std::any::{Any, TypeId};
use std::cell::RefCell;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::entities::Entities;
use super::listeners::Listeners;
use super::query::Queries;
use super::{Entity, Events, MAX_TRAITS, Signals, Table, TraitId, WorldError};
use crate::math::Tick;
use crate::schema::{Audience, Row, Schema};
use crate::{Error, Result};

/// Where a world runs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub enum Side {
    /// With no room: it judges and draws, and runs every system.
    #[default]
    Solo,
    Room,
    /// Fed from a room.
    Page,
}

/// The system that is running.
#[derive(Clone, Debug)]
pub struct Running {
    /// Its place in the step.
    pub index: usize,
    pub name: Rc<str>,
    /// It steps a character on her own clock, so her page reruns it.
    pub predicted: bool,
    /// This is such a rerun.
    pub replaying: bool,
}

pub struct World {
    pub(super) entities: Entities,
    pub(super) tables: Vec<Table>,
    pub(super) native_tables: Vec<TraitId>,
    pub(super) by_type: FxHashMap<TypeId, TraitId>,
    by_name: FxHashMap<String, TraitId>,
    pub(super) queries: Queries,
    pub(super) listeners: Listeners,
    pub(super) events: Events,
    pub(super) signals: Box<Signals>,
    /// The tables whose columns moved since a host last asked.
    pub(super) moved: Vec<TraitId>,
    /// The first bad write since the step last asked.
    pub(super) fault: Option<Error>,
    resources: FxHashMap<TypeId, Rc<dyn Any>>,
    side: Side,
    running: Option<Running>,
    predicted: Option<Entity>,
}

impl World {
    /// A bare store. [`create_world`](crate::step::create_world) makes one that steps.
    pub fn new(side: Side) -> Self {
        Self {
            entities: Entities::new(),
            tables: Vec::new(),
            native_tables: Vec::new(),
            by_type: FxHashMap::default(),
            by_name: FxHashMap::default(),
            queries: Queries::default(),
            listeners: Listeners::default(),
            events: Events::default(),
            signals: Box::default(),
            moved: Vec::new(),
            fault: None,
            resources: FxHashMap::default(),
            side,
            running: None,
            predicted: None,
        }
    }

    pub fn side(&self) -> Side {
        self.side
    }

    /// Whether this world judges: a room's, or one with no room.
    pub fn authoritative(&self) -> bool {
        self.side != Side::Page
    }

    /// The tick being stepped, or between steps the last one.
    pub fn tick(&self) -> Tick {
        self.signals.tick.get()
    }

    pub fn set_tick(&mut self, tick: Tick) {
        self.signals.tick.set(tick);
    }

    pub fn running(&self) -> Option<&Running> {
        self.running.as_ref()
    }

    pub fn is_replaying(&self) -> bool {
        self.running.as_ref().is_some_and(|running| running.replaying)
    }

    pub fn set_running(&mut self, running: Option<Running>) {
        self.running = running;
        let slot = self.predicted().map_or(u32::MAX - 1, Entity::slot);
        self.signals.focus.set(if self.is_focused() { slot + 1 } else { 0 });
    }

    /// The character that this page predicts.
    pub fn predicted(&self) -> Option<Entity> {
        self.predicted.filter(|entity| self.is_alive(*entity))
    }

    pub fn set_predicted(&mut self, character: Option<Entity>) {
        self.predicted = character;
    }

    /// Whether the running system may visit and change only the predicted character.
    #[inline]
    pub fn is_focused(&self) -> bool {
        self.running
            .as_ref()
            .is_some_and(|system| system.replaying || system.predicted && self.side == Side::Page)
    }

    /// Runs work that no replay repeats, so that it may change any entity from a predicted system.
    pub fn unfocused<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let running = self.running.clone();
        self.set_running(running.clone().map(|system| Running {
            predicted: false,
            replaying: false,
            ..system
        }));
        let done = work(self);
        self.set_running(running);
        done
    }

    /// Refuses a change to `entity`, or with `None` a spawn or destruction, that a replay could not undo.
    #[inline]
    pub fn guard(&self, entity: Option<Entity>, action: impl FnOnce() -> String) -> Result {
        match &self.running {
            Some(system) if self.is_focused() && (entity.is_none() || entity != self.predicted) => {
                Err(WorldError::NotPredicted { system: system.name.to_string(), action: action() }.into())
            }
            _ => Ok(()),
        }
    }

    /// The world's one `R`, made on first use and dropped by a reset. Hold no borrow of it across a
    /// call that may run an author's code, such as adding a trait or destroying an entity.
    pub fn resource<R: Default + 'static>(&mut self) -> Rc<RefCell<R>> {
        self.find_resource().unwrap_or_else(|| self.insert_resource(R::default()))
    }

    pub fn find_resource<R: 'static>(&self) -> Option<Rc<RefCell<R>>> {
        self.resources.get(&TypeId::of::<R>())?.clone().downcast().ok()
    }

    pub fn insert_resource<R: 'static>(&mut self, resource: R) -> Rc<RefCell<R>> {
        let resource = Rc::new(RefCell::new(resource));
        self.share_resource(resource.clone());
        resource
    }

    pub fn share_resource<R: 'static>(&mut self, resource: Rc<RefCell<R>>) {
        self.resources.insert(TypeId::of::<R>(), resource);
    }

    /// Takes in a trait that was declared at run time.
    pub fn register(&mut self, schema: Schema) -> Result<TraitId> {
        match self.trait_named(&schema.name) {
            Some(id) if self.table(id).schema == schema => Ok(id),
            Some(_) => Err(WorldError::NameTaken { name: format!("trait named {:?}", schema.name) }.into()),
            None => {
                let defaults = schema.default_row()?;
                self.add_table(schema, defaults)
            }
        }
    }

    pub(super) fn add_table(&mut self, schema: Schema, defaults: Row) -> Result<TraitId> {
        if self.tables.len() == MAX_TRAITS {
            return Err(WorldError::TooManyTraits { limit: MAX_TRAITS }.into());
        }
        let id = TraitId(self.tables.len() as u32);
        if !schema.name.is_empty() {
            self.by_name.insert(schema.name.clone(), id);
        }
        if schema.native.is_some() {
            self.native_tables.push(id);
        }
        self.tables.push(Table::new(schema, defaults));
        Ok(id)
    }

    pub fn trait_named(&self, name: &str) -> Option<TraitId> {
        self.by_name.get(name).copied()
    }

    #[inline]
    pub fn table(&self, id: TraitId) -> &Table {
        &self.tables[id.0 as usize]
    }

    /// Every trait that the world has taken in, in the order of their ids.
    pub fn tables(&self) -> impl ExactSizeIterator<Item = (TraitId, &Table)> {
        self.tables.iter().enumerate().map(|(index, table)| (TraitId(index as u32), table))
    }

    /// The traits that are state, not scratch, in order of name.
    pub fn state_tables(&self) -> Vec<(TraitId, &Table)> {
        let mut tables: Vec<_> =
            self.tables().filter(|(_, table)| table.schema.audience != Audience::Local).collect();
        tables.sort_by_key(|(_, table)| &table.schema.name);
        tables
    }

    /// Destroys every entity, and forgets the tick, the events, the watches and the resources. Traits,
    /// queries and listeners stay. Gives the first error of a removal listener.
    pub fn clear(&mut self) -> Result {
        let living: Vec<_> = self.entities().collect();
        let outcome = living.into_iter().map(|entity| self.destroy(entity)).fold(Ok(()), Result::and);
        let outcome = outcome.and(self.strip(Entity::WORLD));
        // What the listeners spawned or added meanwhile goes unannounced.
        for entity in self.entities().chain([Entity::WORLD]).collect::<Vec<_>>() {
            self.discard(entity);
        }
        self.events.clear();
        self.entities.restart();
        self.resources.clear();
        self.tables.iter_mut().for_each(|table| table.watches.clear());
        self.fault = None;
        self.set_tick(0);
        outcome
    }
}

/// What a host that shares the world's memory needs, to read and write columns in place.
impl World {
    pub fn signals(&self) -> &Signals {
        &self.signals
    }

    /// The capacity in slots, then the addresses of the births and the ids, each an f64 a slot.
    pub fn entity_layout(&self) -> [usize; 3] {
        let Entities { births, ids, .. } = &self.entities;
        [births.len(), births.as_ptr().expose_provenance(), ids.as_ptr().expose_provenance()]
    }

    pub fn table_layout(&mut self, id: TraitId) -> Vec<usize> {
        self.tables[id.0 as usize].layout()
    }

    pub fn take_moved(&mut self) -> Vec<TraitId> {
        std::mem::take(&mut self.moved)
    }

    /// How many ids this world has issued.
    pub fn last_serial(&self) -> i64 {
        self.entities.issued
    }

    /// The birth of the youngest entity so far.
    pub fn last_birth(&self) -> u64 {
        self.entities.last_birth
    }
}
