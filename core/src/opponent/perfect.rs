//! Perfect play in the classic game, which is small enough to solve on any device.

use heapless::Vec;

use super::reader::BoardReader;
use crate::board::Storage;
use crate::cell::Cell;
use crate::rules::Rules;

/// A bit for each cell, so that each octal digit is a row.
type Marks = u16;

const ALL: Marks = 0o777;
const LINES: [Marks; 8] = [0o007, 0o070, 0o700, 0o111, 0o222, 0o444, 0o421, 0o124];

/// One of the moves with the best result, if this is the classic game.
pub(super) fn choose<S: Storage>(reader: &BoardReader<'_, S>) -> Option<Cell> {
    let game = reader.game;
    // No line of this board can be too long, so the exact rule changes nothing.
    if game.rules().exact() != Rules::CLASSIC.exact() {
        return None;
    }
    let size = game.rules().size();
    let bit = |cell| 1 << size.index_of(cell);
    let marks: Vec<Marks, 2> =
        reader.players().map(|player| reader.marks(player).map(bit).sum()).collect();
    let free = size.cells().filter(|&cell| game.is_free(cell));
    free.max_by_key(|&cell| (-result(marks[1], marks[0] | bit(cell)), reader.dice.roll(cell)))
}

/// 1, 0 or -1: whether the mover wins, ties or loses against best play.
fn result(mover: Marks, other: Marks) -> i8 {
    let free = ALL & !(mover | other);
    if LINES.iter().any(|line| line & !other == 0) {
        return -1;
    }
    if completing(mover) & free != 0 {
        return 1;
    }
    let threats = completing(other) & free;
    let choices = if threats == 0 { free } else { threats };
    let mut best = None;
    for bit in (0..9).map(|index| 1 << index).filter(|bit| choices & bit != 0) {
        best = best.max(Some(-result(other, mover | bit)));
        if best == Some(1) {
            break;
        }
    }
    best.unwrap_or(0)
}

/// The cells that would complete a line of `marks`.
fn completing(marks: Marks) -> Marks {
    let missing = LINES.iter().map(|line| line & !marks);
    missing
        .filter(|missing| missing & missing.wrapping_sub(1) == 0)
        .fold(0, |cells, cell| cells | cell)
}
