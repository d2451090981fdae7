//! The best moves of a position, each with what it holds and how play would go on.

use heapless::Vec;

use super::limits::{Budget, Limits};
use super::moves::Candidate;
use super::prospect::{Chances, Prospect};
use super::scene::{Frame, Scene};
use super::score::{ALL_BUT_WON, DECIDED};
use super::search::{Finding, Searcher};
use super::threat::Threat;
use super::{Engine, hard_searches, is_duel, mcts};
use crate::board::Storage;
use crate::cell::Cell;
use crate::game::Game;
use crate::opponent::record::Record;
use crate::rules::{PlayerCount, Rules};

const MOST_SUGGESTIONS: usize = 8;
/// Room for a win in 20 moves.
const LONGEST_LINE: usize = 40;
/// Any more of a line that is not forced would seldom be played.
const LONGEST_GUESS: usize = 6;

/// A move, and what would come of it. See [`Engine::analyse`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Suggestion {
    /// The move.
    pub cell: Cell,
    /// What it holds for the player who makes it.
    pub prospect: Prospect,
    line: Vec<Cell, LONGEST_LINE>,
}

impl Suggestion {
    /// The move, and those that the search expects after it. They can be played in turn. The line
    /// of a proven win or loss ends the game.
    pub fn line(&self) -> &[Cell] {
        &self.line
    }

    fn new(cell: Cell, prospect: Prospect) -> Self {
        Self { cell, prospect, line: Vec::from_array([cell]) }
    }
}

/// What is wanted of a suggestion.
#[derive(Clone, Copy)]
pub(super) struct Wish<'a> {
    /// It is none of these moves.
    pub(super) besides: &'a [Cell],
    pub(super) wants_line: bool,
}

impl Engine<'_> {
    /// The best moves for the player whose turn it is, best first: up to eight, just one where a
    /// win must be taken or blocked, and none once the game is over. The first is what `why` gives.
    ///
    /// Each is searched for only when it is asked for, afresh and within `limits`. Its line may take
    /// as many positions again.
    ///
    /// ```
    /// use tictactoe_core::opponent::{Engine, Limits, Prospect};
    /// use tictactoe_core::{Cell, Game, Sparse};
    ///
    /// let mut memory = vec![0; Engine::MIN_WORDS];
    /// let mut engine = Engine::new(&mut memory).unwrap();
    /// let mut game = Game::<Sparse<9>>::default();
    /// game.play(Cell::new(1, 1))?;
    ///
    /// let moves: Vec<_> = engine.analyse(&game, Limits::positions(10_000)).take(2).collect();
    /// assert_eq!((moves[0].cell, moves[0].prospect), (Cell::new(2, 2), Prospect::Tie));
    /// assert_eq!(moves[1].prospect, Prospect::Loss { moves: 3 });
    /// assert_eq!(moves[1].line().len(), 6);
    /// # Ok::<(), tictactoe_core::MoveError>(())
    /// ```
    pub fn analyse<S: Storage>(
        &mut self,
        game: &Game<S>,
        mut limits: Limits<'_>,
    ) -> impl Iterator<Item = Suggestion> {
        let (mut found, mut most) = (Vec::<Cell, MOST_SUGGESTIONS>::new(), None);
        core::iter::from_fn(move || {
            let record: &dyn Record = Some(game).filter(|_| !game.is_over() && !found.is_full())?;
            let wish = Wish { besides: &found, wants_line: true };
            let mut next = record.view(|scene| self.suggest(scene, &mut limits, wish))?;
            // The first search weighed these moves against each other, and a later one did not.
            if let (Prospect::About(chances), Some(most)) = (&mut next.prospect, most) {
                *chances = Chances::min(*chances, most).max(Chances::estimated(0));
            }
            most = next.prospect.chances();
            found.push(next.cell).ok().map(|()| next)
        })
    }

    /// For a game that goes on. It does not depend on anything that was asked before.
    pub(super) fn suggest(
        &mut self,
        scene: &Scene<'_>,
        limits: &mut Limits<'_>,
        wish: Wish<'_>,
    ) -> Option<Suggestion> {
        // `normal` never misses a win or a block, so if its move is neither, nobody has a threat.
        let (plain, rules, is_first) = ((scene.focus)(), scene.rules, wish.besides.is_empty());
        let scene = &Scene { focus: &|| plain, ..*scene };
        let star = self.star(scene, plain);
        let is_forced = rules.players().iter().any(|player| star.wins(player));
        let threats: Vec<Cell, 2> = star.threats(scene.mover).take(2).collect();
        match threats[..] {
            _ if is_forced && !is_first => return None,
            _ if star.wins(scene.mover) => {
                return Some(Suggestion::new(plain, Prospect::Win { moves: 1 }));
            }
            [block, win] if is_first && !is_forced && rules.players() == PlayerCount::TWO => {
                let line = Vec::from_array([plain, block, win]);
                return Some(Suggestion {
                    cell: plain,
                    prospect: Prospect::Win { moves: 2 },
                    line,
                });
            }
            _ => drop(threats),
        }
        if is_duel(rules) {
            return self.suggest_in_duel(scene, limits, wish);
        }
        let verdict = hard_searches(rules).then(|| {
            mcts::think(scene, self.scratch(), &mut Budget::new(limits), Some(wish.besides))
        });
        let Some(verdict) = verdict.flatten() else {
            return is_first.then(|| Suggestion::new(plain, Prospect::Unknown));
        };
        let chances = has_chances(rules).then(|| Prospect::About(mcts::chances(verdict.score)));
        let cell = if is_forced { plain } else { verdict.cell };
        Some(Suggestion::new(cell, chances.unwrap_or(Prospect::Unknown)))
    }

    fn suggest_in_duel(
        &mut self,
        scene: &Scene<'_>,
        limits: &mut Limits<'_>,
        wish: Wish<'_>,
    ) -> Option<Suggestion> {
        let (frame, positions) = (Frame::new(scene), limits.positions);
        let limits = &mut limits.doubled();
        self.forget();
        let (mut searcher, buffer) = self.searcher(scene, limits);
        let excluded = wish.besides.iter().filter_map(|&cell| frame.spot_of(cell));
        excluded.for_each(|spot| searcher.excluded.insert(spot));
        let finding = searcher.find_best(positions, buffer);
        if !searcher.position.is_free(finding.best) || searcher.excluded.contains(finding.best) {
            return None;
        }
        let mut suggestion = Suggestion::new(frame.cell_of(finding.best), Prospect::of(finding));
        if frame.focus.is_some()
            && !(frame.shows_all(scene) && holds_past_frame(&mut searcher, finding, buffer))
        {
            suggestion.prospect = suggestion.prospect.unproven();
        }
        if wish.wants_line {
            searcher.excluded.clear();
            follow(&mut searcher, finding, &mut suggestion, buffer);
        }
        Some(suggestion)
    }
}

