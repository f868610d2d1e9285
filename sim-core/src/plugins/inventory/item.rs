//! An item's definition.

use serde::Deserialize;

use crate::Result;
use crate::plugins::abilities::check_abilities;
use crate::plugins::library::{Closure, Definition};
use crate::plugins::resources::require_resource;
use crate::plugins::stats::NewModifier;
use crate::step::require_plugin;
use crate::world::World;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Item {
    pub max_stack: u32,
    pub droppable: bool,
    #[serde(rename = "use")]
    pub usage: Option<Usage>,
    pub equip: Option<Wear>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Usage {
    pub consumed: bool,
    /// The name of the cooldown that it starts and waits for.
    pub cooldown: String,
    pub cooldown_seconds: f64,
    pub heal: f64,
    pub gain: Vec<(String, f64)>,
    pub modifiers: Vec<(String, NewModifier)>,
    pub condition: Option<Closure>,
    pub action: Option<Closure>,
}

#[derive(Deserialize)]
pub struct Wear {
    pub slot: String,
    pub modifiers: Vec<(String, NewModifier)>,
    pub abilities: Vec<String>,
}

impl Definition for Item {
    const KIND: &str = "item";
    const CALL: &str = "registerItem";

    /// A missing plugin shows when the item first appears, and not halfway through its use.
    fn prepare(&mut self, world: &mut World) -> Result {
        let mut needs = Vec::new();
        if let Some(Usage { cooldown_seconds, heal, gain, modifiers, .. }) = &self.usage {
            needs.extend([("cooldowns", *cooldown_seconds > 0.0), ("behaviours", *heal > 0.0)]);
            needs.push(("stats", !modifiers.is_empty()));
            gain.iter().try_for_each(|(resource, _)| require_resource(world, resource))?;
        }
        if let Some(Wear { modifiers, abilities, .. }) = &self.equip {
            needs.push(("stats", !modifiers.is_empty()));
            if !abilities.is_empty() {
                check_abilities(world, abilities)?;
            }
        }
        needs
            .into_iter()
            .filter(|(_, needed)| *needed)
            .try_for_each(|(plugin, _)| require_plugin(world, plugin))
    }
}
