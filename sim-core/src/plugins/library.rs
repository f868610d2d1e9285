//! Definitions that every world of a process shares: items, machines, dialogs and routines.
//!
//! Traits and saves hold only their names. A world asks its host for each the first time it meets it.

use std::rc::Rc;

use rustc_hash::FxHashMap;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::Result;
use crate::error::Fault;
use crate::schema::from_json;
use crate::step::Plugin;
use crate::world::{Entity, World};

#[derive(Debug, thiserror::Error, strum::IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum LibraryError {
    #[error("no {kind} is named {name:?}: declare it with {call}({name:?}), and import that file first")]
    UnknownDefinition { kind: &'static str, name: String, call: &'static str },
    #[error("{place} leads nowhere: name one of its own parts")]
    LeadsNowhere { place: String },
}

impl Fault for LibraryError {}

/// A host's definitions.
pub trait Library {
    /// A definition as JSON, or null if it has none of that kind and name.
    fn find(&self, world: &mut World, kind: &str, name: &str) -> Result<Value>;

    /// Runs an author's function, which may do anything to the world.
    fn call(
        &self,
        world: &mut World,
        closure: Closure,
        entity: Entity,
        other: Option<Entity>,
    ) -> Result<Value>;
}

struct Lent(Rc<dyn Library>);

/// Gives the worlds that list `plugin` a library, from before its setup runs.
pub fn with_library(mut plugin: Plugin, library: Rc<dyn Library>) -> Plugin {
    let setup = plugin.setup.take();
    plugin.setup(move |world| {
        world.insert_resource(Lent(library.clone()));
        setup.as_ref().map_or(Ok(None), |setup| setup(world))
    })
}

fn library(world: &World) -> Option<Rc<dyn Library>> {
    world.find_resource::<Lent>().map(|lent| lent.borrow().0.clone())
}

/// An author's function in a definition, by the number that the library gave it.
#[derive(Clone, Copy, Debug, Deserialize)]
pub struct Closure(pub u32);

impl Closure {
    /// An earlier function may have destroyed the entity, and then this one is passed over.
    pub fn call(self, world: &mut World, entity: Entity, other: Option<Entity>) -> Result<Value> {
        match library(world).filter(|_| world.is_alive(entity)) {
            Some(library) => library.call(world, self, entity, other.filter(|other| world.is_alive(*other))),
            None => Ok(Value::Null),
        }
    }
}

pub fn run(world: &mut World, action: Option<Closure>, entity: Entity, other: Option<Entity>) -> Result {
    action.map_or(Ok(()), |action| action.call(world, entity, other).map(drop))
}

pub fn holds(
    world: &mut World,
    test: Option<Closure>,
    entity: Entity,
    other: Option<Entity>,
) -> Result<bool> {
    test.map_or(Ok(true), |test| Ok(test.call(world, entity, other)? == true && world.is_alive(entity)))
}

/// A value that is written down, or that an author's function gives each time.
#[derive(Debug, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Supplied<T> {
    Fixed(T),
    Computed(Closure),
}

impl<T: Clone + Default + DeserializeOwned> Supplied<T> {
    pub fn get(&self, world: &mut World, entity: Entity, other: Option<Entity>) -> Result<T> {
        match self {
            Self::Fixed(value) => Ok(value.clone()),
            Self::Computed(closure) => match closure.call(world, entity, other)? {
                Value::Null => Ok(T::default()),
                value => from_json("what a function gave", value),
            },
        }
    }
}

pub trait Definition: DeserializeOwned + 'static {
    const KIND: &str;
    /// The function that an author declares one with.
    const CALL: &str;

    /// Checks it against a world, once.
    fn prepare(&mut self, world: &mut World) -> Result;
}

struct Shelf<D>(FxHashMap<String, Rc<D>>);

impl<D> Default for Shelf<D> {
    fn default() -> Self {
        Self(FxHashMap::default())
    }
}

pub fn definition<D: Definition>(world: &mut World, name: &str) -> Result<Rc<D>> {
    let shelf = world.resource::<Shelf<D>>();
    if let Some(known) = shelf.borrow().0.get(name) {
        return Ok(known.clone());
    }
    let place = format!("the {} {name:?}", D::KIND);
    let mut definition: D = from_json(&place, fetch(world, D::KIND, name, D::CALL)?)?;
    definition.prepare(world).map_err(|error| error.within(place))?;
    Ok(shelf.borrow_mut().0.entry(name.into()).or_insert(Rc::new(definition)).clone())
}

fn fetch(world: &mut World, kind: &'static str, name: &str, call: &'static str) -> Result<Value> {
    match library(world).map_or(Ok(Value::Null), |library| library.find(world, kind, name))? {
        Value::Null => Err(LibraryError::UnknownDefinition { kind, name: name.into(), call }.into()),
        found => Ok(found),
    }
}
