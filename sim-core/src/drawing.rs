//! Where an entity is drawn on a frame that falls between two ticks.

use glam::Mat4;

use crate::math::{Quat, Vec3};
use crate::plugins::characters::Footing;
use crate::plugins::core::{Correction, Teleports};
use crate::world::{Entity, Lane, Table, Transform, World};

/// An entity as one tick shows it.
#[derive(Clone, Copy)]
struct Shown {
    entity: Entity,
    teleports: u32,
    /// With her correction's offset, so a replay, which moves the two apart, leaves it where it was.
    position: Vec3,
    rotation: Quat,
}

/// By slot, what the tick before the last one showed.
#[derive(Default)]
struct Previous(Vec<Option<Shown>>);

/// The columns that drawing reads, found once for a whole crowd.
struct Columns<'a> {
    world: &'a World,
    transforms: &'a Table,
    lanes: [&'a [f32]; 7],
    teleports: Option<&'a Table>,
    corrections: Option<&'a Table>,
    footings: Option<&'a Table>,
}

impl<'a> Columns<'a> {
    fn of(world: &'a World) -> Option<Self> {
        let transforms = world.table_of::<Transform>()?;
        let lanes = std::array::from_fn(|index| match &transforms.lanes()[index] {
            Lane::F32 { values, .. } => values.as_slice(),
            _ => unreachable!("a transform is seven floats"),
        });
        let (teleports, corrections) = (world.table_of::<Teleports>(), world.table_of::<Correction>());
        Some(Self { world, transforms, lanes, teleports, corrections, footings: world.table_of::<Footing>() })
    }

    #[inline(always)]
    fn shown(&self, slot: u32) -> Option<Shown> {
        let entity = self.world.at(slot).filter(|_| self.transforms.holds(slot))?;
        let part = |lane: usize| self.lanes[lane][slot as usize];
        let Correction { offset } = self.corrections.and_then(|table| table.get(slot)).unwrap_or_default();
        let Teleports { count } = self.teleports.and_then(|table| table.get(slot)).unwrap_or_default();
        let position = Vec3::new(part(0), part(1), part(2));
        // A write to a character's transform is a teleport, which her mover counts only as she next moves.
        let footing = self.footings.and_then(|table| table.get::<Footing>(slot));
        let uncounted = footing.is_some_and(|footing| footing.position != position);
        Some(Shown {
            entity,
            teleports: count.wrapping_add(uncounted.into()),
            position: position + offset,
            rotation: Quat::from_xyzw(part(3), part(4), part(5), part(6)),
        })
    }

    #[inline(always)]
    fn blend(&self, previous: &Previous, slot: u32, alpha: f32) -> Option<Transform> {
        let now = self.shown(slot)?;
        Some(match previous.0.get(slot as usize) {
            Some(Some(then)) if then.entity == now.entity && then.teleports == now.teleports => Transform {
                position: then.position + (now.position - then.position) * alpha,
                rotation: then.rotation.lerp(now.rotation, alpha),
            },
            _ => Transform { position: now.position, rotation: now.rotation },
        })
    }
}

/// Keeps what the world shows now, to blend from. A host that draws calls it before each tick.
pub fn remember(world: &mut World) {
    world.check_writes();
    let previous = world.resource::<Previous>();
    let shown = &mut previous.borrow_mut().0;
    shown.clear();
    if let Some(columns) = Columns::of(world) {
        let slots = columns.transforms.holders().maximum().map_or(0, |last| last as u32 + 1);
        shown.extend((0..slots).map(|slot| columns.shown(slot)));
    }
}

/// Where to draw the entity in a slot, `alpha` of the way from the tick before the last to the last.
pub fn pose(world: &mut World, slot: u32, alpha: f32) -> Option<Transform> {
    world.check_writes();
    let previous = world.resource::<Previous>();
    Columns::of(world)?.blend(&previous.borrow(), slot, alpha)
}

/// Fills `matrices` with the [`pose`] of each slot that has one, column by column as a GPU takes them.
pub fn fill_matrices(world: &mut World, slots: &[u32], alpha: f32, matrices: &mut Vec<[f32; 16]>) {
    world.check_writes();
    matrices.clear();
    let previous = world.resource::<Previous>();
    let (previous, Some(columns)) = (previous.borrow(), Columns::of(world)) else { return };
    for slot in slots {
        if let Some(Transform { position, rotation }) = columns.blend(&previous, *slot, alpha) {
            matrices.push(Mat4::from_rotation_translation(rotation, position).to_cols_array());
        }
    }
}
