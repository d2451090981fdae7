//! Level 1, `easy`.

use heapless::Vec;

use super::reader::BoardReader;
use super::threats;
use crate::board::Storage;
use crate::cell::Cell;

const CANDIDATES: usize = 12;
/// `easy` overlooks one threat in this many, which gives a child a chance.
const OVERLOOK_ODDS: u16 = 3;

/// Takes a win, usually blocks one, and otherwise plays next to the latest marks.
pub(super) fn choose<S: Storage>(reader: &BoardReader<'_, S>) -> Option<Cell> {
    win_or_block(reader).or_else(|| {
        let mut cells = Vec::<Cell, CANDIDATES>::new();
        reader.add_cells_near_play(1, &mut cells);
        reader.best(&cells, &|_| 0)
    })
}

/// The mover's winning cell, or on most moves the block of another player's.
pub(super) fn win_or_block<S: Storage>(reader: &BoardReader<'_, S>) -> Option<Cell> {
    let players_checked = if reader.rng.one_in(OVERLOOK_ODDS) { 1 } else { usize::MAX };
    threats::first_winning_cell(reader, players_checked)
}
