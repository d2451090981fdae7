//! Takes a win, usually notices a threat, and otherwise plays next to the latest marks.

use super::survey::Survey;
use crate::board::Storage;
use crate::cell::Cell;

const CANDIDATES: usize = 12;
/// It overlooks one threat in this many, which gives a child a chance.
const OVERLOOK_ODDS: u16 = 3;

pub(super) fn choose<S: Storage>(survey: &Survey<'_, S>) -> Option<Cell> {
    let watched = if survey.dice.one_in(OVERLOOK_ODDS) { 1 } else { usize::MAX };
    let urgent = survey.players().take(watched).find_map(|player| survey.winning_cell(player));
    urgent.or_else(|| {
        survey
            .cells_near_play::<CANDIDATES>(1)
            .into_iter()
            .max_by_key(|&cell| survey.dice.roll(cell))
    })
}
