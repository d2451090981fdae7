//! One word of a bitboard, and the sliding-window test on it.

use crate::rules::WinLength;

/// A player's marks on consecutive cells of one line, seen from one of those cells.
/// Higher bits lie further along the line.
#[derive(Clone, Copy)]
pub struct Window {
    pub(super) bits: u64,
    /// Which bit stands for the cell that was asked about.
    pub(super) position: u16,
    /// How many bits stand for cells.
    pub(super) width: u16,
}

/// The unbroken marks from a window's cell, itself included, toward one end.
pub(super) struct Stretch {
    pub(super) marks: u16,
    /// If so, they may go on in the next word.
    pub(super) reaches_end: bool,
}

impl Window {
    #[inline]
    pub(super) fn ahead(self) -> Stretch {
        let marks = (self.bits >> self.position).trailing_ones() as u16;
        Stretch { marks, reaches_end: self.position + marks == self.width }
    }

    #[inline]
    pub(super) fn behind(self) -> Stretch {
        let marks = (self.bits << (63 - self.position)).leading_ones() as u16;
        Stretch { marks, reaches_end: marks > self.position }
    }
}

/// Whether any of the words has `length` set bits in a row, for a length of up to 64.
///
/// Each pass leaves a bit set only where a window of `covered` set bits starts, and slides by
/// as much as is covered already, so five in a row takes three passes.
#[inline]
pub(super) fn holds_line(mut words: [u64; 4], length: WinLength) -> bool {
    let length = u32::from(length.get());
    let mut covered = 1;
    while covered < length {
        let slide = covered.min(length - covered);
        words = words.map(|word| word & (word >> slide));
        covered += slide;
    }
    // Comparing the arrays instead would send the words through memory, which is far slower.
    words.into_iter().fold(0, |any, word| any | word) != 0
}
