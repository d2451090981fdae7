//! Which moves are worth trying, and in what order.

use bytemuck::{Pod, Zeroable};

use super::network::{Network, POLICY_ONE, faces_fork};
use super::position::Position;
use super::refutations::Refutations;
use super::spot::Spot;
use super::tactics;

/// A cell with no mark in sight has a policy this much below the best.
const UNRATED_GAP: i32 = 9 * POLICY_ONE;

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
        let (mut count, mut top) = (0, -100_000);
        let is_defending = faces_fork(position);
        let defences = is_defending.then(|| tactics::defences(position));
        for spot in defences.as_ref().unwrap_or(policy.rated()).iter() {
            buffer[count] = Candidate::new(policy.of(spot) + bonus(spot), spot);
            top = top.max(buffer[count].policy());
            count += 1;
        }
        let all = if is_defending { count } else { position.free_count.into() };
        if count < all && (widest_gap >= UNRATED_GAP || count == 0) {
            let gap = if count == 0 { 0 } else { UNRATED_GAP };
            let is_unrated = |&spot: &Spot| position.is_free(spot) && !policy.is_rated(spot);
            for spot in position.frame.spots().filter(is_unrated) {
                let (down, across) =
                    spot.distance(Spot::new(position.frame.side / 2, position.frame.side / 2));
                buffer[count] = Candidate::new(top - gap - (down + across) as i32, spot);
                count += 1;
            }
        }

        let mut kept = 0;
        for index in 0..count {
            let candidate = buffer[index];
            buffer[kept] = candidate;
            kept +=
                usize::from((top - candidate.policy() <= widest_gap) | (candidate.spot() == known));
        }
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
