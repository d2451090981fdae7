//! Searches the whole board for a winning line. It reads only rows and ignores the last move, so
//! tests use it to cross-check the win check that follows each move.

use super::{Board, Storage};
use crate::cell::{Cell, Direction};
use crate::player::Player;

pub(crate) fn winner_along<S: Storage>(board: &Board<S>, direction: Direction) -> Option<Player> {
    let mut words = board.storage.marked_words();
    words
        .find(|&(player, first)| line_starts_in_word(board, player, first, direction))
        .map(|(player, _)| player)
}

/// Whether a winning line along `direction` starts at any cell of the word that begins at `first`.
/// All of the word's cells are tested at once.
fn line_starts_in_word<S: Storage>(
    board: &Board<S>,
    player: Player,
    first: Cell,
    direction: Direction,
) -> bool {
    let (down, right) = direction.stride();
    let marks_at = |steps: i16| {
        let row = first.row.cast_signed() + down * steps;
        marks_from(board, player, row, first.column.cast_signed() + right * steps)
    };
    // Only a run's first mark starts a window, so no mark is visited twice.
    let mut unbroken = marks_at(0) & !marks_at(-1);
    let length = board.rules.win_length().get().cast_signed();
    let is_long_enough = (1..length).all(|steps| {
        unbroken &= marks_at(steps);
        unbroken != 0
    });
    is_long_enough && (!board.rules.is_exact_for(player) || unbroken & !marks_at(length) != 0)
}

/// At least a word of `player`'s marks in `row`, from `column` on. Cells off the board are 0.
fn marks_from<S: Storage>(board: &Board<S>, player: Player, row: i16, column: i16) -> u64 {
    let width = S::WORD_CELLS.cast_signed();
    let size = board.rules.size().get().cast_signed();
    let word = |first: i16| {
        if !(1..=size).contains(&row) || !(0..=size).contains(&first) {
            return 0;
        }
        let first = Cell::new(row.cast_unsigned(), first.cast_unsigned());
        board.storage.window(player, first, Direction::Across).bits
    };
    let skipped = column.rem_euclid(width);
    let first = column - skipped;
    if skipped == 0 {
        word(first)
    } else {
        word(first) >> skipped | word(first + width) << (width - skipped)
    }
}
