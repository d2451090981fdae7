//! Move generation and move ordering.

use bytemuck::{Pod, Zeroable};
use fearless_simd::dispatch;

use super::history::HistoryTables;
use super::network::{Network, POLICY_ONE, faces_fork};
use super::params::POLICY_PRUNING_SLACK;
use super::position::Position;
use super::region::{Square, SquareSet};
use super::tactics;

/// A cell with no mark within reach has a policy this much below the best.
const UNRATED_GAP: i32 = 9 * POLICY_ONE;
/// Below the policy of any move.
const NO_POLICY: i32 = -1 << 21;
/// Wide enough to list every move.
pub(super) const ANY_GAP: i32 = 1 << 24;

/// A move, with its policy in the high bits, so that the largest is the one to try next.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Pod, Zeroable)]
#[repr(transparent)]
pub(super) struct Candidate(i32);

impl Candidate {
    #[inline]
    fn new(policy: i32, square: Square) -> Self {
        Self(policy << 10 | i32::from(square.0))
    }

    #[inline]
    pub(super) fn policy(self) -> i32 {
        self.0 >> 10
    }

    #[inline]
    pub(super) fn square(self) -> Square {
        Square(self.0 as u16 & 0x3FF)
    }
}

/// The mover's moves, likeliest first.
pub(super) struct MovePicker<'a> {
    candidates: &'a mut [Candidate],
    /// Whether no move was pruned, apart from those that lose to a fork.
    pub(super) is_complete: bool,
    /// The highest policy.
    pub(super) top: i32,
    /// Minus the log of the chance that the likeliest is best, with [`POLICY_ONE`] for 1.
    pub(super) uncertainty: i32,
}

impl<'a> MovePicker<'a> {
    /// Lists the moves whose policy is within `max_gap` of the best, with `tt_move` first. The list
    /// takes the start of `buffer`, which must have room for every free cell. The rest of `buffer`
    /// is returned.
    pub(super) fn list(
        position: &Position<'_>,
        network: &Network<'_>,
        history: &HistoryTables<'_>,
        tt_move: Square,
        max_gap: i32,
        buffer: &'a mut [Candidate],
    ) -> (Self, &'a mut [Candidate]) {
        let defences = faces_fork(position).then(|| tactics::defences(position));
        let allowed = position.forbidden(position.mover).map(|it| network.rated().without(it));
        let rated = defences.as_ref().or(allowed.as_ref()).unwrap_or(network.rated());
        let mut list = dispatch!(position.simd_level, simd => {
            let (policy, bonus) = (network.policy(simd, position), history.bonuses(position));
            let mut list = Shortlist { buffer, count: 0, top: NO_POLICY, tt_move };
            // Prune by the lines alone first. That is quicker, and rules out most cells.
            for square in rated.iter() {
                list.add(policy.of_lines(square), square, max_gap + POLICY_PRUNING_SLACK);
            }
            list.prune(max_gap + POLICY_PRUNING_SLACK);
            list.top = NO_POLICY;
            for candidate in &mut list.buffer[..list.count] {
                let square = candidate.square();
                let rest = policy.of_neighbours(square) + policy.of_nearness(square) + bonus(square);
                *candidate = Candidate::new(candidate.policy() + rest, square);
                list.top = list.top.max(candidate.policy());
            }
            list.prune(max_gap);
            list
        });

        let all = defences.as_ref().map_or_else(|| position.move_count(), SquareSet::len);
        if defences.is_none() && (max_gap >= UNRATED_GAP || list.count == 0) {
            let best = if list.count == 0 { 0 } else { list.top - UNRATED_GAP };
            let centre = Square::new(position.region.side / 2, position.region.side / 2);
            for square in position.moves().filter(|&square| !rated.contains(square)) {
                let (down, across) = square.distance(centre);
                list.add(best - (down + across) as i32, square, max_gap);
            }
        }

        let Shortlist { buffer, count: kept, top, .. } = list;
        let (candidates, rest) = buffer.split_at_mut(kept);
        let mut likelihood = 0;
        for candidate in candidates.iter_mut() {
            likelihood += exp_of_minus(top - candidate.policy());
            if candidate.square() == tt_move {
                *candidate = Candidate::new(top + 1, tt_move);
            }
        }
        let uncertainty = (log(likelihood.max(1)) - log(exp_of_minus(0))).max(0);
        (Self { candidates, is_complete: kept == all, top, uncertainty }, rest)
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
    tt_move: Square,
}

impl Shortlist<'_> {
    /// Adds the move, unless it is more than `gap` below the best so far.
    #[inline(always)]
    fn add(&mut self, policy: i32, square: Square, gap: i32) {
        self.top = self.top.max(policy);
        self.buffer[self.count] = Candidate::new(policy, square);
        self.count += usize::from((self.top - policy <= gap) | (square == self.tt_move));
    }

    /// Removes the moves that are more than `gap` below the best.
    #[inline(always)]
    fn prune(&mut self, gap: i32) {
        for index in 0..core::mem::take(&mut self.count) {
            self.add(self.buffer[index].policy(), self.buffer[index].square(), gap);
        }
    }
}

/// Picks each move by a selection sort. Most nodes try too few moves to repay a full sort.
impl Iterator for MovePicker<'_> {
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

/// e to the power of minus `gap`, with 2^16 for 1. It interpolates between powers of two.
#[inline]
fn exp_of_minus(gap: i32) -> i32 {
    let eighths = (gap.min(20 * HALVING) * (8 * 256 / HALVING)) >> 8;
    (16 - eighths % 8) << 12 >> (eighths / 8).min(20)
}

/// The natural log, with [`POLICY_ONE`] for 1. It interpolates between powers of two.
#[inline]
pub(super) fn log(number: i32) -> i32 {
    let whole = number.ilog2();
    whole as i32 * HALVING + (((number - (1 << whole)) * HALVING) >> whole)
}
