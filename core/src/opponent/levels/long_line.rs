//! Builds a line that is too long for a [`CellEval`](super::cell_eval::CellEval) to see whole.

use super::reader::{BoardReader, CellState};
use crate::board::Storage;
use crate::cell::{Cell, Direction};

/// The cell that extends the mover's longest run that has room to become a winning line. It checks
/// the newest marks first, and stops when `has_budget` returns false.
pub(super) fn next_cell<S: Storage>(
    reader: &BoardReader<'_, S>,
    has_budget: impl Fn() -> bool,
) -> Option<Cell> {
    let mover = reader.game.turn();
    let (mut longest, mut best) = (0, None);
    for mark in reader.marks(mover) {
        for direction in Direction::ALL {
            if !has_budget() {
                return best;
            }
            let is_own = |steps| reader.read(mark.step(direction, steps)) == CellState::Mark(mover);
            // A run is measured from its ends, so that a long one is not read for every mark.
            let run = match (is_own(-1), is_own(1)) {
                (true, true) => continue,
                (false, false) => 1,
                _ => run_through(reader, mark, direction),
            };
            if run > longest
                && let Some(cell) = extending_cell(reader, mark, direction)
            {
                (longest, best) = (run, Some(cell));
            }
        }
    }
    best
}

/// How many marks the mover has in a row with one on `cell`.
fn run_through<S: Storage>(reader: &BoardReader<'_, S>, cell: Cell, direction: Direction) -> u16 {
    let side = |sign| reader.ray(cell, direction, sign, 0).reach(reader.game.turn(), 0);
    side(-1) + 1 + side(1)
}

/// A free cell next to the run through `mark`, if a whole line fits there.
fn extending_cell<S: Storage>(
    reader: &BoardReader<'_, S>,
    mark: Cell,
    direction: Direction,
) -> Option<Cell> {
    let (mut room, mut gap) = (1, None);
    for sign in [1, -1] {
        let mut cell = mark;
        while room < reader.win_length() {
            cell = cell.step(direction, sign);
            match reader.read(cell) {
                CellState::Free => gap = gap.or(Some(cell)),
                CellState::Mark(owner) if owner == reader.game.turn() => {}
                CellState::Mark(_) | CellState::OffBoard => break,
            }
            room += 1;
        }
    }
    let length = reader.win_length();
    // Joining the next run could make a line that is too long for the exact rule.
    gap.filter(|&gap| room == length && run_through(reader, gap, direction) <= length)
}
