//! `hard`: a search in lent memory.
//!
//! Two players with a winning length from 3 to 6 get an alpha-beta search, guided by a small
//! network. Its names are those of five in a row: a "four" is one mark short of a line and a
//! "three" two short, whatever the winning length. Other games get Monte Carlo tree search (MCTS).

mod analysis;
mod coach;
mod glance;
mod limits;
mod margins;
mod mcts;
mod mcts_position;
mod memory;
mod moves;
mod network;
mod position;
mod prospect;
mod refutations;
mod scene;
mod score;
mod search;
mod shape;
mod spot;
mod survey;
mod tactics;
#[cfg(test)]
mod tests;
mod threat;
mod transposition;
#[cfg(feature = "tuning")]
pub mod tuning;
mod views;
mod weights;

use core::fmt;

pub use analysis::Suggestion;
pub use coach::ChartScale;
pub(super) use coach::Coach;
pub(crate) use coach::{Lesson, LineKind, Subject};
pub use limits::Limits;
pub use prospect::{Chances, Prospect};
pub(super) use scene::Scene;

use super::Search;
use super::record::Record;
use super::rungs::Effort;
use crate::board::Storage;
use crate::cell::Cell;
use crate::game::Game;
use crate::player::Player;
use crate::rules::Rules;
use crate::seed::Seed;
use glance::Star;
use limits::Budget;
use memory::Memory;
use moves::Candidate;
use network::Network;
use position::Position;
use scene::Frame;
use score::{DECIDED, WON};
use search::{SMALL_SIDE, Searcher};
use shape::Patterns;
use survey::{Reviewed, Survey};
use weights::Weights;

/// A move that is forced is searched only enough to give it a score.
const FORCED_MOVE_POSITIONS: u32 = 200;
const SURVEY_TAG: u64 = u64::MAX;
/// How far back a review looks when it has no survey to go on with. No frame holds more marks.
const REVIEW_LOOK_BACK: usize = spot::SPOTS;

/// What plays [`Level::Hard`](crate::Level::Hard). Each [`think`](Self::think) builds on those
/// before. The same calls in the same order give the same verdicts, unless a clock ends them.
///
/// It searches winning lengths from 3 to 10, for any number of players. Of a board larger than 30
/// by 30 it sees that much, round the move that `normal` would make.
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
    /// What the rest holds: the rules of a duel and a count of its searches, or [`SURVEY_TAG`] and
    /// the move to review next. It is in the lent memory, so that a [`Search`] can borrow a copy.
    header: &'a mut [u64; 2],
    memory: &'a mut [u64],
    weights: &'a Weights,
}

/// What an [`Engine`] makes of a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Verdict {
    /// The move to make.
    pub cell: Cell,
    /// Above 0 if the mover is ahead. Only a forced result lies beyond 29,000 either way: it is
    /// 30,000 less the most moves, of all players, that the game can last.
    pub score: i32,
    /// If not, the engine does not know who is ahead, and a score of 0 does not mean even: it made
    /// no search, or the marks spread beyond the part of a large board that it sees.
    pub is_score_known: bool,
    /// Whether best play is certain to end in a win, a tie or a loss as the score's sign says.
    pub is_proven: bool,
    /// How many positions were visited.
    pub positions: u32,
}

impl<'a> Engine<'a> {
    /// The least memory that it needs: 120 KiB. What is over goes to remembering positions.
    pub const MIN_WORDS: usize = 15 << 10;

    /// An engine in `memory`, whose contents do not matter, if that is large enough.
    pub fn new(memory: &'a mut [u64]) -> Option<Self> {
        let is_enough = memory.len() >= Self::MIN_WORDS;
        let (header, memory) = memory.split_first_chunk_mut().filter(|_| is_enough)?;
        *header = [0; 2];
        Some(Self { header, memory, weights: &weights::FITTED })
    }

    /// Searches for the player whose turn it is. `None` if the game is over.
    pub fn think<S: Storage>(&mut self, game: &Game<S>, mut limits: Limits<'_>) -> Option<Verdict> {
        let record: &dyn Record = game;
        (!game.is_over())
            .then(|| record.view(|scene| self.think_about(scene, &mut limits, Effort::FULL)))
    }

