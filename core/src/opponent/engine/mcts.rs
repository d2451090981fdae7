//! Monte Carlo tree search, for more than two players or for long lines.
//!
//! With several rivals there is no single best reply to assume. So in a playout they move much as
//! `normal` does, with some noise, and the tree holds only the searching player's moves.

use core::cmp::Reverse;

use bytemuck::{Pod, Zeroable};
use heapless::Vec;

use super::Verdict;
use super::arena::Arena;
use super::limits::{Budget, Stopped};
use super::mcts_position::{MctsPosition, SHORT_LINE, THREAT, Value};
use super::prospect::Chances;
use super::region::{SQUARES, Square};
use crate::cell::Cell;
use crate::opponent::snapshot::Snapshot;
use crate::player::Player;
use crate::seed::Seed;

/// How many of the likeliest moves a node of the tree has.
const CHOICES: usize = 12;
/// A playout lasts this many rounds, but no more than [`MAX_MOVES`] moves.
const ROUNDS: usize = 8;
const MAX_MOVES: usize = 64;
const MAX_NODES: usize = 1 << 13;

/// A playout's result for the searching player. It is 0 if another player wins.
type Reward = u32;
const WON: Reward = 256;
const UNDECIDED: Reward = 64;
/// A win is worth this much less for each round that it takes.
const DELAY_PENALTY: Reward = 8;
/// How strongly moves with few visits are favoured.
const EXPLORATION: Reward = 48;
/// Added to the value of a cell that makes two threats.
const FORK: Value = 4 * THREAT;
/// The most noise that is added to a cell's prior in a playout.
const NOISE: Value = 31;

/// The results of one of the searching player's moves, keyed by the hash of the position after it.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Node {
    check: u32,
    visits: u32,
    rewards: Reward,
}

struct Tree<'a> {
    position: MctsPosition<'a>,
    nodes: &'a mut [Node],
    priors: &'a mut [Value; SQUARES],
    /// The moves of the current playout.
    path: &'a mut [Square; MAX_MOVES],
    rng: Seed,
}

/// The most visited move. `None` if there is at most one candidate, or if no playout finished.
///
/// An analysis passes `excluded`, the moves to leave out. It gets a score even for a single
/// candidate.
pub(super) fn think(
    snapshot: &Snapshot<'_>,
    mut memory: Arena<'_>,
    budget: &mut Budget<'_, '_>,
    excluded: Option<&[Cell]>,
) -> Option<Verdict> {
    let position = MctsPosition::new(snapshot, &mut memory);
    let (priors, path) = (memory.zeroed(), memory.zeroed());
    let nodes = memory.take((memory.0.len() / 2).min(MAX_NODES));
    bytemuck::fill_zeroes(nodes);
    let mut tree = Tree {
        position,
        nodes,
        priors,
        path,
        rng: snapshot.seed.mixed(snapshot.mark_count as u64),
    };
    let mut choices = tree.choices();
    // Cell values do not show a long line's progress. `normal` does see it, so its move goes first.
    if snapshot.rules.win_length().get() > SHORT_LINE
        && let Some(normal_move) = tree.position.region.square_of((snapshot.focus)())
    {
        let others = choices.iter().copied().filter(|&square| square != normal_move);
        choices = [normal_move].into_iter().chain(others).take(CHOICES).collect();
    }
    let region = tree.position.region;
    choices.retain(|&square| excluded.is_none_or(|cells| !cells.contains(&region.cell_of(square))));
    let min_choices = if excluded.is_some() { 1 } else { 2 };
    // The root's nodes are kept out of the hash table, where others could replace them.
    let mut results = [Node::zeroed(); CHOICES];
    while choices.len() >= min_choices
        && results.iter().all(|result| result.rewards < Reward::MAX / 2)
    {
        let index = select(&results[..choices.len()]);
        let Ok(reward) = tree.playout(choices[index], budget) else { break };
        results[index].visits += 1;
        results[index].rewards += reward;
    }
    let (&square, result) =
        choices.iter().zip(results).min_by_key(|(_, result)| Reverse(result.visits))?;
    Some(Verdict {
        cell: region.cell_of(square),
        score: result.rewards.checked_div(result.visits)?.cast_signed() - UNDECIDED.cast_signed(),
        is_score_known: region.covers_all_marks(snapshot),
        is_proven: false,
        positions: budget.nodes,
    })
}

/// Converts a verdict's score to chances in a two-player game. An undecided playout counts as even.
pub(super) fn chances(score: i32) -> Chances {
    let to_end = if score < 0 { UNDECIDED } else { WON - 2 * DELAY_PENALTY - UNDECIDED };
    Chances::estimated(50 + 50 * score / to_end.cast_signed())
}

/// The index of the node to visit next, by a PUCT formula. `nodes` are in order of their priors.
fn select(nodes: &[Node]) -> usize {
    let exploration = EXPLORATION * (nodes.iter().map(|node| node.visits).sum::<u32>() + 1).isqrt();
    let priority = |&index: &usize| {
        let Node { visits, rewards, .. } = nodes[index];
        Reverse(
            16 * ((rewards + UNDECIDED) / (visits + 1))
                + 64 * exploration / (visits + 1) / (index as u32 + 8),
        )
    };
    (0..nodes.len()).min_by_key(priority).unwrap_or(0)
}

