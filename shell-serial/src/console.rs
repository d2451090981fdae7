//! The port, storage and other resources that a firmware gives the shell.

use core::fmt;
use core::time::Duration;

use tictactoe_core::dialogue::NoSaves;
use tictactoe_core::opponent::{Engine, Limits, Search};

/// A port, and optionally storage, a callback for other work, and memory for the computer's search.
///
/// It holds no part of the game, so you can build a new one for each call, from `&mut` references.
pub struct Console<'a, P, V = NoSaves> {
    pub(crate) port: P,
    pub(crate) saves: V,
    pub(crate) other_work: Option<&'a mut dyn FnMut()>,
    pub(crate) search_setup: Option<SearchSetup<'a>>,
}

/// What [`Console::with_search`] was given.
pub(crate) struct SearchSetup<'a> {
    engine: Engine<'a>,
    clock: &'a mut dyn FnMut() -> Duration,
    limit: Duration,
    /// How many positions one of the coach's searches may visit.
    coach_positions: u32,
    /// Always [`run_search`]. Only `with_search` names it, so other firmware does not link the
    /// engine.
    pub(crate) run: fn(&mut SearchSetup<'_>, bool, ShouldStop<'_>, Compute<'_>),
}

type ShouldStop<'a> = &'a mut dyn FnMut() -> bool;
pub(crate) type Compute<'a> = &'a mut dyn FnMut(&mut Search<'_>);

/// Calls `compute` with a search that ends when `should_stop` returns true or time is up. The coach
/// has no time limit, so that it answers alike however busy the machine is.
fn run_search(
    setup: &mut SearchSetup<'_>,
    is_coaching: bool,
    should_stop: ShouldStop<'_>,
    compute: Compute<'_>,
) {
    let SearchSetup { engine, clock, limit, coach_positions, .. } = setup;
    let started = clock();
    let mut is_over = || should_stop() || !is_coaching && clock().saturating_sub(started) >= *limit;
    let positions = if is_coaching { *coach_positions } else { Limits::AMPLE_POSITIONS };
    compute(&mut engine.search(Limits::positions(positions).until(&mut is_over)));
}

impl<P> Console<'_, P> {
    /// A console with a [`Port`](crate::Port), or an `AsyncPort`, and nothing else.
    pub const fn new(port: P) -> Self {
        Self { port, saves: NoSaves, other_work: None, search_setup: None }
    }
}

impl<'a, P, V> Console<'a, P, V> {
    /// Adds storage, such as [`FlashSaves`](crate::FlashSaves), or a
    /// [`FlashJournal`](crate::FlashJournal) in a
    /// [`JournalOnly`](tictactoe_core::dialogue::JournalOnly).
    pub fn with_saves<W>(self, saves: W) -> Console<'a, P, W> {
        Console {
            port: self.port,
            saves,
            other_work: self.other_work,
            search_setup: self.search_setup,
        }
    }

    /// Calls `work` after each line or packet that is sent, and often during a search. Feed a
    /// watchdog here, since sending a large board takes minutes.
    pub fn with_other_work(self, work: &'a mut dyn FnMut()) -> Self {
        Self { other_work: Some(work), ..self }
    }

    /// Lets levels 6 to 10 search in `memory` for up to `limit` a move. `clock` gives the time since
    /// any fixed moment, and a `limit` of [`Duration::MAX`] means no time limit. Without this, or
    /// with less memory than [`Engine::MIN_WORDS`], those levels play as `normal`.
    ///
    /// It also turns on `why`, `review` and `chart`. They ignore the clock: each of their searches
    /// visits at most one position for every four words of `memory`.
    pub fn with_search(
        self,
        memory: &'a mut [u64],
        clock: &'a mut dyn FnMut() -> Duration,
        limit: Duration,
    ) -> Self {
        let coach_positions = u32::try_from(memory.len() / 4).unwrap_or(u32::MAX);
        let search_setup = Engine::new(memory).map(|engine| SearchSetup {
            engine,
            clock,
            limit,
            coach_positions,
            run: run_search,
        });
        Self { search_setup, ..self }
    }
}

impl<P: fmt::Debug, V: fmt::Debug> fmt::Debug for Console<'_, P, V> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = formatter.debug_struct("Console");
        fields.field("port", &self.port).field("saves", &self.saves).finish_non_exhaustive()
    }
}
