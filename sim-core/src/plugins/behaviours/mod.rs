//! Behaviours: small rules that an entity takes on by holding a trait.

mod chase;
mod checks;
mod damage;
mod death;
mod error;
mod interact;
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

use super::no_options;
use crate::Result;
use crate::step::Plugin;

const NAME: &str = "behaviours";

pub fn behaviours(options: Value) -> Result<Plugin> {
    no_options(NAME, &options)?;
    let plugin = Plugin::engine(NAME, "Small rules that an entity takes on by holding a trait.")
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
        .command::<InteractWith>(interact::PER_SECOND)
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
