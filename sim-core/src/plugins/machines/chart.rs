//! A machine's definition: its states in one list, each after its parent.

use serde::Deserialize;

use super::MachineError;
use crate::Result;
use crate::plugins::library::{Closure, Definition, LibraryError, Supplied};
use crate::schema::{Audience, Schema};
use crate::world::{TraitId, World};

#[derive(Deserialize)]
pub struct Chart {
    pub name: String,
    /// The first is the machine as a whole.
    pub states: Vec<State>,
    /// For each state, the trait that an entity holds while it is there.
    #[serde(skip)]
    pub tags: Vec<TraitId>,
}

#[derive(Deserialize)]
pub struct State {
    /// Such as `alive.hunting`.
    pub path: String,
    tag: String,
    parent: Option<usize>,
    initial: Option<usize>,
    pub on: Vec<Transition>,
    pub when: Vec<Transition>,
    pub wait: Option<Wait>,
    pub enter: Option<Closure>,
    pub exit: Option<Closure>,
    /// Its ancestors, outermost first, and then itself.
    #[serde(skip)]
    pub chain: Vec<usize>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Transition {
    pub event: String,
    pub to: Option<usize>,
    pub condition: Option<Closure>,
    pub action: Option<Closure>,
}

#[derive(Deserialize)]
pub struct Wait {
    pub seconds: Supplied<f64>,
    pub transition: Transition,
}

impl Definition for Chart {
    const KIND: &str = "machine";
    const CALL: &str = "defineMachine";

    fn prepare(&mut self, world: &mut World) -> Result {
        let count = self.states.len();
        if count == 0 {
            return Err(LibraryError::LeadsNowhere { place: "its initial".into() }.into());
        }
        for index in 0..count {
            let State { path, tag, parent, initial, on, when, wait, .. } = &self.states[index];
            let transitions = on.iter().chain(when).chain(wait.iter().map(|wait| &wait.transition));
            if parent.map_or(index > 0, |parent| parent >= index)
                || initial.is_some_and(|child| child <= index || child >= count)
                || transitions.filter_map(|each| each.to).any(|to| to == 0 || to >= count)
            {
                return Err(LibraryError::LeadsNowhere { place: format!("the state {path:?}") }.into());
            }
            let schema =
                Schema { name: tag.clone(), fields: Vec::new(), audience: Audience::Everyone, native: None };
            self.tags.push(world.trait_named(tag).map_or_else(|| world.register(schema), Ok)?);
            let above = parent.map_or(&[][..], |parent| &self.states[parent].chain);
            self.states[index].chain = [above, &[index]].concat();
        }
        Ok(())
    }
}

impl Chart {
    pub fn state(&self, path: &str) -> Result<&State> {
        let unknown = || MachineError::UnknownState { machine: self.name.clone(), state: path.into() }.into();
        self.states.iter().find(|state| state.path == path).ok_or_else(unknown)
    }

    /// Where a machine comes to rest when it is sent to a state.
    pub fn innermost(&self, mut index: usize) -> &State {
        while let Some(child) = self.states[index].initial {
            index = child;
        }
        &self.states[index]
    }
}
