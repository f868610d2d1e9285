use rustc_hash::FxHashMap;

use crate::compose::Phase;
use crate::error::Fault;
use crate::math::{Quat, Vec3};
use crate::physics::{BodyKind, ColliderTrait};
use crate::schema::EntityId;
use crate::step::System;
use crate::world::{Entity, Teleports, Transform, World};
use crate::{Result, define_trait};

/// How many links of a cycle its error spells out.
const LINKS_SHOWN: usize = 8;

define_trait! {
    /// Keeps an entity at an offset from its parent. When the parent is destroyed, it stays where it is.
    #[derive(Copy)]
    pub struct Attachment("core.attachment", Everyone) {
        pub parent: EntityId = EntityId::NONE,
        /// In the parent's space.
        pub position: Vec3 = Vec3::ZERO,
        pub rotation: Quat = Quat::IDENTITY,
    }
}

#[derive(Debug, thiserror::Error, strum::IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
enum AttachmentError {
    #[error("Attachments cannot form a cycle, but these would: {path}. Detach one of them first.")]
    AttachmentCycle { path: String },
    #[error(
        "Entity {entity} is a dynamic body, which moves itself. Make it \"kinematic\" before attaching it."
    )]
    AttachedBody { entity: i64 },
}

impl Fault for AttachmentError {}

/// Attaches `child` to `parent` at `offset`, and stands it there at once.
pub fn attach(world: &mut World, child: Entity, parent: Entity, offset: Transform) -> Result {
    world.require::<Transform>(parent)?;
    if world.get::<ColliderTrait>(child).is_some_and(|collider| collider.body == BodyKind::Dynamic) {
        return Err(AttachmentError::AttachedBody { entity: world.id(child).0 }.into());
    }
    // A cycle that was written straight into the traits must not hold this walk for ever.
    let ancestors =
        || std::iter::successors(Some(parent), |&link| parent_of(world, link)).take(world.entity_count());
    if let Some(depth) = ancestors().position(|ancestor| ancestor == child) {
        return Err(cycle(world, [child].into_iter().chain(ancestors().take(depth))));
    }
    let Transform { position, rotation } = offset;
    world.set(child, Attachment { parent: world.id(parent), position, rotation })?;
    stand(world, child)
}

pub fn system() -> System {
    System::new(Phase::Physics, "follow", follow)
        .describe("Keeps each attached entity at its offset from its parent, at any depth.")
        .predicted()
}

fn follow(world: &mut World) -> Result {
    if world.is_replaying() {
        return world.visit::<Attachment>().into_iter().try_for_each(|her| stand(world, her));
    }
    // What she carries must keep up with her prediction, so a page stands the room's entities too.
    world.unfocused(|world| {
        let (order, outcome) = parents_first(world);
        order.into_iter().map(|entity| stand(world, entity)).fold(outcome, Result::and)
    })
}

/// Orders the attached entities, and cuts each cycle that it finds.
fn parents_first(world: &mut World) -> (Vec<Entity>, Result) {
    let attached = world.holders::<Attachment>();
    let (mut order, mut outcome) = (Vec::with_capacity(attached.len()), Ok(()));
    // From a slot to the walk that first met it.
    let mut seen = FxHashMap::default();
    for (walk, &first) in attached.iter().enumerate() {
        let start = order.len();
        let mut next = Some(first);
        while let Some(link) = next.filter(|link| world.has::<Attachment>(*link)) {
            if let Some(&met) = seen.get(&link.slot()) {
                if met == walk {
                    let ring = order[start..].iter().copied().skip_while(|entity| *entity != link);
                    outcome =
                        outcome.and::<()>(Err(cycle(world, ring))).and(world.remove::<Attachment>(link));
                }
                break;
            }
            seen.insert(link.slot(), walk);
            order.push(link);
            next = parent_of(world, link);
        }
        order[start..].reverse();
    }
    (order, outcome)
}

fn parent_of(world: &World, child: Entity) -> Option<Entity> {
    world.find(world.get::<Attachment>(child)?.parent)
}

fn stand(world: &mut World, child: Entity) -> Result {
    let Some(offset) = world.get::<Attachment>(child) else { return Ok(()) };
    let Some(parent) = world.find(offset.parent) else {
        // On a page the parent may only be out of view.
        return if world.authoritative() { world.remove::<Attachment>(child) } else { Ok(()) };
    };
    let Transform { position, rotation } = world.get(parent).unwrap_or_default();
    let place = Transform {
        position: position + rotation * offset.position,
        rotation: (rotation * offset.rotation).normalize(),
    };
    if world.get(child) == Some(place) {
        return Ok(());
    }
    // A child jumps with its parent, so nothing is drawn between its two places either.
    match world.get::<Teleports>(parent) {
        Some(teleports) if world.get(child) != Some(teleports) => world.set(child, teleports)?,
        _ => {}
    }
    world.set(child, place)
}

fn cycle(world: &World, ring: impl Iterator<Item = Entity>) -> crate::Error {
    let mut links: Vec<_> =
        ring.take(LINKS_SHOWN + 1).map(|entity| format!("entity {}", world.id(entity).0)).collect();
    if let Some(last) = links.get_mut(LINKS_SHOWN) {
        *last = "…".into();
    }
    links.extend(links.first().cloned());
    AttachmentError::AttachmentCycle { path: links.join(" → ") }.into()
}
