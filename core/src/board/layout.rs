//! Where a grid keeps each cell.
//!
//! A player's bitboard is kept once for each direction. Each copy is cut into "lanes", one for each
//! row, column or diagonal, so that a cell's neighbours along any line lie in one word. Row 0 and
//! column 0 are off the board, and their clear bits keep lines apart. That lets a diagonal wrap
//! round and share its lane with another.
//!
//! A board of up to 7 by 7 is kept only once, since it fits in a word.

use crate::cell::{Cell, Direction};
use crate::player::Player;

const WORD_BITS: usize = u64::BITS as usize;
const WORD_BYTES: usize = size_of::<u64>();
/// How far apart the rows are in a board of one word.
pub(super) const ROW_BITS: u32 = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Layout {
    pub(super) side: usize,
    pub(super) players: usize,
}

/// Where a cell's bit is: at `position` in the little-endian word that starts at byte `offset`.
#[derive(Clone, Copy)]
pub(super) struct Bit {
    pub(super) offset: usize,
    pub(super) position: u32,
}

impl Bit {
    /// A [centred](Layout::centred) word shows every line of this length through its cell.
    pub(super) const LONGEST_CENTRED: u16 = 25;
}

impl Layout {
    #[inline(always)]
    pub(super) fn is_one_word(self) -> bool {
        self.side < ROW_BITS as usize
    }

    #[inline(always)]
    pub(super) fn has_one_word_lanes(self) -> bool {
        self.side < WORD_BITS
    }

    /// How many words it takes, with one to spare for a centred word at the very end.
    #[cfg(feature = "alloc")]
    pub(super) fn words(self) -> usize {
        let lanes = Direction::ALL.len() * (self.side + 1);
        self.players * if self.is_one_word() { 1 } else { lanes * self.lane_words() } + 1
    }

    /// The index of `cell` among the owners. For a cell off the board it means nothing.
    #[inline(always)]
    pub(super) fn owner_index(self, cell: Cell) -> usize {
        let rows_above = usize::from(cell.row).wrapping_sub(1);
        rows_above.wrapping_mul(self.side).wrapping_add(cell.column.into()).wrapping_sub(1)
    }

    #[inline(always)]
    pub(super) fn in_one_word(self, player: Player, cell: Cell) -> Bit {
        let position = u32::from(cell.row) * ROW_BITS + u32::from(cell.column);
        Bit { offset: player.index() * WORD_BYTES, position }
    }

    /// The cell's bit, in a word that starts a multiple of 64 cells along its lane.
    #[inline(always)]
    pub(super) fn aligned(self, player: Player, cell: Cell, direction: Direction) -> Bit {
        let (lane, along) = self.lane(player, cell, direction);
        let word = if self.has_one_word_lanes() {
            lane
        } else {
            lane * self.lane_words() + along / WORD_BITS
        };
        Bit { offset: word * WORD_BYTES, position: (along % WORD_BITS) as u32 }
    }

    /// The cell's bit, in a word that starts three bytes before the cell's byte. The first lane is
    /// row 0, so those bytes always exist.
    #[inline(always)]
    pub(super) fn centred(self, player: Player, cell: Cell, direction: Direction) -> Bit {
        let (lane, along) = self.lane(player, cell, direction);
        let byte = lane * self.lane_words() * WORD_BYTES + along / 8;
        Bit { offset: byte - 3, position: (along % 8) as u32 + 3 * 8 }
    }

    #[inline(always)]
    fn lane_words(self) -> usize {
        self.side / WORD_BITS + 1
    }

    /// The lane that holds `cell`, and how far along it.
    #[inline(always)]
    fn lane(self, player: Player, cell: Cell, direction: Direction) -> (usize, usize) {
        let (row, column, lanes) = (usize::from(cell.row), usize::from(cell.column), self.side + 1);
        let wrapped = |lane: usize| lane.min(lane.wrapping_sub(lanes));
        let (lane, along) = match direction {
            Direction::Across => (row, column),
            Direction::Down => (column, row),
            Direction::DownRight => (wrapped(column + lanes - row), row),
            Direction::DownLeft => (wrapped(column + row), row),
        };
        // With the directions side by side, all four lanes share one multiplication.
        ((player.index() * lanes + lane) * Direction::ALL.len() + direction as usize, along)
    }
}
