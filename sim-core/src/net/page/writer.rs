//! Writes the room's rows into the columns. Listeners hear of new traits once their entities are whole.

use crate::Result;
use crate::schema::{Cell, Row};
use crate::world::{Change, Entity, Trait, TraitId, World};

/// One listener's error must not leave the page half updated, so the first waits for [`Self::finish`].
pub struct Writer {
    added: Vec<(Entity, TraitId)>,
    outcome: Result,
}

impl Writer {
    pub fn new() -> Self {
        Self { added: Vec::new(), outcome: Ok(()) }
    }

    pub fn note(&mut self, outcome: Result) {
        if self.outcome.is_ok() {
            self.outcome = outcome;
        }
    }

    /// Makes an entity's trait `row`, or with none removes it. Says whether that was a change.
    #[inline]
    pub fn put(&mut self, world: &mut World, entity: Entity, id: TraitId, row: Option<&[Cell]>) -> bool {
        let written = match (row, world.holds(entity, id)) {
            (None, true) => world.remove_trait(entity, id),
            (Some(row), true)
                if !world.table(id).cells(entity.slot()).zip(row).all(|(was, now)| was == *now) =>
            {
                world.set_row(entity, id, row)
            }
            (Some(row), false) if world.is_alive(entity) => {
                self.added.push((entity, id));
                world.attach(entity, id).and_then(|_| world.set_row(entity, id, row))
            }
            _ => return false,
        };
        self.note(written);
        true
    }

    pub fn put_value<T: Trait>(&mut self, world: &mut World, entity: Entity, value: Option<T>) {
        let mut row = Row::new();
        value.iter().for_each(|value| value.write(&mut row));
        if let Some(id) = world.find_trait::<T>() {
            self.put(world, entity, id, value.map(|_| &row[..]));
        }
    }

    pub fn finish(self, world: &mut World) -> Result {
        let announced = self.added.into_iter().map(|(entity, id)| world.announce(Change::Added, entity, id));
        announced.fold(self.outcome, Result::and)
    }
}
