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
    let watched = if reader.dice.one_in(OVERLOOK_ODDS) { 1 } else { usize::MAX };
    let urgent =
        reader.players().take(watched).find_map(|player| threats::winning_cell(reader, player));
    urgent.or_else(|| {
        let mut cells = Vec::<Cell, CANDIDATES>::new();
        reader.add_cells_near_play(1, &mut cells);
        cells.iter().copied().max_by_key(|&cell| reader.dice.roll(cell))
    })
}
