//! Abilities: spells with a cast time, a cost and a cooldown. Her page predicts all but what they hit.

mod aim;
mod approach;
mod cast;
mod definition;
mod error;
mod refusals;
mod release;

use serde_json::{Value, json};

pub use aim::{CastTarget, find_targets};
pub use approach::Approaching;
pub use cast::{Cast, CastCancelled, CastStarted, Casting, cancel_cast, cast_ability, check_cast};
pub use definition::{AbilityDefinition, AbilityKind, AbilityScaling, DamageRange};
pub use error::CastRefusal;
pub use refusals::{CastRefusals, CastRefused, KeptRefusal};
pub use release::{CastReleased, GLOBAL_COOLDOWN};

use super::weapons::Grant;
use super::weapons::catalog::{self, Catalog, Granted, between, read_record};
use crate::schema::Shared;
use crate::step::Plugin;
use crate::world::{Entity, World};
use crate::{Result, define_record, define_trait};

const NAME: &str = "abilities";

define_record! {
    #[derive(Copy)]
    pub struct AbilitiesOptions {
        /// How long every ability waits after any one is released.
        pub global_cooldown_seconds: f64 => between(0.0, 1e6),
        /// How many casts a player may ask for in a second, refused ones included.
        pub casts_per_second: f64 => between(0.001, 120.0),
    }
}

impl Default for AbilitiesOptions {
    fn default() -> Self {
        Self { global_cooldown_seconds: 1.0, casts_per_second: 10.0 }
    }
}

define_trait! {
    /// The abilities that an entity may cast, oldest first.
    pub struct Abilities("abilities.abilities", Owner) {
        pub granted: Shared<Vec<Grant>> = Shared::default(),
    }
}

impl Granted for Abilities {
    type Definition = AbilityDefinition;
    const PLUGIN: &str = NAME;
    const NOUN: &str = "Ability";

    fn grants(&mut self) -> &mut Shared<Vec<Grant>> {
        &mut self.granted
    }
}

pub fn abilities(options: Value) -> Result<Plugin> {
    let options: AbilitiesOptions = read_record("abilities()", options)?;
    let AbilitiesOptions { global_cooldown_seconds, casts_per_second } = options;
    Ok(Plugin::engine(NAME, "Spells with a cast time, a cost and a cooldown.")
        .requires("weapons")
        .requires("cooldowns")
        .options(
            &json!({ "globalCooldownSeconds": global_cooldown_seconds, "castsPerSecond": casts_per_second }),
        )
        .owns::<Abilities>()
        .owns::<Casting>()
        .owns::<Approaching>()
        .owns::<CastTarget>()
        .owns::<CastRefusals>()
        .emits::<CastStarted>()
        .emits::<CastReleased>()
        .emits::<CastCancelled>()
        .emits::<CastRefused>()
        .command::<Cast>(casts_per_second)
        .setup(move |world| {
            world.insert_resource(options);
            catalog::look_back::<Abilities>(world).map(|()| None)
        })
        .on_character_spawn(catalog::grant_from_props::<Abilities>)
        .system(approach::system())
        .system(cast::system())
        .system(refusals::system()))
}

/// Checks a definition that an author wrote, and files it for this world.
pub fn register_ability(world: &mut World, name: &str, definition: Value) -> Result {
    Catalog::<Abilities>::register(world, name, |world, place| {
        AbilityDefinition::read(world, place, definition)
    })
}

/// Fails unless every name is an ability of this world.
pub fn check_abilities(world: &mut World, names: &[String]) -> Result {
    Catalog::<Abilities>::check(world, names)
}

/// Grants all of `names` or none. What `source` has granted before stays.
pub fn grant_abilities(world: &mut World, entity: Entity, source: &str, names: &[String]) -> Result {
    Catalog::<Abilities>::grant(world, entity, source, names)
}

/// Takes back what `source` granted. An ability stays while another source grants it.
pub fn revoke_abilities(world: &mut World, entity: Entity, source: &str) -> Result {
    Catalog::<Abilities>::revoke(world, entity, Some(source), None)
}
