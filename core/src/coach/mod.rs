//! The coach: `why`, `review` and `chart`.

pub use crate::opponent::ChartScale;
pub(crate) use crate::opponent::{Lesson as Report, LineKind, Subject as Topic, teach as step};
