//! Iterative deepening over a principal variation search.

use super::arena::{Arena, MAX_PLY};
use super::moves::{self, Entry};
use super::rating::{FORK, FOUR, FOUR_AND_THREE, OPEN_THREE, TWO_THREES, WIN};
use super::spot::{MAX_SIDE, Spot};
use super::table::{Bound, Finding, Table};
use crate::cell::Cell;
use crate::opponent::dice::Dice;

pub(super) const MOVE_LIST_ENTRIES: usize = (MAX_PLY + 1) * MAX_SIDE * MAX_SIDE;
const NODES_PER_POLL: usize = 256;

/// For the side to move. A win scores `WON` less the plies from the root to its last mark.
type Score = i32;
const WON: Score = 30_000;
const DECIDED: Score = WON - 1_000;
const TIED: Score = 0;
/// Up to this much is added to an estimate by the seeded hash, to vary the play among equals.
const LUCK: Score = 7;

/// How much more is to be searched, in quarters of a quiet move.
type Depth = i32;
const MOVE: Depth = 4;
const MAX_DEPTH: Depth = 60 * MOVE;

pub(super) struct Searcher<'a> {
    arena: Arena<'a>,
    table: Table<'a>,
    should_stop: &'a mut dyn FnMut() -> bool,
    /// How many more positions may be visited.
    nodes_left: usize,
    /// The moves made on top of the game's.
    ply: usize,
}

/// The shell said stop, or the positions have run out.
struct Stopped;

impl<'a> Searcher<'a> {
    pub(super) fn new(
        arena: Arena<'a>,
        table: Table<'a>,
        nodes: usize,
        should_stop: &'a mut dyn FnMut() -> bool,
    ) -> Self {
        Self { arena, table, should_stop, nodes_left: nodes, ply: 0 }
    }

    /// Starts from `first`, and keeps it unless a finished search of another move is better.
    pub(super) fn best_move(&mut self, first: Spot, dice: Dice, buffer: &mut [Entry]) -> Cell {
        let (entries, buffer) = self.arena.list_moves(first, buffer);
        entries.sort_unstable_by_key(|&entry| {
            core::cmp::Reverse((entry >> 16, dice.roll(self.arena.cell_of(moves::spot_of(entry)))))
        });
        let deepest = MAX_DEPTH.min(2 * MOVE * (self.arena.now.free.iter().count() as Depth + 1));
        for depth in (MOVE..=deepest).step_by(MOVE as usize) {
            if !matches!(self.rank_root(entries, depth, buffer), Ok(false)) {
                break;
            }
        }
        self.arena.cell_of(entries.first().map_or(first, |&entry| moves::spot_of(entry)))
    }

    /// Brings the best move to the front, and returns whether the choice is now certain.
    fn rank_root(
        &mut self,
        entries: &mut [Entry],
        depth: Depth,
        buffer: &mut [Entry],
    ) -> Result<bool, Stopped> {
        let (mut best, mut lost) = (-WON, 0);
        for index in 0..entries.len() {
            let reduction = self.reduction(moves::spot_of(entries[index]), index) / 2;
            let score = self.try_move(
                moves::spot_of(entries[index]),
                index,
                depth - MOVE,
                reduction,
                (best, WON),
                buffer,
            )?;
            lost += usize::from(score < -DECIDED);
            if score > best {
                best = score;
                entries[..=index].rotate_right(1);
            }
        }
        Ok(best > DECIDED || lost + 1 >= entries.len())
    }

    /// Searches the move of that `index` in its list: later ones first with a null window and
    /// less deep by `reduction`, and in full only if they then look better than `alpha`.
    fn try_move(
        &mut self,
        spot: Spot,
        index: usize,
        depth: Depth,
        reduction: Depth,
        (alpha, beta): (Score, Score),
        buffer: &mut [Entry],
    ) -> Result<Score, Stopped> {
        self.after(spot, |searcher| {
            if index > 0 {
                let mut score = -searcher.search(depth - reduction, -alpha - 1, -alpha, buffer)?;
                if score > alpha && reduction > 0 {
                    score = -searcher.search(depth, -alpha - 1, -alpha, buffer)?;
                }
                if score <= alpha || score >= beta {
                    return Ok(score);
                }
            }
            Ok(-searcher.search(depth, -beta, -alpha, buffer)?)
        })
    }

