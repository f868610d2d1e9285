//! A dialog's definition, and the trait that gives an entity one.

use serde::Deserialize;

use super::NpcError;
use crate::plugins::behaviours::Interact;
use crate::plugins::library::{Closure, Definition, Supplied, definition};
use crate::schema::Shared;
use crate::world::{Entity, World};
use crate::{Result, define_trait};

define_trait! {
    /// A player who interacts with this entity talks through the dialog of this name.
    pub struct Dialog("npcs.dialog", Everyone) {
        pub name: Shared<String> = Shared::default(),
    }
}

#[derive(Deserialize)]
pub struct Script {
    pub name: String,
    /// Metres, past which a player has walked away. With none she never has.
    pub range: Option<f32>,
    pub start: String,
    nodes: Vec<Node>,
}

#[derive(Deserialize)]
pub struct Node {
    pub name: String,
    pub speaker: String,
    pub line: Supplied<String>,
    pub enter: Option<Closure>,
    pub choices: Vec<Choice>,
    /// Where it goes with no choice to offer, or once its seconds are up. With none, it ends.
    pub next: Option<String>,
    pub seconds: Option<f64>,
}

#[derive(Deserialize)]
pub struct Choice {
    pub text: Supplied<String>,
    pub to: Option<String>,
    pub condition: Option<Closure>,
    pub action: Option<Closure>,
}

impl Definition for Script {
    const KIND: &str = "dialog";
    const CALL: &str = "dialog";

    fn prepare(&mut self, _: &mut World) -> Result {
        Ok(())
    }
}

impl Script {
    pub fn node(&self, name: &str) -> Result<&Node> {
        let unknown = || NpcError::UnknownNode { dialog: self.name.clone(), node: name.into() }.into();
        self.nodes.iter().find(|node| node.name == name).ok_or_else(unknown)
    }
}

pub(super) fn adopt(world: &mut World, npc: Entity) -> Result {
    let Dialog { name } = world.require(npc)?;
    // A page need not have the dialog's file, so its lines can stay secret.
    if world.authoritative() {
        definition::<Script>(world, &name)?;
    }
    if world.has::<Interact>(npc) {
        return Ok(());
    }
    world.set(npc, Interact { prompt: String::from("Talk").into(), ..Interact::default() })
}
