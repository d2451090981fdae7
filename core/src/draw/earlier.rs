//! The board as it stood after an earlier move, read without touching the game.

use crate::board::Storage;
use crate::game::Game;
use crate::rules::BoardSize;

/// Which marks of one row were there after so many moves. The game is not wound back, since it
/// must be whole if the shell stops half way through the drawing.
pub(super) struct Earlier {
    moves: usize,
    /// A bit for each column.
    kept: [u8; BoardSize::MAX.get() as usize / 8 + 1],
}

impl Earlier {
    pub(super) const fn new(moves: usize) -> Self {
        Self { moves, kept: [0; _] }
    }

    /// Goes through the moves before or the moves since, whichever are fewer.
    pub(super) fn turn_to<S: Storage>(&mut self, game: &Game<S>, row: u16) {
        let (before, since) = (0..self.moves, self.moves..game.move_count());
        let (moves, others) = if before.len() < since.len() { (before, 0) } else { (since, 0xFF) };
        self.kept.fill(others);
        for cell in moves.map(|index| game.recorded(index)).filter(|cell| cell.row == row) {
            self.kept[usize::from(cell.column / 8)] ^= 1 << (cell.column % 8);
        }
    }

    pub(super) fn keeps(&self, column: u16) -> bool {
        self.kept[usize::from(column / 8)] >> (column % 8) & 1 == 1
    }
}
