//! Weapons: instant shots and projectiles, judged by the room against what their shooter saw.

mod bodies;
pub mod catalog;
mod definition;
mod error;
mod fire;
mod harm;
mod projectiles;
mod sight;
mod targets;

use serde_json::Value;

pub use bodies::{HitZone, HitZones, eye_of};
pub use catalog::Grant;
pub use definition::{WeaponDefinition, WeaponKind, WeaponScaling};
pub use error::{ShotRefusal, WeaponError};
pub use fire::{Fire, Fired, Reloading, fire_weapon, seconds_until_ready};
pub use harm::{Harm, ShotHit, Slow, Team, inflict};
pub use projectiles::{Flight, Projectile, launch};
pub use sight::{Seen, Sight};

use self::catalog::{Catalog, Granted, between, read_record};
use crate::compose::{Phase, RunContext};
use crate::math::ticks_in;
use crate::plugins::vitals::Health;
use crate::schema::{Field, Kind, Shared, from_json};
use crate::step::{Plugin, PoseHistory, System};
use crate::world::{Entity, World};
use crate::{Result, define_record, define_trait};

const NAME: &str = "weapons";
/// Two weapons may each fire on every tick.
const COMMANDS_PER_SECOND: f64 = 120.0;

define_record! {
    #[derive(Copy)]
    pub struct WeaponsOptions {
        /// How far back the room looks for what a shooter saw. An older shot is refused.
        pub max_rewind_seconds: f64 => between(0.0, 5.0),
        /// How many metres from a player's body her shot may start.
        pub origin_tolerance: f32 => between(0.0, 1000.0),
    }
}

impl Default for WeaponsOptions {
    fn default() -> Self {
        Self { max_rewind_seconds: 0.75, origin_tolerance: 1.5 }
    }
}

define_trait! {
    /// The weapons that an entity may fire, oldest first.
    pub struct Weapons("weapons.weapons", Everyone) {
        pub granted: Shared<Vec<Grant>> = Shared::default(),
    }
}

impl Granted for Weapons {
    type Definition = WeaponDefinition;
    const PLUGIN: &str = NAME;
    const NOUN: &str = "Weapon";

    fn grants(&mut self) -> &mut Shared<Vec<Grant>> {
        &mut self.granted
    }
}

pub fn weapons(options: Value) -> Result<Plugin> {
    let options: WeaponsOptions = read_record("weapons()", options)?;
    let system = System::new(Phase::Rules, "flyProjectiles", |world| {
        fire::take_shots(world).and(projectiles::fly_all(world))
    });
    let system = system
        .describe("Judges each shot that a player sent, then flies each projectile into what it meets.")
        .runs_on(RunContext::Both)
        .answers("fire");
    Ok(Plugin::engine(NAME, "Instant shots and projectiles, judged against what their shooter saw.")
        .requires("behaviours")
        .options(&options)
        .owns::<Weapons>()
        .owns::<Reloading>()
        .owns::<Team>()
        .owns::<HitZones>()
        .owns::<Projectile>()
        .owns::<Flight>()
        .emits::<Fired>()
        .emits::<ShotHit>()
        .command::<Fire>(COMMANDS_PER_SECOND)
        .setup(move |world| {
            world.insert_resource(options);
            let health = world.trait_id::<Health>()?;
            PoseHistory::start(world, health, ticks_in(options.max_rewind_seconds) + 1)?;
            catalog::look_back::<Weapons>(world).map(|()| None)
        })
        .on_character_spawn(arm)
        .system(system))
}

fn arm(world: &mut World, her: Entity, props: &Value) -> Result {
    if let Some(team) = props.get("team").filter(|_| world.authoritative()) {
        let team = Field::new("team", Kind::Text { max_length: Some(256) })
            .conform("CharacterSpawn", team.clone())?;
        world.set(her, Team { name: from_json::<String>("team", team)?.into() })?;
    }
    catalog::grant_from_props::<Weapons>(world, her, props)
}

/// Checks a definition that an author wrote, and files it for this world.
pub fn register_weapon(world: &mut World, name: &str, definition: Value) -> Result {
    Catalog::<Weapons>::register(world, name, |world, place| WeaponDefinition::read(world, place, definition))
}

/// Fails unless every name is a weapon of this world.
pub fn check_weapons(world: &mut World, names: &[String]) -> Result {
    Catalog::<Weapons>::check(world, names)
}

/// Grants all of `names` or none. What `source` has granted before stays.
pub fn grant_weapons(world: &mut World, entity: Entity, source: &str, names: &[String]) -> Result {
    Catalog::<Weapons>::grant(world, entity, source, names)
}

/// Takes back what `source` granted. A weapon stays while another source grants it.
pub fn revoke_weapons(world: &mut World, entity: Entity, source: &str) -> Result {
    Catalog::<Weapons>::revoke(world, entity, Some(source), None)
}
