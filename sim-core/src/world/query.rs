//! Queries: the entities that hold some traits and lack others, in slot order.

use fixedbitset::FixedBitSet;
use rustc_hash::FxHashMap;

use super::{Entity, TraitId, World};

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Query {
    pub all: Vec<TraitId>,
    pub none: Vec<TraitId>,
    /// An entity needs at least one trait of each group.
    pub any: Vec<Vec<TraitId>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct QueryId(pub u32);

#[derive(Default)]
struct Cached {
    query: Query,
    /// The sum of the versions that `members` was worked out from.
    source: Option<u64>,
    members: FixedBitSet,
    slots: Vec<u32>,
    /// Changes with `members`.
    revision: u32,
    /// The revision that `slots` was listed at.
    listed: u32,
}

#[derive(Default)]
pub(super) struct Queries {
    cached: Vec<Cached>,
    ids: FxHashMap<Query, QueryId>,
}

impl World {
    pub fn query_id(&mut self, query: Query) -> QueryId {
        let Queries { cached, ids } = &mut self.queries;
        *ids.entry(query).or_insert_with_key(|query| {
            cached.push(Cached { query: query.clone(), ..Cached::default() });
            QueryId(cached.len() as u32 - 1)
        })
    }

    pub fn matches(&self, entity: Entity, id: QueryId) -> bool {
        let Query { all, none, any } = &self.queries.cached[id.0 as usize].query;
        let held = |id: &TraitId| self.table(*id).holds(entity.slot());
        self.is_alive(entity)
            && entity != Entity::WORLD
            && all.iter().all(held)
            && !none.iter().any(held)
            && any.iter().all(|group| group.iter().any(held))
    }

    /// A bit for each slot that matches, and a number that changes when they do.
    pub fn query_members(&mut self, id: QueryId) -> (&FixedBitSet, u32) {
        let cached = &mut self.queries.cached[id.0 as usize];
        let Query { all, none, any } = &cached.query;
        let table = |id: &TraitId| &self.tables[id.0 as usize];
        let traits = all.iter().chain(none).chain(any.iter().flatten());
        let base = if all.is_empty() { self.entities.version } else { 0 };
        let source = Some(traits.map(|id| table(id).version).sum::<u64>() + base);
        if cached.source != source {
            cached.source = source;
            let narrowest = all.iter().map(|id| &table(id).holders).min_by_key(|holders| holders.len());
            let mut members = narrowest.unwrap_or(&self.entities.alive).clone();
            members.intersect_with(&self.entities.alive);
            all.iter().for_each(|id| members.intersect_with(&table(id).holders));
            none.iter().for_each(|id| members.difference_with(&table(id).holders));
            for group in any {
                let mut either = FixedBitSet::new();
                group.iter().for_each(|id| either.union_with(&table(id).holders));
                members.intersect_with(&either);
            }
            if members != cached.members {
                cached.members = members;
                cached.revision = cached.revision.wrapping_add(1);
            }
        }
        (&cached.members, cached.revision)
    }

    /// The slots that match, and a number that changes when they do.
    pub fn query_slots(&mut self, id: QueryId) -> (&[u32], u32) {
        self.query_members(id);
        let cached = &mut self.queries.cached[id.0 as usize];
        if std::mem::replace(&mut cached.listed, cached.revision) != cached.revision {
            list_slots(&cached.members, &mut cached.slots);
        }
        (&cached.slots, cached.revision)
    }

    /// Every entity that matches, in slot order.
    pub fn query(&mut self, id: QueryId) -> Vec<Entity> {
        self.query_slots(id);
        self.queries.cached[id.0 as usize].slots.iter().filter_map(|slot| self.at(*slot)).collect()
    }
}

/// The places of a word's set bits, lowest first.
#[inline]
pub(super) fn ones(mut word: u64) -> impl Iterator<Item = u32> {
    (0..word.count_ones()).map(move |_| {
        let bit = word.trailing_zeros();
        word &= word - 1;
        bit
    })
}

/// Several times as fast as collecting `FixedBitSet::ones`, which cannot say how many it will give.
fn list_slots(members: &FixedBitSet, slots: &mut Vec<u32>) {
    slots.clear();
    for (first, word) in (0..).step_by(usize::BITS as usize).zip(members.as_slice()) {
        match *word {
            usize::MAX => slots.extend(first..first + usize::BITS),
            word => slots.extend(ones(word as u64).map(|bit| first + bit)),
        }
    }
}
