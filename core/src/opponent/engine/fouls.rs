//! Renju in the search: which squares X may not play on, kept up to date move by move.
//!
//! A square's patterns show whether it may be forbidden. Only those few suspects are put to the
//! referee, again after every move, since whether a three is real can depend on marks far away.

use super::line_keys::LineKeys;
use super::pattern::halves;
use super::region::{Square, SquareSet};
use crate::cell::{Cell, Direction};
use crate::club::renju::{self, LineBits, REACH};

#[derive(Clone)]
pub(super) struct Fouls {
    /// The squares whose patterns have an overline, or more than one four or three.
    pub(super) suspects: SquareSet,
    pub(super) forbidden: SquareSet,
}

impl Fouls {
    pub(super) const NONE: Self = Self { suspects: SquareSet::EMPTY, forbidden: SquareSet::EMPTY };

    /// One mark can make no more squares forbidden than this: those on its four lines.
    pub(super) const MOST_FOR_ONE_MARK: usize = 8 * REACH as usize;
}

/// Whether X may not play on the free `square`. `keys` are X's.
pub(super) fn is_forbidden(keys: &LineKeys, square: Square) -> bool {
    // The referee's cells are the region's, counted from 1.
    let read = |cell: Cell, direction: Direction| {
        let key = keys.get(Square::new(cell.row - 1, cell.column - 1), direction as usize);
        let [behind, ahead] = halves(key.0, REACH as u16).map(|half| {
            let cells = (1 << half.ilog2()) - 1;
            [half & cells, !half & cells]
        });
        let join =
            |behind: u16, ahead: u16| behind.reverse_bits() >> (16 - REACH) | ahead << (REACH + 1);
        LineBits { marks: join(behind[0], ahead[0]), free: join(behind[1], ahead[1]) }
    };
    let (row, column) = square.row_and_column();
    renju::foul(&read, Cell::new(row + 1, column + 1)).is_some()
}
