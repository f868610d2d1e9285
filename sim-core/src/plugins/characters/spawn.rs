//! Where and how characters appear.

use serde_json::{Map, Value};

use super::capsules::capsules;
use super::settings::{is_infinity, prop, record};
use super::{Character, CharacterPose, Footing, NAME, Riding, SpeedModifiers};
use crate::math::{Quat, Vec3};
use crate::plugins::core::teleport;
use crate::schema::{Field, Kind, Shared};
use crate::step::{Controlled, adopt_player, announce_spawn, require_plugin};
use crate::world::{Entity, Transform, Velocity, World};
use crate::{Result, define_trait};

define_trait! {
    /// Players' characters appear at this entity's transform, with these props.
    pub struct SpawnPoint("characters.spawnPoint", Server) {
        pub props: Shared<Value> = Shared::new(Value::Object(Map::new())),
    }
}

define_trait! {
    /// The props that a player's character was placed with.
    pub struct SpawnProps("characters.spawnProps", Owner) {
        pub props: Shared<Value> = Shared::new(Value::Object(Map::new())),
    }
}

/// An author's props, checked.
struct Props {
    all: Value,
    character: Character,
    position: Option<Vec3>,
    rotation: Option<Quat>,
}

impl Props {
    fn read(world: &World, place: &'static str, props: &Value) -> Result<Self> {
        let defaults = capsules(world)?.borrow().defaults;
        let mut all = record(place, props)?;
        let character = defaults.with(place, &all)?;
        let (position, rotation) = (prop(place, &all, "position")?, prop::<Quat>(place, &all, "rotation")?);
        for value in all.values_mut().filter(|value| is_infinity(value)) {
            *value = "Infinity".into();
        }
        let all = Field::new("props", Kind::Json).conform(place, all.into())?;
        Ok(Self { all, character, position, rotation: rotation.map(Quat::normalize) })
    }

    fn transform(&self, fallback: Transform) -> Transform {
        Transform {
            position: self.position.unwrap_or(fallback.position),
            rotation: self.rotation.unwrap_or(fallback.rotation),
        }
    }
}

pub fn add_spawn_point(world: &mut World, props: &Value) -> Result<Entity> {
    let props = Props::read(world, "CharacterSpawn", props)?;
    let point = world.spawn()?;
    world.set(point, props.transform(Transform::default()))?;
    world.set(point, SpawnPoint { props: props.all.into() }).map(|()| point)
}

/// Places a player's character at the next spawn point, with that point's props.
pub fn admit_character(world: &mut World) -> Result<Entity> {
    let point = spawn_point(world, world.holders::<Controlled>().len());
    let props = point.and_then(|point| world.get::<SpawnPoint>(point)).unwrap_or_default().props;
    let props = Props::read(world, "CharacterSpawn", &props)?;
    place(world, props, transform_of(world, point))
}

/// Places a player's character, and tells every plugin. With no `position` she is at the next spawn point.
pub fn place_character(world: &mut World, props: &Value) -> Result<Entity> {
    let props = Props::read(world, "placeCharacter", props)?;
    let point = props.position.is_none().then(|| spawn_point(world, world.holders::<Controlled>().len()));
    let transform = props.transform(transform_of(world, point.flatten()));
    place(world, props, transform)
}

/// Spawns a character that no player drives.
pub fn spawn_npc(world: &mut World, props: &Value) -> Result<Entity> {
    let props = Props::read(world, "spawnCharacter", props)?;
    let entity = world.spawn()?;
    embody(world, entity, props.character, props.transform(Transform::default())).map(|()| entity)
}

/// Stands her at a spawn point, or with none where she was first placed, at rest.
pub fn return_to_spawn(world: &mut World, character: Entity) -> Result {
    require_plugin(world, NAME)?;
    let older = |other: &Entity| world.id(*other) < world.id(character);
    let position = match spawn_point(world, world.holders::<Controlled>().into_iter().filter(older).count()) {
        None => {
            let props = world.get::<SpawnProps>(character).unwrap_or_default().props;
            Props::read(world, "placeCharacter", &props)?.position.unwrap_or_default()
        }
        point => transform_of(world, point).position,
    };
    super::walk::end(world, character, super::WalkOutcome::Cancelled)?;
    world.set(character, Velocity::default())?;
    teleport(world, character, position)
}

/// The spawn points take turns, oldest first.
fn spawn_point(world: &World, turn: usize) -> Option<Entity> {
    let mut points = world.holders::<SpawnPoint>();
    points.sort_unstable_by_key(|point| world.id(*point));
    points.get(turn.checked_rem(points.len())?).copied()
}

fn transform_of(world: &World, point: Option<Entity>) -> Transform {
    point.and_then(|point| world.get(point)).unwrap_or_default()
}

fn place(world: &mut World, props: Props, transform: Transform) -> Result<Entity> {
    let entity = world.spawn()?;
    let placed = adopt_player(world, entity)
        .and_then(|()| world.set(entity, SpawnProps { props: props.all.clone().into() }))
        .and_then(|()| embody(world, entity, props.character, transform))
        .and_then(|()| announce_spawn(world, entity, &props.all));
    // Nobody gets a handle to a half-made character, so she must not stay.
    placed.map(|()| entity).inspect_err(|_| drop(world.destroy(entity)))
}

fn embody(world: &mut World, entity: Entity, character: Character, transform: Transform) -> Result {
    world.set(entity, transform)?;
    world.set(entity, Velocity::default())?;
    world.set(entity, Footing { position: transform.position, ..Footing::default() })?;
    world.set(entity, Riding::default())?;
    world.set(entity, CharacterPose::default())?;
    world.set(entity, SpeedModifiers::default())?;
    world.set(entity, character)
}
