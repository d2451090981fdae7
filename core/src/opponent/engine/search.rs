//! Iterative deepening over a principal variation search, in which a move costs the more depth
//! the less likely the network finds it.

use core::ops::ControlFlow::{self, Break, Continue};

use heapless::Vec;

use super::limits::{Budget, Stopped};
use super::margins::*;
use super::memory::Memory;
use super::moves::{self, ANY_GAP, Candidate, Moves};
use super::network::{Network, POLICY_ONE, faces_fork};
use super::position::Position;
use super::refutations::Refutations;
use super::score::{
    ALL_BUT_WON, DECIDED, Depth, ENDLESS, MAX_DEPTH, PLY, Score, TIED, WON, Window,
};
use super::spot::{Spot, SpotSet};
use super::tactics::{self, won_in};
use super::threat::Threat;
use super::transposition::{Bound, Transposition, TranspositionTable};
use crate::opponent::rungs::Effort;

/// Up to this size no move is left out for being unlikely.
pub(super) const SMALL_SIDE: u16 = 7;
/// With no more free cells than this, it is worth trying to search to the end of the game.
pub(super) const SOLVABLE_CELLS: u16 = 25;

/// What a search of the root found.
#[derive(Clone, Copy)]
pub(super) struct Finding {
    pub(super) best: Spot,
    pub(super) score: Score,
    /// Whether the score is that of best play to the end, and not just a proven bound or a guess.
    pub(super) is_exact: bool,
}

/// What is known of a position before its moves are searched.
#[derive(Clone, Copy)]
struct Outset {
    /// The move to try first, if any.
    favourite: Spot,
    /// How far the estimate is above beta, where the search may go by that.
    lead: Score,
}

pub(super) struct Searcher<'a, 'b> {
    pub(super) position: Position<'a>,
    pub(super) budget: Budget<'a, 'b>,
    /// The seeded hash moves each estimate by up to half of this. A little varies the play among equals.
    pub(super) blur: u16,
    /// Moves that are not to be tried at the root. With any, neither side may have a win in one.
    pub(super) excluded: SpotSet,
    network: Network<'a>,
    table: TranspositionTable<'a>,
    refutations: Refutations<'a>,
    /// The best move so far where the search began, which is at `root_ply`.
    root: Finding,
    root_ply: usize,
}

impl<'a, 'b> Searcher<'a, 'b> {
    pub(super) fn new(
        position: Position<'a>,
        network: Network<'a>,
        budget: Budget<'a, 'b>,
        mut memory: Memory<'a>,
        searches: u8,
    ) -> Self {
        let refutations = Refutations::new(&position, &mut memory);
        let table = TranspositionTable::new(memory.0, searches);
        let root = Finding { best: Spot::NONE, score: TIED, is_exact: false };
        let (blur, excluded) = (Effort::FULL.blur, SpotSet::EMPTY);
        Self { position, budget, blur, excluded, network, table, refutations, root, root_ply: 0 }
    }

    /// Searches a position that has a free cell, in at most `positions`.
    pub(super) fn find_best(&mut self, positions: u32, buffer: &mut [Candidate]) -> Finding {
        let (positions, start) = (positions.min(self.budget.left()), self.budget.spent);
        self.root_ply = self.position.ply;
        let (first_guess, _) = self.first_guess(buffer);
        self.root = first_guess;
        if first_guess.is_exact {
            return first_guess;
        }
        if self.position.free_count <= SOLVABLE_CELLS {
            self.budget.allow(positions / 2);
            match self.search(ENDLESS, Window::around(TIED, WON), buffer) {
                Ok(score) => return Finding { score, is_exact: true, ..self.root },
                Err(Stopped) => self.root = first_guess,
            }
        }
        self.budget.allow(positions - (self.budget.spent - start));
        let mut depth = PLY;
        while depth <= MAX_DEPTH && self.deepen(depth, buffer).is_ok() {
            if self.root.score.abs() > DECIDED {
                break;
            }
            depth += DEEPENING;
        }
        self.root
    }

    /// What to play if there is no time to search, and how many moves there are to choose from.
    pub(super) fn first_guess(&mut self, buffer: &mut [Candidate]) -> (Finding, usize) {
        let estimate = self.estimate();
        let position = &self.position;
        let (mover, other) = (position.mover, position.mover.other());
        let settled = tactics::settled(position).filter(|_| self.excluded == SpotSet::EMPTY);
        let offering = |side, threat| {
            let focus = position.frame.focus.and_then(|focus| position.frame.spot_of(focus));
            let mut spots = focus.into_iter().chain(position.frame.spots());
            spots.find(|&spot| position.is_free(spot) && position.threat(side, spot) == threat)
        };
        let forced =
            offering(mover, Threat::Win).or_else(|| offering(other, Threat::Win)).or_else(|| {
                let threats = [Threat::Fork, Threat::FourAndThree, Threat::TwoThrees];
                settled.and_then(|_| threats.into_iter().find_map(|threat| offering(mover, threat)))
            });
        let (moves, _) =
            Moves::list(position, &self.network, &self.refutations, Spot::NONE, ANY_GAP, buffer);
        let choices = if forced.is_some() { 1 } else { moves.len() };
        let best =
            forced.or(moves.map(Candidate::spot).find(|&spot| !self.excluded.contains(spot)));
        let exact = settled.or(best.is_none().then(|| -won_in(position, 4)));
        let best = best.or(position.find(other, Threat::Fork));
        let score = exact.unwrap_or(estimate);
        (Finding { best: best.unwrap_or(Spot::NONE), score, is_exact: exact.is_some() }, choices)
    }

