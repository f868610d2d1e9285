//! What the composer knows of a plugin.

use serde::{Deserialize, Serialize};
use serde_json::Value;

/// One part of the fixed step, in the order that the step runs them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, strum::Display)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
#[strum(serialize_all = "camelCase")]
pub enum Phase {
    Input,
    Motion,
    Rules,
    Physics,
}

/// Where a system runs in a game with a room. A world with no room runs them all.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub enum RunContext {
    #[default]
    Server,
    Client,
    Both,
}

/// A system that another runs before or after.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Anchor {
    pub plugin: String,
    pub key: String,
    /// It counts for nothing when its plugin is not listed.
    pub optional: bool,
}

#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct SystemOutline {
    pub key: String,
    pub phase: Phase,
    pub description: String,
    pub runs_on: RunContext,
    /// It is predicted: it runs on the room and on her page, and again in her replays.
    pub character: bool,
    /// It runs again, for her alone, in her replays.
    pub replays: bool,
    pub before: Vec<Anchor>,
    pub after: Vec<Anchor>,
    /// The keys of its own plugin's commands that it reads.
    pub answers: Vec<String>,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct PluginOutline {
    pub name: String,
    pub description: String,
    pub requires: Vec<String>,
    #[cfg_attr(feature = "typescript", tsify(type = "JsonValue"))]
    pub options: Value,
    pub systems: Vec<SystemOutline>,
    /// The names of the traits that it owns.
    pub traits: Vec<String>,
    /// Equal in two entries that are one plugin, listed twice.
    #[serde(skip)]
    pub identity: Option<u32>,
    /// Whether its systems take their places from the engine's order.
    #[serde(skip)]
    pub engine: bool,
    /// The keys of its commands.
    #[serde(skip)]
    pub commands: Vec<String>,
    /// The keys of its input actions.
    #[serde(skip)]
    pub actions: Vec<String>,
    #[serde(skip)]
    pub save_key: Option<String>,
}

impl PluginOutline {
    /// The full name of one of its systems, commands or actions.
    pub fn qualify(&self, key: &str) -> String {
        format!("{}.{key}", self.name)
    }

    /// How a game writes it in its list.
    pub(super) fn written(&self) -> String {
        if self.engine && self.name != "core" { format!("{}()", self.name) } else { self.name.clone() }
    }

    pub(super) fn entry(&self, index: usize) -> String {
        match index {
            0 => "the core, which every world runs".into(),
            _ => format!("entry {index}, {}", self.written()),
        }
    }
}
