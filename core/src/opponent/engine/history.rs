//! Move ordering heuristics: killer moves, countermoves and history. A move that has caused a
//! cutoff is likely to do so again.

use core::mem;

use bytemuck::{Pod, Zeroable};

use super::arena::Arena;
use super::params::{COUNTERMOVE_BONUS, HISTORY_BONUS, HISTORY_PER_PLY, KILLER_BONUS};
use super::position::{MAX_PLY, Position, Side};
use super::region::{SQUARES, Square};
use super::score::{Depth, PLY};

/// The history of a move that always causes a cutoff. One that never does tends to minus this.
const MAX_HISTORY: i32 = 1 << 13;

pub(super) struct HistoryTables<'a> {
    /// The last move to cause a cutoff at each ply.
    killers: &'a mut [Square; MAX_PLY],
    /// An entry for each side and square. The length is a power of two, and with little memory some
    /// squares share an entry.
    entries: &'a mut [Entry],
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Entry {
    /// How often this side's move on the square has caused a cutoff recently.
    history: i16,
    /// This side's last refutation of the other side's move on the square.
    countermove: Square,
}

impl<'a> HistoryTables<'a> {
    /// Takes at most half of `memory`, which holds zeros or what the last search left there. The
    /// history is kept if this position comes later in the same game.
    pub(super) fn new(position: &Position<'_>, memory: &mut Arena<'a>) -> Self {
        let last_free_count = mem::replace(&mut memory.take(1)[0], position.free_count);
        let killers = memory.zeroed();
        let entries = memory.take((2 * SQUARES).min(1 << memory.0.len().ilog2()));
        let game_goes_on = position.free_count < last_free_count;
        if !game_goes_on {
            bytemuck::fill_zeroes(entries);
        }
        Self { killers, entries }
    }

    /// What to add to the policy of each of the mover's moves.
    #[inline]
    pub(super) fn bonuses(&self, position: &Position<'_>) -> impl Fn(Square) -> i32 {
        let (side, [_, last]) = (position.mover, position.latest_moves());
        let entry = move |square| self.entries[self.index(side, square)];
        let (killer, countermove) = (self.killers[position.ply], entry(last).countermove);
        move |square| {
            i32::from(square == killer) * KILLER_BONUS
                + i32::from(square == countermove) * COUNTERMOVE_BONUS
                + ((i32::from(entry(square).history) * HISTORY_BONUS) >> MAX_HISTORY.ilog2())
        }
    }

    /// Records that the move on `square` caused a cutoff, after the moves in `failed` did not.
    #[inline]
    pub(super) fn record_cutoff(
        &mut self,
        position: &Position<'_>,
        square: Square,
        failed: &[Square],
        depth: Depth,
    ) {
        let (side, [_, last]) = (position.mover, position.latest_moves());
        self.killers[position.ply] = square;
        self.entries[self.index(side, last)].countermove = square;
        let weight = ((depth.max(0) + PLY / 2) * HISTORY_PER_PLY / PLY).min(MAX_HISTORY / 4);
        let mut move_toward = |square: Square, goal: i32| {
            let history = &mut self.entries[self.index(side, square)].history;
            *history += ((goal - i32::from(*history)) * weight / MAX_HISTORY) as i16;
        };
        move_toward(square, MAX_HISTORY);
        failed.iter().for_each(|&square| move_toward(square, -MAX_HISTORY));
    }

    #[inline]
    fn index(&self, side: Side, square: Square) -> usize {
        (2 * square.index() + side as usize) & (self.entries.len() - 1)
    }
}
