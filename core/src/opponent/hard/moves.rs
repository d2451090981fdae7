//! Which moves are worth trying, and in what order.

use super::arena::Arena;
use super::rating;
use super::shape;
use super::spot::{STEPS, Spot, SpotSet};

/// A spot under its priority, so that the largest is the one to try next.
pub(super) type Entry = u32;

pub(super) fn entry(priority: u16, spot: Spot) -> Entry {
    Entry::from(priority) << 16 | Entry::from(spot.0)
}

pub(super) fn spot_of(entry: Entry) -> Spot {
    Spot(entry as u16)
}

/// Moves the best entry from `index` on to `index`, and returns its spot. Most nodes try so
/// few of their moves that sorting them all would be waste.
#[inline]
pub(super) fn pick(entries: &mut [Entry], index: usize) -> Spot {
    let rest = &mut entries[index..];
    let best = rest.iter().copied().max().unwrap_or(0);
    rest.swap(0, rest.iter().position(|&entry| entry == best).unwrap_or(0));
    spot_of(best)
}

impl Arena<'_> {
    /// Lists the mover's moves at the start of `buffer`, and returns them and the rest of it.
    /// Facing a fork, these are the defences and the mover's own fours.
    pub(super) fn list_moves<'b>(
        &self,
        favourite: Spot,
        buffer: &'b mut [Entry],
    ) -> (&'b mut [Entry], &'b mut [Entry]) {
        let (mover, other) = (self.now.mover, 1 - self.now.mover);
        let defences = self.find(other, rating::FORK).map(|fork| self.answers_to(fork));
        let spots = defences.as_ref().unwrap_or(&self.now.near);
        let mut count = 0;
        for spot in spots.iter().filter(|&spot| self.now.free.contains(spot)) {
            let (own, others) = (self.rating(mover, spot), self.rating(other, spot));
            if own.threat != rating::USELESS || others.threat != rating::USELESS {
                let urgency = u16::from(own.urgency[0]) + u16::from(others.urgency[1]);
                buffer[count] = entry(if spot == favourite { u16::MAX } else { urgency }, spot);
                count += 1;
            }
        }
        buffer.split_at_mut(count)
    }

    /// Whether the mover's four on `spot` would also make something to go on with.
    pub(super) fn can_follow_up(&self, spot: Spot) -> bool {
        (0..4)
            .filter(|&direction| self.shape(self.now.mover, spot, direction) >= shape::THREE)
            .count()
            > 1
    }

    /// Whether one winning line could hold both spots.
    pub(super) fn are_in_reach(&self, first: Spot, second: Spot) -> bool {
        let ((row, column), (other_row, other_column)) =
            (first.row_and_column(), second.row_and_column());
        let (down, across) = (row.abs_diff(other_row), column.abs_diff(other_column));
        down.max(across) <= self.reach && (down == 0 || across == 0 || down == across)
    }

    /// A fork is stopped only on its own cell or on one where it would threaten to win.
    fn answers_to(&self, fork: Spot) -> SpotSet {
        let other = 1 - self.now.mover;
        let mut answers = self.now.fours[self.now.mover];
        answers.insert(fork);
        let reach = self.reach as isize;
        for direction in
            (0..4).filter(|&direction| self.shape(other, fork, direction) >= shape::FOUR)
        {
            for spot in (-reach..=reach).map(|distance| fork.offset(distance * STEPS[direction])) {
                if self.now.free.contains(spot) && self.shape(other, spot, direction) >= shape::FOUR
                {
                    answers.insert(spot);
                }
            }
        }
        answers
    }
}
