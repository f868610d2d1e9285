//! Modifiers: each comes from a source, and lasts for a time or until that source is removed.

use super::{NAME, fields, read_stat};
use crate::compose::Phase;
use crate::plugins::agenda::due;
use crate::plugins::amounts;
use crate::schema::Shared;
use crate::step::{System, require_plugin};
use crate::world::{Entity, World};
use crate::{Result, crossing, define_record, define_trait};

define_record! {
    pub struct Modifier {
        pub stat: String,
        pub source: String,
        pub flat: f64,
        pub percent: f64,
        pub more: f64,
        /// The tick on which it is over.
        pub until: u32,
    }
}

define_trait! {
    /// The modifiers on an entity's stats, oldest first.
    pub struct Modifiers("stats.modifiers", Owner) {
        pub list: Shared<Vec<Modifier>> = Shared::default(),
    }
}

crossing! {
    /// A stat comes to (base + Σ flat) × (1 + Σ percent / 100) × Π (1 + more / 100).
    #[derive(Clone, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
    #[serde(default, deny_unknown_fields)]
    pub struct NewModifier {
        /// What it comes from, and is removed by.
        pub source: String,
        pub flat: f64,
        pub percent: f64,
        pub more: f64,
        /// Without them, it lasts until it is removed.
        pub seconds: Option<f64>,
        /// Takes the place of those that its source has on this stat, and so does not stack.
        pub replace: bool,
    }
}

impl NewModifier {
    fn on(&self, world: &World, stat: &str, source: &str) -> Result<Modifier> {
        Ok(Modifier {
            stat: amounts::name("a modifier's stat", stat)?.into(),
            source: amounts::name("a modifier's source", source)?.into(),
            flat: amounts::signed("a modifier's flat", self.flat)?,
            percent: amounts::signed("a modifier's percent", self.percent)?,
            more: amounts::signed("a modifier's more", self.more)?,
            until: amounts::deadline(world, "a modifier's seconds", self.seconds.unwrap_or(f64::INFINITY))?,
        })
    }
}

pub fn system() -> System {
    System::new(Phase::Motion, "expireModifiers", expire)
        .describe("Drops each stat modifier whose time is up.")
        .replays()
}

fn expire(world: &mut World) -> Result {
    let now = world.tick();
    let due = due::<Modifiers>(world, |held| held.list.iter().map(|modifier| modifier.until).min())?;
    due.into_iter().try_for_each(|entity| change(world, entity, &|modifier| modifier.until > now, Vec::new()))
}

pub fn add_modifier(world: &mut World, entity: Entity, stat: &str, modifier: &NewModifier) -> Result {
    read_stat(world, entity, stat)?;
    let added = vec![modifier.on(world, stat, &modifier.source)?];
    let replaces = |old: &Modifier| modifier.replace && old.stat == stat && old.source == modifier.source;
    change(world, entity, &|old| !replaces(old), added)
}

/// Makes these the only modifiers from `source`, each on the stat named beside it. One whose stat the
/// entity lacks counts from when that is declared.
pub fn set_modifiers(
    world: &mut World,
    entity: Entity,
    source: &str,
    modifiers: &[(String, NewModifier)],
) -> Result {
    require_plugin(world, NAME)?;
    let added = modifiers.iter().map(|(stat, modifier)| modifier.on(world, stat, source));
    let added = added.collect::<Result<_>>()?;
    change(world, entity, &|old| old.source != source, added)
}

pub fn remove_modifiers(world: &mut World, entity: Entity, source: &str) -> Result {
    set_modifiers(world, entity, source, &[])
}

fn change(
    world: &mut World,
    entity: Entity,
    keeps: &dyn Fn(&Modifier) -> bool,
    mut added: Vec<Modifier>,
) -> Result {
    let held = world.get::<Modifiers>(entity).unwrap_or_default().list;
    added.retain(|modifier| modifier.until > world.tick());
    if added.is_empty() && held.iter().all(keeps) {
        return Ok(());
    }
    let list: Vec<_> = held.iter().filter(|old| keeps(old)).cloned().chain(added).collect();
    amounts::entries("stat modifiers", list.len())?;
    world.set(entity, Modifiers { list: list.into() })?;
    fields::copy(world, entity)
}
