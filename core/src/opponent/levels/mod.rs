//! What sets the ten levels apart, and the moves of those that need no search.
//!
//! Level 1 is `easy` and level 5 is `normal`. Levels 2 to 4 are `normal` with a [`Handicap`], and
//! levels 6 to 9 are the engine with a [`SearchHandicap`]. To space them evenly, play matches: see
//! `tests/examples`.

mod cell_eval;
mod easy;
mod long_line;
mod normal;
mod perfect;
mod reader;
mod threats;

use crate::board::Storage;
use crate::cell::Cell;
use crate::features::HAS_LEVELS;
use crate::game::Game;
use crate::seat::Level;
use crate::seed::Seed;
use reader::BoardReader;

/// The move of `level` in an unfinished game, without a search. Levels 6 to 10 play as `normal`.
/// `seed` decides between equal moves, and what a level overlooks.
pub(super) fn choose<S: Storage>(game: &Game<S>, level: Level, seed: Seed) -> Option<Cell> {
    let mut reader = BoardReader::new(game, seed);
    let level = if HAS_LEVELS { level } else { Level::Easy };
    if let Some(handicap) = Handicap::of(level) {
        let urgent = if handicap.always_blocks {
            threats::first_winning_cell(&reader, usize::MAX)
        } else {
            easy::win_or_block(&reader)
        };
        if urgent.is_some() {
            return urgent;
        }
        reader.overlook(handicap.overlook_percent);
    }
    let cell = if level == Level::Easy || reader.overlooks_everything() {
        easy::choose(&reader)
    } else {
        normal::choose(&reader)
    };
    if cell.is_none() && game.rules().is_renju() {
        // Every cell that was considered is forbidden.
        return easy::choose(&reader).or_else(|| game.legal_moves().next());
    }
    cell
}

/// What makes levels 2 to 4 weaker than `normal`.
#[derive(Clone, Copy)]
struct Handicap {
    /// The chance on each move of overlooking a direction: see [`BoardReader::overlook`]. A level
    /// that overlooks all four plays that move as `easy`.
    overlook_percent: u8,
    /// Whether it always blocks a win in one move. If not, it blocks as often as `easy`.
    always_blocks: bool,
}

impl Handicap {
    const fn of(level: Level) -> Option<Self> {
        let (overlook_percent, always_blocks) = match level {
            Level::Two => (66, false),
            Level::Three => (43, true),
            Level::Four => (17, true),
            _ => return None,
        };
        Some(Self { overlook_percent, always_blocks })
    }
}

/// What makes levels 6 to 9 weaker than `hard`.
#[derive(Clone, Copy)]
pub(super) struct SearchHandicap {
    /// The most positions for a move by alpha-beta search.
    pub(super) alpha_beta_positions: u32,
    /// The most positions for a move by Monte Carlo tree search.
    pub(super) mcts_positions: u32,
    /// The range of the random error that is added to each evaluation, in points of score.
    pub(super) noise: u16,
}

impl SearchHandicap {
    /// Full strength, with just enough noise to vary the play among equal moves.
    pub(super) const NONE: Self =
        Self { alpha_beta_positions: u32::MAX, mcts_positions: u32::MAX, noise: 8 };

    pub(super) const fn of(level: Level) -> Self {
        let (alpha_beta_positions, mcts_positions, noise) = match level {
            Level::Six => (20, 2_000, 1_500),
            Level::Seven => (100, 6_000, 400),
            Level::Eight => (800, 20_000, 100),
            Level::Nine => (10_000, 60_000, 30),
            _ => return Self::NONE,
        };
        Self { alpha_beta_positions, mcts_positions, noise }
    }
}
