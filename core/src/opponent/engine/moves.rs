//! Which moves are worth trying, and in what order.

use bytemuck::{Pod, Zeroable};

use super::margins::GAP_SLACK;
use super::network::{Network, POLICY_ONE, faces_fork};
use super::position::Position;
use super::refutations::Refutations;
use super::spot::{Spot, SpotSet};
use super::tactics;

/// A cell with no mark in sight has a policy this much below the best.
const UNRATED_GAP: i32 = 9 * POLICY_ONE;
/// Wide enough to list every move.
pub(super) const ANY_GAP: i32 = 1 << 24;

/// A spot under its policy, so that the largest is the one to try next.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Pod, Zeroable)]
#[repr(transparent)]
pub(super) struct Candidate(i32);

impl Candidate {
    #[inline]
    fn new(policy: i32, spot: Spot) -> Self {
        Self(policy << 10 | i32::from(spot.0))
    }

    #[inline]
    pub(super) fn policy(self) -> i32 {
        self.0 >> 10
    }

    #[inline]
    pub(super) fn spot(self) -> Spot {
        Spot(self.0 as u16 & 0x3FF)
    }
}

/// The mover's moves, likeliest first.
pub(super) struct Moves<'a> {
    candidates: &'a mut [Candidate],
    /// Whether every move that is not listed loses to a fork.
    pub(super) is_complete: bool,
    /// The policy of the likeliest.
    pub(super) top: i32,
    /// Minus the log of the chance that the likeliest is best, with [`POLICY_ONE`] for 1.
    pub(super) doubt: i32,
}

impl<'a> Moves<'a> {
    /// Lists those whose policy is within `widest_gap` of the best at the start of `buffer`,
    /// which has room for every free cell, and returns the rest of it too. `known` goes first.
    pub(super) fn list(
        position: &Position<'_>,
        network: &Network<'_>,
        refutations: &Refutations<'_>,
        known: Spot,
        widest_gap: i32,
        buffer: &'a mut [Candidate],
    ) -> (Self, &'a mut [Candidate]) {
        let (policy, bonus) = (network.policy(position), refutations.bonuses(position));
        let defences = faces_fork(position).then(|| tactics::defences(position));
        let rated = defences.as_ref().unwrap_or(policy.rated());
        // Most cells are ruled out by their lines alone, which is quicker.
        let mut list = Shortlist { buffer, count: 0, top: -100_000, known };
        rated.iter().for_each(|spot| list.add(policy.of_lines(spot), spot, widest_gap + GAP_SLACK));
        list.revise(widest_gap, |spot| policy.of_nearness(spot) + bonus(spot));

        let all = defences.as_ref().map_or(position.free_count.into(), SpotSet::len);
        if defences.is_none() && (widest_gap >= UNRATED_GAP || list.count == 0) {
            let best = list.top - if list.count == 0 { 0 } else { UNRATED_GAP };
            let centre = Spot::new(position.frame.side / 2, position.frame.side / 2);
            let is_unrated = |&spot: &Spot| position.is_free(spot) && !rated.contains(spot);
            for spot in position.frame.spots().filter(is_unrated) {
                let (down, across) = spot.distance(centre);
                list.add(best - (down + across) as i32, spot, widest_gap);
            }
        }

        let Shortlist { buffer, count: kept, top, .. } = list;
        let (candidates, rest) = buffer.split_at_mut(kept);
        let mut likelihood = 0;
        for candidate in candidates.iter_mut() {
            likelihood += exp_of_minus(top - candidate.policy());
            if candidate.spot() == known {
                *candidate = Candidate::new(top + 1, known);
            }
        }
        let doubt = (log(likelihood.max(1)) - log(exp_of_minus(0))).max(0);
        (Self { candidates, is_complete: kept == all, top, doubt }, rest)
    }

    pub(super) fn len(&self) -> usize {
        self.candidates.len()
    }
}

/// The candidates at the start of a buffer.
struct Shortlist<'a> {
    buffer: &'a mut [Candidate],
    count: usize,
    top: i32,
    /// A move that is never left out.
    known: Spot,
}

impl Shortlist<'_> {
    /// Leaves the move out if it is more than `gap` below the best so far.
    #[inline(always)]
    fn add(&mut self, policy: i32, spot: Spot, gap: i32) {
        self.top = self.top.max(policy);
        self.buffer[self.count] = Candidate::new(policy, spot);
        self.count += usize::from((self.top - policy <= gap) | (spot == self.known));
    }

    /// Adds a `bonus` to each policy, and then narrows the list again.
    #[inline(always)]
    fn revise(&mut self, gap: i32, bonus: impl Fn(Spot) -> i32) {
        let count = core::mem::take(&mut self.count);
        self.top = -100_000;
        for candidate in &mut self.buffer[..count] {
            *candidate =
                Candidate::new(candidate.policy() + bonus(candidate.spot()), candidate.spot());
            self.top = self.top.max(candidate.policy());
        }
        for index in 0..count {
            self.add(self.buffer[index].policy(), self.buffer[index].spot(), gap);
        }
    }
}

/// Most positions try so few of their moves that sorting them all would be waste.
impl Iterator for Moves<'_> {
    type Item = Candidate;

    #[inline]
    fn next(&mut self) -> Option<Candidate> {
        let (first, rest) = core::mem::take(&mut self.candidates).split_first_mut()?;
        let mut best = *first;
        for candidate in rest.iter_mut() {
            (best, *candidate) = (best.max(*candidate), best.min(*candidate));
        }
        self.candidates = rest;
        Some(best)
    }
}

/// How much less policy halves a move's chance.
const HALVING: i32 = POLICY_ONE * 693 / 1_000;

/// Roughly, by straight lines between powers of two, and with 2^16 for 1.
#[inline]
fn exp_of_minus(gap: i32) -> i32 {
    let eighths = (gap.min(20 * HALVING) * (8 * 256 / HALVING)) >> 8;
    (16 - eighths % 8) << 12 >> (eighths / 8).min(20)
}

/// Roughly, in the same way, and with [`POLICY_ONE`] for 1.
#[inline]
pub(super) fn log(number: i32) -> i32 {
    let whole = number.ilog2();
    whole as i32 * HALVING + (((number - (1 << whole)) * HALVING) >> whole)
}
