//! A game as the engine is told of it, whatever its storage, and the part of it that is searched.

use super::spot::{MAX_SIDE, Spot};
use crate::cell::Cell;
use crate::player::Player;
use crate::rules::Rules;
use crate::seed::Seed;

#[derive(Clone, Copy)]
pub(in crate::opponent) struct Scene<'a> {
    pub(in crate::opponent) rules: Rules,
    pub(in crate::opponent) seed: Seed,
    pub(in crate::opponent) mover: Player,
    pub(in crate::opponent) mark_count: usize,
    /// Each mark, the newest last.
    pub(in crate::opponent) mark: &'a dyn Fn(usize) -> (Cell, Player),
    /// Where most is at stake: the middle of a large board's frame, and the move if none is found.
    pub(in crate::opponent) focus: &'a dyn Fn() -> Cell,
}

impl Scene<'_> {
    pub(in crate::opponent) fn marks(&self) -> impl DoubleEndedIterator<Item = (Cell, Player)> {
        (0..self.mark_count).map(self.mark)
    }
}

/// The square of the board that is searched: all of it, if that fits.
#[derive(Clone, Copy)]
pub(super) struct Frame {
    /// The board's cell in the top left corner.
    pub(super) origin: Cell,
    pub(super) side: u16,
    board_side: u16,
    /// The scene's, if the frame is not the whole board.
    pub(super) focus: Option<Cell>,
}

/// A frame moves in steps of this many cells, so that it seldom does, and the table stays of use.
const FRAME_STEP: u16 = 4;

impl Frame {
    pub(super) fn new(scene: &Scene<'_>) -> Self {
        let board_side = scene.rules.size().get();
        let side = board_side.min(MAX_SIDE);
        let focus = (side < board_side).then(scene.focus);
        let start = |centre: u16| {
            let ideal = centre.saturating_sub(side / 2 - FRAME_STEP / 2);
            (ideal - ideal % FRAME_STEP).clamp(1, board_side - side + 1)
        };
        let origin =
            focus.map_or(Cell::new(1, 1), |focus| Cell::new(start(focus.row), start(focus.column)));
        Self { origin, side, board_side, focus }
    }

    pub(super) fn spots(self) -> impl Iterator<Item = Spot> {
        (0..self.side).flat_map(move |row| (0..self.side).map(move |column| Spot::new(row, column)))
    }

    pub(super) fn spot_of(self, cell: Cell) -> Option<Spot> {
        let row = cell.row.wrapping_sub(self.origin.row);
        let column = cell.column.wrapping_sub(self.origin.column);
        (row < self.side && column < self.side).then(|| Spot::new(row, column))
    }

    pub(super) fn cell_of(self, spot: Spot) -> Cell {
        let (row, column) = spot.row_and_column();
        Cell::new(self.origin.row + row, self.origin.column + column)
    }

    /// Whether every line through a mark is in the frame, with the cell past it in an exact game.
    pub(super) fn shows_all(self, scene: &Scene<'_>) -> bool {
        let reach = scene.rules.win_length().get() - u16::from(!scene.rules.is_exact());
        scene.marks().all(|(cell, _)| self.surrounds(cell, reach))
    }

    /// Whether every cell of the board within `reach` of `cell` is in the frame.
    pub(super) fn surrounds(self, cell: Cell, reach: u16) -> bool {
        [(cell.row, self.origin.row), (cell.column, self.origin.column)].into_iter().all(
            |(centre, start)| {
                centre.saturating_sub(reach).max(1) >= start
                    && (centre + reach).min(self.board_side) < start + self.side
            },
        )
    }
}
