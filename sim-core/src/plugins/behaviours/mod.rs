//! Behaviours: small rules that an entity takes on by holding a trait.

mod chase;
mod checks;
mod damage;
mod death;
mod error;
mod interact;
mod save;
mod sway;
mod trigger;
mod wallet;

use serde_json::Value;

pub use chase::{Chase, ChaseReach, ChaseState, ChaseStuck, Chasing};
pub use damage::{
    Damage, DamageFilter, Damaged, deal_damage, heal, make_invulnerable, register_damage_filter,
};
pub use death::{Died, Dying, respawn, revive};
pub use error::BehaviourError;
pub use interact::{InReach, Interact, InteractWith, Interacted};
pub use sway::{Bob, Spin};
pub use trigger::{Occupied, Trigger};
pub use wallet::{Balance, COINS, PickedUp, Pickup, Wallet, balance, credit, debit};

pub use super::vitals::{Downed, Health, Invulnerable, Respawn, Respawned, is_standing};

use crate::schema::from_json;
use crate::step::Plugin;
use crate::{Result, crossing};

const NAME: &str = "behaviours";

crossing! {
    #[derive(Clone, Copy, Debug, serde::Serialize, serde::Deserialize)]
    #[serde(default, deny_unknown_fields, rename_all = "camelCase")]
    pub struct BehaviourOptions {
        /// How many interact commands a player may send in a second; 10 unless given.
        pub interacts_per_second: f64,
    }
}

impl Default for BehaviourOptions {
    fn default() -> Self {
        Self { interacts_per_second: 10.0 }
    }
}

pub fn behaviours(options: Value) -> Result<Plugin> {
    let options: BehaviourOptions = from_json("behaviours()", options)?;
    if !(0.01..=1000.0).contains(&options.interacts_per_second) {
        return Err(BehaviourError::BadInteractRate { rate: options.interacts_per_second }.into());
    }
    let plugin = Plugin::engine(NAME, "Small rules that an entity takes on by holding a trait.")
        .options(&options)
        .save(save::save())
        .owns::<Spin>()
        .owns::<Bob>()
        .owns::<sway::Bobbing>()
        .owns::<Pickup>()
        .owns::<Wallet>()
        .owns::<Interact>()
        .owns::<InReach>()
        .owns::<Trigger>()
        .owns::<Occupied>()
        .owns::<Health>()
        .owns::<Invulnerable>()
        .owns::<Dying>()
        .owns::<Downed>()
        .owns::<Respawn>()
        .owns::<Chase>()
        .owns::<Chasing>()
        .emits::<PickedUp>()
        .emits::<Interacted>()
        .emits::<Damaged>()
        .emits::<Died>()
        .emits::<Respawned>()
        .emits::<ChaseReach>()
        .emits::<ChaseStuck>()
        .command::<InteractWith>(options.interacts_per_second)
        .setup(|world| {
            let (checks, triggers) = (checks::set_up(world)?, trigger::set_up(world)?);
            Ok(Some(Box::new(|world| triggers(world).and(checks(world)))))
        })
        .on_character_spawn(|world, her, _| world.set(her, world.get::<Wallet>(her).unwrap_or_default()));
    let systems = (sway::systems().into_iter().chain([wallet::system()]).chain(interact::systems()))
        .chain([trigger::system()])
        .chain(death::systems())
        .chain([chase::system()]);
    Ok(systems.fold(plugin, Plugin::system))
}
