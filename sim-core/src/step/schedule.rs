//! The composer's order, joined to the plugins' functions. It is fixed for a world's life.

use std::cell::RefCell;
use std::rc::Rc;

use super::lifecycle::Life;
use super::profile::Profile;
use super::{ActionSchema, ENGINE_ORDER, MAX_ACTIONS, Plugin, StepError, SystemFn};
use crate::Result;
use crate::command::{CommandError, Declared};
use crate::compose::{RunContext, SystemOutline, compose, written};
use crate::save::PluginSave;
use crate::world::{Side, World};

pub struct Scheduled {
    /// `plugin.system`.
    pub name: Rc<str>,
    pub plugin: String,
    pub outline: SystemOutline,
    pub function: SystemFn,
}

impl Scheduled {
    pub fn runs_on(&self, side: Side) -> bool {
        !matches!(
            (self.outline.runs_on, side),
            (RunContext::Server, Side::Page) | (RunContext::Client, Side::Room)
        )
    }

    pub fn replays(&self) -> bool {
        self.outline.character || self.outline.replays
    }
}

pub struct Schedule {
    /// Each after those that it requires.
    pub plugins: Vec<Plugin>,
    pub systems: Vec<Scheduled>,
    pub commands: Vec<Declared>,
    /// Each action's full name and schema, in order of name. Its place is its bit in an input.
    pub actions: Vec<(String, ActionSchema)>,
    /// Kept here, and not among the resources, so that it outlasts a reset.
    pub(super) profile: RefCell<Option<Profile>>,
}

impl Schedule {
    /// Composes a list whose first plugin is the core.
    pub fn new(mut plugins: Vec<Plugin>) -> Result<Self> {
        for Plugin { outline, commands, actions, save, .. } in &mut plugins {
            outline.save_key = save.as_ref().map(|save| save.outline.key.clone());
            outline.commands = commands.iter().map(|command| command.key.clone()).collect();
            outline.actions = actions.iter().map(|action| action.key.clone()).collect();
        }
        let composition =
            compose(&plugins.iter().map(|plugin| &plugin.outline).collect::<Vec<_>>(), ENGINE_ORDER)?;
        let scheduled = |&(plugin, system): &(usize, usize)| {
            let Plugin { outline, functions, .. } = &plugins[plugin];
            Scheduled {
                name: outline.qualify(&outline.systems[system].key).into(),
                plugin: outline.name.clone(),
                outline: outline.systems[system].clone(),
                function: functions[system].clone(),
            }
        };
        let systems: Vec<_> = composition.systems.iter().map(scheduled).collect();
        let plugins: Vec<_> =
            composition.plugins.iter().map(|index| std::mem::take(&mut plugins[*index])).collect();
        Ok(Self {
            commands: commands(&plugins, &systems)?,
            actions: actions(&plugins)?,
            plugins,
            systems,
            profile: RefCell::default(),
        })
    }

    pub fn saves(&self) -> impl Iterator<Item = &PluginSave> {
        self.plugins.iter().filter_map(|plugin| plugin.save.as_ref())
    }

    pub fn has_plugin(&self, name: &str) -> bool {
        self.plugins.iter().any(|plugin| plugin.outline.name == name)
    }

    /// The bit of the action `plugin.key` in an input.
    pub fn action_bit(&self, name: &str) -> Option<u32> {
        self.actions.iter().position(|(known, _)| known == name).map(|bit| bit as u32)
    }
}

fn commands(plugins: &[Plugin], systems: &[Scheduled]) -> Result<Vec<Declared>> {
    let mut declared = Vec::new();
    for Plugin { outline, commands, .. } in plugins {
        for schema in commands {
            let (name, key) = (outline.qualify(&schema.key), schema.key.clone());
            let answers = |index: &usize| {
                systems[*index].plugin == outline.name && systems[*index].outline.answers.contains(&key)
            };
            match (0..systems.len()).filter(answers).collect::<Vec<_>>()[..] {
                [answerer] => declared.push(Declared { name, schema: schema.clone(), answerer }),
                ref all => Err(CommandError::AnswererCount { command: name, key, count: all.len() })?,
            }
        }
    }
    Ok(declared)
}

fn actions(plugins: &[Plugin]) -> Result<Vec<(String, ActionSchema)>> {
    let mut actions = Vec::new();
    for plugin in plugins {
        actions.extend(
            plugin.actions.iter().map(|action| (plugin.outline.qualify(&action.key), action.clone())),
        );
    }
    if actions.len() > MAX_ACTIONS {
        return Err(StepError::TooManyActions { count: actions.len(), limit: MAX_ACTIONS }.into());
    }
    actions.sort_by(|one, other| one.0.cmp(&other.0));
    Ok(actions)
}

pub fn schedule(world: &World) -> Result<Rc<Schedule>> {
    Ok(Life::of(world)?.borrow().schedule.clone())
}

/// Fails, naming the line to add, unless the world lists the plugin. Each public function starts with it.
pub fn require_plugin(world: &World, name: &str) -> Result {
    if Life::of(world)?.borrow().schedule.has_plugin(name) {
        return Ok(());
    }
    let written = written(name, ENGINE_ORDER);
    let verb = if written == name { "is" } else { "are" };
    Err(StepError::PluginOff { name: name.into(), verb, written }.into())
}
