//! Perfect play in the classic game, which is small enough to solve on any device.

use heapless::Vec;

use super::reader::BoardReader;
use crate::board::Storage;
use crate::cell::Cell;
use crate::rules::Rules;

/// A bit for each cell, so that each octal digit is a row.
type CellBits = u16;

const ALL: CellBits = 0o777;
const LINES: [CellBits; 8] = [0o007, 0o070, 0o700, 0o111, 0o222, 0o444, 0o421, 0o124];

/// A move with the best result. `None` unless this is the classic game and the level overlooks no
/// direction.
pub(super) fn choose<S: Storage>(reader: &BoardReader<'_, S>) -> Option<Cell> {
    let game = reader.game;
    // No line of this board can be too long, so the exact rule changes nothing.
    if game.rules().exact() != Rules::CLASSIC.exact() || !reader.overlooks_nothing() {
        return None;
    }
    let bit = |cell| 1 << Rules::CLASSIC.size().index_of(cell);
    let (mut mover, mut other) = (0, 0);
    for cell in game.moves() {
        (mover, other) = (other, mover | bit(cell));
    }
    let mut free = Vec::<Cell, 9>::new();
    for cell in (0..9).filter_map(|index| Rules::CLASSIC.size().cell_at(index)) {
        if (mover | other) & bit(cell) == 0 {
            let _ = free.push(cell);
        }
    }
    reader.best(&free, &|cell| (1 - result(other, mover | bit(cell))) as u32)
}

/// 1, 0 or -1: whether the mover wins, ties or loses against best play.
fn result(mover: CellBits, other: CellBits) -> i8 {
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
fn completing(marks: CellBits) -> CellBits {
    let missing = LINES.iter().map(|line| line & !marks);
    missing
        .filter(|missing| missing & missing.wrapping_sub(1) == 0)
        .fold(0, |cells, cell| cells | cell)
}
