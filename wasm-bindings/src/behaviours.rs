//! Damage, death and wallets.

use std::rc::Rc;

use sim_core::plugins::behaviours::{self, Damage};
use sim_core::schema::{EntityId, Field, Kind, Value, parse_json};
use sim_core::step::require_plugin;
use sim_core::world::{Entity, World};
use wasm_bindgen::prelude::*;

use crate::convert::{answer, entity, to_json_text};
use crate::door::{self, Export, hot, with_world};
use crate::registrations::register;

/// `source` is an id, as the dealer may have died while her blow was on its way. `data` is JSON.
#[wasm_bindgen(js_name = dealDamage)]
pub fn deal_damage(
    slot: u32,
    amount: f64,
    source: f64,
    weapon: Option<String>,
    zone: Option<String>,
    critical: bool,
    data: Option<String>,
) -> f64 {
    hot(with_world(|world| {
        let data = match data {
            Some(json) => Field::new("data", Kind::Json).conform("dealDamage", parse_json("data", &json)?)?,
            None => Value::Null,
        };
        let (source, weapon, zone) =
            (EntityId(source as i64), weapon.unwrap_or_default(), zone.unwrap_or_default());
        match world.at(slot) {
            Some(victim) => behaviours::deal_damage(
                world,
                victim,
                Damage { amount, source, weapon, zone, critical, data },
            ),
            None => require_plugin(world, "behaviours").map(|()| 0.0),
        }
    }))
}

/// The callback finds the amount, the source's id and whether it is critical among the answers. It is
/// given the weapon, the zone and the data as JSON, unless the blow has none of them.
#[wasm_bindgen(js_name = registerDamageFilter)]
pub fn register_damage_filter(callback: u32) -> Export<u32> {
    let filter = move |world: &mut World, victim: Entity, damage: &Damage| {
        let Damage { amount, source, weapon, zone, critical, data } = damage;
        let is_plain = weapon.is_empty() && zone.is_empty() && data.is_null();
        let json = (!is_plain).then(|| to_json_text(&(weapon, zone, data)));
        answer(&[*amount, source.0 as f64, f64::from(*critical)]);
        door::call(world, callback, victim.slot(), json.as_deref())
    };
    register(|world| behaviours::register_damage_filter(world, Rc::new(filter)))
}

#[wasm_bindgen]
pub fn heal(slot: u32, amount: f64) -> f64 {
    hot(with_world(|world| match world.at(slot) {
        Some(entity) => behaviours::heal(world, entity, amount),
        None => require_plugin(world, "behaviours").map(|()| 0.0),
    }))
}

#[wasm_bindgen(js_name = makeInvulnerable)]
pub fn make_invulnerable(slot: u32, seconds: f64) {
    hot(with_world(|world| behaviours::make_invulnerable(world, entity(world, slot)?, seconds)));
}

#[wasm_bindgen]
pub fn respawn(slot: u32) -> bool {
    hot(with_world(|world| behaviours::respawn(world, entity(world, slot)?)))
}

#[wasm_bindgen]
pub fn revive(slot: u32, health: Option<f64>) -> bool {
    hot(with_world(|world| behaviours::revive(world, entity(world, slot)?, health)))
}

#[wasm_bindgen(js_name = readWallet)]
pub fn read_wallet(slot: u32, currency: Option<String>) -> f64 {
    hot(with_world(|world| behaviours::balance(world, entity(world, slot)?, or_coins(&currency))))
}

#[wasm_bindgen(js_name = creditWallet)]
pub fn credit_wallet(slot: u32, currency: Option<String>, amount: f64) {
    hot(with_world(|world| behaviours::credit(world, entity(world, slot)?, or_coins(&currency), amount)));
}

#[wasm_bindgen(js_name = debitWallet)]
pub fn debit_wallet(slot: u32, currency: Option<String>, amount: f64) -> bool {
    hot(with_world(|world| behaviours::debit(world, entity(world, slot)?, or_coins(&currency), amount)))
}

fn or_coins(currency: &Option<String>) -> &str {
    currency.as_deref().unwrap_or(behaviours::COINS)
}
