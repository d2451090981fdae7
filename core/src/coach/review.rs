//! `review`: finds a game's mistakes, where it was decided, and its turning point.
//!
//! It works a step at a time, in three stages:
//! 1. It scans the moves that will not be searched for missed wins and blocks, and lists those.
//! 2. It searches the other positions from the last to the first, so that it knows what became of
//!    each mistake.
//! 3. It lists the mistakes among those, in their order.

use super::mistake::{Comparison, Mistake};
use super::searches::Coach;
use crate::cell::Cell;
use crate::club::swap2::ALL_MARKS;
use crate::opponent::{DynGame, Prospect, ScanProgress, has_estimates};
use crate::outcome::Outcome;
use crate::player::Player;
use crate::rules::Rules;

/// How many moves at the end of a game are searched, so that a very long game does not take hours.
const SEARCHED_MOVES: usize = 400;
/// A move that costs this many points of its player's chances is listed.
const MISTAKE: i16 = 15;
/// A move that misses or allows a win in one or two is listed if it costs this much.
const BLUNDER: i16 = 3;
/// Missing a long forced win is listed only if it costs this much, because the search can overlook
/// that a slower win is still forced.
const MISSED_WIN: i16 = 30;
/// With no more chances than this, a player is behind.
const BEHIND: i16 = 45;
/// With no more chances than this, a player has as good as lost.
const LOST: i16 = 30;
/// On boards up to this size only proven mistakes are listed. Most games there are ties, and
/// estimates are poor.
const SOLVED_SIDE: u16 = 5;

/// A position's best move, unless the game is over, and the mover's prospect.
type Assessed = (Option<Cell>, Prospect);

#[derive(Clone)]
pub(super) struct Review {
    stage: Stage,
    /// The index of the first move that is searched.
    first_searched: usize,
    winner: Option<Player>,
    /// The index of the most severe mistake so far, and its severity.
    turning_point: Option<(usize, Severity)>,
    /// After this many moves the loser could no longer escape.
    decided_after: usize,
    /// The tip to show after the latest step, if any.
    pub(super) tip: Option<ProvenOnly>,
    /// The mistake to list after the latest step, if any.
    pub(super) mistake: Option<Mistake>,
}

#[derive(Clone)]
enum Stage {
    Scanning(ScanProgress),
    Searching(Hindsight, MoveSet),
    Listing(MoveSet),
    Over,
}

/// The part of a game in which a review lists only proven mistakes.
#[derive(Clone, Copy)]
pub(super) enum ProvenOnly {
    WholeGame,
    UpToMove(usize),
}

/// What is known of the game after the move that is judged next.
#[derive(Clone, Copy)]
struct Hindsight {
    /// The position just after that move.
    after: Assessed,
    /// The best chances that X and O had at any time from there on.
    best_chances: [i16; 2],
    /// Who has lost, or as good as lost, at the end.
    loser: Option<Player>,
    /// Whether a win that is proven before that move may have lasted to the end of the game.
    may_be_decided: bool,
}

/// How much a mistake did to decide the game. The most severe one is the turning point. Severities are
/// compared field by field, from the top.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Severity {
    is_by_loser: bool,
    leaves_behind: bool,
    /// The part of `lasting_harm` that was done while the game was still open.
    harm_while_open: i16,
    /// Its cost, less what its player won back at any time later.
    lasting_harm: i16,
}

/// A bit for each searched move.
#[derive(Clone, Copy, Default)]
struct MoveSet([u32; SEARCHED_MOVES.div_ceil(32)]);

impl MoveSet {
    fn insert(&mut self, index: usize) {
        self.0[index / 32] |= 1 << (index % 32);
    }

    fn pop_first(&mut self) -> Option<usize> {
        let (index, word) = self.0.iter_mut().enumerate().find(|(_, word)| **word != 0)?;
        let bit = word.trailing_zeros();
        *word &= *word - 1;
        Some(32 * index + bit as usize)
    }
}

