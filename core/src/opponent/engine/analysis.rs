//! Analysis: the best moves of a position, each with its prospect and its principal variation.

use heapless::Vec;

use super::alpha_beta::{SearchResult, Searcher};
use super::limits::{Budget, Limits};
use super::move_picker::Candidate;
use super::pattern::Threat;
use super::prospect::Prospect;
use super::region::Region;
use super::score::{DECIDED, LIKELY_WON};
use super::{Engine, hard_searches, is_forbidden_from_outside, mcts, uses_alpha_beta};
use crate::board::Storage;
use crate::cell::Cell;
use crate::game::Game;
use crate::opponent::snapshot::{DynGame, Snapshot};
use crate::rules::{PlayerCount, Rules};

const MAX_SUGGESTIONS: usize = 8;
/// The most moves in a forced line: enough for a win in 20.
const MAX_FORCED_LINE: usize = 40;
/// The most moves in a line that is not forced. Later ones would seldom be played.
const MAX_UNFORCED_LINE: usize = 6;

/// A move, and what would come of it. See [`Engine::analyse`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Suggestion {
    /// The move.
    pub cell: Cell,
    /// What the player who makes it can expect.
    pub prospect: Prospect,
    /// It has room for one move before the longest line.
    line: Vec<Cell, { MAX_FORCED_LINE + 1 }>,
}

impl Suggestion {
    /// The move, and those that the search expects after it. They can be played in turn. The line
    /// of a proven win or loss ends the game.
    pub fn line(&self) -> &[Cell] {
        &self.line
    }

    pub(crate) fn new(cell: Cell, prospect: Prospect) -> Self {
        Self { cell, prospect, line: Vec::from_array([cell]) }
    }

    /// The suggestion of `cell`, to which this one is the reply.
    pub(crate) fn for_previous_move(mut self, cell: Cell) -> Self {
        let _ = self.line.insert(0, cell);
        Self { cell, prospect: self.prospect.for_previous_mover(), line: self.line }
    }
}

/// What [`Engine::suggest`] is asked for.
#[derive(Clone, Copy)]
pub(crate) struct SuggestOptions<'a> {
    /// Moves that must not be suggested.
    pub(crate) excluded: &'a [Cell],
    /// Whether to search for the moves that follow. For a win or a loss that is always done.
    pub(crate) wants_line: bool,
}

impl SuggestOptions<'_> {
    pub(crate) const BEST_MOVE: Self = Self { excluded: &[], wants_line: false };
    pub(crate) const BEST_LINE: Self = Self { excluded: &[], wants_line: true };
}

