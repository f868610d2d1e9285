//! The store against a plain model, over random histories.

use std::collections::BTreeMap;

use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::RngSeed;
use serde_json::{Value, json};
use sim_core::schema::{Audience, Field, Kind, Schema};
use sim_core::step::hash_world;
use sim_core::world::{Entity, Query, Side, TraitId, World};

/// More than 64, so that some share a bit of an entity's hints.
const TRAITS: usize = 70;
const USED: [usize; 4] = [0, 1, 64, 69];

#[derive(Clone, Debug)]
enum Action {
    Spawn,
    Destroy(Index),
    Write(Index, usize, i32),
    Remove(Index, usize),
}

fn actions() -> impl Strategy<Value = Vec<Action>> {
    let used = || prop::sample::select(&USED[..]);
    let action = prop_oneof![
        3 => Just(Action::Spawn),
        1 => any::<Index>().prop_map(Action::Destroy),
        6 => (any::<Index>(), used(), any::<i32>()).prop_map(|(who, kind, value)| Action::Write(who, kind, value)),
        2 => (any::<Index>(), used()).prop_map(|(who, kind)| Action::Remove(who, kind)),
    ];
    prop::collection::vec(action, 0..400)
}

fn value_of(number: i32) -> Value {
    json!({ "amount": number, "label": number.to_string() })
}

/// A world, and for each entity that it has ever had, the traits that it should hold, or `None` once dead.
struct Modelled {
    world: World,
    ids: BTreeMap<usize, TraitId>,
    model: Vec<(Entity, Option<BTreeMap<usize, i32>>)>,
}

impl Modelled {
    fn new(registration: impl Iterator<Item = usize>) -> Self {
        let mut world = World::new(Side::Solo);
        let fields =
            vec![Field::new("amount", Kind::NUMBER), Field::new("label", Kind::Text { max_length: None })];
        let schema = |kind| Schema {
            name: format!("t{kind}"),
            fields: fields.clone(),
            audience: Audience::Everyone,
            native: None,
        };
        let ids = registration.map(|kind| (kind, world.register(schema(kind)).unwrap())).collect();
        let model = vec![(world.spawn().unwrap(), Some(BTreeMap::new()))];
        Self { world, ids, model }
    }

    fn apply(&mut self, action: &Action) {
        let Self { world, ids, model } = self;
        match action {
            Action::Spawn => model.push((world.spawn().unwrap(), Some(BTreeMap::new()))),
            Action::Destroy(who) => {
                let (entity, traits) = who.get_mut(model);
                world.destroy(*entity).unwrap();
                *traits = None;
            }
            Action::Write(who, kind, number) => {
                let (entity, traits) = who.get_mut(model);
                let written = world
                    .attach(*entity, ids[kind])
                    .and_then(|_| world.patch(*entity, ids[kind], value_of(*number)));
                assert_eq!(
                    written.is_ok(),
                    traits.as_mut().map(|traits| traits.insert(*kind, *number)).is_some()
                );
            }
            Action::Remove(who, kind) => {
                let (entity, traits) = who.get_mut(model);
                world.remove_trait(*entity, ids[kind]).unwrap();
                traits.as_mut().map(|traits| traits.remove(kind));
            }
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 64, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn values_queries_and_handles_follow_the_model(actions in actions()) {
        let mut store = Modelled::new(0..TRAITS);
        let [a, b, c, d] = USED.map(|kind| store.ids[&kind]);
        let query = store.world.query_id(Query { all: vec![a], none: vec![b], any: vec![vec![c, d]] });
        for action in &actions {
            store.apply(action);
            let matches = |traits: &BTreeMap<_, _>| matches!(USED.map(|kind| traits.contains_key(&kind)), [true, false, c, d] if c || d);
            let mut wanted: Vec<_> = store.model.iter().filter(|(_, traits)| traits.as_ref().is_some_and(matches)).map(|(entity, _)| *entity).collect();
            wanted.sort_by_key(|entity| entity.slot());
            prop_assert_eq!(store.world.query(query), wanted);
        }
        let Modelled { world, ids, model } = store;
        for (serial, (entity, traits)) in (1..).zip(model) {
            prop_assert_eq!(world.find(sim_core::schema::EntityId(serial)), traits.is_some().then_some(entity));
            for kind in USED {
                let held = world.row(entity, ids[&kind]).map(|row| world.table(ids[&kind]).schema().json(&row));
                prop_assert_eq!(held, traits.as_ref().and_then(|traits| traits.get(&kind).copied()).map(value_of));
            }
        }
    }

    #[test]
    fn the_dump_and_the_hash_ignore_the_order_that_traits_were_taken_in(actions in actions()) {
        let [forwards, backwards] = [Modelled::new(0..TRAITS), Modelled::new((0..TRAITS).rev())].map(|mut store| {
            actions.iter().for_each(|action| store.apply(action));
            (store.world.dump(), hash_world(&store.world))
        });
        prop_assert_eq!(forwards, backwards);
    }
}
