//! What the firmware lends the shell.

use core::fmt;
use core::time::Duration;

use tictactoe_core::dialogue::NoSaves;
use tictactoe_core::opponent::{Engine, Limits, Search};

/// A port, and whatever else the firmware can spare: storage, a turn for its other work, and
/// memory for the `hard` level. It holds no part of the game, so it can be made anew for each
/// call, from `&mut` references.
pub struct Console<'a, P, V = NoSaves> {
    pub(crate) port: P,
    pub(crate) saves: V,
    pub(crate) other_work: Option<&'a mut dyn FnMut()>,
    pub(crate) thinking: Option<Thinking<'a>>,
}

pub(crate) struct Thinking<'a> {
    engine: Engine<'a>,
    clock: &'a mut dyn FnMut() -> Duration,
    limit: Duration,
    /// What a review gives a position, in place of a time.
    review_positions: u32,
    /// Always [`lend`]. Named only where memory is lent, it is not linked into other firmware.
    pub(crate) lend: fn(&mut Thinking<'_>, bool, ShouldStop<'_>, Compute<'_>),
}

type ShouldStop<'a> = &'a mut dyn FnMut() -> bool;
pub(crate) type Compute<'a> = &'a mut dyn FnMut(&mut Search<'_>);

/// Calls `compute` with a search that ends when `should_stop` says so, or when time is up. A review
/// has no clock, so that it is the same every time.
fn lend(
    thinking: &mut Thinking<'_>,
    is_review: bool,
    should_stop: ShouldStop<'_>,
    compute: Compute<'_>,
) {
    let Thinking { engine, clock, limit, review_positions, .. } = thinking;
    let started = clock();
    let mut is_over = || should_stop() || !is_review && clock().saturating_sub(started) >= *limit;
    let positions = if is_review { *review_positions } else { Limits::AMPLE_POSITIONS };
    compute(&mut engine.search(Limits::positions(positions).until(&mut is_over)));
}

impl<P> Console<'_, P> {
    /// A console with a [`Port`](crate::Port), or an `AsyncPort`, and nothing else.
    pub const fn new(port: P) -> Self {
        Self { port, saves: NoSaves, other_work: None, thinking: None }
    }
}

impl<'a, P, V> Console<'a, P, V> {
    /// Adds storage, such as [`FlashSaves`](crate::FlashSaves).
    pub fn with_saves<W>(self, saves: W) -> Console<'a, P, W> {
        Console { port: self.port, saves, other_work: self.other_work, thinking: self.thinking }
    }

    /// Calls `work` after each line or packet that is sent and often during a search, since a large board
    /// takes minutes. It is the place to feed a watchdog.
    pub fn with_other_work(self, work: &'a mut dyn FnMut()) -> Self {
        Self { other_work: Some(work), ..self }
    }

    /// Lets levels 6 to 10 search in `memory` for up to `limit` a move, by a `clock` that gives the
    /// time since any fixed moment. Without this, or with less than [`Engine::MIN_WORDS`], they play
    /// as `normal`. It also turns on `why`, `review` and `chart`. The last two heed no clock, and
    /// search up to one position for every four words of `memory` instead.
    pub fn with_search(
        self,
        memory: &'a mut [u64],
        clock: &'a mut dyn FnMut() -> Duration,
        limit: Duration,
    ) -> Self {
        let review_positions = u32::try_from(memory.len() / 4).unwrap_or(u32::MAX);
        let thinking = Engine::new(memory).map(|engine| Thinking {
            engine,
            clock,
            limit,
            review_positions,
            lend,
        });
        Self { thinking, ..self }
    }
}

impl<P: fmt::Debug, V: fmt::Debug> fmt::Debug for Console<'_, P, V> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = formatter.debug_struct("Console");
        fields.field("port", &self.port).field("saves", &self.saves).finish_non_exhaustive()
    }
}
