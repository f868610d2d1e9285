use super::pools::{CURRENT, MAXIMUM, Pool, Pools, RATE, column};
use crate::compose::Phase;
use crate::math::TICKS_PER_SECOND;
use crate::plugins::amounts;
use crate::plugins::vitals::{Health, is_standing};
use crate::step::System;
use crate::world::{Entity, World};
use crate::{Result, define_trait};

define_trait! {
    /// One entity's own rate of health, in place of the one that `registerHealth` was given.
    pub struct HealthRate("resources.healthRate", Server) {
        /// Health a second. A negative rate drains it.
        pub rate: f64 = 0.0,
    }
}

pub fn system() -> System {
    System::new(Phase::Rules, "regenerate", regenerate)
        .describe("Fills or drains each resource at its rate, between 0 and its maximum.")
        .predicted()
}

/// What a tick makes of `current`. It settles on a limit that it is within rounding error of, so that
/// 100 at 10 a second is full on tick 600.
fn advance(current: f64, maximum: f64, rate: f64) -> f64 {
    let change = rate / f64::from(TICKS_PER_SECOND);
    let (next, error) = (current + change, change.abs() * super::ROUNDING);
    match next {
        _ if next >= maximum - error => maximum.max(0.0),
        _ if next <= error => 0.0,
        _ => next,
    }
}

fn regenerate(world: &mut World) -> Result {
    let pools = world.resource::<Pools>();
    let pools = &mut *pools.borrow_mut();
    pools.catch_up(world);
    let mut outcome = Ok(());
    for &(_, table) in &pools.defined {
        let held = world.table(table);
        let [current, maximum, rate] = [CURRENT, MAXIMUM, RATE].map(|lane| column(held, lane));
        let slots = match world.is_focused() {
            true => world.predicted().map(Entity::slot).filter(|her| held.holds(*her)).into_iter().collect(),
            false => held.holders_where(|slot| {
                let (current, maximum, rate) = (current[slot], maximum[slot], rate[slot]);
                !((current == maximum) & (rate >= 0.0) | (current == 0.0) & (rate <= 0.0))
            }),
        };
        let change = |slot: u32| {
            let [current, maximum, rate] = [current, maximum, rate].map(|column| column[slot as usize]);
            Some((slot, advance(current, maximum, rate))).filter(|(_, next)| *next != current)
        };
        let changes: Vec<_> = slots.into_iter().filter_map(change).collect();
        for (slot, next) in changes {
            let entity = world.at(slot).unwrap_or(Entity::WORLD);
            if next.is_nan() && outcome.is_ok() {
                outcome = Err(amounts::not_a_number(world, entity, table));
            }
            Pool { table, is_health: false }.write(world, entity, next.max(0.0))?;
        }
    }
    match pools.health.last() {
        Some(rate) if world.authoritative() => outcome.and(regenerate_health(world, *rate)),
        _ => outcome,
    }
}

fn regenerate_health(world: &mut World, rate: f64) -> Result {
    let mut changing = world.holders::<HealthRate>();
    if let Some(held) = world.table_of::<Health>().filter(|_| rate != 0.0) {
        let (current, maximum) = (column(held, CURRENT), column(held, MAXIMUM));
        let slots = held.holders_where(|slot| (rate < 0.0) | (current[slot] < maximum[slot]));
        let entities = slots.into_iter().filter_map(|slot| world.at(slot));
        changing.extend(entities.filter(|entity| !world.has::<HealthRate>(*entity)));
    }
    for entity in changing {
        let Some(Health { current, maximum }) = world.get(entity) else { continue };
        let next = advance(current, maximum, world.get::<HealthRate>(entity).map_or(rate, |own| own.rate));
        if next != current && is_standing(world, entity) {
            world.set(entity, Health { current: next, maximum })?;
        }
    }
    Ok(())
}
