//! The search that plays levels 6 to 10 and that the coach uses. It allocates nothing, and works in
//! memory that the caller provides.
//!
//! Two players with a winning length from 3 to 6 get an alpha-beta search, guided by a small neural
//! network. Other games get Monte Carlo tree search (MCTS).

mod accumulator;
mod alpha_beta;
mod analysis;
mod arena;
mod assessment;
mod cell_lines;
mod fouls;
mod history;
mod limits;
mod line_keys;
mod mcts;
mod mcts_position;
mod move_picker;
mod network;
mod params;
mod pattern;
mod position;
mod prospect;
mod region;
mod scanner;
mod score;
mod tactics;
#[cfg(test)]
mod tests;
mod threat_search;
mod transposition;
#[cfg(feature = "tuning")]
pub mod tuning;
mod weights;

use core::fmt;

pub use analysis::Suggestion;
pub(crate) use analysis::{SuggestOptions, has_estimates};
pub(crate) use assessment::Assessment;
pub(crate) use cell_lines::CellLines;
pub use limits::Limits;
pub use prospect::{Chances, Prospect};
pub(crate) use scanner::{ScanProgress, ThreatScanner};
pub use threat_search::{Defence, ThreatWin, Undecided};

use super::levels::SearchHandicap;
use super::snapshot::{DynGame, Snapshot};
use crate::board::Storage;
use crate::cell::Cell;
use crate::game::Game;
use crate::player::Player;
use crate::rules::Rules;
use crate::seed::Seed;
use alpha_beta::{SMALL_SIDE, Searcher};
use arena::Arena;
use assessment::CacheEntry;
use limits::Budget;
use move_picker::Candidate;
use network::Network;
use pattern::Patterns;
use position::Position;
use region::{Region, Square};
use score::{DECIDED, WON};
use weights::Weights;

/// A move that is forced is searched only enough to give it a score.
const FORCED_MOVE_POSITIONS: u32 = 200;

/// The engine that plays [`Level::Hard`](crate::Level::Hard). Each [`think`](Self::think) reuses
/// what earlier ones found. The same calls in the same order give the same verdicts, unless a clock
/// ends them.
///
/// It searches winning lengths from 3 to 10, for any number of players. On a board larger than 30
/// by 30 it searches a region of that size, round the move that `normal` would make.
///
/// ```
/// use tictactoe_core::opponent::{Engine, Limits};
/// use tictactoe_core::{Game, Rules, Sparse};
///
/// let mut memory = vec![0; Engine::MIN_WORDS];
/// let mut engine = Engine::new(&mut memory).unwrap();
/// let game = Game::<Sparse<16>>::new(Rules::from_numbers(2, 4, 3)?);
///
/// let verdict = engine.think(&game, Limits::positions(10_000)).unwrap();
/// assert!(verdict.is_proven && verdict.score > 0);
/// # Ok::<(), tictactoe_core::RulesError>(())
/// ```
pub struct Engine<'a> {
    /// Says what is cached in `memory`: zeros for nothing, the rules and a count of alpha-beta
    /// searches, or the key of a [`ThreatScanner`]'s index. It is part of the caller's memory, so
    /// that [`Self::reborrow`] can share it.
    header: &'a mut [u64; 2],
    /// The positions that the coach has assessed. No search clears it.
    cache: &'a mut [CacheEntry],
    memory: &'a mut [u64],
    weights: &'a Weights,
}

/// The result of an [`Engine`]'s search.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Verdict {
    /// The move to make.
    pub cell: Cell,
    /// Above 0 if the mover is ahead. Only a forced result scores beyond 29,000 either way. It then
    /// scores 30,000 minus the most moves that the game can last, counting all the players' moves.
    pub score: i32,
    /// Whether `score` means anything. It does not if no search was made, or if the marks spread
    /// beyond the searched region of a large board. A score of 0 then does not mean an even game.
    pub is_score_known: bool,
    /// Whether best play is certain to end in a win, a tie or a loss as the score's sign says.
    pub is_proven: bool,
    /// How many positions were visited.
    pub positions: u32,
}

impl<'a> Engine<'a> {
    /// The least memory that an engine needs: 120 KiB. Any more goes to its transposition table,
    /// and from 240 KiB up also to a cache that makes a second review instant.
    pub const MIN_WORDS: usize = 15 << 10;

    /// An engine that works in `memory`, or `None` if that has fewer than [`Self::MIN_WORDS`]. The
    /// contents of `memory` do not matter.
    pub fn new(memory: &'a mut [u64]) -> Option<Self> {
        let is_enough = memory.len() >= Self::MIN_WORDS;
        let (cache, memory) = memory.split_at_mut(assessment::cache_words(memory.len()));
        let (header, memory) = memory.split_first_chunk_mut().filter(|_| is_enough)?;
        *header = [0; 2];
        cache.fill(0);
        Some(Self { header, cache: cache.as_chunks_mut().0, memory, weights: weights::FITTED? })
    }

