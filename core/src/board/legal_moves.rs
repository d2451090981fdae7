//! The free cells of a board, a word at a time.

use core::fmt;
use core::iter::FusedIterator;

use super::{Board, Storage};
use crate::cell::Cell;

/// The iterator that [`Game::legal_moves`](crate::Game::legal_moves) returns.
#[must_use = "an iterator does nothing until it is used"]
pub struct LegalMoves<'a, S> {
    board: &'a Board<S>,
    /// Where the current word starts.
    first: Cell,
    /// The free cells of that word that have not been returned yet.
    bits: u64,
    /// How many cells are left to return.
    left: u32,
}

impl<'a, S: Storage> LegalMoves<'a, S> {
    /// Iterates over the first `count` legal moves, which must exist.
    #[inline]
    pub(crate) fn new(board: &'a Board<S>, count: u32) -> Self {
        Self { board, first: Cell::new(0, board.rules.size().get()), bits: 0, left: count }
    }

    /// Like [`Iterator::nth`], but also works where `usize` is too small to count a board's cells.
    #[inline]
    pub(crate) fn after(&mut self, mut skipped: u32) -> Option<Cell> {
        if skipped >= self.left {
            self.left = 0;
            return None;
        }
        self.left -= skipped + 1;
        while self.bits == 0 || skipped > 0 && skipped >= self.bits.count_ones() {
            skipped -= self.bits.count_ones();
            self.read_next_word();
        }
        for _ in 0..skipped {
            self.bits &= self.bits - 1;
        }
        let column = self.first.column + self.bits.trailing_zeros() as u16;
        self.bits &= self.bits - 1;
        Some(Cell::new(self.first.row, column))
    }

    #[inline]
    fn read_next_word(&mut self) {
        let size = self.board.rules.size().get();
        self.first.column += S::WORD_CELLS;
        if self.first.column > size {
            self.first = Cell::new(self.first.row + 1, 0);
        }
        let width = (size + 1 - self.first.column).min(S::WORD_CELLS);
        let on_board = u64::MAX >> (64 - width) & !u64::from(self.first.column == 0);
        self.bits = on_board & !self.board.storage.taken(self.first);
        if self.board.rules.is_renju() && self.board.storage.history().len().is_multiple_of(2) {
            self.bits &= !forbidden_bits(self.board, self.first, self.bits);
        }
    }
}

/// Those of the `free` cells, in the word that starts at `first`, on which X may not play.
#[cold]
fn forbidden_bits<S: Storage>(board: &Board<S>, first: Cell, free: u64) -> u64 {
    let is_forbidden = |&bit: &u16| {
        free >> bit & 1 == 1 && board.foul(Cell::new(first.row, first.column + bit)).is_some()
    };
    (0..S::WORD_CELLS).filter(is_forbidden).fold(0, |bits, bit| bits | 1 << bit)
}

impl<S: Storage> Iterator for LegalMoves<'_, S> {
    type Item = Cell;

    #[inline]
    fn next(&mut self) -> Option<Cell> {
        self.after(0)
    }

    fn nth(&mut self, skipped: usize) -> Option<Cell> {
        self.after(skipped.try_into().unwrap_or(u32::MAX))
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        let left = usize::try_from(self.left).ok();
        (left.unwrap_or(usize::MAX), left)
    }
}

impl<S: Storage> FusedIterator for LegalMoves<'_, S> {}

impl<S: Storage> fmt::Debug for LegalMoves<'_, S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.clone()).finish()
    }
}

impl<S> Clone for LegalMoves<'_, S> {
    fn clone(&self) -> Self {
        Self { ..*self }
    }
}
