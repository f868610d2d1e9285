//! What a plugin declares in order to be saved.

use std::rc::Rc;

use serde::Deserialize;
use serde_json::Value;

use crate::schema::parse_json;
use crate::world::{Entity, World};
use crate::{Result, define_choice};

define_choice! {
    /// Whose save holds a plugin's section.
    pub enum SaveScope {
        Player,
        World,
    }
}

/// The entities that a plugin saves, by the names of traits.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct SavedEntities {
    /// What is kept of each. An entity is saved if it holds the first.
    pub traits: Vec<String>,
    /// In a player's save, the field of the first trait that points at her.
    #[cfg_attr(feature = "typescript", tsify(optional))]
    pub owner: Option<String>,
}

#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct SaveOutline {
    pub key: String,
    pub version: u32,
    pub scope: SaveScope,
    #[cfg_attr(feature = "typescript", tsify(optional))]
    pub entities: Option<SavedEntities>,
}

type Read = Rc<dyn Fn(&mut World, Entity) -> Result<String>>;
type Restore = Rc<dyn Fn(&mut World, Entity, &str) -> Result>;

/// Each function takes her character, or [`Entity::WORLD`] in the world's save.
#[derive(Clone)]
pub struct PluginSave {
    pub outline: SaveOutline,
    /// Gives the section's data as JSON, and changes nothing.
    pub read: Read,
    pub restore: Restore,
}

impl PluginSave {
    /// The first version of a section of each player's save.
    pub fn of_player(
        key: &str,
        read: fn(&mut World, Entity) -> Value,
        restore: fn(&mut World, Entity, Value) -> Result,
    ) -> Self {
        Self {
            outline: SaveOutline { key: key.into(), version: 1, scope: SaveScope::Player, entities: None },
            read: Rc::new(move |world, her| Ok(read(world, her).to_string())),
            restore: Rc::new(move |world, her, data| restore(world, her, parse_json("its data", data)?)),
        }
    }
}