impl Review {
    pub(super) fn new(game: &mut dyn DynGame) -> Self {
        let (rules, count) = (game.rules(), game.move_count());
        let searched = if has_estimates(rules) { SEARCHED_MOVES.min(count) } else { 0 };
        Self {
            stage: Stage::Scanning(ScanProgress::default()),
            first_searched: count - searched,
            winner: if let Some(Outcome::Win(winner)) = game.seek(count) {
                Some(winner)
            } else {
                None
            },
            turning_point: None,
            decided_after: count.saturating_sub(1).max(1),
            tip: None,
            mistake: None,
        }
    }

    /// Does the next step, when `done` moves have been judged. Returns how many have been judged now, or
    /// `None` if the review is over.
    pub(super) fn step(
        &mut self,
        coach: &mut Coach<'_>,
        game: &mut dyn DynGame,
        done: usize,
    ) -> Option<usize> {
        let (rules, count, first) = (game.rules(), game.move_count(), self.first_searched);
        self.mistake = None;
        self.tip = match done {
            0 if !has_estimates(rules) => Some(ProvenOnly::WholeGame),
            0 if first > 0 => Some(ProvenOnly::UpToMove(first)),
            _ => None,
        };
        if done < first {
            self.scan(coach, game, done);
        } else if done < count {
            self.search(coach, game, count - 1 - (done - first));
        } else {
            return self.list_next(coach, game).then_some(count);
        }
        Some(done + 1)
    }

    pub(super) const fn is_over(&self) -> bool {
        matches!(self.stage, Stage::Over)
    }

    /// If the game was won by a line: the winner, and after how many moves that was certain.
    pub(super) fn decided(&self) -> Option<(Player, usize)> {
        self.winner.map(|winner| (winner, self.decided_after))
    }

    /// The index of the move that did most to decide the game.
    pub(super) fn turning_point(&self) -> Option<usize> {
        self.turning_point.map(|(index, _)| index)
    }

    /// Checks the move at `index` for a missed win or block.
    fn scan(&mut self, coach: &mut Coach<'_>, game: &dyn DynGame, index: usize) {
        let (Stage::Scanning(progress), played) = (&mut self.stage, game.move_at(index)) else {
            return;
        };
        self.mistake = game.with_earlier_snapshot(index, played, |snapshot| {
            Mistake::by_scan(&mut coach.engine.scanner(snapshot, progress), played)
        });
        if self.mistake.is_some() {
            let mover = game.rules().players().mover(index);
            let is_by_loser = self.winner.is_some_and(|winner| winner != mover);
            let severity =
                Severity { is_by_loser, leaves_behind: false, harm_while_open: 0, lasting_harm: 0 };
            self.consider(index, severity);
        }
    }

    /// Judges the move at `index`. All later moves have been judged.
    fn search(&mut self, coach: &mut Coach<'_>, game: &mut dyn DynGame, index: usize) {
        let (rules, played) = (game.rules(), game.move_at(index));
        let mover = rules.players().mover(index);
        let (mut later, mut listed) = match self.stage {
            Stage::Searching(later, listed) => (later, listed),
            _ => (
                Hindsight::at_end(coach.assess_earlier(game, index + 1), mover, rules),
                MoveSet::default(),
            ),
        };
        let before = coach.assess_earlier(game, index);
        // The marks of a swap2 opening are not meant to be the best ones.
        let is_opening = rules.is_swap2() && index < ALL_MARKS;
        if let Some(comparison) = compare(played, before, later.after).filter(|_| !is_opening) {
            let (is_listed, is_by_loser) =
                (is_listed(&comparison, rules), later.loser == Some(mover));
            if is_listed {
                listed.insert(index - self.first_searched);
            }
            if is_listed || is_by_loser && !matches!(before.1, Prospect::Loss { .. }) {
                self.consider(index, later.severity(&comparison, mover));
            }
        }

        let is_proven_won = |prospect, mover| match prospect {
            Prospect::Win { .. } => self.winner == Some(mover),
            Prospect::Loss { .. } => self.winner != Some(mover),
            _ => false,
        };
        // A proven win outlasts any move of the loser's, and the winner's best move.
        later.may_be_decided &= self.winner != Some(mover)
            || before.0 == Some(played)
            || is_proven_won(later.after.1, rules.players().after(mover));
        if later.may_be_decided && is_proven_won(before.1, mover) {
            self.decided_after = index.max(1);
        }
        later.step_back(before, mover);
        self.stage = Stage::Searching(later, listed);
    }

