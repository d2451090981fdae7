//! Repeatable luck.

use crate::board::Storage;
use crate::cell::Cell;
use crate::game::Game;
use crate::seed::Seed;

/// Rolls that depend on the game's seed and length alone, not on the order they are made in.
#[derive(Clone, Copy)]
pub(super) struct Dice(Seed);

impl Dice {
    pub(super) fn new<S: Storage>(game: &Game<S>) -> Self {
        Self(game.seed().mixed(game.move_count() as u64))
    }

    /// A number for `cell`, to break ties with.
    pub(super) fn roll(self, cell: Cell) -> u16 {
        self.0.mixed(u64::from(cell.row) << 16 | u64::from(cell.column)).0 as u16
    }

    /// The cell with the highest `score`, by lot among equals.
    pub(super) fn best(self, cells: &[Cell], score: &dyn Fn(Cell) -> u32) -> Option<Cell> {
        let (mut highest, mut best) = ((0, 0), None);
        for &cell in cells {
            let rank = (score(cell), self.roll(cell));
            if rank >= highest {
                (highest, best) = (rank, Some(cell));
            }
        }
        best
    }

    /// True on about one move in `odds`.
    pub(super) fn one_in(self, odds: u16) -> bool {
        (self.0.0 as u16).is_multiple_of(odds)
    }
}