impl Engine<'_> {
    /// The best moves for the player whose turn it is, best first: up to eight, just one where a
    /// win must be taken or blocked, and none once the game is over. With
    /// [`Limits::REVIEW_POSITIONS`], the first is what `why` gives.
    ///
    /// Each move is searched for only when the iterator reaches it, from scratch and within
    /// `limits`. Finding its line may take as many positions again.
    ///
    /// The result depends only on the rules, the moves, the count of positions and the size of the
    /// engine's memory. The game's seed and seats, and earlier searches, make no difference.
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
        let (mut found, mut previous) = (Vec::<Cell, MAX_SUGGESTIONS>::new(), Prospect::Unknown);
        core::iter::from_fn(move || {
            let dyn_game: &dyn DynGame =
                Some(game).filter(|_| !game.is_over() && !found.is_full())?;
            let options = SuggestOptions { excluded: &found, wants_line: true };
            let mut next = dyn_game
                .with_analysis_snapshot(|snapshot| self.suggest(snapshot, &mut limits, options))?;
            next.prospect = next.prospect.at_most(previous);
            previous = next.prospect;
            found.push(next.cell).ok().map(|()| next)
        })
    }

    /// The best move in an unfinished game. The result does not depend on earlier searches.
    pub(super) fn suggest(
        &mut self,
        snapshot: &Snapshot<'_>,
        limits: &mut Limits<'_>,
        options: SuggestOptions<'_>,
    ) -> Option<Suggestion> {
        // The focus is a win or a block if there is one. So if it is neither, nobody has a threat.
        let (focus, rules, is_first) =
            ((snapshot.focus)(), snapshot.rules, options.excluded.is_empty());
        let snapshot = &Snapshot { focus: &|| focus, ..*snapshot };
        let lines = self.lines_through(snapshot, focus);
        let is_forced = rules.players().iter().any(|player| lines.wins(player));
        let threats: Vec<Cell, 2> = lines.threats(snapshot.mover).take(2).collect();
        match threats[..] {
            _ if is_forced && !is_first => return None,
            _ if lines.wins(snapshot.mover) => {
                return Some(Suggestion::new(focus, Prospect::Win { moves: 1 }));
            }
            // In renju the focus, or the block, may be forbidden.
            [block, win]
                if is_first
                    && !is_forced
                    && rules.players() == PlayerCount::TWO
                    && !rules.is_renju() =>
            {
                let line = Vec::from_array([focus, block, win]);
                return Some(Suggestion {
                    cell: focus,
                    prospect: Prospect::Win { moves: 2 },
                    line,
                });
            }
            _ => drop(threats),
        }
        if uses_alpha_beta(rules) {
            return self.suggest_by_alpha_beta(snapshot, limits, options);
        }
        let verdict = hard_searches(rules).then(|| {
            mcts::think(snapshot, self.scratch(), &mut Budget::new(limits), Some(options.excluded))
        });
        let Some(verdict) = verdict.flatten() else {
            return is_first.then(|| Suggestion::new(focus, Prospect::Unknown));
        };
        let chances = has_estimates(rules).then(|| Prospect::About(mcts::chances(verdict.score)));
        let cell = if is_forced { focus } else { verdict.cell };
        Some(Suggestion::new(cell, chances.unwrap_or(Prospect::Unknown)))
    }

    fn suggest_by_alpha_beta(
        &mut self,
        snapshot: &Snapshot<'_>,
        limits: &mut Limits<'_>,
        options: SuggestOptions<'_>,
    ) -> Option<Suggestion> {
        let (region, positions) = (Region::new(snapshot), limits.positions);
        let limits = &mut limits.doubled();
        self.forget();
        let (mut searcher, buffer) = self.searcher(snapshot, limits);
        let excluded = options.excluded.iter().filter_map(|&cell| region.square_of(cell));
        excluded.for_each(|square| searcher.excluded.insert(square));
        let result = searcher.find_best(positions, buffer);
        if !searcher.position.is_free(result.best) || searcher.excluded.contains(result.best) {
            return None;
        }
        if is_forbidden_from_outside(snapshot, region, result.best) {
            let focus = Some((snapshot.focus)()).filter(|&cell| snapshot.foul(cell).is_none());
            let first = focus.filter(|_| options.excluded.is_empty());
            return first.map(|cell| Suggestion::new(cell, Prospect::Unknown));
        }
        let mut suggestion = Suggestion::new(region.cell_of(result.best), Prospect::of(result));
        if region.focus.is_some()
            && !(region.covers_all_marks(snapshot)
                && holds_on_whole_board(&mut searcher, result, buffer))
        {
            suggestion.prospect = suggestion.prospect.unproven();
        }
        if options.wants_line
            || matches!(suggestion.prospect, Prospect::Win { .. } | Prospect::Loss { .. })
        {
            searcher.excluded.clear();
            extend_line(&mut searcher, result, &mut suggestion, buffer);
        }
        Some(suggestion)
    }
}

/// Whether there are estimates under these rules.
pub(crate) fn has_estimates(rules: Rules) -> bool {
    rules.players() == PlayerCount::TWO && hard_searches(rules)
}

/// Whether a win or a loss that was proven in the region also holds on the whole board. It searches
/// again with the edge guard, which scores a move near the region's edge as a tie.
fn holds_on_whole_board(
    searcher: &mut Searcher<'_, '_>,
    result: SearchResult,
    buffer: &mut [Candidate],
) -> bool {
    if result.score.abs() <= DECIDED {
        return false;
    }
    searcher.position.toggle_edge_guard();
    let checked = searcher.find_best(searcher.budget.left() / 2, buffer);
    searcher.position.toggle_edge_guard();
    checked.score.abs() >= result.score.abs() && (checked.best == result.best || result.score < 0)
}

/// Extends the suggestion's line with the moves that would follow. A win or a loss becomes an
/// estimate if its line does not reach the end of the game.
fn extend_line(
    searcher: &mut Searcher<'_, '_>,
    mut result: SearchResult,
    Suggestion { prospect, line, .. }: &mut Suggestion,
    buffer: &mut [Candidate],
) {
    let is_decided = result.score.abs() >= LIKELY_WON;
    let longest = if is_decided { MAX_FORCED_LINE } else { MAX_UNFORCED_LINE };
    let has_ended = loop {
        let position = &mut searcher.position;
        if position.threat(position.mover, result.best) == Threat::Win {
            break true;
        }
        position.play(result.best);
        let is_in_region = position.region.surrounds(line[line.len() - 1], position.patterns.reach);
        if line.len() == longest || position.move_count() == 0 || !is_in_region {
            break false;
        }
        let share = if is_decided { 2 } else { 8 };
        result = searcher.find_best(searcher.budget.left() / share, buffer);
        let _ = line.push(searcher.position.region.cell_of(result.best));
    };
    let (length, is_own) = (line.len().div_ceil(2) as u8, line.len() % 2 == 1);
    match prospect {
        Prospect::Win { moves } if has_ended && is_own => *moves = length.max(*moves),
        Prospect::Loss { moves } if has_ended && !is_own => *moves = length.max(*moves),
        Prospect::Win { .. } | Prospect::Loss { .. } => *prospect = prospect.unproven(),
        _ => {}
    }
}
