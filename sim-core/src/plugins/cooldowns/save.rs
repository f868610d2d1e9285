//! Her save holds the ticks that each cooldown has left. None pass while she is away.

use serde_json::Value;

use super::{Cooldown, Cooldowns, NAME};
use crate::Result;
use crate::plugins::agenda::ticks_left;
use crate::plugins::amounts;
use crate::save::PluginSave;
use crate::schema::{from_json, to_json};
use crate::world::{Entity, World};

pub fn save() -> PluginSave {
    PluginSave::of_player(NAME, read, restore)
}

fn read(world: &mut World, her: Entity) -> Value {
    let mut list = world.get::<Cooldowns>(her).unwrap_or_default().list.to_vec();
    list.iter_mut().for_each(|cooldown| cooldown.until = ticks_left(world, cooldown.until));
    to_json(&list)
}

fn restore(world: &mut World, her: Entity, data: Value) -> Result {
    let mut list = world.get::<Cooldowns>(her).unwrap_or_default().list.to_vec();
    for saved in from_json::<Vec<Cooldown>>(NAME, data)? {
        list.retain(|other| other.name != saved.name);
        let place = list.partition_point(|other| other.name < saved.name);
        list.insert(place, Cooldown { until: world.tick().saturating_add(saved.until), ..saved });
        amounts::entries("cooldowns", list.len())?;
    }
    world.set(her, Cooldowns { list: list.into() })
}
