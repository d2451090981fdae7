//! The search for two players: iterative deepening over a principal variation search. The less
//! likely the network finds a move, the more depth it costs.
//!
//! A "four" is one mark short of a winning line and a "three" is two short, whatever the winning
//! length. A VCF is a victory by continuous fours.

use core::ops::ControlFlow::{self, Break, Continue};

use heapless::Vec;

use super::arena::Arena;
use super::history::HistoryTables;
use super::limits::{Budget, Stopped};
use super::move_picker::{self, ANY_GAP, Candidate, MovePicker};
use super::network::{Network, POLICY_ONE, faces_fork};
use super::params::*;
use super::pattern::Threat;
use super::position::Position;
use super::region::{Square, SquareSet};
use super::score::{
    DECIDED, Depth, LIKELY_WON, MAX_DEPTH, PLY, SOLVE_DEPTH, Score, ScoreWindow, TIED, WON,
};
use super::tactics::{self, won_in};
use super::transposition::{Bound, TableEntry, TranspositionTable};
use crate::opponent::levels::SearchHandicap;

/// On boards up to this size, nothing is pruned unless that is proven safe.
pub(super) const SMALL_SIDE: u16 = 7;
/// With no more free cells than this, it is worth trying to search to the end of the game.
pub(super) const SOLVABLE_CELLS: u16 = 25;

/// The result of a search.
#[derive(Clone, Copy)]
pub(super) struct SearchResult {
    pub(super) best: Square,
    pub(super) score: Score,
    /// Whether the score is the result of best play, and not just a bound or an estimate.
    pub(super) is_exact: bool,
}

/// What is known of a node before its moves are searched.
#[derive(Clone, Copy)]
struct NodeInfo {
    /// The move to try first, or [`Square::NONE`]. It is usually from the transposition table.
    tt_move: Square,
    /// How far the evaluation is above beta, or 0 at a node that may not prune by it.
    eval_margin: Score,
}

pub(super) struct Searcher<'a, 'b> {
    pub(super) position: Position<'a>,
    pub(super) budget: Budget<'a, 'b>,
    /// Each evaluation is moved by up to half of this, by the seeded hash. A little noise varies
    /// the play among equal moves.
    pub(super) noise: u16,
    /// Moves to skip at the root. If there are any, the mover may have no win or block to make.
    pub(super) excluded: SquareSet,
    network: Network<'a>,
    table: TranspositionTable<'a>,
    history: HistoryTables<'a>,
    /// The best result so far at the root, which is at `root_ply`.
    root: SearchResult,
    root_ply: usize,
}

impl<'a, 'b> Searcher<'a, 'b> {
    pub(super) fn new(
        position: Position<'a>,
        network: Network<'a>,
        budget: Budget<'a, 'b>,
        mut memory: Arena<'a>,
        searches: u8,
    ) -> Self {
        let history = HistoryTables::new(&position, &mut memory);
        let table = TranspositionTable::new(memory.0, searches);
        let root = SearchResult { best: Square::NONE, score: TIED, is_exact: false };
        let (noise, excluded) = (SearchHandicap::NONE.noise, SquareSet::EMPTY);
        Self { position, budget, noise, excluded, network, table, history, root, root_ply: 0 }
    }

    /// Searches a position that has a free cell, visiting at most `positions` nodes.
    pub(super) fn find_best(&mut self, positions: u32, buffer: &mut [Candidate]) -> SearchResult {
        let (positions, start) = (positions.min(self.budget.left()), self.budget.nodes);
        self.root_ply = self.position.ply;
        let (first_guess, _) = self.first_guess(buffer);
        self.root = first_guess;
        if first_guess.is_exact {
            return first_guess;
        }
        // Endgame solver: spend up to half of the nodes on searching to the end of the game.
        if self.position.free_count <= SOLVABLE_CELLS {
            self.budget.allow(positions / 2);
            match self.search(SOLVE_DEPTH, ScoreWindow::around(TIED, WON), buffer) {
                Ok(score) => return SearchResult { score, is_exact: true, ..self.root },
                Err(Stopped) => self.root = first_guess,
            }
        }
        self.budget.allow(positions - (self.budget.nodes - start));
        // Iterative deepening, until the nodes run out or the result is proven.
        let mut depth = PLY;
        while depth <= MAX_DEPTH && self.aspiration_search(depth, buffer).is_ok() {
            if self.root.score.abs() > DECIDED {
                break;
            }
            depth += DEPTH_PER_ITERATION;
        }
        self.root
    }

