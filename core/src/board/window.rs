//! One word of a bitboard, and the sliding-window test on it.

use crate::cell::Direction;
use crate::rules::WinLength;

/// A player's marks on consecutive cells of one line, seen from one of those cells.
/// Higher bits lie further along the line.
#[derive(Clone, Copy, Debug)]
pub struct Window {
    pub(super) bits: u64,
    /// Which bit stands for the cell that was asked about.
    pub(super) position: u16,
    /// How many bits stand for cells.
    pub(super) width: u16,
}

/// The unbroken run of marks from a window's cell, itself included, toward one end.
pub(super) struct Run {
    pub(super) marks: u16,
    /// Whether the run reaches the end of the word, and so may go on in the next.
    pub(super) reaches_end: bool,
}

impl Window {
    /// A window for a storage that keeps only rows, eight cells to a word. A column or a diagonal
    /// crosses such a word in a single cell.
    #[inline]
    pub(super) fn of_row(marks: u8, column: u16, direction: Direction) -> Self {
        let position = column % 8;
        match direction {
            Direction::Across => Self { bits: marks.into(), position, width: 8 },
            _ => Self { bits: (marks >> position & 1).into(), position: 0, width: 1 },
        }
    }

    #[inline]
    pub(super) fn ahead(self) -> Run {
        let marks = (self.bits >> self.position).trailing_ones() as u16;
        Run { marks, reaches_end: self.position + marks == self.width }
    }

    #[inline]
    pub(super) fn behind(self) -> Run {
        let marks = (self.bits << (63 - self.position)).leading_ones() as u16;
        Run { marks, reaches_end: marks > self.position }
    }
}

/// Whether any of the words has `length` marks in a row. The line must fit in a word.
#[inline(always)]
pub(super) fn has_line<const N: usize>(words: [u64; N], length: WinLength) -> bool {
    // For the two usual lengths the compiler can then unroll the passes.
    match length.get() {
        3 => slide(words, 3),
        5 => slide(words, 5),
        length => slide(words, length.into()),
    }
}

/// Each pass leaves a bit set only where a window of `covered` marks starts, and slides by
/// as much as is covered already, so five in a row takes three passes.
#[inline(always)]
pub(super) fn slide<const N: usize>(mut words: [u64; N], length: u32) -> bool {
    let mut covered = 1;
    while covered < length {
        let steps = covered.min(length - covered);
        for word in &mut words {
            *word &= *word >> steps;
        }
        covered += steps;
    }
    // Comparing the arrays instead would send the words through memory, which is far slower.
    words.into_iter().fold(0, |any, word| any | word) != 0
}