impl Tree<'_> {
    /// Runs one playout that starts with `first`, updates the tree, and takes the moves back. If it
    /// is stopped, the moves stay on the board.
    fn playout(&mut self, first: Square, budget: &mut Budget<'_, '_>) -> Result<Reward, Stopped> {
        let (root_player, players) =
            (self.position.mover, usize::from(self.position.rules.players().get()));
        // A move here takes as long as this many alpha-beta nodes.
        let cost = 1
            + (players * usize::from(self.position.region.side) / 64) as u16
            + self.position.rules.win_length().get() / 4;
        let (mut length, mut tree_length, mut reward) = (0, 1, UNDECIDED);
        let mut next = Some(first);
        while let Some(square) = next.take().filter(|_| length < MAX_MOVES.min(ROUNDS * players)) {
            (0..cost).try_for_each(|_| budget.count_node())?;
            self.position.play(square);
            self.path[length] = square;
            length += 1;
            let mover = self.position.mover;
            if self.position.winning_square(mover).is_some() {
                reward = if mover == root_player {
                    WON - DELAY_PENALTY * (length / players) as Reward
                } else {
                    0
                };
            } else if mover == root_player && tree_length + players > length {
                let choices = self.choices();
                let nodes: Vec<Node, CHOICES> = choices
                    .iter()
                    .map(|&square| *self.node(self.position.hash_with(square)))
                    .collect();
                let index = select(&nodes);
                next = choices.get(index).copied();
                // The tree grows by one node for each playout.
                tree_length =
                    length + usize::from(nodes.get(index).is_some_and(|node| node.visits > 0));
            } else {
                next = self.playout_move();
            }
        }
        for index in (0..length).rev() {
            let hash = self.position.hash;
            self.position.undo(self.path[index]);
            if index % players == 0 && index <= tree_length {
                let node = self.node(hash);
                (node.visits, node.rewards) = (node.visits + 1, node.rewards + reward);
            }
        }
        Ok(reward)
    }

    /// The node for `hash`. It replaces any other node in its slot.
    fn node(&mut self, hash: u64) -> &mut Node {
        let (check, index) = ((hash >> 32) as u32, hash as usize % self.nodes.len());
        let node = &mut self.nodes[index];
        if node.check != check {
            *node = Node { check, visits: 0, rewards: 0 };
        }
        node
    }

    /// The mover's best-looking moves, likeliest first.
    fn choices(&mut self) -> Vec<Square, CHOICES> {
        if let Some(block) = self.block() {
            return Vec::from_array([block]);
        }
        self.compute_priors(0);
        let mut choices = Vec::new();
        while let Some(square) = self.highest_prior().filter(|_| !choices.is_full()) {
            self.priors[square.index()] = 0;
            choices.extend([square]);
        }
        choices
    }

    /// A playout's move: the block of the soonest win, or else the cell with the highest prior.
    /// `None` if no cell has a value to anyone.
    fn playout_move(&mut self) -> Option<Square> {
        self.block().or_else(|| {
            self.compute_priors(NOISE);
            self.highest_prior()
        })
    }

    fn block(&self) -> Option<Square> {
        self.in_turn().find_map(|player| self.position.winning_square(player))
    }

    fn in_turn(&self) -> impl Iterator<Item = Player> + use<> {
        let (players, first) = (self.position.rules.players(), self.position.mover.index());
        (0..usize::from(players.get())).map(move |turns_away| players.mover(first + turns_away))
    }

    /// Sets each cell's prior to what the mover gains there plus what the others lose. The next
    /// player counts most.
    fn compute_priors(&mut self, noise: Value) {
        let end = self.end();
        self.priors[..end].fill(0);
        for (turns_away, player) in self.in_turn().enumerate() {
            let weight = [5, 4, 2][turns_away.min(2)];
            for (prior, &value) in self.priors[..end].iter_mut().zip(self.position.values(player)) {
                let value = value.min(8 * THREAT) + if value >= 2 * THREAT { FORK } else { 0 };
                *prior = prior.saturating_add(weight * value);
            }
        }
        self.rng = self.rng.mixed(0);
        let (mut roll, stride) = (self.rng.0 as u16, (self.rng.0 >> 16) as u16);
        for prior in &mut self.priors[..end] {
            roll = roll.wrapping_add(stride);
            let bonus = if *prior > 0 { roll.wrapping_mul(roll) >> 8 & noise } else { 0 };
            *prior = prior.saturating_add(bonus);
        }
    }

    fn highest_prior(&self) -> Option<Square> {
        let priors = &self.priors[..self.end()];
        let highest = priors.iter().fold(0, |highest, &prior| highest.max(prior));
        let square = Square(priors.iter().position(|&prior| prior == highest)? as u16);
        self.position.is_free(square).then_some(square).filter(|_| highest > 0)
    }

    /// One past the last square of the region.
    fn end(&self) -> usize {
        Square::new(self.position.region.side - 1, self.position.region.side).index()
    }
}
