//! The board as it stood after an earlier move, read without touching the game.

use crate::board::Storage;
use crate::game::Game;
use crate::rules::BoardSize;

/// Which marks of one row were there after `moves` moves. No move is undone for this, since the game
/// must be whole if the shell stops half way through the drawing.
#[derive(Clone)]
pub(super) struct Earlier {
    moves: usize,
    /// Whether `columns` are those of the marks to keep, or of those to leave out.
    lists_kept: bool,
    /// A bit for each column.
    columns: [u32; BoardSize::MAX.get() as usize / 32 + 1],
}

impl Earlier {
    pub(super) const fn new(moves: usize) -> Self {
        Self { moves, lists_kept: true, columns: [0; _] }
    }

    /// Finds the marks of `row`, from the earlier moves or the later ones, whichever are fewer.
    pub(super) fn read_row<S: Storage>(&mut self, game: &Game<S>, row: u16) {
        let (before, since) = (0..self.moves, self.moves..game.move_count());
        (self.lists_kept, self.columns) = (before.len() < since.len(), [0; _]);
        let moves = if self.lists_kept { before } else { since };
        for cell in moves.map(|index| game.recorded(index)).filter(|cell| cell.row == row) {
            self.columns[usize::from(cell.column / 32)] |= 1 << (cell.column % 32);
        }
    }

    pub(super) fn keeps(&self, column: u16) -> bool {
        (self.columns[usize::from(column / 32)] >> (column % 32) & 1 == 1) == self.lists_kept
    }
}
