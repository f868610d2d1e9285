//! Listeners for traits that come and go. They may do anything to the world.

use std::rc::Rc;

use super::{Entity, TraitId, World};
use crate::Result;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Change {
    /// Heard once the trait holds its first value.
    Added,
    /// Heard while the trait still holds its last value.
    Removed,
}

pub type Listener = Rc<dyn Fn(&mut World, Entity) -> Result>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ListenerId(pub u32);

struct Subscription {
    id: ListenerId,
    change: Change,
    listener: Listener,
}

#[derive(Default)]
pub(super) struct Listeners {
    by_trait: Vec<Vec<Subscription>>,
    issued: u32,
    /// Removals that are being announced, so that a listener which repeats one does not hear it again.
    leaving: Vec<(Entity, TraitId)>,
    last: Option<Listener>,
}

impl World {
    pub fn listen(&mut self, change: Change, id: TraitId, listener: Listener) -> ListenerId {
        let Listeners { by_trait, issued, .. } = &mut self.listeners;
        by_trait.resize_with(by_trait.len().max(id.0 as usize + 1), Vec::new);
        *issued += 1;
        by_trait[id.0 as usize].push(Subscription { id: ListenerId(*issued), change, listener });
        ListenerId(*issued)
    }

    pub fn unlisten(&mut self, id: TraitId, listener: ListenerId) {
        if let Some(subscriptions) = self.listeners.by_trait.get_mut(id.0 as usize) {
            subscriptions.retain(|subscription| subscription.id != listener);
        }
    }

    /// Hears of each destruction after every other listener, while the entity is still whole.
    pub fn set_last_listener(&mut self, listener: Option<Listener>) {
        self.listeners.last = listener;
    }

    /// Calls every listener for a change, whichever of them fail, and gives the first error.
    #[inline]
    pub fn announce(&mut self, change: Change, entity: Entity, id: TraitId) -> Result {
        match self.listeners.by_trait.get(id.0 as usize) {
            Some(subscriptions) if !subscriptions.is_empty() => {
                let depth = self.listeners.leaving.len();
                let outcome = self.call_listeners(change, entity, id);
                self.listeners.leaving.truncate(depth);
                outcome
            }
            _ => Ok(()),
        }
    }

    pub(super) fn announce_destruction(&mut self, entity: Entity) -> Result {
        let depth = self.listeners.leaving.len();
        let is_heard =
            |id: &TraitId| self.listeners.by_trait.get(id.0 as usize).is_some_and(|all| !all.is_empty());
        let mut traits: Vec<_> = self.possible_traits(entity).filter(is_heard).collect();
        // Ids follow the order of first use, which differs from one run to the next.
        traits.sort_unstable_by_key(|id| (&self.table(*id).schema().name, *id));
        let outcome = traits
            .into_iter()
            .map(|id| self.call_listeners(Change::Removed, entity, id))
            .fold(Ok(()), Result::and);
        let outcome = match self.listeners.last.clone() {
            Some(last) if self.is_alive(entity) => outcome.and(last(self, entity)),
            _ => outcome,
        };
        self.listeners.leaving.truncate(depth);
        outcome
    }

    fn call_listeners(&mut self, change: Change, entity: Entity, id: TraitId) -> Result {
        let index = id.0 as usize;
        if self.listeners.by_trait.get(index).is_none_or(Vec::is_empty) || !self.holds(entity, id) {
            return Ok(());
        }
        if change == Change::Removed {
            if self.listeners.leaving.contains(&(entity, id)) {
                return Ok(());
            }
            self.listeners.leaving.push((entity, id));
        }
        let newest = self.listeners.issued;
        let (mut heard, mut outcome) = (0, Ok(()));
        // Looked up afresh each time, as a listener may stop another, or destroy the entity.
        while self.holds(entity, id)
            && let Some(next) = self.listeners.by_trait[index]
                .iter()
                .find(|next| next.change == change && (heard + 1..=newest).contains(&next.id.0))
        {
            heard = next.id.0;
            let listener = next.listener.clone();
            outcome = outcome.and(listener(self, entity));
        }
        outcome
    }
}
