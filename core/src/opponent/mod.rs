//! The computer's choice of move, for any rules, without an allocator.
//!
//! Levels 1 to 5, `easy` to `normal`, depend only on the rules, the moves and the game's seed, so they choose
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
mod rungs;
mod threats;

#[cfg(feature = "tuning")]
#[doc(hidden)]
pub use engine::tuning;
pub use engine::{Chances, ChartScale, Engine, Limits, Prospect, Suggestion, Verdict};
pub(crate) use engine::{Lesson, LineKind, Subject, hard_searches};
pub use lent::Search;

use crate::board::Storage;
use crate::cell::Cell;
use crate::game::Game;
use crate::rules::Rules;
use crate::seat::Level;
use reader::BoardReader;
use rungs::Eyesight;

/// A free cell for the player whose turn it is, or `None` if the game is over.
pub fn choose<S: Storage>(game: &Game<S>, level: Level, search: &mut Search<'_>) -> Option<Cell> {
    if game.is_over() {
        return None;
    }
    let mut reader = BoardReader::new(game);
    if let Some(eyesight) = Eyesight::of(level) {
        let urgent = if eyesight.always_blocks {
            threats::soonest_win(&reader, usize::MAX)
        } else {
            easy::win_or_block(&reader)
        };
        if urgent.is_some() {
            return urgent;
        }
        reader.overlook(eyesight.overlooks);
    }
    match &mut search.0 {
        _ if level == Level::Easy || reader.sees_nothing() => easy::choose(&reader),
        // `normal` is perfect in the classic game, however little time there is.
        Some(lent) if level.searches() && game.rules() != Rules::CLASSIC => {
            Some(lent.think(game, level))
        }
        _ => normal::choose(&reader),
    }
}

/// Does a lesson's step for the position after so many `moves`, if memory is lent. Returns the moves
/// of the next step, if there is one.
pub(crate) fn teach<S: Storage>(
    game: &mut Game<S>,
    subject: Subject,
    moves: usize,
    lesson: &mut Option<Lesson>,
    search: &mut Search<'_>,
) -> Option<usize> {
    search.0.as_mut()?.teach(game, subject, moves, lesson)
}
