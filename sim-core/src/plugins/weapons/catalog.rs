//! What weapons and abilities share: definitions that a world registers by name, and grants of them.

use std::collections::BTreeMap;
use std::rc::Rc;

use serde_json::Value;

use super::WeaponError;
use crate::plugins::{amounts, stats};
use crate::schema::{Field, Kind, Missing, Record, Shared, conform_fields, from_json, to_json};
use crate::step::{PoseHistory, require_plugin};
use crate::world::{Entity, Trait, World};
use crate::{Result, define_record};

/// The source of what a character's props grant.
const SPAWN: &str = "spawn";
/// Metres. No range, radius or speed goes past it, whatever a stat says.
pub(crate) const FARTHEST: f64 = 1e5;

define_record! {
    pub struct Grant {
        pub name: String,
        pub source: String,
    }
}

/// The trait that lists an entity's grants of one kind of definition.
pub trait Granted: Trait {
    type Definition: Record;
    /// Also the name of the character's prop that grants them.
    const PLUGIN: &str;
    /// As it stands in `registerWeapon`.
    const NOUN: &str;

    fn grants(&mut self) -> &mut Shared<Vec<Grant>>;
}

pub struct Catalog<G: Granted>(BTreeMap<String, Rc<G::Definition>>);

impl<G: Granted> Default for Catalog<G> {
    fn default() -> Self {
        Self(BTreeMap::new())
    }
}

impl<G: Granted> Catalog<G> {
    /// `read` takes the place that its errors name.
    pub(crate) fn register(
        world: &mut World,
        name: &str,
        read: impl FnOnce(&mut World, &str) -> Result<G::Definition>,
    ) -> Result {
        require_plugin(world, G::PLUGIN)?;
        amounts::name(&format!("register{}'s name", G::NOUN), name)?;
        let definition = read(world, &format!("register{}({name:?})", G::NOUN))?;
        let catalog = world.resource::<Self>();
        let Self(known) = &mut *catalog.borrow_mut();
        if known.contains_key(name) {
            return Err(WeaponError::RegisteredTwice { noun: G::NOUN, name: name.into() }.into());
        }
        known.insert(name.into(), Rc::new(definition));
        Ok(())
    }

    pub fn unregister(world: &mut World, name: &str) -> Result {
        world.resource::<Self>().borrow_mut().0.remove(name);
        Ok(())
    }

    pub fn find(world: &mut World, name: &str) -> Result<Rc<G::Definition>> {
        let catalog = world.resource::<Self>();
        let Self(known) = &*catalog.borrow();
        if let Some(definition) = known.get(name) {
            return Ok(definition.clone());
        }
        require_plugin(world, G::PLUGIN)?;
        Err(unknown(G::NOUN, name, known.keys().take(12).map(String::as_str).collect()))
    }

    pub fn check(world: &mut World, names: &[String]) -> Result {
        require_plugin(world, G::PLUGIN)?;
        names.iter().try_for_each(|name| Self::find(world, name).map(drop))
    }

    pub fn grant(world: &mut World, entity: Entity, source: &str, names: &[String]) -> Result {
        Self::check(world, names)?;
        let source = amounts::name("a grant's source", source)?;
        let mut list = Self::held(world, entity).to_vec();
        for name in names {
            if !list.iter().any(|grant| grant.name == *name && grant.source == source) {
                list.push(Grant { name: name.clone(), source: source.into() });
                amounts::entries(G::PLUGIN, list.len())?;
            }
        }
        Self::hold(world, entity, list)
    }

    /// Takes back the grants that match both `source` and `names`. One that is left out matches all.
    pub fn revoke(
        world: &mut World,
        entity: Entity,
        source: Option<&str>,
        names: Option<&[String]>,
    ) -> Result {
        Self::check(world, names.unwrap_or_default())?;
        let goes = |grant: &Grant| {
            source.is_none_or(|source| grant.source == source)
                && names.is_none_or(|names| names.contains(&grant.name))
        };
        match Self::held(world, entity) {
            list if list.iter().any(goes) => {
                Self::hold(world, entity, list.iter().filter(|grant| !goes(grant)).cloned().collect())
            }
            _ => Ok(()),
        }
    }

    /// What an entity has been granted, oldest first, each once.
    pub fn names(world: &World, entity: Entity) -> Result<Vec<String>> {
        require_plugin(world, G::PLUGIN)?;
        let mut names = Vec::new();
        for Grant { name, .. } in Self::held(world, entity).iter() {
            if !names.contains(name) {
                names.push(name.clone());
            }
        }
        Ok(names)
    }

    pub fn is_granted(world: &World, entity: Entity, name: &str) -> bool {
        Self::held(world, entity).iter().any(|grant| grant.name == name)
    }

    pub(crate) fn held(world: &World, entity: Entity) -> Shared<Vec<Grant>> {
        world.get::<G>(entity).unwrap_or_default().grants().clone()
    }

    fn hold(world: &mut World, entity: Entity, list: Vec<Grant>) -> Result {
        let mut granted = G::default();
        *granted.grants() = list.into();
        world.set(entity, granted)
    }
}

fn unknown(noun: &'static str, name: &str, known: Vec<&str>) -> crate::Error {
    let known =
        if known.is_empty() { String::new() } else { format!(", or use one of {}", known.join(", ")) };
    WeaponError::NotRegistered { noun, name: name.chars().take(60).collect(), known }.into()
}

/// Her page has her grants from the room before it hears of her spawn.
pub(crate) fn grant_from_props<G: Granted>(world: &mut World, her: Entity, props: &Value) -> Result {
    let Some(names) = props.get(G::PLUGIN).filter(|_| world.authoritative()) else { return Ok(()) };
    let list = Field::new(G::PLUGIN, Kind::List { item: Box::new(Kind::Text { max_length: None }) });
    let names: Vec<String> = from_json(G::PLUGIN, list.conform("CharacterSpawn", names.clone())?)?;
    Catalog::<G>::grant(world, her, SPAWN, &names)
}

/// Has a room keep poses while a player holds `G`.
pub(crate) fn look_back<G: Granted>(world: &mut World) -> Result {
    let id = world.trait_id::<G>()?;
    world.find_resource::<PoseHistory>().inspect(|history| history.borrow_mut().lookers.push(id));
    Ok(())
}

pub(crate) fn between(min: f64, max: f64) -> Kind {
    Kind::Number { min: Some(min), max: Some(max), whole: false }
}

/// Reads an author's record over `R`'s defaults, naming `place` and the field at fault.
pub(crate) fn read_record<R: Record + Default>(place: &str, given: Value) -> Result<R> {
    let (mut fields, defaults) = (R::fields(), to_json(&R::default()));
    fields.iter_mut().for_each(|field| field.default = defaults[&field.name].clone());
    from_json(place, conform_fields(place, &fields, given, Missing::Defaults)?)
}

pub(crate) fn require(holds: bool, place: &str, field: &'static str, problem: &'static str) -> Result {
    if holds {
        Ok(())
    } else {
        Err(WeaponError::BadDefinition { place: place.into(), field, problem }.into())
    }
}

/// `base` times an entity's stat, if a stat is named and the entity has it.
pub(crate) fn scaled(world: &World, entity: Entity, base: f64, stat: Option<&str>, most: f64) -> f64 {
    let factor = stat.and_then(|stat| stats::find_stat(world, entity, stat));
    (base * factor.unwrap_or(1.0)).max(0.0).min(most)
}
