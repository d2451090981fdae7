//! The computer's choice of move, for any rules, without an allocator.
//!
//! `easy` and `normal` depend only on the rules, the moves and the game's seed, so they choose
//! alike on every machine and storage. Which move that is may change between releases.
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

mod dice;
mod easy;
mod engine;
mod lent;
mod long_line;
mod normal;
mod outlook;
mod perfect;
mod reader;
mod record;
mod threats;

#[cfg(feature = "tuning")]
#[doc(hidden)]
pub use engine::tuning;
pub(crate) use engine::{Advice, Mistake, hard_searches};
pub use engine::{Engine, Limits, Verdict};
pub use lent::Search;

use crate::board::Storage;
use crate::cell::Cell;
use crate::game::Game;
use crate::rules::Rules;
use crate::seat::Level;
use reader::BoardReader;

/// A free cell for the player whose turn it is, or `None` if the game is over.
pub fn choose<S: Storage>(game: &Game<S>, level: Level, search: &mut Search<'_>) -> Option<Cell> {
    if game.is_over() {
        return None;
    }
    match (level, &mut search.0) {
        (Level::Easy, _) => easy::choose(&BoardReader::new(game)),
        // `normal` is perfect in the classic game, however little time there is.
        (Level::Hard, Some(lent)) if game.rules() != Rules::CLASSIC => Some(lent.think(game)),
        (Level::Normal | Level::Hard, _) => normal::choose(&BoardReader::new(game)),
    }
}

/// A good move and the reason for it, or `None` if the game is over or nothing is lent.
pub(crate) fn explain<S: Storage>(game: &Game<S>, search: &mut Search<'_>) -> Option<Advice> {
    Some(search.0.as_mut().filter(|_| !game.is_over())?.explain(game))
}

/// What was wrong with the move at `index` of the history, if a short search can show it.
pub(crate) fn review_move<S: Storage>(
    game: &Game<S>,
    index: usize,
    search: &mut Search<'_>,
) -> Option<Mistake> {
    search.0.as_mut().filter(|_| index < game.move_count())?.review(game, index)
}
