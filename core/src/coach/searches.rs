//! What the coach asks the engine.

use super::advice::Advice;
use super::judgement::Judgement;
use super::outlook::Reply;
use super::reason::Reason;
use crate::board::Storage;
use crate::cell::Cell;
use crate::game::Game;
use crate::opponent::{
    Assessment, DynGame, Engine, Limits, Prospect, ScanProgress, Snapshot, SuggestOptions,
    Suggestion, ThreatScanner,
};

/// Explains positions and moves, in the words of `why`. Every method gives `None` if the game is over.
#[derive(Debug)]
pub struct Coach<'a> {
    pub(super) engine: Engine<'a>,
    limits: Limits<'a>,
}

impl<'a> Coach<'a> {
    /// A coach whose searches each keep within `limits`. With [`Limits::AMPLE_POSITIONS`] it searches
    /// as it does on the desktop, and more positions make no difference.
    pub fn new(engine: &'a mut Engine<'_>, limits: Limits<'a>) -> Self {
        Self { engine: engine.reborrow(), limits }
    }

    /// The best move, and what its player can expect. It is instant if the engine has met the
    /// position before.
    pub fn best_move<S: Storage>(&mut self, game: &Game<S>) -> Option<(Cell, Prospect)> {
        let assessment = unfinished(game, |snapshot| self.assess(snapshot))?;
        Some((assessment.best, assessment.prospect))
    }

    /// The best move with its reason and its line, and the next best moves.
    pub fn advise<S: Storage>(&mut self, game: &Game<S>) -> Option<Advice> {
        unfinished(game, |snapshot| Advice::new(self, snapshot))
    }

    /// What a move on `cell` would lead to. `None` if it is no legal move.
    pub fn judge<S: Storage>(&mut self, game: &Game<S>, cell: Cell) -> Option<Judgement> {
        game.is_legal(cell).then(|| unfinished(game, |it| Judgement::new(self, it, cell)))?
    }

    /// What a move on `cell` would do on the board. It needs no search. `None` if it is no legal move.
    pub fn reason<S: Storage>(&mut self, game: &Game<S>, cell: Cell) -> Option<Reason> {
        game.is_legal(cell).then(|| unfinished(game, |it| Some(self.reason_for(it, cell))))?
    }

    pub(super) fn assess(&mut self, snapshot: &Snapshot<'_>) -> Option<Assessment> {
        self.engine.assess(snapshot, &mut self.limits)
    }

    /// Assesses the position after `moves` moves. It has no best move if the game is over there.
    pub(super) fn assess_earlier(
        &mut self,
        game: &mut dyn DynGame,
        moves: usize,
    ) -> (Option<Cell>, Prospect) {
        match game.with_position(moves, |snapshot| self.assess(snapshot)) {
            Ok(Some(Assessment { best, prospect })) => (Some(best), prospect),
            Ok(None) => (None, Prospect::Unknown),
            Err(outcome) => (None, Prospect::of_ended_game(outcome)),
        }
    }

    pub(super) fn search(
        &mut self,
        snapshot: &Snapshot<'_>,
        options: SuggestOptions<'_>,
    ) -> Option<Suggestion> {
        self.engine.coach_search(snapshot, &mut self.limits, options)
    }

    /// What comes of playing `cell` in place of the best move, which `best` gives.
    pub(super) fn search_other_move(
        &mut self,
        snapshot: &Snapshot<'_>,
        cell: Cell,
        best: Assessment,
        wants_line: bool,
    ) -> Option<Suggestion> {
        if self.engine.lines_through(snapshot, cell).wins(snapshot.mover) {
            return Some(Suggestion::new(cell, Prospect::Win { moves: 1 }));
        }
        let reply = snapshot.with_move(cell, |next| {
            let focus = self.engine.urgent_cell(next).unwrap_or(best.best);
            let options = SuggestOptions { excluded: &[], wants_line };
            self.search(&Snapshot { focus: &|| focus, ..*next }, options)
        })?;
        let mut suggestion = reply.for_previous_move(cell);
        suggestion.prospect = suggestion.prospect.at_most(best.prospect);
        Some(suggestion)
    }

    pub(super) fn reason_for(&mut self, snapshot: &Snapshot<'_>, cell: Cell) -> Reason {
        self.scan(snapshot, |scanner| Reason::new(scanner, cell))
    }

    /// The reply on `cell`, after the mover has `played`.
    pub(super) fn reply(&mut self, snapshot: &Snapshot<'_>, played: Cell, cell: Cell) -> Reply {
        let reason = snapshot.with_move(played, |next| self.reason_for(next, cell));
        self.scan(snapshot, |scanner| Reply::new(scanner, reason))
    }

    fn scan<T>(
        &mut self,
        snapshot: &Snapshot<'_>,
        f: impl FnOnce(&mut ThreatScanner<'_>) -> T,
    ) -> T {
        f(&mut self.engine.scanner(snapshot, &mut ScanProgress::default()))
    }
}

/// Calls `f` with the game's position, unless the game is over.
fn unfinished<S: Storage, T>(
    game: &Game<S>,
    f: impl FnOnce(&Snapshot<'_>) -> Option<T>,
) -> Option<T> {
    let game: &dyn DynGame = Some(game).filter(|game| !game.is_over())?;
    game.with_analysis_snapshot(f)
}
