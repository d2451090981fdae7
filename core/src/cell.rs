//! Places on a board, and straight lines of them.

use core::fmt;

use crate::padding::{Unpadded, padded};

/// A place on a board. Rows and columns count from 1, as they are drawn.
///
/// Any pair of numbers is a `Cell`; a game says whether it lies on its board.
/// It displays as it is typed: `2 3`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
// A Cortex-M0 then copies it as one word, with no call. On x86-64 it slowed small boards.
#[cfg_attr(target_arch = "arm", repr(align(4)))]
pub struct Cell {
    /// Counted from the top.
    pub row: u16,
    /// Counted from the left.
    pub column: u16,
}

impl Cell {
    /// The cell at `row` and `column`.
    #[inline]
    pub const fn new(row: u16, column: u16) -> Self {
        Self { row, column }
    }

    /// The cell `steps` along `direction`, or back for a negative number.
    /// A step over the top or left edge wraps to a number that is on no board.
    ///
    /// ```
    /// use tictactoe_core::{BoardSize, Cell, Direction};
    ///
    /// assert_eq!(Cell::new(2, 5).step(Direction::DownLeft, 3), Cell::new(5, 2));
    /// assert!(!BoardSize::MAX.contains(Cell::new(2, 5).step(Direction::Down, -3)));
    /// ```
    #[inline]
    #[must_use]
    pub const fn step(self, direction: Direction, steps: i16) -> Self {
        let (down, right) = direction.stride();
        Self::new(
            self.row.wrapping_add_signed(down.wrapping_mul(steps)),
            self.column.wrapping_add_signed(right.wrapping_mul(steps)),
        )
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        padded(f, format_args!("{} {}", self.row, self.column))
    }
}

impl fmt::Display for Unpadded<Cell> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", Unpadded(self.0.row), Unpadded(self.0.column))
    }
}

/// One of the four ways in which a line can run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
pub enum Direction {
    /// Along a row.
    Across,
    /// Along a column.
    Down,
    /// Along a diagonal like `\`.
    DownRight,
    /// Along a diagonal like `/`.
    DownLeft,
}

impl Direction {
    /// All four.
    pub const ALL: [Self; 4] = [Self::Across, Self::Down, Self::DownRight, Self::DownLeft];

    /// How far one step goes down and to the right.
    #[inline]
    pub const fn stride(self) -> (i16, i16) {
        const STRIDES: &[(i16, i16); 4] = &[(0, 1), (1, 0), (1, 1), (1, -1)];
        STRIDES[self as usize]
    }
}

/// An unbroken run of one player's marks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Line {
    pub(crate) first: Cell,
    pub(crate) direction: Direction,
    pub(crate) length: u16,
}

impl Line {
    /// The way it runs.
    pub const fn direction(self) -> Direction {
        self.direction
    }

    /// Its cells, from the top, or from the left in a row.
    pub fn cells(self) -> impl ExactSizeIterator<Item = Cell> {
        (0..self.length.cast_signed()).map(move |steps| self.first.step(self.direction, steps))
    }

    pub(crate) fn crosses_row(self, row: u16) -> bool {
        let last = self.first.step(self.direction, self.length.cast_signed() - 1);
        (self.first.row..=last.row).contains(&row)
    }

    /// Whether `cell` is one of its cells.
    pub fn contains(self, cell: Cell) -> bool {
        let steps = cell.row.abs_diff(self.first.row).max(cell.column.abs_diff(self.first.column));
        steps < self.length && self.first.step(self.direction, steps.cast_signed()) == cell
    }
}
