//! Monte Carlo tree search, for more than two players or for long lines.
//!
//! With several rivals there is no best reply to assume, so they are taken to play much as
//! `normal` does, with some luck. Only the searcher's own choices make up the tree.

use core::cmp::Reverse;

use bytemuck::{Pod, Zeroable};
use heapless::Vec;

use super::Verdict;
use super::limits::{Budget, Stopped};
use super::mcts_position::{MctsPosition, SHORT_LINE, THREAT, Worth};
use super::memory::Memory;
use super::prospect::Chances;
use super::scene::Scene;
use super::spot::{SPOTS, Spot};
use crate::cell::Cell;
use crate::player::Player;
use crate::seed::Seed;

/// How many of its likeliest moves the searcher chooses among.
const CHOICES: usize = 12;
/// A game is played on for this many rounds, or for as many moves as there is room for.
const ROUNDS: usize = 8;
const MOST_MOVES: usize = 64;
const MOST_NODES: usize = 1 << 13;

/// What a game is worth to the searcher: nothing if another wins.
type Reward = u32;
const WON: Reward = 256;
const UNDECIDED: Reward = 64;
/// A win is worth this much less for each round that it takes.
const DELAY: Reward = 8;
/// How much a move that has been tried less is favoured.
const CURIOSITY: Reward = 48;
/// Added to the worth of a cell that makes two threats.
const FORK: Worth = 4 * THREAT;
/// Up to this much is added to a cell's appeal by luck.
const LUCK: Worth = 31;

/// What has come of one of the searcher's moves. It is found by the hash of the position after it.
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
    appeals: &'a mut [Worth; SPOTS],
    /// The moves of the game that is being played on.
    path: &'a mut [Spot; MOST_MOVES],
    dice: Seed,
}

/// `None` if there is nothing to choose between, or no time to. For an analysis, which leaves out
/// the moves `besides`, even a forced move gets a score.
pub(super) fn think(
    scene: &Scene<'_>,
    mut memory: Memory<'_>,
    budget: &mut Budget<'_, '_>,
    besides: Option<&[Cell]>,
) -> Option<Verdict> {
    let position = MctsPosition::new(scene, &mut memory);
    let (appeals, path) = (memory.zeroed(), memory.zeroed());
    let nodes = memory.take((memory.0.len() / 2).min(MOST_NODES));
    bytemuck::fill_zeroes(nodes);
    let mut tree =
        Tree { position, nodes, appeals, path, dice: scene.seed.mixed(scene.mark_count as u64) };
    let mut choices = tree.choices();
    // Worths cannot tell how far along a long line is, and `normal` can, so its move goes first.
    if scene.rules.win_length().get() > SHORT_LINE
        && let Some(plain) = tree.position.frame.spot_of((scene.focus)())
    {
        let others = choices.iter().copied().filter(|&spot| spot != plain);
        choices = [plain].into_iter().chain(others).take(CHOICES).collect();
    }
    let frame = tree.position.frame;
    choices.retain(|&spot| besides.is_none_or(|cells| !cells.contains(&frame.cell_of(spot))));
    let fewest = if besides.is_some() { 1 } else { 2 };
    // The root's results are kept apart, where no other node can push them out.
    let mut results = [Node::zeroed(); CHOICES];
    while choices.len() >= fewest && results.iter().all(|result| result.rewards < Reward::MAX / 2) {
        let index = most_urgent(&results[..choices.len()]);
        let Ok(reward) = tree.play_on(choices[index], budget) else { break };
        results[index].visits += 1;
        results[index].rewards += reward;
    }
    let (&spot, result) =
        choices.iter().zip(results).min_by_key(|(_, result)| Reverse(result.visits))?;
    Some(Verdict {
        cell: frame.cell_of(spot),
        score: result.rewards.checked_div(result.visits)?.cast_signed() - UNDECIDED.cast_signed(),
        is_score_known: frame.shows_all(scene),
        is_proven: false,
        positions: budget.spent,
    })
}

/// What a verdict's score means between two players, to whom a game that is left undecided is even.
pub(super) fn chances(score: i32) -> Chances {
    let to_end = if score < 0 { UNDECIDED } else { WON - 2 * DELAY - UNDECIDED };
    Chances::estimated(50 + 50 * score / to_end.cast_signed())
}

/// Which move to try next, of some that are listed likeliest first.
fn most_urgent(nodes: &[Node]) -> usize {
    let spread = CURIOSITY * (nodes.iter().map(|node| node.visits).sum::<u32>() + 1).isqrt();
    let urgency = |&index: &usize| {
        let Node { visits, rewards, .. } = nodes[index];
        Reverse(
            16 * ((rewards + UNDECIDED) / (visits + 1))
                + 64 * spread / (visits + 1) / (index as u32 + 8),
        )
    };
    (0..nodes.len()).min_by_key(urgency).unwrap_or(0)
}

