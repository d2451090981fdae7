//! The engine and limits that a caller provides for a search, if any.

use core::any::Any;

use super::engine::{Engine, Limits};
use super::levels::SearchHandicap;
use super::snapshot::DynGame;
use crate::cell::Cell;
use crate::seat::Level;
use crate::seed::Seed;

/// The memory and time that levels 6 to 10 and the coach may use. The other levels use neither.
///
/// With less than [`Engine::MIN_WORDS`] of memory, or under rules that an [`Engine`] does not
/// search, levels 6 to 10 play as [`Level::Normal`]. [`Engine::search`] makes a `Search` with
/// limits of your choosing. Every search starts from scratch, so its result does not depend on
/// earlier ones.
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
pub struct Search<'a>(pub(crate) Option<Resources<'a>>);

/// The contents of a [`Search`] that has an engine.
///
/// The engine's and the coach's code is reached only through the pointers here. So a program that
/// uses only [`Search::none`] links neither.
#[derive(Debug)]
pub(crate) struct Resources<'a> {
    pub(crate) engine: Engine<'a>,
    pub(crate) limits: Limits<'a>,
    /// Always [`best_move`].
    pub(super) best_move: fn(&mut Self, &dyn DynGame, Level, Seed) -> Cell,
    /// Searches so many positions, for swap2's opening.
    #[cfg(feature = "club")]
    pub(super) lead_of_x: fn(&mut Self, &super::Snapshot<'_>, u32) -> i32,
    /// The coach's entry point. Its type is erased, because the coach imports this module.
    pub(crate) coach: &'static dyn Any,
}

// `Search::new` and `Engine::search` are in `coach/entry.rs`, since they name the coach's code.
impl<'a> Search<'a> {
    /// The memory that `hard` gets on the desktop: 8 MiB.
    pub const AMPLE_WORDS: usize = (1_usize << 10).saturating_mul(1 << 10);

    /// No memory and no engine. Levels 6 to 10 then play as `normal`, and there is no coach.
    pub const fn none() -> Self {
        Self(None)
    }

    pub(crate) fn with_engine(
        engine: Engine<'a>,
        limits: Limits<'a>,
        coach: &'static dyn Any,
    ) -> Self {
        Self(Some(Resources {
            engine,
            limits,
            best_move,
            #[cfg(feature = "club")]
            lead_of_x: super::opening::search_lead_of_x,
            coach,
        }))
    }

    pub(crate) fn has_engine(&self) -> bool {
        self.0.is_some()
    }
}

fn best_move(
    Resources { engine, limits, .. }: &mut Resources<'_>,
    game: &dyn DynGame,
    level: Level,
    seed: Seed,
) -> Cell {
    let handicap = SearchHandicap::of(level);
    engine.forget();
    game.with_snapshot(seed, |snapshot| engine.think_on_snapshot(snapshot, limits, handicap).cell)
}
