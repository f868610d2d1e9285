//! The order of `setup` and `onCharacterSpawn`: each plugin after those that it requires.

use std::collections::BTreeMap;

use super::{ComposeError, Listed, graph, written};
use crate::Result;

pub fn order(listed: &[Listed], engine_order: &[&str]) -> Result<Vec<usize>> {
    let places: BTreeMap<_, _> =
        listed.iter().enumerate().map(|(place, (_, plugin))| (&plugin.name, place)).collect();
    let (mut needs, mut missing) = (Vec::new(), Vec::new());
    for (_, plugin) in listed {
        let absent = plugin.requires.iter().filter(|name| !places.contains_key(name));
        let absent: Vec<_> = absent.map(|name| written(name, engine_order)).collect();
        if !absent.is_empty() {
            needs.push(format!("{} needs {}", plugin.written(), absent.join(" and ")));
        }
        for name in absent {
            if !missing.contains(&name) {
                missing.push(name);
            }
        }
    }
    if !missing.is_empty() {
        return Err(
            ComposeError::MissingPlugin { needs: needs.join("; "), missing: missing.join(", ") }.into()
        );
    }

    let requires = |(_, plugin): &Listed| plugin.requires.iter().map(|name| places[name]).collect();
    match graph::sort(&listed.iter().map(requires).collect::<Vec<_>>()) {
        Ok(order) => Ok(order.into_iter().map(|place| listed[place].0).collect()),
        Err(cycle) => {
            let names: Vec<_> = cycle.into_iter().map(|place| listed[place].1.name.as_str()).collect();
            Err(ComposeError::RequiresCycle { chain: names.join(" → ") }.into())
        }
    }
}
