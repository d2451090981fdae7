//! Which moves have refuted others so far in a game. They are likely to do so again.

use core::mem;

use bytemuck::{Pod, Zeroable};

use super::margins::{HISTORY_BONUS, HISTORY_PER_PLY, KILLER_BONUS, REPLY_BONUS};
use super::memory::Memory;
use super::position::{MAX_PLY, Position, Side};
use super::score::{Depth, PLY};
use super::spot::{SPOTS, Spot};

/// The history of a move that has always refuted. One that never has tends to minus this.
const PERFECT: i32 = 1 << 13;

pub(super) struct Refutations<'a> {
    /// The latest at each ply.
    killers: &'a mut [Spot; MAX_PLY],
    /// For each side and spot. Their number is a power of two, and in little memory they are shared.
    entries: &'a mut [Entry],
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Entry {
    /// How the side's move there has fared of late.
    history: i16,
    /// Its latest refutation of the other's move there.
    reply: Spot,
}

impl<'a> Refutations<'a> {
    /// Leaves at least half of the memory, which holds zeros or what the last search left there.
    pub(super) fn new(position: &Position<'_>, memory: &mut Memory<'a>) -> Self {
        let last_free_count = mem::replace(&mut memory.take(1)[0], position.free_count);
        let killers = memory.zeroed();
        let entries = memory.take((2 * SPOTS).min(1 << memory.0.len().ilog2()));
        let game_goes_on = position.free_count < last_free_count;
        if !game_goes_on {
            bytemuck::fill_zeroes(entries);
        }
        Self { killers, entries }
    }

    /// What to add to the policy of each of the mover's moves.
    #[inline]
    pub(super) fn bonuses(&self, position: &Position<'_>) -> impl Fn(Spot) -> i32 {
        let (side, [_, last]) = (position.mover, position.latest_moves());
        let entry = move |spot| self.entries[self.index(side, spot)];
        let (killer, reply) = (self.killers[position.ply], entry(last).reply);
        move |spot| {
            i32::from(spot == killer) * KILLER_BONUS
                + i32::from(spot == reply) * REPLY_BONUS
                + ((i32::from(entry(spot).history) * HISTORY_BONUS) >> PERFECT.ilog2())
        }
    }

    /// The mover's move on `spot` has refuted the last one, after those in `failed` did not.
    #[inline]
    pub(super) fn note(
        &mut self,
        position: &Position<'_>,
        spot: Spot,
        failed: &[Spot],
        depth: Depth,
    ) {
        let (side, [_, last]) = (position.mover, position.latest_moves());
        self.killers[position.ply] = spot;
        self.entries[self.index(side, last)].reply = spot;
        let weight = ((depth.max(0) + PLY / 2) * HISTORY_PER_PLY / PLY).min(PERFECT / 4);
        let mut pull = |spot: Spot, goal: i32| {
            let history = &mut self.entries[self.index(side, spot)].history;
            *history += ((goal - i32::from(*history)) * weight / PERFECT) as i16;
        };
        pull(spot, PERFECT);
        failed.iter().for_each(|&spot| pull(spot, -PERFECT));
    }

    #[inline]
    fn index(&self, side: Side, spot: Spot) -> usize {
        (2 * spot.index() + side as usize) & (self.entries.len() - 1)
    }
}
