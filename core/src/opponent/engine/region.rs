//! The engine's coordinates: the [`Region`] of the board that it searches, and the [`Square`]s in
//! it.

use bytemuck::{Pod, Zeroable};

use crate::cell::Cell;
use crate::opponent::snapshot::Snapshot;

pub(super) const STRIDE: usize = 32;
/// A wall runs all round, so that no step needs a bounds test.
pub(super) const MAX_SIDE: u16 = STRIDE as u16 - 2;
pub(super) const SQUARES: usize = STRIDE * STRIDE;

/// How far apart neighbours are, in each of the four directions.
pub(super) const STEPS: [i16; 4] = [1, STRIDE as i16, STRIDE as i16 + 1, STRIDE as i16 - 1];

/// A cell of the region, as an index into a 32 by 32 array with a wall round its edge.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub(super) struct Square(pub(super) u16);

impl Square {
    /// In a wall, so never a move.
    pub(super) const NONE: Self = Self(0);

    /// `row` and `column` count from 0, inside the walls.
    pub(super) fn new(row: u16, column: u16) -> Self {
        Self((row + 1) * STRIDE as u16 + column + 1)
    }

    pub(super) fn row_and_column(self) -> (u16, u16) {
        (self.0 / STRIDE as u16 - 1, self.0 % STRIDE as u16 - 1)
    }

    /// Always below [`SQUARES`], in a way that the compiler can see.
    #[inline]
    pub(super) fn index(self) -> usize {
        usize::from(self.0) % SQUARES
    }

    #[inline]
    pub(super) fn offset(self, offset: i16) -> Self {
        Self(self.0.wrapping_add_signed(offset))
    }

    /// How many rows and columns apart two squares are.
    #[inline]
    pub(super) fn distance(self, other: Self) -> (usize, usize) {
        let (own, other) = (self.index(), other.index());
        ((own / STRIDE).abs_diff(other / STRIDE), (own % STRIDE).abs_diff(other % STRIDE))
    }
}

/// A bitboard of squares.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct SquareSet {
    words: [u64; SQUARES / 64],
}

impl SquareSet {
    pub(super) const EMPTY: Self = Self { words: [0; SQUARES / 64] };

    #[inline]
    pub(super) fn insert(&mut self, square: Square) {
        self.words[square.index() / 64] |= 1 << (square.index() % 64);
    }

    #[inline]
    pub(super) fn set(&mut self, square: Square, is_member: bool) {
        let (word, bit) = (&mut self.words[square.index() / 64], square.index() % 64);
        *word = *word & !(1 << bit) | u64::from(is_member) << bit;
    }

    /// The members that are not in `others`.
    pub(super) fn without(&self, others: &Self) -> Self {
        Self { words: core::array::from_fn(|index| self.words[index] & !others.words[index]) }
    }

    pub(super) fn union(&self, others: &Self) -> Self {
        Self { words: core::array::from_fn(|index| self.words[index] | others.words[index]) }
    }

    pub(super) fn len(&self) -> usize {
        self.words.iter().map(|word| word.count_ones() as usize).sum()
    }

    pub(super) fn clear(&mut self) {
        *self = Self::EMPTY;
    }

    #[inline]
    pub(super) fn contains(&self, square: Square) -> bool {
        self.words[square.index() / 64] >> (square.index() % 64) & 1 == 1
    }

    /// The first member after `square`. Unlike [`Self::iter`], this lets a loop change the set.
    #[inline]
    pub(super) fn next_after(&self, square: Square) -> Option<Square> {
        let mut word = square.index() / 64;
        let mut bits = self.words[word] & !1 << (square.index() % 64);
        while bits == 0 {
            word += 1;
            bits = *self.words.get(word)?;
        }
        Some(Square(word as u16 * 64 + bits.trailing_zeros() as u16))
    }

    #[inline]
    pub(super) fn iter(&self) -> impl Iterator<Item = Square> {
        let (mut word, mut bits) = (0, self.words[0]);
        core::iter::from_fn(move || {
            while bits == 0 {
                word += 1;
                bits = *self.words.get(word)?;
            }
            let square = Square(word as u16 * 64 + bits.trailing_zeros() as u16);
            bits &= bits - 1;
            Some(square)
        })
    }
}

/// The part of the board that is searched: all of it, or 30 by 30 cells of a larger one.
#[derive(Clone, Copy)]
pub(super) struct Region {
    /// The board's cell in the top left corner.
    pub(super) origin: Cell,
    pub(super) side: u16,
    board_side: u16,
    /// The snapshot's focus, or `None` if the region is the whole board.
    pub(super) focus: Option<Cell>,
}

/// The region moves in steps of this many cells. It then moves seldom, and the transposition table
/// stays useful.
const REGION_STEP: u16 = 4;

impl Region {
    pub(super) fn new(snapshot: &Snapshot<'_>) -> Self {
        let board_side = snapshot.rules.size().get();
        let side = board_side.min(MAX_SIDE);
        let focus = (side < board_side).then(snapshot.focus);
        let start = |centre: u16| {
            let ideal = centre.saturating_sub(side / 2 - REGION_STEP / 2);
            (ideal - ideal % REGION_STEP).clamp(1, board_side - side + 1)
        };
        let origin =
            focus.map_or(Cell::new(1, 1), |focus| Cell::new(start(focus.row), start(focus.column)));
        Self { origin, side, board_side, focus }
    }

    pub(super) fn squares(self) -> impl Iterator<Item = Square> {
        (0..self.side)
            .flat_map(move |row| (0..self.side).map(move |column| Square::new(row, column)))
    }

    pub(super) fn square_of(self, cell: Cell) -> Option<Square> {
        let row = cell.row.wrapping_sub(self.origin.row);
        let column = cell.column.wrapping_sub(self.origin.column);
        (row < self.side && column < self.side).then(|| Square::new(row, column))
    }

    pub(super) fn cell_of(self, square: Square) -> Cell {
        let (row, column) = square.row_and_column();
        Cell::new(self.origin.row + row, self.origin.column + column)
    }

    /// Whether every line through a mark is in the region, with the cell past it in an exact game.
    pub(super) fn covers_all_marks(self, snapshot: &Snapshot<'_>) -> bool {
        let reach = snapshot.rules.reach();
        snapshot.marks().all(|(cell, _)| self.surrounds(cell, reach))
    }

    /// Whether every cell of the board within `reach` of `cell` is in the region.
    pub(super) fn surrounds(self, cell: Cell, reach: u16) -> bool {
        [(cell.row, self.origin.row), (cell.column, self.origin.column)].into_iter().all(
            |(centre, start)| {
                centre.saturating_sub(reach).max(1) >= start
                    && (centre + reach).min(self.board_side) < start + self.side
            },
        )
    }
}
