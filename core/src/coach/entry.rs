//! The way into the coach's code.
//!
//! Only the two constructors here name that code, and they store a pointer to it in the [`Search`].
//! So a firmware that uses only [`Search::none`] links none of it.

use super::report::{self, Report, Topic};
use super::searches::Coach;
use crate::board::Storage;
use crate::cell::Cell;
use crate::game::Game;
use crate::opponent::{DynGame, Engine, Limits, Resources, Search};

type StepFn = fn(
    &mut Resources<'_>,
    &mut dyn DynGame,
    (Topic, Cell),
    usize,
    &mut Option<Report>,
) -> Option<usize>;

static STEP: StepFn = |Resources { engine, limits, .. }, game, topic, moves, report| {
    report::step(&mut Coach::new(engine, limits.within(u32::MAX)), game, topic, moves, report)
};

/// Does one step of a report. The topic's cell counts only for [`Topic::Judge`].
///
/// Advice is for the position after `moves` moves. For a review or a chart, `moves` is how many have
/// been judged, and starts at 0. Returns the `moves` for the next step, or `None` if the report is
/// finished or `search` has no engine. The game is left as it was.
pub(crate) fn step<S: Storage>(
    game: &mut Game<S>,
    topic: (Topic, Cell),
    moves: usize,
    report: &mut Option<Report>,
    search: &mut Search<'_>,
) -> Option<usize> {
    let resources = search.0.as_mut()?;
    let step: &StepFn = resources.coach.downcast_ref()?;
    step(resources, game, topic, moves, report)
}

impl<'a> Search<'a> {
    /// Searches in `memory`, whose contents do not matter. A search visits at most one position for
    /// each word of memory, so it is repeatable unless `should_stop` ends it sooner. `should_stop`
    /// is called once every 256 positions.
    pub fn new(memory: &'a mut [u64], should_stop: &'a mut dyn FnMut() -> bool) -> Self {
        let words = u32::try_from(memory.len()).unwrap_or(u32::MAX);
        let positions = words.min(Limits::AMPLE_POSITIONS.max(words / 4));
        let limits = Limits::positions(positions).until(should_stop).polled_every(256);
        Engine::new(memory).map_or(Self::none(), |engine| Self::with_engine(engine, limits, &STEP))
    }
}

impl Engine<'_> {
    /// A [`Search`] that uses this engine, for [`choose`](crate::opponent::choose) or a dialogue.
    /// Each search starts from scratch and keeps within `limits`, so the same game always gets the
    /// same answer.
    pub fn search<'b>(&'b mut self, limits: Limits<'b>) -> Search<'b> {
        Search::with_engine(self.reborrow(), limits, &STEP)
    }
}
