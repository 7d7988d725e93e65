//! A workspace through its interface.

mod building;
mod changes;
mod edits;
mod fixes;
mod fixing_all;
mod formats;
mod shards;
mod typing;

use proptest::test_runner::{Config, RngSeed};

/// Property tests that are quick and the same on every run. `PROPTEST_CASES` makes them longer.
fn seeded(cases: u32) -> Config {
    let asked = std::env::var("PROPTEST_CASES")
        .ok()
        .and_then(|cases| cases.parse().ok());
    Config {
        cases: asked.unwrap_or(cases),
        rng_seed: RngSeed::Fixed(5),
        max_shrink_iters: 8,
        failure_persistence: None,
        ..Config::default()
    }
}
