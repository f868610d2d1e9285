//! The order of systems: by phase, the engine's before a game's, as listed unless an anchor says otherwise.

use std::collections::BTreeMap;

use super::{Anchor, ComposeError, Listed, SystemOutline, graph, written};
use crate::Result;

struct Node<'a> {
    name: String,
    system: &'a SystemOutline,
    /// Its place in the engine's order.
    rank: Option<usize>,
    source: (usize, usize),
}

pub fn order(listed: &[Listed], engine_order: &[&str]) -> Result<Vec<(usize, usize)>> {
    let mut nodes = Vec::new();
    for (plugin_index, plugin) in listed {
        for (system_index, system) in plugin.systems.iter().enumerate() {
            let name = plugin.qualify(&system.key);
            let rank = engine_order.iter().position(|known| plugin.engine && *known == name);
            nodes.push(Node { name, system, rank, source: (*plugin_index, system_index) });
        }
    }
    nodes.sort_by_key(|node| (node.system.phase, node.rank.unwrap_or(usize::MAX)));
    let places: BTreeMap<_, _> =
        nodes.iter().enumerate().map(|(place, node)| (node.name.as_str(), place)).collect();

    let mut needs = vec![Vec::new(); nodes.len()];
    for (place, node) in nodes.iter().enumerate() {
        // The engine's systems form a chain, so no anchor can reorder them.
        if node.rank.is_some() && place > 0 && nodes[place - 1].system.phase == node.system.phase {
            needs[place].push(place - 1);
        }
        let find = |anchor: &Anchor| -> Result<Option<usize>> {
            match places.get(format!("{}.{}", anchor.plugin, anchor.key).as_str()) {
                Some(other) => same_phase(node, &nodes[*other]).map(|()| Some(*other)),
                None => check_absence(node, anchor, listed, engine_order).map(|()| None),
            }
        };
        for anchor in &node.system.after {
            needs[place].extend(find(anchor)?);
        }
        for anchor in &node.system.before {
            if let Some(other) = find(anchor)? {
                needs[other].push(place);
            }
        }
    }

    match graph::sort(&needs) {
        Ok(order) => Ok(order.into_iter().map(|place| nodes[place].source).collect()),
        Err(cycle) => {
            let names: Vec<_> = cycle.iter().rev().map(|place| nodes[*place].name.as_str()).collect();
            Err(ComposeError::AnchorCycle { phase: nodes[cycle[0]].system.phase, chain: names.join(" → ") }
                .into())
        }
    }
}

fn same_phase(node: &Node, anchor: &Node) -> Result {
    let (phase, anchor_phase) = (node.system.phase, anchor.system.phase);
    if phase == anchor_phase {
        return Ok(());
    }
    let (system, anchor) = (node.name.clone(), anchor.name.clone());
    Err(ComposeError::AnchorInOtherPhase { system, phase, anchor, anchor_phase }.into())
}

/// An anchor may name no system only when it is optional and its whole plugin is off.
fn check_absence(node: &Node, anchor: &Anchor, listed: &[Listed], engine_order: &[&str]) -> Result {
    let owner = listed.iter().find(|(_, plugin)| plugin.name == anchor.plugin);
    let (system, name) = (node.name.clone(), format!("{}.{}", anchor.plugin, anchor.key));
    match owner {
        None if anchor.optional => Ok(()),
        None => {
            let list =
                listed.iter().skip(1).map(|(_, plugin)| plugin.written()).collect::<Vec<_>>().join(", ");
            let plugin = written(&anchor.plugin, engine_order);
            Err(ComposeError::AnchorPluginOff { system, anchor: name, plugin, list }.into())
        }
        Some((_, owner)) => {
            let known = owner.systems.iter().map(|system| system.key.as_str()).collect::<Vec<_>>().join(", ");
            Err(ComposeError::UnknownAnchor { system, anchor: name, plugin: owner.written(), known }.into())
        }
    }
}
