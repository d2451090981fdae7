//! Where a grid keeps each cell.
//!
//! A player's bitboard is kept once for each direction. Each copy is cut into "lanes", one for each
//! row, column or diagonal, so that a cell's neighbours along any line lie in one word. Row 0 and
//! column 0 are off the board, and their clear bits keep lines apart. That lets a diagonal wrap
//! round and share its lane with another.
//!
//! Small boards have narrower lanes. On up to 15 by 15 a lane has 16 bits. On up to 3 by 3 it has
//! 4 bits, and all of a player's lanes fit in one word.

use crate::cell::{Cell, Direction};
use crate::player::Player;

const WORD_BITS: usize = u64::BITS as usize;
const WORD_BYTES: usize = size_of::<u64>();

/// The bits in a lane, and the lanes in a direction, on up to 3 by 3.
pub(super) const TINY: u16 = 4;
/// The same on up to 15 by 15.
pub(super) const SHORT: u16 = 16;

/// One player's bitboards on up to 15 by 15.
pub(super) type ShortLanes = [[u16; SHORT as usize]; Direction::ALL.len()];

/// Which of `count` lanes of `count` bits holds `cell`, and how far along it.
#[inline(always)]
pub(super) const fn narrow_lane(cell: Cell, direction: Direction, count: u16) -> (usize, u16) {
    let Cell { row, column } = cell;
    let (lane, along) = match direction {
        Direction::Across => (row, column),
        Direction::Down => (column, row),
        Direction::DownRight => (column.wrapping_sub(row), row),
        Direction::DownLeft => (column.wrapping_add(row), row),
    };
    ((lane % count) as usize, along % count)
}

/// Where the tiny lane that holds `cell` starts in its word, and how far along it the cell is.
#[inline(always)]
pub(super) const fn tiny_lane(cell: Cell, direction: Direction) -> (u16, u16) {
    let (lane, along) = narrow_lane(cell, direction, TINY);
    ((direction as u16 * TINY + lane as u16) * TINY, along)
}

/// The four bits of `cell` in a word of tiny lanes.
#[inline(always)]
pub(super) fn tiny_bits(cell: Cell) -> u64 {
    const BY_CELL: [u64; 16] = {
        let (mut all, mut index) = ([0; 16], 0);
        while index < 64 {
            let cell = Cell::new(index / TINY % TINY, index % TINY);
            let (start, along) = tiny_lane(cell, Direction::ALL[index as usize / 16]);
            all[index as usize % 16] |= 1 << (start + along);
            index += 1;
        }
        all
    };
    BY_CELL[usize::from(cell.row * TINY + cell.column) % 16]
}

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
    pub(super) fn has_tiny_lanes(self) -> bool {
        self.side < TINY as usize
    }

    #[inline(always)]
    pub(super) fn has_short_lanes(self) -> bool {
        !self.has_tiny_lanes() && self.side < SHORT as usize
    }

    #[inline(always)]
    pub(super) fn has_one_word_lanes(self) -> bool {
        self.side < WORD_BITS
    }

    /// How many words it takes, with one to spare for a centred word at the very end.
    #[inline(always)]
    pub(super) fn words(self) -> usize {
        let each_player = if self.has_tiny_lanes() {
            1
        } else if self.has_short_lanes() {
            size_of::<ShortLanes>() / WORD_BYTES
        } else {
            Direction::ALL.len() * (self.side + 1) * self.lane_words()
        };
        self.players * each_player + 1
    }

    /// The index of `cell` among the owners. For a cell off the board it means nothing.
    #[inline(always)]
    pub(super) fn owner_index(self, cell: Cell) -> usize {
        let rows_above = usize::from(cell.row).wrapping_sub(1);
        rows_above.wrapping_mul(self.side).wrapping_add(cell.column.into()).wrapping_sub(1)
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