    /// What to play if there is no time to search, and how many moves there are to choose from.
    pub(super) fn first_guess(&mut self, buffer: &mut [Candidate]) -> (SearchResult, usize) {
        let eval = self.evaluate();
        let position = &self.position;
        let (mover, other) = (position.mover, position.mover.other());
        let proven = tactics::static_result(position)
            .filter(|_| self.excluded == SquareSet::EMPTY || position.has(other, Threat::Win));
        let find_threat = |side, threat| {
            let focus = position.region.focus.and_then(|focus| position.region.square_of(focus));
            let mut squares = focus.into_iter().chain(position.region.squares());
            let is_legal = |square| position.is_free(square) && position.allows(square);
            squares.find(|&square| is_legal(square) && position.threat(side, square) == threat)
        };
        let forced = find_threat(mover, Threat::Win)
            .or_else(|| find_threat(other, Threat::Win))
            .or_else(|| {
                let threats = [Threat::Fork, Threat::FourAndThree, Threat::TwoThrees];
                proven
                    .and_then(|_| threats.into_iter().find_map(|threat| find_threat(mover, threat)))
            });
        let (moves, _) =
            MovePicker::list(position, &self.network, &self.history, Square::NONE, ANY_GAP, buffer);
        let choices = if forced.is_some() { 1 } else { moves.len() };
        let best =
            forced.or(moves.map(Candidate::square).find(|&square| !self.excluded.contains(square)));
        let exact = proven.or(best.is_none().then(|| -won_in(position, 4)));
        let best =
            best.or(position.find(other, Threat::Fork).filter(|&fork| position.allows(fork)));
        let best = best.or_else(|| position.fouls().and(position.moves().next()));
        let score = exact.unwrap_or(eval);
        (
            SearchResult { best: best.unwrap_or(Square::NONE), score, is_exact: exact.is_some() },
            choices,
        )
    }

    /// One iteration at the root, with an aspiration window round the last score. The window widens
    /// until the score falls inside it.
    fn aspiration_search(&mut self, depth: Depth, buffer: &mut [Candidate]) -> Result<(), Stopped> {
        let mut margin = if depth < ASPIRATION_DEPTH { 2 * WON } else { ASPIRATION };
        let mut guess = self.root.score;
        loop {
            let window = ScoreWindow::around(guess, margin);
            guess = self.search(depth, window, buffer)?;
            if window.contains(guess) || guess > DECIDED {
                self.root.score = guess;
                return Ok(());
            }
            margin = if guess.abs() >= LIKELY_WON { 2 * WON } else { margin * 2 };
        }
    }

    /// Searches one node. It returns a score beyond [`DECIDED`] only if that is proven.
    fn search(
        &mut self,
        depth: Depth,
        window: ScoreWindow,
        buffer: &mut [Candidate],
    ) -> Result<Score, Stopped> {
        let is_root = self.position.ply == self.root_ply;
        // Static result: the threats on the board already decide the game.
        if let Some(score) = tactics::static_result(&self.position).filter(|_| !is_root) {
            return Ok(score);
        }
        if self.position.is_too_deep() || buffer.len() < self.position.free_count.into() {
            return if depth == SOLVE_DEPTH { Err(Stopped) } else { Ok(self.evaluate()) };
        }
        // Forced move: blocking a win costs no depth.
        if let Some(block) = self.position.find(self.position.mover.other(), Threat::Win) {
            self.budget.count_node()?;
            self.position.play(block);
            let score = self.search(depth, window.flipped(), buffer);
            self.position.undo();
            return Ok(-score?);
        }
        let node = if is_root {
            self.evaluate();
            NodeInfo { tt_move: self.root.best, eval_margin: 0 }
        } else {
            match self.prune_node(depth, window)? {
                Break(score) => return Ok(score),
                Continue(node) => node,
            }
        };
        // Internal iterative reduction: search a node with no move to try first less deep.
        let is_reduced = node.tt_move == Square::NONE && depth > 2 * PLY && depth != SOLVE_DEPTH;
        let depth = if is_reduced { depth - NO_TT_MOVE_REDUCTION } else { depth };
        self.search_moves(depth, window, node, buffer)
    }

