//! Rate limits: a sliding window for each sender and command.

use std::collections::VecDeque;

use rustc_hash::FxHashMap;

use super::CommandId;
use crate::math::{Tick, ticks_in};
use crate::schema::EntityId;

/// By sender and command, the ticks on which each recent one stops counting.
#[derive(Default)]
pub struct Rates(FxHashMap<(EntityId, CommandId), VecDeque<Tick>>);

impl Rates {
    /// Counts one more command, unless the window is full. A rate of 0.5 allows one in two seconds.
    pub fn admit(&mut self, sender: EntityId, id: CommandId, per_second: f64, now: Tick) -> bool {
        let burst = per_second.ceil();
        let recent = self.0.entry((sender, id)).or_default();
        while recent.pop_front_if(|ends| *ends <= now).is_some() {}
        let admitted = (recent.len() as f64) < burst;
        if admitted {
            recent.push_back(now.saturating_add(ticks_in(burst / per_second)));
        }
        admitted
    }

    /// Forgets the senders who have been quiet since well before `now`; a stalled link may lag it.
    pub fn forget_quiet(&mut self, now: Tick) {
        self.0
            .retain(|_, recent| recent.back().is_some_and(|ends| now.saturating_sub(*ends) < ticks_in(60.0)));
    }
}
