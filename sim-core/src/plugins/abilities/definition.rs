//! What an author says of an ability.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use crate::plugins::weapons::Slow;
use crate::plugins::weapons::catalog::{FARTHEST, between, read_record, require, scaled};
use crate::plugins::{amounts, resources};
use crate::schema::Kind;
use crate::step::require_plugin;
use crate::world::{Entity, World};
use crate::{Result, define_choice, define_record};

const LONGEST: f64 = 1e6;
const MOST_DAMAGE: f64 = 1e12;

define_choice! {
    pub enum AbilityKind {
        /// It flies to its target, and strikes the first foe on the way.
        Projectile,
        /// It strikes every foe within its radius: of the caster, or with a range, of a point or a target.
        Area,
        /// It strikes its target at once, then jumps to the nearest foe that it has not struck.
        Chain,
        /// It strikes nothing: for a haste, or for a game's own system to act on its release.
        Buff,
    }
}

define_record! {
    /// Each blow is drawn evenly from it: a whole number, if both ends are.
    #[derive(Copy, Default)]
    pub struct DamageRange {
        pub min: f64 => between(0.0, MOST_DAMAGE),
        pub max: f64 => between(0.0, MOST_DAMAGE),
    }
}

define_record! {
    /// For each number, the name of the caster's stat that multiplies it.
    #[derive(Default)]
    pub struct AbilityScaling {
        pub damage: Option<String>,
        pub range: Option<String>,
        pub radius: Option<String>,
        pub cast_seconds: Option<String>,
        pub cooldown_seconds: Option<String>,
        pub critical_chance: Option<String>,
    }
}

define_record! {
    pub struct AbilityDefinition {
        pub kind: AbilityKind,
        pub cast_seconds: f64 => between(0.0, LONGEST),
        /// It runs under the ability's name, so `readCooldown` reads it.
        pub cooldown_seconds: f64 => between(0.0, LONGEST),
        /// Whether it waits for the global cooldown, and starts it.
        pub global_cooldown: bool,
        /// By the name of each resource.
        #[cfg_attr(feature = "typescript", tsify(type = "Readonly<Record<string, number>>"))]
        pub cost: BTreeMap<String, f64>,
        /// Metres. It is 30 for a projectile or a chain; an area with none is centred on its caster.
        pub range: f64 => between(0.0, FARTHEST),
        /// An area's, a projectile's blast, or the longest jump of a chain.
        pub radius: f64 => between(0.0, FARTHEST),
        pub damage: DamageRange,
        /// From 0 to 1.
        pub critical_chance: f64 => between(0.0, 1.0),
        pub critical_multiplier: f64 => between(0.0, 1000.0),
        /// Of each foe that it strikes.
        pub slow: Option<Slow>,
        /// Of the caster, from the release.
        pub haste: Option<Slow>,
        /// A projectile's metres a second.
        pub speed: f32 => between(0.01, FARTHEST),
        /// How many more foes a chain strikes after its target.
        pub jumps: u32 => Kind::integer(0, 256),
        /// The percent of its damage that a chain loses at each jump.
        pub falloff: f64 => between(0.0, 100.0),
        /// Whether she walks towards a target that is out of range.
        pub approach: bool,
        pub cast_while_moving: bool,
        pub scaled_by: AbilityScaling,
    }
}

impl Default for AbilityDefinition {
    fn default() -> Self {
        Self {
            kind: AbilityKind::Projectile,
            cast_seconds: 0.0,
            cooldown_seconds: 0.0,
            global_cooldown: true,
            cost: BTreeMap::new(),
            range: 0.0,
            radius: 0.0,
            damage: DamageRange::default(),
            critical_chance: 0.0,
            critical_multiplier: 2.0,
            slow: None,
            haste: None,
            speed: 20.0,
            jumps: 2,
            falloff: 0.0,
            approach: true,
            cast_while_moving: false,
            scaled_by: AbilityScaling::default(),
        }
    }
}

impl AbilityDefinition {
    pub(super) fn read(world: &mut World, place: &str, mut given: Value) -> Result<Self> {
        use AbilityKind::{Area, Buff, Chain, Projectile};
        if let Some(damage) = given.get_mut("damage").filter(|damage| damage.is_number()) {
            *damage = json!({ "min": damage, "max": damage });
        }
        let has = |field: &str| given.get(field).is_some();
        let mut ability: Self = read_record(place, given.clone())?;
        let kind = ability.kind;
        let fits = |field, holds: bool, problem| require(holds || !has(field), place, field, problem);
        fits("speed", kind == Projectile, "is for AbilityKind.Projectile: remove it, or change the kind")?;
        for field in ["jumps", "falloff"] {
            fits(field, kind == Chain, "is for AbilityKind.Chain: remove it, or change the kind")?;
        }
        for field in ["range", "radius", "damage", "slow"] {
            fits(
                field,
                kind != Buff,
                "does nothing in a buff, which strikes no one: remove it, or change the kind",
            )?;
        }
        fits("range", kind == Area || ability.range > 0.0, "needs metres above 0")?;
        require(kind != Area || ability.radius > 0.0, place, "radius", "needs metres above 0, for an area")?;
        require(
            ability.damage.min <= ability.damage.max,
            place,
            "damage",
            "needs a max of at least its min",
        )?;
        if matches!(kind, Projectile | Chain) && !has("range") {
            ability.range = 30.0;
        }
        if kind == Chain && !has("radius") {
            ability.radius = 8.0;
        }

        for (resource, amount) in &ability.cost {
            let place = format!("{place}.cost.{resource}");
            amounts::amount(&place, *amount)?;
            resources::require_resource(world, resource).map_err(|error| error.within(place))?;
        }
        if ability.scaled_by != AbilityScaling::default() {
            require_plugin(world, "stats").map_err(|error| error.within(format_args!("{place}.scaledBy")))?;
        }
        Slow::check(ability.slow, world, place, "slow")?;
        Slow::check(ability.haste, world, place, "haste").map(|()| ability)
    }

    /// Whether it is cast at a target or a point.
    pub(super) fn is_aimed(&self) -> bool {
        self.range > 0.0
    }

    /// Its numbers as `caster` would cast it.
    pub fn cast_by(&self, world: &World, caster: Entity) -> Self {
        let scale = |base, stat: &Option<String>, most| scaled(world, caster, base, stat.as_deref(), most);
        let by = &self.scaled_by;
        let [min, max] = [self.damage.min, self.damage.max].map(|end| scale(end, &by.damage, MOST_DAMAGE));
        Self {
            damage: DamageRange { min, max },
            range: scale(self.range, &by.range, FARTHEST).max(self.range.min(0.01)),
            radius: scale(self.radius, &by.radius, FARTHEST),
            cast_seconds: scale(self.cast_seconds, &by.cast_seconds, LONGEST),
            cooldown_seconds: scale(self.cooldown_seconds, &by.cooldown_seconds, LONGEST),
            critical_chance: scale(self.critical_chance, &by.critical_chance, 1.0),
            cost: self.cost.clone(),
            scaled_by: AbilityScaling::default(),
            ..*self
        }
    }
}
