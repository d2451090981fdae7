//! A bitboard per player, and the win checks on them, the same for every storage.

#[cfg(feature = "alloc")]
mod dense;
mod grid;
mod history;
mod inline;
mod layout;
mod legal_moves;
mod scan;
mod sparse;
mod storage;
mod window;

#[cfg(feature = "alloc")]
pub use dense::Dense;
pub use inline::Inline;
pub use legal_moves::LegalMoves;
pub(crate) use scan::winner_along;
pub use sparse::Sparse;
#[cfg(feature = "arbitrary")]
pub(crate) use storage::SizeLimit;
pub use storage::Storage;

use crate::cell::{Cell, Direction, Line};
use crate::club::renju::{self, Foul};
use crate::player::Player;
use crate::rules::Rules;
use window::{Run, Window};

/// A storage and the rules of the game that it holds.
#[derive(Clone, PartialEq, Eq)]
#[repr(C)]
pub(crate) struct Board<S> {
    pub(crate) rules: Rules,
    pub(crate) storage: S,
}

impl<S: Storage> Board<S> {
    /// Marks `cell`, and says whether that makes the first winning line on the board.
    #[inline(always)]
    pub(crate) fn mark(&mut self, player: Player, cell: Cell) -> bool {
        match self.storage.mark(player, cell, self.rules.win_length()) {
            Some(false) => false,
            // In renju, an overline without a five has been refused already.
            Some(true) if !self.rules.is_exact() => true,
            _ => self.has_line_through(player, cell),
        }
    }

    #[inline]
    pub(crate) fn owner(&self, cell: Cell) -> Option<Player> {
        if self.rules.size().contains(cell) { self.storage.owner(cell) } else { None }
    }

    /// In renju, the foul that X's mark on the free `cell` would be.
    #[cold]
    #[inline(never)]
    pub(crate) fn foul(&self, cell: Cell) -> Option<Foul> {
        renju::foul_on(self.rules.size(), &|cell| self.storage.owner(cell), cell)
    }

    #[cold]
    #[inline(never)]
    fn has_line_through(&self, player: Player, cell: Cell) -> bool {
        Direction::ALL.into_iter().any(|direction| self.wins_along(player, cell, direction))
    }

    /// Whether a winning line runs through `cell` along `direction`. It counts the marks ahead
    /// first. That tells where the line would have to start, and checking that one cell usually
    /// saves counting the rest.
    fn wins_along(&self, player: Player, cell: Cell, direction: Direction) -> bool {
        let length = self.rules.win_length().get();
        let ahead = self.run(player, cell, direction, 1, Window::ahead);
        let start = cell.step(direction, -length.saturating_sub(ahead).cast_signed());
        self.owner(start) == Some(player)
            && self
                .rules
                .is_winning_run(player, self.run(player, start, direction, 1, Window::ahead))
            && !(self.rules.is_exact_for(player)
                && self.owner(start.step(direction, -1)) == Some(player))
    }

    /// The lines through `player`'s mark on `cell` that win.
    pub(crate) fn winning_lines(&self, player: Player, cell: Cell) -> impl Iterator<Item = Line> {
        let lines = Direction::ALL
            .into_iter()
            .map(move |direction| self.line_through(player, cell, direction));
        lines.filter(move |line| self.rules.is_winning_run(player, line.length))
    }

    fn line_through(&self, player: Player, cell: Cell, direction: Direction) -> Line {
        let ahead = self.run(player, cell, direction, 1, Window::ahead);
        let behind = self.run(player, cell, direction, -1, Window::behind);
        Line {
            first: cell.step(direction, 1 - behind.cast_signed()),
            direction,
            length: ahead + behind - 1,
        }
    }

    /// Counts `player`'s marks from `cell` up to the first gap, a word at a time.
    #[inline]
    fn run(
        &self,
        player: Player,
        cell: Cell,
        direction: Direction,
        sign: i16,
        run_in: impl Fn(Window) -> Run,
    ) -> u16 {
        let mut marks = 0;
        let mut next = cell;
        while self.rules.size().contains(next) {
            let run = run_in(self.storage.window(player, next, direction));
            marks += run.marks;
            if !run.reaches_end {
                break;
            }
            next = cell.step(direction, sign * marks.cast_signed());
        }
        marks
    }
}