    /// Searches the root, at first only for a score near the last one.
    fn deepen(&mut self, depth: Depth, buffer: &mut [Candidate]) -> Result<(), Stopped> {
        let mut margin = if depth < ASPIRATION_DEPTH { 2 * WON } else { ASPIRATION };
        let mut guess = self.root.score;
        loop {
            let window = Window::around(guess, margin);
            guess = self.search(depth, window, buffer)?;
            if window.holds(guess) || guess > DECIDED {
                self.root.score = guess;
                return Ok(());
            }
            margin = if guess.abs() >= ALL_BUT_WON { 2 * WON } else { margin * 2 };
        }
    }

    /// A score beyond [`DECIDED`] is never returned on the strength of a guess.
    fn search(
        &mut self,
        depth: Depth,
        window: Window,
        buffer: &mut [Candidate],
    ) -> Result<Score, Stopped> {
        let is_root = self.position.ply == self.root_ply;
        if let Some(score) = tactics::settled(&self.position).filter(|_| !is_root) {
            return Ok(score);
        }
        if self.position.is_too_deep() || buffer.len() < self.position.free_count.into() {
            return if depth == ENDLESS { Err(Stopped) } else { Ok(self.estimate()) };
        }
        if let Some(block) = self.position.find(self.position.mover.other(), Threat::Win) {
            self.budget.spend()?;
            self.position.play(block);
            let score = self.search(depth, window.flipped(), buffer);
            self.position.undo();
            return Ok(-score?);
        }
        let outset = if is_root {
            self.estimate();
            Outset { favourite: self.root.best, lead: 0 }
        } else {
            match self.shortcut(depth, window)? {
                Break(score) => return Ok(score),
                Continue(outset) => outset,
            }
        };
        let is_novel = outset.favourite == Spot::NONE && depth > 2 * PLY && depth != ENDLESS;
        let depth = if is_novel { depth - NOVELTY_REDUCTION } else { depth };
        self.search_moves(depth, window, outset, buffer)
    }

    /// A score that needs no search of the moves, or else what to start that search with.
    fn shortcut(
        &mut self,
        depth: Depth,
        window: Window,
    ) -> Result<ControlFlow<Score, Outset>, Stopped> {
        let (Window { alpha, beta }, hash, ply) = (window, self.position.hash, self.position.ply);
        // Any quicker win would have settled the position.
        if won_in(&self.position, 5) <= alpha {
            return Ok(Break(alpha));
        }
        let known = self.table.get(hash, ply);
        if let Some(entry) = known.filter(|entry| entry.settles(depth, alpha, beta)) {
            return Ok(Break(entry.score));
        }
        let (favourite, estimate) = (known.map_or(Spot::NONE, |entry| entry.best), self.estimate());
        if depth == ENDLESS {
            let is_alive = tactics::is_alive(&self.position);
            return Ok(if is_alive {
                Continue(Outset { favourite, lead: 0 })
            } else {
                Break(TIED)
            });
        }

        let estimate = known.map_or(estimate + TEMPO, |entry| entry.refines(estimate + TEMPO));
        let is_defending = faces_fork(&self.position);
        let may_guess = self.may_prune(depth) && window.is_null() && alpha.abs() < ALL_BUT_WON - 1;
        let futility = REVERSE_FUTILITY
            + depth.max(0) * REVERSE_FUTILITY_PER_PLY / PLY
            + if is_defending { REVERSE_FUTILITY_FACING_FORK } else { 0 };
        if may_guess && estimate - futility >= beta {
            return Ok(Break(estimate.midpoint(beta)));
        }
        let is_leaf = if is_defending {
            depth <= -DEFENCE_EXTENSION
        } else {
            depth <= 0 || may_guess && estimate + RAZORING + depth * RAZORING_PER_PLY / PLY < alpha
        };
        let tries_vcf = if is_leaf { estimate < beta } else { favourite == Spot::NONE };
        let win = if tries_vcf {
            tactics::vcf(&mut self.position, &mut self.budget, None)?
        } else {
            None
        };
        let leaf = |score, bound, best| Transposition { score, bound, depth: 0, best };
        let lead = if may_guess { (estimate - beta).clamp(-MOST_LEAD, MOST_LEAD) } else { 0 };
        match win {
            Some((score, best)) if is_leaf || score >= beta => {
                self.table.put(hash, ply, leaf(score, Bound::AtLeast, best));
                Ok(Break(score))
            }
            Some((_, favourite)) => Ok(Continue(Outset { favourite, lead })),
            None if is_leaf => {
                if known.is_none() && !is_defending {
                    let bound = if tries_vcf { Bound::Exact } else { Bound::AtLeast };
                    self.table.put(hash, ply, leaf(estimate, bound, Spot::NONE));
                }
                Ok(Break(estimate))
            }
            None => Ok(Continue(Outset { favourite, lead })),
        }
    }