    /// Searches for the player whose turn it is. `None` if the game is over.
    pub fn think<S: Storage>(&mut self, game: &Game<S>, mut limits: Limits<'_>) -> Option<Verdict> {
        let dyn_game: &dyn DynGame = game;
        (!game.is_over()).then(|| {
            dyn_game.with_snapshot(game.seed(), |snapshot| {
                self.think_on_snapshot(snapshot, &mut limits, SearchHandicap::NONE)
            })
        })
    }

    /// Searches a two-player position for the player who has the marks `own`. The position need not
    /// be one that taking turns could reach, and lines that are already complete are ignored. A
    /// large board is searched round a cell where either side can win or fork, or else round the
    /// last of `others`. In renju, `own` are O's marks if there are fewer of them, and otherwise X's.
    ///
    /// `None` if the rules are not for two players and a winning length from 3 to 6, or if no
    /// searched cell can be played.
    pub fn think_on_marks(
        &mut self,
        rules: Rules,
        own: &[Cell],
        others: &[Cell],
        mut limits: Limits<'_>,
    ) -> Option<Verdict> {
        // Interleave the two lists from their ends, so that the last of each are the latest two
        // moves.
        let paired = own.len().min(others.len());
        let (lone_own, lone_others) = (own.len() - paired, others.len() - paired);
        let mover = if rules.is_renju() && lone_others > 0 { Player::O } else { Player::X };
        let other = rules.players().after(mover);
        let mark = |index: usize| match index.checked_sub(lone_own + lone_others) {
            None if lone_own > 0 => (own[index], mover),
            None => (others[index], other),
            Some(turn) if turn % 2 == 0 => (own[lone_own + turn / 2], mover),
            Some(turn) => (others[lone_others + turn / 2], other),
        };
        let last = others.last().filter(|&&cell| rules.size().contains(cell));
        let snapshot = Snapshot {
            rules,
            seed: Seed(0),
            mover,
            mark_count: own.len() + others.len(),
            mark: &mark,
            focus: &|| last.copied().unwrap_or(rules.size().centre()),
        };
        match snapshot.mark_count {
            _ if !uses_alpha_beta(rules) => None,
            0 => Some(self.think_on_snapshot(&snapshot, &mut limits, SearchHandicap::NONE)),
            _ => {
                let urgent = Region::new(&snapshot).focus.and_then(|_| self.urgent_cell(&snapshot));
                let focus = urgent.unwrap_or_else(snapshot.focus);
                self.alpha_beta(
                    &Snapshot { focus: &|| focus, ..snapshot },
                    &mut limits,
                    SearchHandicap::NONE,
                )
            }
        }
    }

    /// A cell where a player can win, or else fork. Whoever moves sooner counts first.
    pub(crate) fn urgent_cell(&mut self, snapshot: &Snapshot<'_>) -> Option<Cell> {
        let mut progress = ScanProgress::default();
        let mut scanner = self.scanner(snapshot, &mut progress);
        scanner.skip_old_marks_if_slow();
        let win = snapshot.in_turn().find_map(|it| scanner.winning_cells(it).first().copied());
        win.or_else(|| snapshot.in_turn().take(2).find_map(|player| scanner.forking_cell(player)))
    }

