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
mod hard;
mod long_line;
mod normal;
mod outlook;
mod perfect;
mod reader;
mod threats;

use crate::board::Storage;
use crate::cell::Cell;
use crate::game::Game;
use crate::seat::Level;
use reader::BoardReader;

/// The memory and time that [`Level::Hard`] may use. The other levels use neither.
///
/// It searches games of two players with a winning length from 3 to 6. In other games, or with
/// less than [`MIN_WORDS`](Self::MIN_WORDS) of memory, it plays as [`Level::Normal`].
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
pub struct Search<'a>(Option<Loan<'a>>);

struct Loan<'a> {
    memory: &'a mut [u64],
    should_stop: &'a mut dyn FnMut() -> bool,
}

impl<'a> Search<'a> {
    /// The least memory that is of any use: 1 MiB.
    pub const MIN_WORDS: usize = 1 << 17;
    /// Memory for a search of about half a second on a desktop: 8 MiB.
    pub const AMPLE_WORDS: usize = 1 << 20;

    /// Lends `memory`, whose contents do not matter. The search visits at most one position for
    /// each word of it, and so is repeatable unless `should_stop` ends it sooner. That is polled
    /// once every 256 positions.
    pub fn new(memory: &'a mut [u64], should_stop: &'a mut dyn FnMut() -> bool) -> Self {
        Self(Some(Loan { memory, should_stop }))
    }

    /// Lends nothing.
    pub const fn none() -> Self {
        Self(None)
    }
}

/// A free cell for the player whose turn it is, or `None` if the game is over.
pub fn choose<S: Storage>(game: &Game<S>, level: Level, search: &mut Search<'_>) -> Option<Cell> {
    if game.is_over() {
        return None;
    }
    let reader = BoardReader::new(game);
    match (level, &mut search.0) {
        (Level::Easy, _) => easy::choose(&reader),
        (Level::Hard, Some(loan)) => hard::choose(&reader, loan),
        (Level::Normal | Level::Hard, _) => normal::choose(&reader),
    }
}