    /// The network must have just estimated the position.
    #[inline(always)]
    fn search_moves(
        &mut self,
        depth: Depth,
        mut window: Window,
        Outset { favourite, lead }: Outset,
        buffer: &mut [Candidate],
    ) -> Result<Score, Stopped> {
        let (ply, may_prune) = (self.position.ply, self.may_prune(depth));
        let most_reduction =
            PRUNING + depth.max(0) * PRUNING_PER_PLY / PLY + lead * PRUNING_PER_LEAD / WHOLE;
        let widest_gap =
            if may_prune { LISTED_GAP + depth.max(0) * LISTED_GAP_PER_PLY / PLY } else { ANY_GAP };
        let (mut moves, buffer) = Moves::list(
            &self.position,
            &self.network,
            &self.refutations,
            favourite,
            widest_gap,
            buffer,
        );
        let share = if window.is_null() { WHOLE } else { PRINCIPAL_SHARE };
        let (cost, refund) =
            if faces_fork(&self.position) { (DEFENCE_COST, 0) } else { (MOVE_COST, FOUR_REFUND) };
        let (next_depth, share) = match depth {
            ENDLESS => (ENDLESS, 0),
            _ => (depth - cost - moves.doubt * DOUBT_COST / POLICY_ONE, share),
        };

        // A move that is not listed as a defence loses this soon, and none loses sooner.
        let score = -won_in(&self.position, 4);
        let mut best = Transposition { score, bound: Bound::AtMost, depth, best: favourite };
        let mut failed = Vec::<Spot, 8>::new();
        for rank in 1.. {
            let is_open =
                |it: &Candidate| ply != self.root_ply || !self.excluded.contains(it.spot());
            let Some(candidate) = moves.find(is_open) else { break };
            let (spot, gap) = (candidate.spot(), (moves.top - candidate.policy()).max(0));
            let reduction = (gap * GAP_REDUCTION + moves::log(rank) * RANK_REDUCTION) / POLICY_ONE;
            if may_prune && best.score > -ALL_BUT_WON && reduction > most_reduction {
                break;
            }
            let extra =
                moves::log(rank) * depth.max(0) * DEEP_RANK_REDUCTION / (8 * PLY * POLICY_ONE);
            let reduction = (rank > 1).then_some((reduction + extra) * share / WHOLE);
            let is_four = self.position.fours(self.position.mover).contains(spot);
            let next_depth = if is_four { (next_depth + refund).min(depth) } else { next_depth };

            self.budget.spend()?;
            self.table.prefetch(self.position.hash_with(spot));
            self.position.play(spot);
            let score = self.score_move(next_depth, reduction, window, buffer);
            self.position.undo();
            let score = score?;

            best.score = best.score.max(score);
            if score > window.alpha {
                (window.alpha, best.bound, best.best) = (score, Bound::Exact, spot);
                if ply == self.root_ply {
                    (self.root.best, self.root.score) = (spot, score.max(-ALL_BUT_WON));
                }
            }
            if score >= window.beta {
                best.bound = Bound::AtLeast;
                self.refutations.note(&self.position, spot, &failed, depth);
                break;
            }
            // Later ones were unlikely enough already.
            let _ = failed.push(spot);
        }
        // A loss is proven only once every move has been tried.
        if best.score < -ALL_BUT_WON && best.bound != Bound::AtLeast && !moves.is_complete {
            best.score = -ALL_BUT_WON;
        }
        self.table.put(self.position.hash, ply, best);
        Ok(best.score)
    }

    /// The score of the move just made. One with a `reduction` is searched that much less deep and
    /// with a null window, and in full only if it then looks better than the best so far.
    #[inline(always)]
    fn score_move(
        &mut self,
        depth: Depth,
        reduction: Option<Depth>,
        window: Window,
        buffer: &mut [Candidate],
    ) -> Result<Score, Stopped> {
        if let Some(reduction) = reduction {
            let null = Window { beta: window.alpha + 1, ..window }.flipped();
            let mut score = -self.search(depth - reduction, null, buffer)?;
            if score > window.alpha
                && score < DECIDED
                && reduction > SLIGHT_REDUCTION
                && depth > -PLY
            {
                score = -self.search(depth, null, buffer)?;
            }
            if !window.holds(score) {
                return Ok(score);
            }
        }
        Ok(-self.search(depth, window.flipped(), buffer)?)
    }

    fn may_prune(&self, depth: Depth) -> bool {
        depth != ENDLESS
            && self.position.frame.side > SMALL_SIDE
            && self.position.ply != self.root_ply
    }

    fn estimate(&mut self) -> Score {
        let luck = (Score::from((self.position.hash >> 32) as i16) * Score::from(self.blur)) >> 16;
        (self.network.estimate(&mut self.position) + luck).clamp(-ALL_BUT_WON / 2, ALL_BUT_WON / 2)
    }
}
