//! What the tests, fuzz targets and benchmarks share.

pub mod drivers;
pub mod flash;
pub mod games;
pub mod invariants;
pub mod journal;
pub mod model;
pub mod network;
pub mod plain_table;
pub mod port;
pub mod renju;
pub mod seeded;
pub mod shell;
pub mod short_wins;
pub mod solver;
pub mod timing;

#[cfg(doctest)]
#[doc = include_str!("../../README.md")]
struct RootReadme;
