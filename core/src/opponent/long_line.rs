//! Builds a line that is too long for an [`Outlook`](super::outlook::Outlook) to see whole.

use super::reader::{BoardReader, Content};
use crate::board::Storage;
use crate::cell::{Cell, Direction};

/// The cell that adds to the mover's longest run among those with room to become a line.
/// The newest marks are looked at first, for as long as `may_go_on`.
pub(super) fn next_cell<S: Storage>(
    reader: &BoardReader<'_, S>,
    may_go_on: impl Fn() -> bool,
) -> Option<Cell> {
    let mover = reader.game.turn();
    let (mut longest, mut best) = (0, None);
    for mark in reader.marks(mover) {
        for direction in Direction::ALL {
            if !may_go_on() {
                return best;
            }
            let is_own = |steps| reader.read(mark.step(direction, steps)) == Content::Mark(mover);
            // A run is measured from its ends, so that a long one is not read for every mark.
            let run = match (is_own(-1), is_own(1)) {
                (true, true) => continue,
                (false, false) => 1,
                _ => run_through(reader, mark, direction),
            };
            if run > longest
                && let Some(cell) = gap_in_room(reader, mark, direction)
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
fn gap_in_room<S: Storage>(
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
                Content::Free => gap = gap.or(Some(cell)),
                Content::Mark(owner) if owner == reader.game.turn() => {}
                Content::Mark(_) | Content::OffBoard => break,
            }
            room += 1;
        }
    }
    let length = reader.win_length();
    // Joining the next run could make a line that is too long for the exact rule.
    gap.filter(|&gap| room == length && run_through(reader, gap, direction) <= length)
}
