//! Slows and boosts that multiply a character's speed, for a time or until removed.

use super::{Character, CharacterError, NAME};
use crate::character::TOP_SPEED;
use crate::compose::Phase;
use crate::math::ticks_in;
use crate::schema::Shared;
use crate::step::{System, require_plugin};
use crate::world::{Entity, World};
use crate::{Result, define_record, define_trait};

const MOST_MODIFIERS: usize = 256;

define_record! {
    pub struct SpeedModifier {
        pub source: String,
        pub factor: f64,
        /// The last tick on which it holds.
        pub until: u32,
    }
}

define_trait! {
    pub struct SpeedModifiers("characters.speedModifiers", Owner) {
        pub list: Shared<Vec<SpeedModifier>> = Shared::default(),
    }
}

pub fn system() -> System {
    System::new(Phase::Physics, "countDown", count_down)
        .describe("Ends each speed modifier whose time is up.")
        .predicted()
}

fn count_down(world: &mut World) -> Result {
    let tick = world.tick();
    let holders = world.visit::<SpeedModifiers>();
    holders.into_iter().try_for_each(|entity| keep(world, entity, &|modifier| modifier.until > tick))
}

fn keep(world: &mut World, entity: Entity, keeps: &dyn Fn(&SpeedModifier) -> bool) -> Result {
    match world.get(entity) {
        Some(SpeedModifiers { list }) if !list.iter().all(keeps) => {
            let list: Vec<_> = list.iter().filter(|modifier| keeps(modifier)).cloned().collect();
            world.set(entity, SpeedModifiers { list: list.into() })
        }
        _ => Ok(()),
    }
}

/// Multiplies her speed by `factor` for her next `seconds` of movement, in place of any modifier that she
/// has from `source`. Infinite seconds never end.
pub fn add_speed_modifier(
    world: &mut World,
    character: Entity,
    source: &str,
    factor: f64,
    seconds: f64,
) -> Result {
    require_plugin(world, NAME)?;
    world.require::<Character>(character)?;
    modify_speed(world, character, source, factor, seconds)
}

/// As [`add_speed_modifier`], for any entity. It slows chasers that are no characters too.
pub fn modify_speed(world: &mut World, character: Entity, source: &str, factor: f64, seconds: f64) -> Result {
    let refuse = |field, wanted, value| Err(CharacterError::BadModifier { field, wanted, value }.into());
    if !(0.0..=1000.0).contains(&factor) {
        return refuse("factor", "a number from 0 to 1000", factor);
    }
    if !(0.0..).contains(&seconds) {
        return refuse("seconds", "a number of at least 0", seconds);
    }
    let mut list = world.get::<SpeedModifiers>(character).unwrap_or_default().list.to_vec();
    list.retain(|modifier| modifier.source != source);
    if list.len() == MOST_MODIFIERS {
        return Err(CharacterError::TooManyModifiers {
            entity: world.id(character).0,
            limit: MOST_MODIFIERS,
        }
        .into());
    }
    if let ticks @ 1.. = ticks_in(seconds) {
        let until = super::moving::next_move(world)?.saturating_add(ticks - 1);
        list.push(SpeedModifier { source: source.into(), factor, until });
    }
    world.set(character, SpeedModifiers { list: list.into() })
}

pub fn remove_speed_modifier(world: &mut World, character: Entity, source: &str) -> Result {
    require_plugin(world, NAME)?;
    world.require::<Character>(character)?;
    keep(world, character, &|modifier| modifier.source != source)
}

/// Her speed with every modifier applied.
pub fn speed_of(world: &World, character: Entity) -> Result<f32> {
    require_plugin(world, NAME)?;
    Ok(modified(world, character, world.require::<Character>(character)?.speed))
}

/// `speed`, with an entity's modifiers applied.
pub fn modified(world: &World, character: Entity, speed: f32) -> f32 {
    let Some(SpeedModifiers { list }) = world.get(character) else { return speed };
    let speed = list.iter().fold(f64::from(speed), |speed, modifier| speed * modifier.factor);
    (speed as f32).clamp(0.0, TOP_SPEED)
}
