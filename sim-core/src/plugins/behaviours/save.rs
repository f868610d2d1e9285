//! Her save holds her wallet and her health.

use serde_json::{Value, json};

use super::{Balance, Health, NAME, Wallet, is_standing};
use crate::Result;
use crate::save::PluginSave;
use crate::schema::{from_json, to_json};
use crate::world::{Entity, World, patched};

pub fn save() -> PluginSave {
    PluginSave::of_player(NAME, read, restore)
}

/// One who leaves while she is down comes back as from a respawn, so she does not die twice.
fn read(world: &mut World, her: Entity) -> Value {
    let health = world.get::<Health>(her).filter(|it| (it.current + it.maximum).is_finite()).map(|health| {
        let current = if is_standing(world, her) { health.current } else { health.maximum };
        json!({ "current": current, "maximum": health.maximum })
    });
    json!({ "wallet": to_json(&*world.get::<Wallet>(her).unwrap_or_default().balances), "health": health })
}

fn restore(world: &mut World, her: Entity, data: Value) -> Result {
    let balances: Vec<Balance> = from_json("wallet", data["wallet"].clone())?;
    world.set(her, Wallet { balances: balances.into() })?;
    if data["health"].is_null() {
        return Ok(());
    }
    world.set(her, patched("health", Health::default(), from_json("health", data["health"].clone())?)?)
}
