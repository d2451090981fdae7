//! Asks the engine about any position of a game.

use crate::cell::Cell;
use crate::opponent::{DynGame, Engine, Limits, Prospect, SOLVABLE_CELLS, SuggestOptions};
use crate::outcome::Outcome;

/// The search's limit for a position that may be solved. A game has at most a few dozen of those.
const ENDGAME_POSITIONS: u32 = 150_000;

/// What one step of a report works with.
pub(super) struct Analyser<'a, 'e, 'l> {
    pub(super) engine: &'a mut Engine<'e>,
    pub(super) limits: &'a mut Limits<'l>,
    pub(super) game: &'a mut dyn DynGame,
}

/// The best move of a position, unless the game is over, and what the mover can expect.
#[derive(Clone, Copy)]
pub(super) struct Assessment {
    pub(super) best: Option<Cell>,
    pub(super) prospect: Prospect,
}

impl Analyser<'_, '_, '_> {
    /// Assesses the position after `moves` moves, leaving out the `excluded` moves.
    pub(super) fn assess(&mut self, moves: usize, excluded: &[Cell]) -> Assessment {
        let free = self.game.rules().size().area() - moves as u32;
        let is_endgame = free <= SOLVABLE_CELLS.into();
        let positions = if is_endgame { ENDGAME_POSITIONS } else { Limits::REVIEW_POSITIONS };
        let suggested = self.at(moves, |Analyser { engine, limits, game }| {
            let limits = &mut limits.within(positions);
            let options = SuggestOptions { excluded, wants_line: false };
            game.with_analysis_snapshot(|snapshot| engine.suggest(snapshot, limits, options))
        });
        let (best, prospect) = match suggested {
            Ok(Some(suggestion)) => (Some(suggestion.cell), suggestion.prospect),
            Ok(None) => (None, Prospect::Unknown),
            Err(Outcome::Tie) => (None, Prospect::Tie),
            Err(Outcome::Win(_)) => (None, Prospect::Loss { moves: 0 }),
        };
        Assessment { best, prospect }
    }

    /// Takes the game back to the position after `moves` moves, calls `f`, and restores the game.
    /// If the game is over in that position, it returns the outcome and does not call `f`.
    pub(super) fn at<T>(
        &mut self,
        moves: usize,
        f: impl FnOnce(&mut Self) -> T,
    ) -> Result<T, Outcome> {
        let move_count = self.game.move_count();
        let result = self.game.seek(moves).map_or_else(|| Ok(f(self)), Err);
        self.game.seek(move_count);
        result
    }
}
