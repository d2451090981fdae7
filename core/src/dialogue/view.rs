//! The window that keeps a large board playable.

use core::ops::RangeInclusive;

use crate::rules::BoardSize;

/// How many cells a side of the window has. It parses from a number from 1 to 999.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ViewWidth(BoardSize);

impl ViewWidth {
    /// A window as large as a board of this size.
    pub const fn new(size: BoardSize) -> Self {
        Self(size)
    }

    pub(super) const fn size(self) -> BoardSize {
        self.0
    }

    /// The rows or the columns that the window shows, centred on one of them where it can be.
    pub(super) fn around(self, centre: u16, board: BoardSize) -> RangeInclusive<u16> {
        let width = self.0.min(board).get();
        let first = centre.saturating_sub(width / 2).clamp(1, board.get() - width + 1);
        first..=first + width - 1
    }
}

impl Default for ViewWidth {
    /// Nine cells, which fit a terminal of 80 by 24.
    fn default() -> Self {
        const NINE: BoardSize = match BoardSize::new(9) {
            Ok(size) => size,
            Err(_) => unreachable!(),
        };
        Self(NINE)
    }
}