    /// Searches a two-player position that need not have come about by taking turns, for the
    /// holder of `own`. Lines that are already complete count for nothing. A large board is
    /// searched round a cell where either side can win or fork, or else the last of `others`.
    ///
    /// `None` if the rules are not for two players and a winning length from 3 to 6, or if no
    /// searched cell is free.
    pub fn think_on_marks(
        &mut self,
        rules: Rules,
        own: &[Cell],
        others: &[Cell],
        mut limits: Limits<'_>,
    ) -> Option<Verdict> {
        // Lined up from the ends, so that the last of each are the latest two moves.
        let paired = own.len().min(others.len());
        let (lone_own, lone_others) = (own.len() - paired, others.len() - paired);
        let mark = |index: usize| match index.checked_sub(lone_own + lone_others) {
            None if lone_own > 0 => (own[index], Player::X),
            None => (others[index], Player::O),
            Some(turn) if turn % 2 == 0 => (own[lone_own + turn / 2], Player::X),
            Some(turn) => (others[lone_others + turn / 2], Player::O),
        };
        let last = others.last().filter(|&&cell| rules.size().contains(cell));
        let scene = Scene {
            rules,
            seed: Seed(0),
            mover: Player::X,
            mark_count: own.len() + others.len(),
            mark: &mark,
            focus: &|| last.copied().unwrap_or(rules.size().centre()),
        };
        match scene.mark_count {
            _ if !is_duel(rules) => None,
            0 => Some(self.think_about(&scene, &mut limits, Effort::FULL)),
            _ => {
                let focus = self.urgent_cell(&scene).unwrap_or_else(scene.focus);
                self.duel(&Scene { focus: &|| focus, ..scene }, &mut limits, Effort::FULL)
            }
        }
    }

    /// Where X, or else O, can win or else fork, if the board is too large to search whole.
    fn urgent_cell(&mut self, scene: &Scene<'_>) -> Option<Cell> {
        Frame::new(scene).focus?;
        let mut survey = Survey::new(scene, self.scratch(), usize::MAX);
        let sides = [Player::X, Player::O];
        let win = sides.into_iter().find_map(|side| survey.winning_cells(side).first().copied());
        win.or_else(|| sides.into_iter().find_map(|side| survey.forking_cell(side)))
    }

    /// Lends the engine to [`choose`](super::choose) or a dialogue, which searches afresh
    /// within `limits` each time, so that the same game always gets the same answer.
    pub fn search<'b>(&'b mut self, limits: Limits<'b>) -> Search<'b> {
        let Self { header, memory, weights } = self;
        Search::of(Engine { header, memory, weights }, limits)
    }

    /// Makes the next search the same as a new engine's.
    pub fn forget(&mut self) {
        *self.header = [0; 2];
    }

    pub(super) fn think_about(
        &mut self,
        scene: &Scene<'_>,
        limits: &mut Limits<'_>,
        effort: Effort,
    ) -> Verdict {
        // On a roomy board, a search adds nothing to either side's first move.
        let verdict = if scene.mark_count < 2 && scene.rules.size().get() > SMALL_SIDE {
            None
        } else if is_duel(scene.rules) {
            self.duel(scene, limits, effort)
        } else if hard_searches(scene.rules) {
            self.mcts(scene, &mut limits.within(effort.positions[1]))
        } else {
            None
        };
        verdict.unwrap_or_else(|| Verdict {
            cell: (scene.focus)(),
            score: 0,
            is_score_known: false,
            is_proven: false,
            positions: 0,
        })
    }

