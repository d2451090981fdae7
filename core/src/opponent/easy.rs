//! Takes a win, usually notices a threat, and otherwise plays next to the latest marks.

use heapless::Vec;

use super::reader::BoardReader;
use super::threats;
use crate::board::Storage;
use crate::cell::Cell;

const CANDIDATES: usize = 12;
/// It overlooks one threat in this many, which gives a child a chance.
const OVERLOOK_ODDS: u16 = 3;

pub(super) fn choose<S: Storage>(reader: &BoardReader<'_, S>) -> Option<Cell> {
    win_or_block(reader).or_else(|| {
        let mut cells = Vec::<Cell, CANDIDATES>::new();
        reader.add_cells_near_play(1, &mut cells);
        reader.dice.best(&cells, &|_| 0)
    })
}

pub(super) fn win_or_block<S: Storage>(reader: &BoardReader<'_, S>) -> Option<Cell> {
    let watched = if reader.dice.one_in(OVERLOOK_ODDS) { 1 } else { usize::MAX };
    threats::soonest_win(reader, watched)
}