    /// The same engine, borrowed for a shorter time.
    pub(crate) fn reborrow(&mut self) -> Engine<'_> {
        Engine {
            header: self.header,
            cache: self.cache,
            memory: self.memory,
            weights: self.weights,
        }
    }

    /// Makes the next search the same as a new engine's.
    pub fn forget(&mut self) {
        *self.header = [0; 2];
    }

    /// The score of a position of five in a row, by a search from scratch.
    #[cfg(feature = "club")]
    pub(super) fn score(
        &mut self,
        snapshot: &Snapshot<'_>,
        limits: &mut Limits<'_>,
    ) -> Option<i32> {
        self.forget();
        let last = snapshot.marks().next_back()?.0;
        let snapshot = &Snapshot { focus: &|| last, ..*snapshot };
        self.alpha_beta(snapshot, limits, SearchHandicap::NONE).map(|verdict| verdict.score)
    }

    /// Searches an unfinished game. Where no search applies, the move is the snapshot's focus.
    pub(super) fn think_on_snapshot(
        &mut self,
        snapshot: &Snapshot<'_>,
        limits: &mut Limits<'_>,
        handicap: SearchHandicap,
    ) -> Verdict {
        // On all but small boards, a search does not improve either side's first move.
        let verdict = if snapshot.mark_count < 2 && snapshot.rules.size().get() > SMALL_SIDE {
            None
        } else if uses_alpha_beta(snapshot.rules) {
            self.alpha_beta(snapshot, limits, handicap)
        } else if hard_searches(snapshot.rules) {
            self.mcts(snapshot, &mut limits.within(handicap.mcts_positions))
        } else {
            None
        };
        verdict.unwrap_or_else(|| Verdict {
            cell: (snapshot.focus)(),
            score: 0,
            is_score_known: false,
            is_proven: false,
            positions: 0,
        })
    }

    fn alpha_beta(
        &mut self,
        snapshot: &Snapshot<'_>,
        limits: &mut Limits<'_>,
        handicap: SearchHandicap,
    ) -> Option<Verdict> {
        let limits = &mut limits.within(handicap.alpha_beta_positions);
        let (mut searcher, buffer) = self.searcher(snapshot, limits);
        searcher.noise = handicap.noise;
        if searcher.position.move_count() == 0 {
            return None;
        }
        let positions =
            if searcher.first_guess(buffer).1 > 1 { u32::MAX } else { FORCED_MOVE_POSITIONS };
        let result = searcher.find_best(positions, buffer);
        let (region, positions) = (searcher.position.region, searcher.budget.nodes);
        if is_forbidden_from_outside(snapshot, region, result.best) {
            return None;
        }
        let is_proven = region.focus.is_none() && (result.is_exact || result.score.abs() > DECIDED);
        let max_score = if is_proven { WON } else { DECIDED };
        Some(Verdict {
            cell: region.cell_of(result.best),
            score: result.score.clamp(-max_score, max_score),
            is_score_known: (result.is_exact || positions > 0) && region.covers_all_marks(snapshot),
            is_proven,
            positions,
        })
    }

    fn mcts(&mut self, snapshot: &Snapshot<'_>, limits: &mut Limits<'_>) -> Option<Verdict> {
        let normal_move = (snapshot.focus)();
        let lines = self.lines_through(snapshot, normal_move);
        if lines.wins(snapshot.mover) {
            let (cell, score) = (normal_move, WON - 1);
            return Some(Verdict {
                cell,
                score,
                is_score_known: true,
                is_proven: true,
                positions: 0,
            });
        }
        if snapshot.mark_count == 0
            || snapshot.rules.players().iter().any(|player| lines.wins(player))
        {
            return None;
        }
        let snapshot = Snapshot { focus: &|| normal_move, ..*snapshot };
        mcts::think(&snapshot, self.scratch(), &mut Budget::new(limits), None)
    }

    /// Sets up an alpha-beta searcher, and a buffer for its lists of moves.
    fn searcher<'b, 'c>(
        &'b mut self,
        snapshot: &Snapshot<'_>,
        limits: &'b mut Limits<'c>,
    ) -> (Searcher<'b, 'c>, &'b mut [Candidate]) {
        let rules = snapshot.rules;
        let tag = u64::from(rules.size().get()) << 32
            | u64::from(rules.win_length().get()) << 16
            | u64::from(rules.variant());
        let is_cached = self.header[0] == tag;
        if !is_cached {
            self.memory.fill(0);
            *self.header = [tag, 0];
        }
        self.header[1] = self.header[1].wrapping_add(1);
        let buffer_length = (self.memory.len() / 5).min(1 << 13);
        let mut memory = Arena(self.memory);
        let patterns = Patterns::new(rules, &mut memory, is_cached);
        let position = Position::new(snapshot, patterns, &mut memory);
        let network = Network::new(self.weights, &mut memory);
        let buffer = memory.take(buffer_length);
        let searches = self.header[1] as u8;
        (Searcher::new(position, network, Budget::new(limits), memory, searches), buffer)
    }

    /// The four lines through `centre`.
    pub(crate) fn lines_through(&mut self, snapshot: &Snapshot<'_>, centre: Cell) -> CellLines<'_> {
        CellLines::new(snapshot.rules, centre, snapshot.marks(), self.scratch())
    }

    /// A scanner of `snapshot`, which must start with the marks that `progress` has already seen.
    pub(crate) fn scanner<'b>(
        &'b mut self,
        snapshot: &'b Snapshot<'_>,
        progress: &'b mut ScanProgress,
    ) -> ThreatScanner<'b> {
        ThreatScanner::new(snapshot, progress, self.header, Arena(self.memory))
    }

    /// All of the memory, for temporary use. Whatever was cached in it is lost.
    fn scratch(&mut self) -> Arena<'_> {
        self.forget();
        Arena(self.memory)
    }
}

impl fmt::Debug for Engine<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let words = self.header.len() + self.cache.as_flattened().len() + self.memory.len();
        f.debug_struct("Engine").field("words", &words).finish_non_exhaustive()
    }
}

/// Whether the engine searches under these rules. If not, levels 6 to 10 play as `normal`.
pub(crate) fn hard_searches(rules: Rules) -> bool {
    mcts_position::WIN_LENGTHS.contains(&rules.win_length().get())
}

fn uses_alpha_beta(rules: Rules) -> bool {
    rules.players().get() == 2 && pattern::WIN_LENGTHS.contains(&rules.win_length().get())
}

/// In renju on a large board, whether marks outside the region forbid the move that a search chose.
fn is_forbidden_from_outside(snapshot: &Snapshot<'_>, region: Region, square: Square) -> bool {
    region.focus.is_some() && snapshot.foul(region.cell_of(square)).is_some()
}