    fn duel(
        &mut self,
        scene: &Scene<'_>,
        limits: &mut Limits<'_>,
        effort: Effort,
    ) -> Option<Verdict> {
        let limits = &mut limits.within(effort.positions[0]);
        let (mut searcher, buffer) = self.searcher(scene, limits);
        searcher.blur = effort.blur;
        if searcher.position.free_count == 0 {
            return None;
        }
        let positions =
            if searcher.first_guess(buffer).1 > 1 { u32::MAX } else { FORCED_MOVE_POSITIONS };
        let finding = searcher.find_best(positions, buffer);
        let (frame, positions) = (searcher.position.frame, searcher.budget.spent);
        let is_proven =
            frame.focus.is_none() && (finding.is_exact || finding.score.abs() > DECIDED);
        let most = if is_proven { WON } else { DECIDED };
        Some(Verdict {
            cell: frame.cell_of(finding.best),
            score: finding.score.clamp(-most, most),
            is_score_known: (finding.is_exact || positions > 0) && frame.shows_all(scene),
            is_proven,
            positions,
        })
    }

    fn mcts(&mut self, scene: &Scene<'_>, limits: &mut Limits<'_>) -> Option<Verdict> {
        let plain = (scene.focus)();
        let star = self.star(scene, plain);
        if star.wins(scene.mover) {
            let (cell, score) = (plain, WON - 1);
            return Some(Verdict {
                cell,
                score,
                is_score_known: true,
                is_proven: true,
                positions: 0,
            });
        }
        if scene.mark_count == 0 || scene.rules.players().iter().any(|player| star.wins(player)) {
            return None;
        }
        let scene = Scene { focus: &|| plain, ..*scene };
        mcts::think(&scene, self.scratch(), &mut Budget::new(limits), None)
    }

    /// A searcher of a duel, and room for its lists of moves.
    fn searcher<'b, 'c>(
        &'b mut self,
        scene: &Scene<'_>,
        limits: &'b mut Limits<'c>,
    ) -> (Searcher<'b, 'c>, &'b mut [Candidate]) {
        let rules = scene.rules;
        let tag = u64::from(rules.size().get()) << 32
            | u64::from(rules.win_length().get()) << 16
            | u64::from(rules.is_exact());
        let is_warm = self.header[0] == tag;
        if !is_warm {
            self.memory.fill(0);
            *self.header = [tag, 0];
        }
        self.header[1] = self.header[1].wrapping_add(1);
        let list_room = (self.memory.len() / 5).min(1 << 13);
        let mut memory = Memory(self.memory);
        let patterns = Patterns::new(rules, &mut memory, is_warm);
        let position = Position::new(scene, patterns, &mut memory);
        let network = Network::new(self.weights, &mut memory);
        let buffer = memory.take(list_room);
        let searches = self.header[1] as u8;
        (Searcher::new(position, network, Budget::new(limits), memory, searches), buffer)
    }

    fn star(&mut self, scene: &Scene<'_>, centre: Cell) -> Star<'_> {
        Star::new(scene.rules, centre, scene.marks(), self.scratch())
    }

    /// A survey of the board before `played`. It builds on that for the move before, if it can.
    fn survey<'b>(&'b mut self, scene: &'b Scene<'_>, played: Reviewed) -> Survey<'b> {
        let header_after = |count: usize, last: Cell| {
            let cell = u64::from(last.row) << 16 | u64::from(last.column);
            [SURVEY_TAG, played.game.mixed(count as u64).mixed(cell).0]
        };
        let count = scene.mark_count;
        let follows = count > 0 && *self.header == header_after(count, (scene.mark)(count - 1).0);
        *self.header = header_after(count + 1, played.cell);
        if follows {
            Survey::resume(scene, Memory(self.memory))
        } else {
            Survey::new(scene, Memory(self.memory), REVIEW_LOOK_BACK)
        }
    }

    /// All of the memory, for work that leaves nothing worth keeping.
    fn scratch(&mut self) -> Memory<'_> {
        self.forget();
        Memory(self.memory)
    }
}

impl fmt::Debug for Engine<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let words = self.header.len() + self.memory.len();
        f.debug_struct("Engine").field("words", &words).finish_non_exhaustive()
    }
}

/// Whether `hard`, if it is lent memory, searches under these rules. If not, it plays as `normal`.
pub(crate) fn hard_searches(rules: Rules) -> bool {
    mcts_position::WIN_LENGTHS.contains(&rules.win_length().get())
}

fn is_duel(rules: Rules) -> bool {
    rules.players().get() == 2 && shape::WIN_LENGTHS.contains(&rules.win_length().get())
}