    /// The pruning that comes before a node's moves. `Break` has the node's score, and `Continue`
    /// has what the search of its moves needs.
    fn prune_node(
        &mut self,
        depth: Depth,
        window: ScoreWindow,
    ) -> Result<ControlFlow<Score, NodeInfo>, Stopped> {
        let (ScoreWindow { alpha, beta }, hash, ply) =
            (window, self.position.hash, self.position.ply);
        // Mate distance pruning: `static_result` has already found any win in under five plies.
        if won_in(&self.position, 5) <= alpha {
            return Ok(Break(alpha));
        }
        // Transposition table cutoff.
        let tt_entry = self.table.get(hash, ply);
        if let Some(entry) = tt_entry.filter(|entry| entry.gives_cutoff(depth, alpha, beta)) {
            return Ok(Break(entry.score));
        }
        let (tt_move, eval) = (tt_entry.map_or(Square::NONE, |entry| entry.best), self.evaluate());
        // Dead position pruning, in the solver: if nobody can complete a line, it is a tie.
        if depth == SOLVE_DEPTH {
            return Ok(if tactics::is_winnable(&self.position) {
                Continue(NodeInfo { tt_move, eval_margin: 0 })
            } else {
                Break(TIED)
            });
        }

        let eval = tt_entry.map_or(eval + TEMPO, |entry| entry.corrected(eval + TEMPO));
        let is_defending = faces_fork(&self.position);
        let may_prune_by_eval =
            self.may_prune(depth) && window.is_null() && alpha.abs() < LIKELY_WON - 1;
        // Reverse futility pruning: the evaluation is so far above beta that no search is needed.
        let futility = REVERSE_FUTILITY
            + depth.max(0) * REVERSE_FUTILITY_PER_PLY / PLY
            + if is_defending { REVERSE_FUTILITY_FACING_FORK } else { 0 };
        if may_prune_by_eval && eval - futility >= beta {
            return Ok(Break(eval.midpoint(beta)));
        }
        // Defence extension: a side that faces a fork is searched past the horizon.
        let is_leaf = if is_defending {
            depth <= -DEFENCE_EXTENSION
        } else {
            // Razoring: a node far below alpha is treated as a leaf.
            depth <= 0
                || may_prune_by_eval && eval + RAZORING + depth * RAZORING_PER_PLY / PLY < alpha
        };
        // Quiescence: look for a VCF at a leaf below beta, and at a node with no table move.
        let tries_vcf = if is_leaf { eval < beta } else { tt_move == Square::NONE };
        let win = if tries_vcf {
            tactics::vcf(&mut self.position, &mut self.budget, None)?
        } else {
            None
        };
        let leaf = |score, bound, best| TableEntry { score, bound, depth: 0, best };
        let eval_margin = if may_prune_by_eval {
            (eval - beta).clamp(-MAX_EVAL_MARGIN, MAX_EVAL_MARGIN)
        } else {
            0
        };
        match win {
            Some((score, best)) if is_leaf || score >= beta => {
                self.table.put(hash, ply, leaf(score, Bound::Lower, best));
                Ok(Break(score))
            }
            Some((_, tt_move)) => Ok(Continue(NodeInfo { tt_move, eval_margin })),
            None if is_leaf => {
                if tt_entry.is_none() && !is_defending {
                    let bound = if tries_vcf { Bound::Exact } else { Bound::Lower };
                    self.table.put(hash, ply, leaf(eval, bound, Square::NONE));
                }
                Ok(Break(eval))
            }
            None => Ok(Continue(NodeInfo { tt_move, eval_margin })),
        }
    }