impl Tree<'_> {
    /// Plays one game on from `first`, learns from it, and takes it back unless it is stopped.
    fn play_on(&mut self, first: Spot, budget: &mut Budget<'_, '_>) -> Result<Reward, Stopped> {
        let (searcher, players) =
            (self.position.mover, usize::from(self.position.rules.players().get()));
        // A move here takes as long as this many positions of a duel.
        let cost = 1
            + (players * usize::from(self.position.frame.side) / 64) as u16
            + self.position.rules.win_length().get() / 4;
        let (mut length, mut tree_length, mut reward) = (0, 1, UNDECIDED);
        let mut next = Some(first);
        while let Some(spot) = next.take().filter(|_| length < MOST_MOVES.min(ROUNDS * players)) {
            (0..cost).try_for_each(|_| budget.spend())?;
            self.position.play(spot);
            self.path[length] = spot;
            length += 1;
            let mover = self.position.mover;
            if self.position.winning_spot(mover).is_some() {
                reward =
                    if mover == searcher { WON - DELAY * (length / players) as Reward } else { 0 };
            } else if mover == searcher && tree_length + players > length {
                let choices = self.choices();
                let nodes: Vec<Node, CHOICES> =
                    choices.iter().map(|&spot| *self.node(self.position.hash_with(spot))).collect();
                let index = most_urgent(&nodes);
                next = choices.get(index).copied();
                // The tree grows by one node a game.
                tree_length =
                    length + usize::from(nodes.get(index).is_some_and(|node| node.visits > 0));
            } else {
                next = self.likely_move();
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

    /// The node with this hash, which takes the place of any other there.
    fn node(&mut self, hash: u64) -> &mut Node {
        let (check, index) = ((hash >> 32) as u32, hash as usize % self.nodes.len());
        let node = &mut self.nodes[index];
        if node.check != check {
            *node = Node { check, visits: 0, rewards: 0 };
        }
        node
    }

    /// The mover's best-looking moves, likeliest first.
    fn choices(&mut self) -> Vec<Spot, CHOICES> {
        if let Some(block) = self.block() {
            return Vec::from_array([block]);
        }
        self.appraise(0);
        let mut choices = Vec::new();
        while let Some(spot) = self.most_appealing().filter(|_| !choices.is_full()) {
            self.appeals[spot.index()] = 0;
            choices.extend([spot]);
        }
        choices
    }

    /// The block of the soonest win, or else the most appealing cell, if any is of use to anyone.
    fn likely_move(&mut self) -> Option<Spot> {
        self.block().or_else(|| {
            self.appraise(LUCK);
            self.most_appealing()
        })
    }

    fn block(&self) -> Option<Spot> {
        self.in_turn().find_map(|player| self.position.winning_spot(player))
    }

    fn in_turn(&self) -> impl Iterator<Item = Player> + use<> {
        let (players, first) = (self.position.rules.players(), self.position.mover.index());
        (0..usize::from(players.get())).map(move |wait| players.mover(first + wait))
    }

    /// Rates each cell by what the mover gains there, and what the others lose, the next above all.
    fn appraise(&mut self, luck: Worth) {
        let end = self.end();
        self.appeals[..end].fill(0);
        for (wait, player) in self.in_turn().enumerate() {
            let weight = [5, 4, 2][wait.min(2)];
            for (appeal, &worth) in self.appeals[..end].iter_mut().zip(self.position.worths(player))
            {
                let worth = worth.min(8 * THREAT) + if worth >= 2 * THREAT { FORK } else { 0 };
                *appeal = appeal.saturating_add(weight * worth);
            }
        }
        self.dice = self.dice.mixed(0);
        let (mut roll, stride) = (self.dice.0 as u16, (self.dice.0 >> 16) as u16);
        for appeal in &mut self.appeals[..end] {
            roll = roll.wrapping_add(stride);
            let bonus = if *appeal > 0 { roll.wrapping_mul(roll) >> 8 & luck } else { 0 };
            *appeal = appeal.saturating_add(bonus);
        }
    }

    fn most_appealing(&self) -> Option<Spot> {
        let appeals = &self.appeals[..self.end()];
        let most = appeals.iter().fold(0, |most, &appeal| most.max(appeal));
        let spot = Spot(appeals.iter().position(|&appeal| appeal == most)? as u16);
        self.position.is_free(spot).then_some(spot).filter(|_| most > 0)
    }

    /// One past the last spot of the frame.
    fn end(&self) -> usize {
        Spot::new(self.position.frame.side - 1, self.position.frame.side).index()
    }
}
