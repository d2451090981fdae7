//! The coach: `why`, `review` and `chart`. It asks the engine about positions, and puts the answers
//! into words.
//!
//! The dialogue calls [`step`] until a [`Report`] is finished, and writes the report's new lines
//! after each step. Everything that the next step needs is kept in the report and not in the
//! engine, and the game's seed is never used. So the same rules and moves always get the same
//! report.

mod advice;
mod analyser;
mod chart;
mod entry;
mod mistake;
mod report;
mod review;

pub use chart::ChartScale;
pub(crate) use entry::step;
pub(crate) use report::{LineKind, Report, Topic};
