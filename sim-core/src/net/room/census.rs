//! Which entities are streamed, and what changed in them since the last send.

use fixedbitset::FixedBitSet;
use rustc_hash::FxHashMap;

use crate::codec::BitWriter;
use crate::net::state::{Catalogue, Ledger, Patch, Shadow, Source, write_slots};
use crate::physics::{BodyKind, ColliderTrait, Resting};
use crate::schema::Audience;
use crate::step::{Built, SceneLog};
use crate::world::{Entity, Transform, Velocity, World};

#[derive(Default)]
pub struct Census {
    /// The slots that are streamed, the world's own among them.
    pub present: FixedBitSet,
    /// The slots whose entity has died since the last send. Another may have taken its place.
    vacated: FixedBitSet,
    /// By slot, as of the last send.
    known: Vec<Option<Entity>>,
    structure: Option<u32>,
    built: FxHashMap<Entity, Built>,
    shadows: Vec<Shadow>,
    changed: Vec<FixedBitSet>,
    /// The colliders that a page must place exactly, as she may stand on them.
    exact: FixedBitSet,
    ledger: Ledger,
    patch: Patch,
}

impl Census {
    /// Whether the last send knew of this entity.
    pub fn knew(&self, entity: Entity) -> bool {
        self.known.get(entity.slot() as usize) == Some(&Some(entity))
    }

    /// Encodes every change, once for all pages.
    pub fn take(&mut self, world: &mut World, catalogue: &Catalogue) {
        world.check_writes();
        let built = std::mem::take(&mut world.resource::<SceneLog>().borrow_mut().built);
        self.vacated.clear();
        for built in built.into_iter().filter(|built| world.is_alive(built.entity)) {
            // A key travels only as its entity enters a view, so one that was sent without it enters again.
            if self.knew(built.entity) {
                self.vacated.grow_and_insert(built.entity.slot() as usize);
                self.ledger.forget(built.entity.slot());
            }
            self.built.insert(built.entity, built);
        }
        if self.structure.replace(world.signals().structure.get()) != self.structure {
            self.count_entities(world);
        }

        let sheets = catalogue.sheets.iter().enumerate();
        let sheets = sheets.filter(|(_, sheet)| sheet.schema.audience == Audience::Everyone);
        let sheets = sheets.filter_map(|(index, sheet)| Some((index, sheet, world.table(sheet.table?))));
        self.shadows.resize_with(catalogue.sheets.len(), Shadow::default);
        self.changed.resize_with(catalogue.sheets.len(), FixedBitSet::new);
        for (index, _, table) in sheets.clone() {
            self.changed[index].clone_from(&self.vacated);
            self.shadows[index].follow(table, &mut self.changed[index]);
        }
        let poses = [catalogue.sheet_of::<Transform>(world), catalogue.sheet_of::<Velocity>(world)];
        let colliders = catalogue.sheet_of::<ColliderTrait>(world);
        for deciding in [colliders, catalogue.sheet_of::<Resting>(world)].into_iter().flatten() {
            for slot in self.changed[deciding].ones().collect::<Vec<_>>() {
                self.exact.grow(slot + 1);
                self.exact.set(slot, world.at(slot as u32).is_some_and(|entity| is_ground(world, entity)));
                poses.iter().flatten().for_each(|pose| self.changed[*pose].grow_and_insert(slot));
            }
        }

        self.patch.restart(catalogue.sheets.len());
        for (index, sheet, table) in sheets {
            let (is_pose, is_collider) = (poses.contains(&Some(index)), colliders == Some(index));
            for slot in self.changed[index].ones() {
                let (exact, slot) = (is_pose && self.exact.contains(slot), slot as u32);
                let built = if is_collider {
                    world.at(slot).and_then(|at| self.built.get(&at)?.shape.as_ref())
                } else {
                    None
                };
                self.ledger.record(
                    index,
                    &sheet.layout,
                    slot,
                    &Source { table, slot, exact, built },
                    &mut self.patch,
                );
            }
        }
    }

    fn count_entities(&mut self, world: &World) {
        for (slot, known) in self.known.iter_mut().enumerate() {
            if let Some(dead) = known.take_if(|known| !world.is_alive(*known)) {
                self.vacated.grow_and_insert(slot);
                self.ledger.forget(slot as u32);
                self.built.remove(&dead);
            }
        }
        self.present.clear();
        for entity in world.entities().chain([Entity::WORLD]) {
            let slot = entity.slot() as usize;
            self.known.resize(self.known.len().max(slot + 1), None);
            self.known[slot] = Some(entity);
            self.present.grow_and_insert(slot);
        }
        // An entity with secrets and nothing to show would give itself away by being there.
        let holders = |audience| {
            let tables = world.tables().filter(|(_, table)| table.schema().audience == audience);
            tables.fold(FixedBitSet::new(), |mut all, (_, table)| {
                all.union_with(table.holders());
                all
            })
        };
        let mut secret = holders(Audience::Server);
        secret.difference_with(&holders(Audience::Everyone));
        self.present.difference_with(&secret);
        self.present.insert(0);
    }

    /// Writes what takes a page from the view `before`, at the last send, to the view `after`.
    pub fn write_view(&self, world: &World, before: &FixedBitSet, after: &FixedBitSet, out: &mut BitWriter) {
        let mut staying = before.clone();
        staying.intersect_with(after);
        staying.difference_with(&self.vacated);
        let others = |view: &FixedBitSet| {
            let mut view = view.clone();
            view.difference_with(&staying);
            view.ones().map(|slot| slot as u32).collect::<Vec<_>>()
        };
        let (leaving, entering) = (others(before), others(after));

        write_slots(out, leaving.iter().map(|slot| (*slot, ())), |_, ()| {});
        let mut last_id = 0;
        let entities = entering.iter().filter_map(|slot| Some((*slot, self.known[*slot as usize]?)));
        write_slots(out, entities, |out, entity| {
            let id = world.id(entity).0;
            out.signed(id - std::mem::replace(&mut last_id, id) - 1);
            let built = self.built.get(&entity);
            out.flag(built.is_some());
            built.iter().for_each(|built| out.bits(built.key, 64));
        });
        self.ledger.write(&self.patch, &staying, &entering, out);
    }
}

fn is_ground(world: &World, entity: Entity) -> bool {
    let collider = world.get::<ColliderTrait>(entity);
    collider.is_some_and(|collider| collider.body != BodyKind::Dynamic || world.has::<Resting>(entity))
}
