//! The composer: turns a game's list of plugins into one order. It sees names, never functions.

mod dependencies;
mod error;
mod graph;
mod order;
mod outline;

use std::collections::BTreeMap;

pub use error::ComposeError;
pub use outline::{Anchor, Phase, PluginOutline, RunContext, SystemOutline};

use crate::Result;

/// Indexes into the list that was composed.
#[derive(Debug, PartialEq, Eq)]
pub struct Composition {
    /// Each plugin once, after those that it requires.
    pub plugins: Vec<usize>,
    /// Each system in step order, as its plugin and its place among that plugin's systems.
    pub systems: Vec<(usize, usize)>,
}

/// A listed plugin, with its place in the list.
type Listed<'a> = (usize, &'a PluginOutline);

/// `engine_order` names the engine's systems in the order that they keep in every game. The core is
/// first in `plugins`, so a game's own entries count from 1.
pub fn compose(plugins: &[&PluginOutline], engine_order: &[&str]) -> Result<Composition> {
    let listed = fold_repeats(plugins)?;
    check_clashes(&listed)?;
    Ok(Composition {
        plugins: dependencies::order(&listed, engine_order)?,
        systems: order::order(&listed, engine_order)?,
    })
}

/// How a game writes the plugin called `name` in its list: the engine's are calls.
pub fn written(name: &str, engine_order: &[&str]) -> String {
    let is_engine = engine_order.iter().any(|system| system.split('.').next() == Some(name));
    if is_engine { format!("{name}()") } else { name.into() }
}

fn fold_repeats<'a>(plugins: &[&'a PluginOutline]) -> Result<Vec<Listed<'a>>> {
    let mut listed = Vec::new();
    let mut named = BTreeMap::new();
    for (index, plugin) in plugins.iter().copied().enumerate() {
        let (first_index, first) = *named.entry(&plugin.name).or_insert((index, plugin));
        if first_index == index {
            listed.push((index, plugin));
        } else if first.identity.is_none() || first.identity != plugin.identity {
            let [first, second] = [first.entry(first_index), plugin.entry(index)];
            return Err(ComposeError::DuplicatePlugin { name: plugin.name.clone(), first, second }.into());
        }
    }
    Ok(listed)
}

fn check_clashes(listed: &[Listed]) -> Result {
    let mut owners = BTreeMap::new();
    for (_, plugin) in listed {
        let systems = plugin.systems.iter().map(|system| ("system", plugin.qualify(&system.key)));
        let commands = plugin.commands.iter().map(|key| ("command", plugin.qualify(key)));
        let actions = plugin.actions.iter().map(|key| ("action", plugin.qualify(key)));
        let traits = plugin.traits.iter().map(|name| ("trait", name.clone()));
        let save = plugin.save_key.clone().map(|key| ("save key", key));
        for (what, name) in systems.chain(commands).chain(actions).chain(traits).chain(save) {
            if let Some(first) = owners.insert((what, name.clone()), plugin) {
                return Err(ComposeError::Clash {
                    what,
                    name,
                    first: first.written(),
                    second: plugin.written(),
                }
                .into());
            }
        }
    }
    Ok(())
}
