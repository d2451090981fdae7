//! What the tests, fuzz targets and benchmarks share.

#[allow(missing_docs, reason = "it is private to the program")]
#[path = "../../shell-std/src/audience.rs"]
pub mod audience;
pub mod drivers;
pub mod flash;
pub mod games;
pub mod invariants;
pub mod journal;
pub mod model;
#[allow(missing_docs, reason = "most of it is private to the program")]
pub mod network;
pub mod plain_table;
pub mod port;
pub mod seeded;
pub mod solver;
pub mod talk;
pub mod timing;

#[cfg(doctest)]
#[doc = include_str!("../../README.md")]
struct RootReadme;
