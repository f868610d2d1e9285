//! The composer's order, over random plugins.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use sim_core::compose::{Phase, compose};
use sim_core::step::{Plugin, System};

const PHASES: [Phase; 4] = [Phase::Input, Phase::Motion, Phase::Rules, Phase::Physics];
const PLUGINS: usize = 5;
/// Plugins 0 and 1 are the engine's.
const ENGINE: usize = 2;

/// A system's plugin and phase, and the earlier systems that it is anchored to, from its own side or theirs.
type Sketch = (usize, usize, Vec<(prop::sample::Index, bool)>);

fn sketches() -> impl Strategy<Value = Vec<Sketch>> {
    prop::collection::vec(
        (0..PLUGINS, 0..PHASES.len(), prop::collection::vec(any::<(prop::sample::Index, bool)>(), 0..3)),
        1..30,
    )
}

/// The pairs that must keep their order. Each runs from a lower system to a higher, so none can form a cycle.
fn edges(sketches: &[Sketch]) -> Vec<(usize, usize, bool)> {
    let anchors = sketches.iter().enumerate().skip(1).flat_map(|(later, (_, _, anchors))| {
        anchors.iter().map(move |(earlier, as_after)| (earlier.index(later), later, *as_after))
    });
    anchors.filter(|(earlier, later, _)| sketches[*earlier].1 == sketches[*later].1).collect()
}

/// The numbers of the systems, in step order.
fn order(
    sketches: &[Sketch],
    edges: &[(usize, usize, bool)],
    listing: &[usize],
) -> sim_core::Result<Vec<usize>> {
    let owner = |system: usize| format!("p{}", sketches[system].0);
    let make = |plugin: &usize| {
        let make = if *plugin < ENGINE { Plugin::engine } else { Plugin::new };
        let own = (0..sketches.len()).filter(|number| sketches[*number].0 == *plugin);
        own.fold(make(&format!("p{plugin}"), ""), |plugin, number| {
            let system = System::new(PHASES[sketches[number].1], &number.to_string(), |_| Ok(()));
            plugin.system(edges.iter().fold(system, |system, &(earlier, later, as_after)| match as_after {
                true if later == number => system.after(&owner(earlier), &earlier.to_string()),
                false if earlier == number => system.before(&owner(later), &later.to_string()),
                _ => system,
            }))
        })
    };
    let outlines: Vec<_> = listing.iter().map(|plugin| make(plugin).outline).collect();
    let ranked = (0..sketches.len()).filter(|number| sketches[*number].0 < ENGINE);
    let ranked: Vec<_> = ranked.map(|number| format!("{}.{number}", owner(number))).collect();
    let composed = compose(
        &outlines.iter().collect::<Vec<_>>(),
        &ranked.iter().map(String::as_str).collect::<Vec<_>>(),
    )?;
    Ok(composed
        .systems
        .iter()
        .map(|(plugin, system)| outlines[*plugin].systems[*system].key.parse().unwrap())
        .collect())
}

fn listings() -> impl Strategy<Value = Vec<usize>> {
    Just((0..PLUGINS).collect::<Vec<_>>()).prop_shuffle()
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn every_system_runs_once_and_keeps_its_phase_its_anchors_and_the_engines_order(
        sketches in sketches(),
        listing in listings(),
    ) {
        let edges = edges(&sketches);
        let order = order(&sketches, &edges, &listing).unwrap();
        let place = |number: usize| order.iter().position(|each| *each == number).unwrap();
        prop_assert_eq!(order.len(), sketches.len());
        prop_assert!((0..sketches.len()).all(|number| order.contains(&number)));
        prop_assert!(order.is_sorted_by_key(|number| sketches[*number].1));
        prop_assert!(edges.iter().all(|(earlier, later, _)| place(*earlier) < place(*later)));
        let engine = order.iter().filter(|number| sketches[**number].0 < ENGINE);
        prop_assert!(engine.is_sorted_by_key(|number| (sketches[*number].1, *number)));
    }

    #[test]
    fn with_no_anchors_the_engine_comes_first_and_the_rest_as_listed(sketches in sketches(), listing in listings()) {
        let listed = |plugin: usize| (plugin >= ENGINE).then(|| listing.iter().position(|each| *each == plugin));
        let order = order(&sketches, &[], &listing).unwrap();
        prop_assert!(order.is_sorted_by_key(|number| (sketches[*number].1, listed(sketches[*number].0), *number)));
    }

    #[test]
    fn an_anchor_against_the_grain_is_refused_as_a_cycle(sketches in sketches(), listing in listings()) {
        let mut edges = edges(&sketches);
        prop_assume!(!edges.is_empty());
        edges.push((edges[0].1, edges[0].0, true));
        prop_assert_eq!(order(&sketches, &edges, &listing).unwrap_err().code, "anchor-cycle");
    }
}
