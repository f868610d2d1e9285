//! What an author says of a weapon.

use std::f64::consts::PI;

use serde_json::Value;

use super::Slow;
use super::catalog::{FARTHEST, between, read_record, require, scaled};
use crate::schema::Kind;
use crate::step::require_plugin;
use crate::world::{Entity, World};
use crate::{Result, define_choice, define_record};

define_choice! {
    pub enum WeaponKind {
        /// It hits on the tick that it is fired.
        Instant,
        Projectile,
    }
}

define_record! {
    /// For each number, the name of the shooter's stat that multiplies it.
    #[derive(Default)]
    pub struct WeaponScaling {
        pub damage: Option<String>,
        pub range: Option<String>,
        pub shots_per_second: Option<String>,
        pub spread: Option<String>,
        pub speed: Option<String>,
    }
}

define_record! {
    pub struct WeaponDefinition {
        pub kind: WeaponKind,
        /// For each pellet.
        pub damage: f64 => between(0.0, 1e12),
        /// Metres.
        pub range: f64 => between(0.01, FARTHEST),
        pub shots_per_second: f64 => between(0.001, 60.0),
        pub pellets: u32 => Kind::integer(1, 256),
        /// The widest angle between a pellet and the aim, in radians.
        pub spread: f64 => between(0.0, PI),
        /// How many targets a pellet passes through, before the one that stops it.
        pub pierce: u32 => Kind::integer(0, 256),
        /// A projectile's metres a second.
        pub speed: f64 => between(0.01, FARTHEST),
        /// The radians a second by which a projectile turns towards its target.
        pub homing: f32 => between(0.0, 1000.0),
        /// The metres a second squared by which a projectile falls.
        pub gravity: f32 => between(-1000.0, 1000.0),
        /// How near to a target a pellet must pass.
        pub radius: f32 => between(0.0, 100.0),
        /// Where a pellet stops, every other foe within this many metres takes its damage too.
        pub blast_radius: f32 => between(0.0, 1000.0),
        pub slow: Option<Slow>,
        pub scaled_by: WeaponScaling,
    }
}

impl Default for WeaponDefinition {
    fn default() -> Self {
        Self {
            kind: WeaponKind::Instant,
            damage: 10.0,
            range: 100.0,
            shots_per_second: 4.0,
            pellets: 1,
            spread: 0.0,
            pierce: 0,
            speed: 30.0,
            homing: 0.0,
            gravity: 0.0,
            radius: 0.0,
            blast_radius: 0.0,
            slow: None,
            scaled_by: WeaponScaling::default(),
        }
    }
}

impl WeaponDefinition {
    pub(super) fn read(world: &World, place: &str, given: Value) -> Result<Self> {
        let in_flight = ["speed", "homing", "gravity"].into_iter().find(|field| given.get(field).is_some());
        let weapon: Self = read_record(place, given)?;
        if let Some(field) = in_flight {
            let problem = "is for projectiles: add kind: WeaponKind.Projectile";
            require(weapon.kind == WeaponKind::Projectile, place, field, problem)?;
        }
        if weapon.scaled_by != WeaponScaling::default() {
            require_plugin(world, "stats").map_err(|error| error.within(format_args!("{place}.scaledBy")))?;
        }
        Slow::check(weapon.slow, world, place, "slow").map(|()| weapon)
    }

    /// Its numbers in the hands of `shooter`.
    pub fn held_by(&self, world: &World, shooter: Entity) -> Self {
        let scale = |base, stat: &Option<String>, most| scaled(world, shooter, base, stat.as_deref(), most);
        let by = &self.scaled_by;
        Self {
            damage: scale(self.damage, &by.damage, 1e12),
            range: scale(self.range, &by.range, FARTHEST),
            shots_per_second: scale(self.shots_per_second, &by.shots_per_second, 60.0),
            spread: scale(self.spread, &by.spread, PI),
            speed: scale(self.speed, &by.speed, FARTHEST).max(0.01),
            scaled_by: WeaponScaling::default(),
            ..*self
        }
    }
}
