//! The one plugin type, for the engine's plugins, a native game's, and those that call TypeScript.

use std::rc::Rc;

use serde::Serialize;
use serde_json::Value;

use super::ActionSchema;
use crate::Result;
use crate::command::CommandSchema;
use crate::compose::{Anchor, Phase, PluginOutline, RunContext, SystemOutline};
use crate::save::PluginSave;
use crate::schema::{Named, Schema, to_json};
use crate::world::{Entity, Trait, TraitId, World};

pub type SystemFn = Rc<dyn Fn(&mut World) -> Result>;
/// Undoes a `setup`, before a reset and at the end.
pub type Disposer = Box<dyn FnOnce(&mut World) -> Result>;
pub type Setup = Rc<dyn Fn(&mut World) -> Result<Option<Disposer>>>;
/// Takes a character, and the props that she was placed with.
pub type CharacterHook = Rc<dyn Fn(&mut World, Entity, &Value) -> Result>;

/// A trait declared in Rust, as a host that knows only its name can take it in.
#[derive(Clone, Copy)]
pub struct TraitEntry {
    pub schema: fn() -> Schema,
    pub register: fn(&mut World) -> Result<TraitId>,
}

/// Everything that one feature adds to a world.
#[derive(Clone, Default)]
pub struct Plugin {
    pub outline: PluginOutline,
    /// One for each of the outline's systems.
    pub functions: Vec<SystemFn>,
    pub commands: Vec<CommandSchema>,
    pub actions: Vec<ActionSchema>,
    pub traits: Vec<TraitEntry>,
    pub events: Vec<Schema>,
    pub setup: Option<Setup>,
    pub on_character_spawn: Option<CharacterHook>,
    pub on_character_respawn: Option<CharacterHook>,
    pub save: Option<PluginSave>,
}

impl Plugin {
    pub fn new(name: &str, description: &str) -> Self {
        let outline =
            PluginOutline { name: name.into(), description: description.into(), ..Default::default() };
        Self { outline, ..Self::default() }
    }

    /// A plugin whose systems take their places from [`ENGINE_ORDER`](super::ENGINE_ORDER).
    pub fn engine(name: &str, description: &str) -> Self {
        let mut plugin = Self::new(name, description);
        plugin.outline.engine = true;
        plugin
    }

    pub fn requires(mut self, name: &str) -> Self {
        self.outline.requires.push(name.into());
        self
    }

    /// What the welcome compares and the dump shows.
    pub fn options(mut self, options: &impl Serialize) -> Self {
        self.outline.options = to_json(options);
        self
    }

    pub fn system(mut self, system: System) -> Self {
        self.outline.systems.push(system.outline);
        self.functions.push(system.function);
        self
    }

    pub fn command<C: Named>(mut self, per_second: f64) -> Self {
        self.commands.push(CommandSchema::of::<C>(per_second));
        self
    }

    pub fn action(mut self, key: &str, keys: &[&str]) -> Self {
        self.actions
            .push(ActionSchema { key: key.into(), keys: keys.iter().map(|&key| key.into()).collect() });
        self
    }

    /// Owns a trait, so that TypeScript gets its handle and a page can receive it.
    pub fn owns<T: Trait>(mut self) -> Self {
        self.outline.traits.push(T::schema().name);
        self.traits.push(TraitEntry { schema: T::schema, register: World::trait_id::<T> });
        self
    }

    /// Owns an event, so that TypeScript gets its handle and a page can receive it.
    pub fn emits<E: Named>(mut self) -> Self {
        self.events.push(E::schema());
        self
    }

    pub fn setup(mut self, setup: impl Fn(&mut World) -> Result<Option<Disposer>> + 'static) -> Self {
        self.setup = Some(Rc::new(setup));
        self
    }

    pub fn save(mut self, save: PluginSave) -> Self {
        self.save = Some(save);
        self
    }

    pub fn on_character_spawn(
        mut self,
        hook: impl Fn(&mut World, Entity, &Value) -> Result + 'static,
    ) -> Self {
        self.on_character_spawn = Some(Rc::new(hook));
        self
    }

    pub fn on_character_respawn(
        mut self,
        hook: impl Fn(&mut World, Entity, &Value) -> Result + 'static,
    ) -> Self {
        self.on_character_respawn = Some(Rc::new(hook));
        self
    }
}

/// A system with what the composer needs beyond its function. It runs on the room, unless told otherwise.
pub struct System {
    outline: SystemOutline,
    function: SystemFn,
}

impl System {
    pub fn new(phase: Phase, key: &str, function: impl Fn(&mut World) -> Result + 'static) -> Self {
        let outline = SystemOutline {
            key: key.into(),
            phase,
            description: String::new(),
            runs_on: RunContext::Server,
            character: false,
            replays: false,
            before: Vec::new(),
            after: Vec::new(),
            answers: Vec::new(),
        };
        Self { outline, function: Rc::new(function) }
    }

    pub fn describe(mut self, description: &str) -> Self {
        self.outline.description = description.into();
        self
    }

    pub fn runs_on(mut self, context: RunContext) -> Self {
        self.outline.runs_on = context;
        self
    }

    /// It steps a character on her own clock: on the room, on her page and in her replays.
    pub fn predicted(mut self) -> Self {
        self.outline.character = true;
        self.runs_on(RunContext::Both)
    }

    /// It runs on both sides for every entity, and again for her alone in her replays.
    pub fn replays(mut self) -> Self {
        self.outline.replays = true;
        self.runs_on(RunContext::Both)
    }

    pub fn answers(mut self, key: &str) -> Self {
        self.outline.answers.push(key.into());
        self
    }

    pub fn before(mut self, plugin: &str, key: &str) -> Self {
        self.outline.before.push(Anchor { plugin: plugin.into(), key: key.into(), optional: false });
        self
    }

    pub fn after(mut self, plugin: &str, key: &str) -> Self {
        self.outline.after.push(Anchor { plugin: plugin.into(), key: key.into(), optional: false });
        self
    }
}
