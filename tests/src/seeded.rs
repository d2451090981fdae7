//! The settings that make property tests repeatable.

use proptest::test_runner::{Config, RngSeed};

/// `cases` cases from a fixed seed, unless `PROPTEST_CASES` or `PROPTEST_RNG_SEED` says otherwise.
pub fn config(cases: u32) -> Config {
    let is_set = |name| std::env::var_os(name).is_some();
    let given = Config::default();
    Config {
        cases: if is_set("PROPTEST_CASES") { given.cases } else { cases },
        rng_seed: if is_set("PROPTEST_RNG_SEED") { given.rng_seed } else { RngSeed::Fixed(3) },
        failure_persistence: None,
        max_shrink_time: 5_000,
        ..given
    }
}
