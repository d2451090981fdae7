//! The computer's choice of move, for any rules, without an allocator.
//!
//! Levels 1 to 5, `easy` to `normal`, depend only on the rules, the moves and the game's seed, so
//! they choose the same move on every machine and storage. Which move that is may change between
//! releases. Levels 6 to 10 use an [`Engine`], if the caller's [`Search`] has one. Without the feature
//! `levels`, every level plays as `easy`.
//!
//! ```
//! use tictactoe_core::opponent::{Search, choose};
//! use tictactoe_core::{Game, Level, Outcome, Sparse};
//!
//! let mut game = Game::<Sparse<9>>::default();
//! while let Some(cell) = choose(&game, Level::Normal, &mut Search::none()) {
//!     game.play(cell)?;
//! }
//! assert_eq!(game.outcome(), Some(Outcome::Tie));
//! # Ok::<(), tictactoe_core::MoveError>(())
//! ```

mod engine;
mod levels;
#[cfg(feature = "club")]
mod opening;
mod search;
mod snapshot;

#[cfg(feature = "tuning")]
#[doc(hidden)]
pub use engine::tuning;
pub(crate) use engine::{
    Assessment, CellLines, ScanProgress, SuggestOptions, ThreatScanner, hard_searches,
    has_estimates,
};
pub use engine::{
    Chances, Defence, Engine, Limits, Prospect, Suggestion, ThreatWin, Undecided, Verdict,
};
#[cfg(feature = "club")]
pub use opening::{better_side, place_opening_mark};
pub(crate) use search::Resources;
pub use search::Search;
pub(crate) use snapshot::{DynGame, Snapshot};

use crate::board::Storage;
use crate::cell::Cell;
use crate::features::HAS_LEVELS;
use crate::game::Game;
use crate::rules::Rules;
use crate::seat::Level;

/// A legal move for the player whose turn it is, or `None` if the game is over.
pub fn choose<S: Storage>(game: &Game<S>, level: Level, search: &mut Search<'_>) -> Option<Cell> {
    if game.is_over() {
        return None;
    }
    #[cfg(feature = "auto-level")]
    let level = level.for_move(game.seed(), game.move_count());
    match &mut search.0 {
        // `normal` is perfect in the classic game, however little time there is.
        Some(resources) if HAS_LEVELS && level.searches() && game.rules() != Rules::CLASSIC => {
            Some((resources.best_move)(resources, game, level, game.seed()))
        }
        _ => game.move_without_search(level, game.seed()),
    }
}