    /// Searches a node's moves. The network must have just evaluated the position.
    #[inline(always)]
    fn search_moves(
        &mut self,
        depth: Depth,
        mut window: ScoreWindow,
        NodeInfo { tt_move, eval_margin }: NodeInfo,
        buffer: &mut [Candidate],
    ) -> Result<Score, Stopped> {
        let (ply, may_prune) = (self.position.ply, self.may_prune(depth));
        let max_reduction = LATE_MOVE_PRUNING
            + depth.max(0) * LATE_MOVE_PRUNING_PER_PLY / PLY
            + eval_margin * LATE_MOVE_PRUNING_PER_MARGIN / SCALE;
        // Policy pruning: moves that the network rates far below the best are not generated.
        let max_gap = if may_prune {
            POLICY_PRUNING + depth.max(0) * POLICY_PRUNING_PER_PLY / PLY
        } else {
            ANY_GAP
        };
        let (mut moves, buffer) = MovePicker::list(
            &self.position,
            &self.network,
            &self.history,
            tt_move,
            max_gap,
            buffer,
        );
        let share = if window.is_null() { SCALE } else { PV_REDUCTION_SHARE };
        // A move costs less depth if it defends against a fork, and more if the policy is unsure.
        let (cost, extension) = if faces_fork(&self.position) {
            (DEFENCE_COST, 0)
        } else {
            (MOVE_COST, FOUR_EXTENSION)
        };
        let (next_depth, share) = match depth {
            SOLVE_DEPTH => (SOLVE_DEPTH, 0),
            _ => (depth - cost - moves.uncertainty * UNCERTAINTY_COST / POLICY_ONE, share),
        };

        // A move that is not generated as a defence loses in four plies, and no move loses sooner.
        let score = -won_in(&self.position, 4);
        let mut best = TableEntry { score, bound: Bound::Upper, depth, best: tt_move };
        let mut failed = Vec::<Square, 8>::new();
        for rank in 1.. {
            let is_allowed = |candidate: &Candidate| {
                ply != self.root_ply || !self.excluded.contains(candidate.square())
            };
            let Some(candidate) = moves.find(is_allowed) else { break };
            let (square, gap) = (candidate.square(), (moves.top - candidate.policy()).max(0));
            let reduction =
                (gap * POLICY_REDUCTION + move_picker::log(rank) * RANK_REDUCTION) / POLICY_ONE;
            // Late move pruning: skip the remaining moves, unless all so far have lost.
            if may_prune && best.score > -LIKELY_WON && reduction > max_reduction {
                break;
            }
            // Late move reduction: every move after the first is searched less deep at first.
            let extra = move_picker::log(rank) * depth.max(0) * DEEP_RANK_REDUCTION
                / (8 * PLY * POLICY_ONE);
            let reduction = (rank > 1).then_some((reduction + extra) * share / SCALE);
            // Four extension: a four forces the reply, so it costs less depth.
            let is_four = self.position.fours(self.position.mover).contains(square);
            let next_depth = if is_four { (next_depth + extension).min(depth) } else { next_depth };

            self.budget.count_node()?;
            self.table.prefetch(self.position.hash_with(square));
            self.position.play(square);
            let score = self.search_move(next_depth, reduction, window, buffer);
            self.position.undo();
            let score = score?;

            best.score = best.score.max(score);
            if score > window.alpha {
                (window.alpha, best.bound, best.best) = (score, Bound::Exact, square);
                if ply == self.root_ply {
                    (self.root.best, self.root.score) = (square, score.max(-LIKELY_WON));
                }
            }
            // Beta cutoff.
            if score >= window.beta {
                best.bound = Bound::Lower;
                self.history.record_cutoff(&self.position, square, &failed, depth);
                break;
            }
            // Only the first few lose history. Later moves are ordered late enough already.
            let _ = failed.push(square);
        }
        // A loss is proven only once every move has been tried.
        if best.score < -LIKELY_WON && best.bound != Bound::Lower && !moves.is_complete {
            best.score = -LIKELY_WON;
        }
        self.table.put(self.position.hash, ply, best);
        Ok(best.score)
    }

    /// Principal variation search of the move just made. A move with a `reduction` is first
    /// searched that much less deep, with a null window. It is searched in full only if it then
    /// beats alpha.
    #[inline(always)]
    fn search_move(
        &mut self,
        depth: Depth,
        reduction: Option<Depth>,
        window: ScoreWindow,
        buffer: &mut [Candidate],
    ) -> Result<Score, Stopped> {
        if let Some(reduction) = reduction {
            let null = ScoreWindow { beta: window.alpha + 1, ..window }.flipped();
            let mut score = -self.search(depth - reduction, null, buffer)?;
            if score > window.alpha
                && score < DECIDED
                && reduction > SLIGHT_REDUCTION
                && depth > -PLY
            {
                score = -self.search(depth, null, buffer)?;
            }
            if !window.contains(score) {
                return Ok(score);
            }
        }
        Ok(-self.search(depth, window.flipped(), buffer)?)
    }

    /// Whether this node may use pruning that is not proven safe.
    fn may_prune(&self, depth: Depth) -> bool {
        depth != SOLVE_DEPTH
            && self.position.region.side > SMALL_SIDE
            && self.position.ply != self.root_ply
    }

    /// The network's evaluation plus noise, kept well below the score of any win.
    fn evaluate(&mut self) -> Score {
        let noise =
            (Score::from((self.position.hash >> 32) as i16) * Score::from(self.noise)) >> 16;
        (self.network.evaluate(&mut self.position) + noise).clamp(-LIKELY_WON / 2, LIKELY_WON / 2)
    }
}