/// Whether there are estimates under these rules.
pub(super) fn has_chances(rules: Rules) -> bool {
    rules.players() == PlayerCount::TWO && hard_searches(rules)
}

/// A wary search takes a move to the frame's edge for a tie, so it can only confirm a win or a loss.
fn holds_past_frame(
    searcher: &mut Searcher<'_, '_>,
    finding: Finding,
    buffer: &mut [Candidate],
) -> bool {
    if finding.score.abs() <= DECIDED {
        return false;
    }
    searcher.position.toggle_wariness();
    let checked = searcher.find_best(searcher.budget.left() / 2, buffer);
    searcher.position.toggle_wariness();
    checked.score.abs() >= finding.score.abs()
        && (checked.best == finding.best || finding.score < 0)
}

/// Adds the moves that would come next. A win or a loss whose line is not found is not claimed.
fn follow(
    searcher: &mut Searcher<'_, '_>,
    mut finding: Finding,
    Suggestion { prospect, line, .. }: &mut Suggestion,
    buffer: &mut [Candidate],
) {
    let is_decided = finding.score.abs() >= ALL_BUT_WON;
    let longest = if is_decided { LONGEST_LINE } else { LONGEST_GUESS };
    let has_ended = loop {
        let position = &mut searcher.position;
        if position.threat(position.mover, finding.best) == Threat::Win {
            break true;
        }
        position.play(finding.best);
        let is_in_sight = position.frame.surrounds(line[line.len() - 1], position.patterns.reach);
        if line.len() == longest || position.free_count == 0 || !is_in_sight {
            break false;
        }
        let share = if is_decided { 2 } else { 8 };
        finding = searcher.find_best(searcher.budget.left() / share, buffer);
        let _ = line.push(searcher.position.frame.cell_of(finding.best));
    };
    let (length, is_own) = (line.len().div_ceil(2) as u8, line.len() % 2 == 1);
    match prospect {
        Prospect::Win { moves } if has_ended && is_own => *moves = length.max(*moves),
        Prospect::Loss { moves } if has_ended && !is_own => *moves = length.max(*moves),
        Prospect::Win { .. } | Prospect::Loss { .. } => *prospect = prospect.unproven(),
        _ => {}
    }
}