    fn search(
        &mut self,
        depth: Depth,
        mut alpha: Score,
        beta: Score,
        buffer: &mut [Entry],
    ) -> Result<Score, Stopped> {
        if let Some(score) = self.settled() {
            return Ok(score);
        }
        let other = 1 - self.arena.now.mover;
        if self.arena.count(other, WIN) > 0
            && let Some(block) = self.arena.find(other, WIN)
        {
            return self
                .after(block, |searcher| Ok(-searcher.search(depth, -beta, -alpha, buffer)?));
        }
        let is_threatened = self.arena.count(other, FORK) > 0;
        let estimate = self.estimate();
        if depth <= 0 && (!is_threatened || depth <= -2 * MOVE) {
            return Ok(if estimate < beta {
                self.win_by_fours(None)?.unwrap_or(estimate)
            } else {
                estimate
            });
        }

        let hash = self.arena.now.hash;
        let known = self.table.get(hash);
        if let Some(score) = known.and_then(|finding| self.reuse(finding, depth, alpha, beta)) {
            return Ok(score);
        }
        let may_prune =
            !self.arena.is_small && beta - alpha == 1 && !is_threatened && beta.abs() < DECIDED;
        if may_prune
            && estimate - 30 * depth >= beta
            && self.arena.count(other, FOUR_AND_THREE) == 0
        {
            return Ok(estimate);
        }

        let (entries, buffer) =
            self.arena.list_moves(known.map_or(Spot::NONE, |finding| finding.best), buffer);
        if entries.is_empty() {
            return Ok(TIED);
        }
        let cost = if is_threatened { MOVE / 2 } else { MOVE };
        let (mut best, mut best_spot, mut bound) = (-WON, Spot::NONE, Bound::AtMost);
        for index in 0..entries.len() {
            if !self.arena.is_small
                && !is_threatened
                && best > -DECIDED
                && index as Depth >= 4 + depth
            {
                break;
            }
            let spot = moves::pick(entries, index);
            let reduction = if is_threatened { 0 } else { self.reduction(spot, index) };
            let score =
                self.try_move(spot, index, depth - cost, reduction, (alpha, beta), buffer)?;
            if score > best {
                (best, best_spot) = (score, spot);
            }
            if score >= beta {
                bound = Bound::AtLeast;
                break;
            }
            if score > alpha {
                (alpha, bound) = (score, Bound::Exact);
            }
        }
        let score = from_root(best, -(self.ply as Score)) as i16;
        self.table.put(hash, Finding { score, bound, depth: depth.max(0) as u8, best: best_spot });
        Ok(best)
    }

    /// Later moves get less depth, and threats lose less of it than quiet moves.
    fn reduction(&self, spot: Spot, index: usize) -> Depth {
        let lateness = (index as u32 + 1).pow(2).ilog2() as Depth;
        let is_threat = self.arena.rating(self.arena.now.mover, spot).threat >= OPEN_THREE;
        if is_threat || self.arena.is_small { lateness / 2 } else { lateness * 3 / 2 }
    }

    /// Looks for a win in which every move is a four. Each after the first builds on the one
    /// before, `previous`, which keeps unrelated fours from being tried in every order.
    fn win_by_fours(&mut self, previous: Option<Spot>) -> Result<Option<Score>, Stopped> {
        let (mover, other) = (self.arena.now.mover, 1 - self.arena.now.mover);
        if let Some(score) = self.settled() {
            return Ok((score > DECIDED).then_some(score));
        }
        let must_block = self.arena.count(other, WIN) > 0;
        let fours = self.arena.now.fours[mover];
        for spot in fours.iter() {
            let is_playable = if must_block {
                self.arena.rating(other, spot).threat == WIN
            } else {
                self.arena.can_follow_up(spot)
                    && previous.is_none_or(|previous| self.arena.are_in_reach(previous, spot))
            };
            if is_playable {
                let win = self.after(spot, |searcher| match searcher.arena.find(mover, WIN) {
                    Some(block) => {
                        searcher.after(block, |searcher| searcher.win_by_fours(Some(spot)))
                    }
                    None => Ok(None),
                })?;
                if win.is_some() {
                    return Ok(win);
                }
            }
        }
        Ok(None)
    }

    /// The score, if the threats on the board decide it or the search can go no deeper.
    fn settled(&self) -> Option<Score> {
        let (mover, other) = (self.arena.now.mover, 1 - self.arena.now.mover);
        let has = |side, threat| self.arena.count(side, threat) > 0;
        let won_in = |plies: usize| WON - (self.ply + plies) as Score;
        let other_has_no_four =
            || !has(other, FOUR) && !has(other, FOUR_AND_THREE) && !has(other, FORK);
        match self.arena.count(other, WIN) {
            _ if has(mover, WIN) => Some(won_in(1)),
            2.. => Some(-won_in(2)),
            0 if has(mover, FORK) => Some(won_in(3)),
            0 if (has(mover, FOUR_AND_THREE) || has(mover, TWO_THREES)) && other_has_no_four() => {
                Some(won_in(5))
            }
            _ => (self.ply + 2 >= MAX_PLY).then(|| self.estimate()),
        }
    }

    fn estimate(&self) -> Score {
        let luck = (self.arena.now.hash >> 32) as Score & LUCK;
        (self.arena.balance() + luck).clamp(-DECIDED / 2, DECIDED / 2)
    }

    /// A stored score, if it settles this node. A proven result holds at any depth.
    fn reuse(&self, finding: Finding, depth: Depth, alpha: Score, beta: Score) -> Option<Score> {
        let score = from_root(finding.score.into(), self.ply as Score);
        let is_deep_enough = Depth::from(finding.depth) >= depth;
        let fails_high =
            finding.bound != Bound::AtMost && score >= beta && (is_deep_enough || score > DECIDED);
        let fails_low = finding.bound != Bound::AtLeast
            && score <= alpha
            && (is_deep_enough || score < -DECIDED);
        (fails_high || fails_low).then_some(score)
    }

    /// Runs `explore` with a mark on `spot`.
    fn after<T>(
        &mut self,
        spot: Spot,
        explore: impl FnOnce(&mut Self) -> Result<T, Stopped>,
    ) -> Result<T, Stopped> {
        self.nodes_left = self.nodes_left.checked_sub(1).ok_or(Stopped)?;
        if self.nodes_left.is_multiple_of(NODES_PER_POLL) && (self.should_stop)() {
            return Err(Stopped);
        }
        let before = self.arena.now;
        self.arena.play(spot);
        self.ply += 1;
        let result = explore(self);
        self.ply -= 1;
        self.arena.restore(&before);
        result
    }
}

/// The table counts the plies to a win from its own position, which is `ply` from the root.
fn from_root(score: Score, ply: Score) -> Score {
    if score.abs() > DECIDED { score - score.signum() * ply } else { score }
}
