//! Rooms and pages, frame by frame.

mod codec;
mod guards;
mod rig;
mod stream;

use proptest::test_runner::{Config, RngSeed};

fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}
