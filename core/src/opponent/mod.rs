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
use crate::seed::Seed;
use engine::{Reviewed, Scene};
use reader::BoardReader;

/// A free cell for the player whose turn it is, or `None` if the game is over.
pub fn choose<S: Storage>(game: &Game<S>, level: Level, search: &mut Search<'_>) -> Option<Cell> {
    if game.is_over() {
        return None;
    }
    match (level, &mut search.0) {
        (Level::Easy, _) => easy::choose(&BoardReader::new(game)),
        // `normal` is perfect in the classic game, however little time there is.
        (Level::Hard, Some(lent)) if game.rules() != Rules::CLASSIC => {
            view(game, |scene| lent.think(scene).cell)
        }
        (Level::Normal | Level::Hard, _) => normal::choose(&BoardReader::new(game)),
    }
}

/// A good move and the reason for it, or `None` if the game is over or nothing is lent.
pub(crate) fn explain<S: Storage>(game: &Game<S>, search: &mut Search<'_>) -> Option<Advice> {
    let lent = search.0.as_mut()?;
    view(game, |scene| lent.explain(scene))
}

/// What was wrong with the move at `index` of the history, if a short search can show it.
pub(crate) fn review_move<S: Storage>(
    game: &Game<S>,
    index: usize,
    search: &mut Search<'_>,
) -> Option<Mistake> {
    let lent = search.0.as_mut().filter(|_| index < game.move_count())?;
    let played = Reviewed { cell: game.recorded(index), game: fingerprint(game) };
    Scene::of(game, index, &|| played.cell, |scene| lent.review(scene, played))
}

/// A hash of the rules, the seed, the length and a few moves, since all would take too long.
fn fingerprint<S: Storage>(game: &Game<S>) -> Seed {
    let (rules, size) = (game.rules(), game.rules().size());
    let cells = game.moves().take(8).chain(game.moves().rev().take(8));
    let numbers = [
        size.get(),
        rules.win_length().get(),
        rules.players().get().into(),
        rules.is_exact().into(),
    ];
    let parts = numbers.into_iter().map(u32::from).chain(cells.map(|cell| size.index_of(cell)));
    parts.fold(game.seed().mixed(game.move_count() as u64), |hash, part| hash.mixed(part.into()))
}

/// Shows a game that is not over to the engine, with `normal`'s move as the focus.
fn view<S: Storage, T>(game: &Game<S>, look: impl FnOnce(&Scene<'_>) -> T) -> Option<T> {
    let focus = || normal::choose(&BoardReader::new(game)).unwrap_or(game.rules().size().centre());
    (!game.is_over()).then(|| Scene::of(game, game.move_count(), &focus, look))
}
