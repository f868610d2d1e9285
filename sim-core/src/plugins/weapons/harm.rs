//! What a pellet or a spell does to what it reaches. Only the room does any of it.

use super::catalog::{between, require};
use super::sight::{Seen, Sight, Strike};
use crate::math::{Magnitude, Vec3};
use crate::plugins::behaviours::{Chase, Damage, deal_damage};
use crate::plugins::characters::{Character, modify_speed};
use crate::plugins::vitals::is_standing;
use crate::schema::{EntityId, Shared};
use crate::step::require_plugin;
use crate::world::World;
use crate::{Result, define_record, define_trait};

/// How far from the surface that it struck a blast goes off, so that the surface hides nothing.
const STANDOFF: f32 = 0.1;

define_trait! {
    /// Shots and spells pass by those of the fighter's own team. One with no team is everyone's foe.
    pub struct Team("weapons.team", Everyone) {
        pub name: Shared<String> = Shared::default(),
    }
}

define_record! {
    /// A change of speed, for a time.
    #[derive(Copy)]
    pub struct Slow {
        pub percent: f64 => between(0.0, 1000.0),
        pub seconds: f64 => between(0.0, 1e6),
    }
}

impl Slow {
    pub(crate) fn check(slow: Option<Self>, world: &World, place: &str, field: &'static str) -> Result {
        let Some(Self { percent, seconds }) = slow else { return Ok(()) };
        require(percent > 0.0 && seconds > 0.0, place, field, "needs a percent and seconds above 0")?;
        require(field != "slow" || percent <= 100.0, place, field, "needs a percent of at most 100")?;
        require_plugin(world, "characters").map_err(|error| error.within(format_args!("{place}.{field}")))
    }
}

define_record! {
    #[derive(Default)]
    pub struct Harm {
        /// The name of the weapon or the ability.
        pub weapon: String,
        pub amount: f64 => between(0.0, 1e15),
        pub critical: bool,
        pub slow: Option<Slow>,
        pub blast_radius: f32 => between(0.0, 1e5),
    }
}

define_record! {
    /// On whatever a pellet or a spell reaches, cover included. The damage follows as `DamagedEvent`.
    pub struct ShotHit("weapons.hit") {
        pub source: EntityId,
        /// The name of the weapon or the ability.
        pub weapon: String,
        /// Where its last stretch began, for drawing a tracer or a link of a chain.
        pub from: Vec3,
        pub point: Vec3,
        pub normal: Vec3,
        pub zone: String,
    }
}

/// Harms a foe that nothing had to be aimed at.
pub fn inflict(world: &mut World, sight: &Sight, harm: &Harm, from: Vec3, foe: Seen) -> Result {
    let normal = (from - foe.centre).unit().unwrap_or(Vec3::Y);
    let strike = Strike { entity: foe.entity, distance: 0.0, normal, zone: None, is_cover: false };
    land(world, sight, harm, [from, foe.centre], &strike)
}

/// Lands a pellet on each of `strikes`. If it `stops`, its blast goes off at the last.
pub(super) fn land_all(
    world: &mut World,
    sight: &Sight,
    harm: &Harm,
    [origin, direction]: [Vec3; 2],
    strikes: &[Strike],
    stops: bool,
) -> Result {
    let point = |strike: &Strike| origin + direction * strike.distance;
    let landed = strikes.iter().map(|strike| land(world, sight, harm, [origin, point(strike)], strike));
    let outcome = landed.fold(Ok(()), Result::and);
    let Some(last) = strikes.last().filter(|_| stops && harm.blast_radius > 0.0) else { return outcome };
    let centre = point(last) + last.normal * STANDOFF;
    let others = sight.exposed(world, [centre; 2], harm.blast_radius, None).into_iter();
    let others = others.filter(|foe| foe.entity != last.entity);
    others.map(|foe| inflict(world, sight, harm, centre, foe)).fold(outcome, Result::and)
}

fn land(world: &mut World, sight: &Sight, harm: &Harm, [from, point]: [Vec3; 2], strike: &Strike) -> Result {
    let (&Strike { entity, normal, is_cover, .. }, source) = (strike, sight.fighter);
    // A damage filter may have destroyed it since it was found.
    if !world.is_alive(entity) {
        return Ok(());
    }
    let zone = strike.zone.as_ref().map(|zone| zone.name.clone()).unwrap_or_default();
    world.emit(
        entity,
        &ShotHit { source, weapon: harm.weapon.clone(), from, point, normal, zone: zone.clone() },
    )?;
    if is_cover {
        return Ok(());
    }
    let amount =
        (harm.amount * strike.zone.as_ref().and_then(|zone| zone.multiplier).unwrap_or(1.0)).min(1e15);
    let (weapon, critical) = (harm.weapon.clone(), harm.critical);
    let dealt =
        deal_damage(world, entity, Damage { amount, source, weapon, zone, critical, ..Damage::default() })?;
    let walks = world.has::<Character>(entity) || world.has::<Chase>(entity);
    // What stops the damage, a shield or a filter, stops the slow too.
    match harm.slow.filter(|_| walks && (dealt > 0.0 || amount == 0.0) && is_standing(world, entity)) {
        Some(Slow { percent, seconds }) => {
            modify_speed(world, entity, &harm.weapon, 1.0 - percent / 100.0, seconds)
        }
        None => Ok(()),
    }
}
