//! Wallets, and the pickups that fill them.

use super::NAME;
use crate::compose::Phase;
use crate::plugins::amounts;
use crate::plugins::reach::touching;
use crate::schema::{EntityId, Shared};
use crate::step::{System, require_plugin};
use crate::world::{Entity, World};
use crate::{Result, define_record, define_trait};

/// The currency that is meant when none is named.
pub const COINS: &str = "coins";

define_record! {
    pub struct Balance {
        pub currency: String,
        pub amount: f64,
    }
}

define_trait! {
    /// What an entity has of each currency, in order of name.
    pub struct Wallet("behaviours.wallet", Owner) {
        pub balances: Shared<Vec<Balance>> = Shared::default(),
    }
}

define_trait! {
    /// Goes into the wallet of the first player's character to reach it, and is removed.
    pub struct Pickup("behaviours.pickup", Everyone) {
        pub amount: f64 = 1.0,
        pub currency: Shared<String> = String::from(COINS).into(),
        /// Metres, from its position to the line between her feet and her head.
        pub radius: f32 = 1.0,
    }
}

define_record! {
    /// On a player's character, as she takes a pickup.
    pub struct PickedUp("behaviours.pickedUp") {
        pub pickup: EntityId,
        pub currency: String,
        pub amount: f64,
    }
}

pub fn system() -> System {
    System::new(Phase::Rules, "pickup", pick_up)
        .describe("Puts each pickup that a player's character reaches into her wallet, and removes it.")
}

fn pick_up(world: &mut World) -> Result {
    let reached = touching::<Pickup>(world, |pickup| pickup.radius)?;
    reached.into_iter().map(|(pickup, player)| take(world, pickup, player)).fold(Ok(()), Result::and)
}

fn take(world: &mut World, pickup: Entity, player: Entity) -> Result {
    let Some(Pickup { amount, currency, .. }) = world.get(pickup).filter(|_| world.is_alive(player)) else {
        return Ok(());
    };
    let id = world.id(pickup);
    credit(world, player, &currency, amount)
        .map_err(|error| error.within(format_args!("pickup {}", id.0)))?;
    world.emit(player, &PickedUp { pickup: id, currency: currency.to_string(), amount })?;
    world.destroy(pickup)
}

pub fn balance(world: &World, entity: Entity, currency: &str) -> Result<f64> {
    require_plugin(world, NAME)?;
    let Some(Wallet { balances }) = world.get(entity) else { return Ok(0.0) };
    Ok(balances.iter().find(|held| held.currency == currency).map_or(0.0, |held| held.amount))
}

pub fn credit(world: &mut World, entity: Entity, currency: &str, amount: f64) -> Result {
    let total = balance(world, entity, currency)? + amounts::amount("the amount to credit", amount)?;
    set_balance(world, entity, currency, total)
}

/// Takes all of `amount`, or none of it, and says which.
pub fn debit(world: &mut World, entity: Entity, currency: &str, amount: f64) -> Result<bool> {
    let left = balance(world, entity, currency)? - amounts::amount("the amount to debit", amount)?;
    if left < 0.0 { Ok(false) } else { set_balance(world, entity, currency, left).map(|()| true) }
}

fn set_balance(world: &mut World, entity: Entity, currency: &str, amount: f64) -> Result {
    let currency = amounts::name("a currency", currency)?;
    let mut list = world.get::<Wallet>(entity).unwrap_or_default().balances.to_vec();
    list.retain(|other| other.currency != currency);
    let place = list.partition_point(|other| other.currency.as_str() < currency);
    list.insert(place, Balance { currency: currency.into(), amount });
    amounts::entries("currencies", list.len())?;
    world.set(entity, Wallet { balances: list.into() })
}