    fn consider(&mut self, index: usize, severity: Severity) {
        if self.turning_point.is_none_or(|(_, best)| severity >= best) {
            self.turning_point = Some((index, severity));
        }
    }

    /// Explains the next of the searched mistakes, and returns whether there was one.
    fn list_next(&mut self, coach: &mut Coach<'_>, game: &mut dyn DynGame) -> bool {
        let mut listed = match self.stage {
            Stage::Searching(_, mut listed) => {
                let point = self.turning_point().and_then(|it| it.checked_sub(self.first_searched));
                if let Some(index) = point {
                    listed.insert(index);
                }
                listed
            }
            Stage::Listing(listed) => listed,
            _ => MoveSet::default(),
        };
        let Some(index) = listed.pop_first().map(|index| self.first_searched + index) else {
            self.stage = Stage::Over;
            return false;
        };
        self.stage = Stage::Listing(listed);
        let [before, after] = [index, index + 1].map(|moves| coach.assess_earlier(game, moves));
        let played = game.move_at(index);
        self.mistake = compare(played, before, after).map(|comparison| {
            game.with_earlier_snapshot(index, played, |snapshot| {
                Mistake::new(coach, snapshot, comparison)
            })
        });
        true
    }
}

impl Hindsight {
    /// For the last move, which `mover` made.
    fn at_end(after: Assessed, mover: Player, rules: Rules) -> Self {
        let next = rules.players().after(mover);
        let loser = match after.1.percent() {
            ..=LOST => Some(next),
            percent if 100 - percent <= LOST => Some(mover),
            _ => None,
        };
        let mut hindsight = Self { after, best_chances: [0; 2], loser, may_be_decided: true };
        hindsight.step_back(after, next);
        hindsight
    }

    /// Goes back to an earlier `position`, in which it is `mover`'s turn.
    fn step_back(&mut self, position: Assessed, mover: Player) {
        self.after = position;
        let percent = position.1.percent();
        for (index, best) in self.best_chances.iter_mut().enumerate() {
            *best = (*best).max(if index == mover.index() { percent } else { 100 - percent });
        }
    }

    fn severity(&self, comparison: &Comparison, mover: Player) -> Severity {
        let (had, regained) = (comparison.if_better.percent(), self.best_chances[mover.index()]);
        let while_open = |percent: i16| percent.clamp(LOST, 100 - LOST);
        Severity {
            is_by_loser: self.loser == Some(mover),
            leaves_behind: comparison.if_played.percent() <= BEHIND,
            harm_while_open: (while_open(had) - while_open(regained)).max(0),
            lasting_harm: had - regained,
        }
    }
}

/// Compares the move that was `played` with the best one. The best move is never faulted.
fn compare(
    played: Cell,
    (best, if_better): Assessed,
    (reply, after): Assessed,
) -> Option<Comparison> {
    let better = best.filter(|&best| best != played)?;
    let if_played = after.for_previous_mover().at_most(if_better);
    let is_known = if_better != Prospect::Unknown && if_played != Prospect::Unknown;
    is_known.then_some(Comparison { played, better, reply, if_played, if_better })
}

fn is_listed(comparison: &Comparison, rules: Rules) -> bool {
    let min_cost = match (comparison.if_better, comparison.if_played) {
        (_, Prospect::About(_)) if rules.size().get() <= SOLVED_SIDE => return false,
        (Prospect::Win { moves: ..=2 }, _) | (_, Prospect::Loss { moves: ..=2 }) => BLUNDER,
        (Prospect::Win { .. }, Prospect::About(_)) => MISSED_WIN,
        _ => MISTAKE,
    };
    comparison.cost() >= min_cost
}
