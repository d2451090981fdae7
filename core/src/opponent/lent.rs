//! What a caller lends for a search.

use super::engine::{Coach, Engine, Lesson, Limits, Subject};
use super::record::Record;
use super::rungs::Effort;
use crate::cell::Cell;
use crate::seat::Level;

/// The memory and time that levels 6 to 10 and the coach may use. The other levels use neither.
///
/// With less than [`Engine::MIN_WORDS`] of memory, or under rules that an [`Engine`] does
/// not search, they play as [`Level::Normal`]. [`Engine::search`] makes one with limits of your
/// choosing. Every search starts afresh, so its result does not depend on those before it.
///
/// ```
/// use std::time::{Duration, Instant};
/// use tictactoe_core::opponent::{Search, choose};
/// use tictactoe_core::{Game, Level, Rules, Sparse};
///
/// let game = Game::<Sparse<36>>::new(Rules::from_numbers(2, 6, 4)?);
/// let mut memory = vec![0; Search::AMPLE_WORDS];
/// let deadline = Instant::now() + Duration::from_millis(50);
/// let mut is_late = || Instant::now() >= deadline;
///
/// let cell = choose(&game, Level::Hard, &mut Search::new(&mut memory, &mut is_late));
/// assert!(cell.is_some_and(|cell| game.is_free(cell)));
/// # Ok::<(), tictactoe_core::RulesError>(())
/// ```
#[derive(Debug)]
pub struct Search<'a>(pub(super) Option<Lent<'a>>);

#[derive(Debug)]
pub(super) struct Lent<'a> {
    engine: Engine<'a>,
    limits: Limits<'a>,
    code: &'static Code,
}

/// The only way into the engine's code, so that a program that lends nothing links none of it.
#[derive(Debug)]
struct Code {
    think: fn(&mut Lent<'_>, &dyn Record, Level) -> Cell,
    teach: Teach,
}

type Teach =
    fn(&mut Lent<'_>, &mut dyn Record, Subject, usize, &mut Option<Lesson>) -> Option<usize>;

static CODE: Code = Code {
    think: |Lent { engine, limits, .. }, game, level| {
        engine.forget();
        game.view(|scene| engine.think_about(scene, limits, Effort::of(level)).cell)
    },
    teach: |Lent { engine, limits, .. }, game, subject, moves, lesson| {
        Coach { engine, limits, game }.teach(subject, moves, lesson)
    },
};

impl<'a> Search<'a> {
    /// What `hard` gets on the desktop: 8 MiB.
    pub const AMPLE_WORDS: usize = (1_usize << 10).saturating_mul(1 << 10);

    /// Lends `memory`, whose contents do not matter. The search visits at most one position for
    /// each word of it, and so is repeatable unless `should_stop` ends it sooner. That is polled
    /// once every 256 positions.
    pub fn new(memory: &'a mut [u64], should_stop: &'a mut dyn FnMut() -> bool) -> Self {
        let words = u32::try_from(memory.len()).unwrap_or(u32::MAX);
        let positions = words.min(Limits::AMPLE_POSITIONS.max(words / 4));
        let limits = Limits::positions(positions).until(should_stop).polled_every(256);
        Engine::new(memory).map_or(Self::none(), |engine| Self::of(engine, limits))
    }

    /// Lends nothing.
    pub const fn none() -> Self {
        Self(None)
    }

    pub(super) fn of(engine: Engine<'a>, limits: Limits<'a>) -> Self {
        Self(Some(Lent { engine, limits, code: &CODE }))
    }

    /// Whether there is enough memory to search.
    pub(crate) fn is_lent(&self) -> bool {
        self.0.is_some()
    }
}

impl Lent<'_> {
    pub(super) fn think(&mut self, game: &dyn Record, level: Level) -> Cell {
        (self.code.think)(self, game, level)
    }

    pub(super) fn teach(
        &mut self,
        game: &mut dyn Record,
        subject: Subject,
        moves: usize,
        lesson: &mut Option<Lesson>,
    ) -> Option<usize> {
        (self.code.teach)(self, game, subject, moves, lesson)
    }
}
