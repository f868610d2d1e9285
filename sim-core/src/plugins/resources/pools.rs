//! Which traits are resources.
//!
//! A resource is a trait named `resource:<name>`, so it streams, rewinds and saves as any other does, and
//! a world knows it as soon as it has taken the trait in.

use super::{NAME, ResourceError};
use crate::Result;
use crate::plugins::amounts;
use crate::plugins::vitals::Health;
use crate::schema::{Audience, Cell, Field, Kind, Schema};
use crate::step::{Disposer, require_plugin};
use crate::world::{Entity, Lane, Table, TraitId, World};

pub const HEALTH: &str = "health";
const PREFIX: &str = "resource:";
const FIELDS: [&str; 3] = ["current", "maximum", "rate"];
pub(super) const CURRENT: usize = 0;
pub(super) const MAXIMUM: usize = 1;
pub(super) const RATE: usize = 2;

#[derive(Default)]
pub(super) struct Pools {
    pub defined: Vec<(String, TraitId)>,
    /// How many of the world's traits have been looked at.
    seen: usize,
    /// The rate of each registration of health. The latest counts.
    pub health: Vec<f64>,
}

impl Pools {
    pub fn catch_up(&mut self, world: &World) {
        for id in (self.seen..world.tables().len()).map(|index| TraitId(index as u32)) {
            let Schema { name, fields, .. } = world.table(id).schema();
            let shape = fields.iter().map(|field| (field.name.as_str(), field.kind == Kind::NUMBER));
            if let Some(name) = name.strip_prefix(PREFIX).filter(|_| shape.eq(FIELDS.map(|it| (it, true)))) {
                self.defined.push((name.into(), id));
            }
        }
        self.seen = world.tables().len();
    }
}

#[derive(Clone, Copy)]
pub(super) struct Pool {
    pub table: TraitId,
    pub is_health: bool,
}

impl Pool {
    pub fn named(world: &mut World, name: &str) -> Result<Self> {
        require_plugin(world, NAME)?;
        let pools = world.resource::<Pools>();
        let pools = &mut *pools.borrow_mut();
        if name == HEALTH {
            if pools.health.is_empty() {
                return Err(ResourceError::HealthNotRegistered.into());
            }
            return Ok(Self { table: world.trait_id::<Health>()?, is_health: true });
        }
        pools.catch_up(world);
        let found = pools.defined.iter().find(|(known, _)| known == name);
        let (_, table) = found.ok_or_else(|| ResourceError::UnknownResource { name: name.into() })?;
        Ok(Self { table: *table, is_health: false })
    }

    /// What an entity has, and its maximum. A NaN counts as none.
    pub fn read(self, world: &World, entity: Entity) -> Option<(f64, f64)> {
        let read = |lane| column(world.table(self.table), lane)[entity.slot() as usize].max(0.0);
        world.holds(entity, self.table).then(|| (read(CURRENT), read(MAXIMUM)))
    }

    /// A page never predicts health.
    pub fn write(self, world: &mut World, entity: Entity, current: f64) -> Result {
        if self.is_health && !world.authoritative() {
            return Ok(());
        }
        world.set_cell(entity, self.table, CURRENT, &Cell::F64(current))
    }
}

pub(super) fn column(table: &Table, lane: usize) -> &[f64] {
    let Lane::F64(values) = &table.lanes()[lane] else { unreachable!("a resource's fields are numbers") };
    values
}

/// Takes in a resource that starts full, and changes by `rate` a second.
pub fn define_resource(world: &mut World, name: &str, maximum: f64, rate: f64) -> Result<TraitId> {
    if amounts::name("a resource's name", name)? == HEALTH {
        return Err(ResourceError::HealthDefined.into());
    }
    let maximum = amounts::amount("a resource's maximum", maximum)?;
    let defaults = [maximum, maximum, amounts::signed("a resource's rate", rate)?];
    let field =
        |(name, default): (_, f64)| Field { default: default.into(), ..Field::new(name, Kind::NUMBER) };
    let fields = FIELDS.into_iter().zip(defaults).map(field).collect();
    world.register(Schema {
        name: format!("{PREFIX}{name}"),
        fields,
        audience: Audience::Everyone,
        native: None,
    })
}

/// Fails, by name, unless the world has this resource.
pub fn require_resource(world: &mut World, name: &str) -> Result {
    Pool::named(world, name).map(drop)
}

/// Makes [`Health`] the resource called `health`, which changes by `rate` a second.
pub fn register_health(world: &mut World, rate: f64) -> Result<Disposer> {
    require_plugin(world, NAME)?;
    let (pools, rate) = (world.resource::<Pools>(), amounts::signed("registerHealth's rate", rate)?);
    pools.borrow_mut().health.push(rate);
    Ok(Box::new(move |_| {
        let rates = &mut pools.borrow_mut().health;
        if let Some(index) = rates.iter().rposition(|other| *other == rate) {
            rates.remove(index);
        }
        Ok(())
    }))
}
