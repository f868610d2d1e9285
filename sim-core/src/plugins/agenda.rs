//! Deadlines kept in traits, found when they come without a look at every holder.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::marker::PhantomData;

use crate::Result;
use crate::math::Tick;
use crate::world::{Entity, Trait, Watch, World};

/// The deadline of what never ends.
pub const NEVER: Tick = Tick::MAX;

struct AgendaOf<T>(Agenda, PhantomData<T>);

struct Agenda {
    changes: Watch,
    queue: BinaryHeap<Reverse<(Tick, u32)>>,
    /// By slot, the earliest tick that it is queued for.
    filed: Vec<Tick>,
}

/// The holders of `T` whose deadline has come, in order of id; in a page's prediction, only her. Each
/// is given again on the next tick, unless its trait has gone or its deadline has moved by then.
pub fn due<T: Trait>(world: &mut World, deadline: fn(&T) -> Option<Tick>) -> Result<Vec<Entity>> {
    let deadline = |world: &World, entity| world.get(entity).as_ref().and_then(deadline).unwrap_or(NEVER);
    if world.is_focused() {
        return Ok(world
            .predicted()
            .filter(|her| deadline(world, *her) <= world.tick())
            .into_iter()
            .collect());
    }
    let agenda = match world.find_resource::<AgendaOf<T>>() {
        Some(agenda) => agenda,
        None => {
            let agenda = Agenda { changes: world.watch::<T>()?, queue: BinaryHeap::new(), filed: Vec::new() };
            world.insert_resource(AgendaOf(agenda, PhantomData))
        }
    };
    Ok(agenda.borrow_mut().0.take_due(world, &deadline))
}

impl Agenda {
    fn take_due(&mut self, world: &mut World, deadline: &dyn Fn(&World, Entity) -> Tick) -> Vec<Entity> {
        let now = world.tick();
        for slot in world.take_changes(self.changes) {
            self.file(slot, world.at(slot).map_or(NEVER, |entity| deadline(world, entity)));
        }
        let mut due = Vec::new();
        while let Some(&Reverse((tick, slot))) = self.queue.peek().filter(|next| next.0.0 <= now) {
            self.queue.pop();
            if self.filed[slot as usize] == tick {
                self.filed[slot as usize] = NEVER;
                let Some(entity) = world.at(slot) else { continue };
                let tick = deadline(world, entity);
                due.extend((tick <= now).then_some(entity));
                self.file(slot, tick.max(now + 1));
            }
        }
        due.sort_by_key(|entity| world.id(*entity));
        due
    }

    /// A deadline that moved later keeps its place, and is filed again when that comes up.
    fn file(&mut self, slot: u32, tick: Tick) {
        self.filed.resize(self.filed.len().max(slot as usize + 1), NEVER);
        if tick < self.filed[slot as usize] {
            self.filed[slot as usize] = tick;
            self.queue.push(Reverse((tick, slot)));
        }
    }
}

/// How far off a deadline is. One that never comes stays [`NEVER`].
pub fn ticks_left(world: &World, until: Tick) -> Tick {
    if until == NEVER { NEVER } else { until.saturating_sub(world.tick()) }
}
