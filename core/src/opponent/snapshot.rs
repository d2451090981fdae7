//! How the engine and the coach read a game without being generic over its storage.

use super::levels;
use crate::board::Storage;
use crate::cell::Cell;
use crate::club::renju::{self, Foul};
use crate::game::Game;
use crate::outcome::Outcome;
use crate::player::Player;
use crate::rules::Rules;
use crate::seat::Level;
use crate::seed::Seed;

/// Analysis uses this in place of the game's seed, so that the same moves get the same advice.
const ANALYSIS_SEED: Seed = Seed(0);

/// A position to search.
#[derive(Clone, Copy)]
pub(crate) struct Snapshot<'a> {
    pub(crate) rules: Rules,
    /// Seeds the search's noise.
    pub(crate) seed: Seed,
    pub(crate) mover: Player,
    pub(crate) mark_count: usize,
    /// The mark at an index, counting from 0 for the oldest.
    pub(crate) mark: &'a dyn Fn(usize) -> (Cell, Player),
    /// The cell that a large board is searched round, and the move to play if there is no search.
    /// It is usually `normal`'s move, and is computed only if it is needed.
    pub(crate) focus: &'a dyn Fn() -> Cell,
}

impl Snapshot<'_> {
    /// Every mark, oldest first.
    pub(crate) fn marks(&self) -> impl DoubleEndedIterator<Item = (Cell, Player)> {
        (0..self.mark_count).map(self.mark)
    }

    /// Every player, starting with the mover.
    pub(crate) fn in_turn(&self) -> impl Iterator<Item = Player> + use<> {
        let (players, first) = (self.rules.players(), self.mover.index());
        (0..usize::from(players.get())).map(move |turns_away| players.mover(first + turns_away))
    }

    /// The foul that the mover's mark on the free `cell` would be. It reads every mark many times.
    pub(crate) fn foul(&self, cell: Cell) -> Option<Foul> {
        let owner = |cell| self.marks().find(|mark| mark.0 == cell).map(|mark| mark.1);
        let is_bound = self.rules.is_renju() && self.mover == Player::X;
        is_bound.then(|| renju::foul_on(self.rules.size(), &owner, cell))?
    }

    /// Calls `f` with the position after the mover has played `cell`. The focus stays as it is.
    pub(crate) fn with_move<T>(&self, cell: Cell, f: impl FnOnce(&Snapshot<'_>) -> T) -> T {
        let mark =
            &|index| if index < self.mark_count { (self.mark)(index) } else { (cell, self.mover) };
        let mover = self.rules.players().after(self.mover);
        f(&Snapshot { mover, mark_count: self.mark_count + 1, mark, ..*self })
    }
}

/// A [`Game`] as a trait object. Every program links these methods, even one with no engine, so
/// they are few and small.
pub(crate) trait DynGame {
    fn rules_and_move_count(&self) -> (Rules, usize);
    /// The move at `index`, counting from 0.
    fn move_at(&self, index: usize) -> Cell;
    /// The move that `level` would make with this `seed` and no engine.
    fn move_without_search(&self, level: Level, seed: Seed) -> Option<Cell>;
    /// Undoes moves, or replays undone ones, until `move_count` are on the board.
    fn seek(&mut self, move_count: usize) -> Option<Outcome>;
}

impl<S: Storage> DynGame for Game<S> {
    fn rules_and_move_count(&self) -> (Rules, usize) {
        (self.rules(), self.move_count())
    }

    fn move_at(&self, index: usize) -> Cell {
        self.recorded(index)
    }

    fn move_without_search(&self, level: Level, seed: Seed) -> Option<Cell> {
        levels::choose(self, level, seed)
    }

    fn seek(&mut self, move_count: usize) -> Option<Outcome> {
        while self.move_count() > move_count && self.undo().is_some() {}
        while self.move_count() < move_count
            && self.replay(self.recorded(self.move_count())).is_ok()
        {}
        self.outcome()
    }
}

impl dyn DynGame + '_ {
    pub(crate) fn rules(&self) -> Rules {
        self.rules_and_move_count().0
    }

    pub(crate) fn move_count(&self) -> usize {
        self.rules_and_move_count().1
    }

    /// Calls `f` with the current position, whose focus is `normal`'s move.
    pub(super) fn with_snapshot<T>(&self, seed: Seed, f: impl FnOnce(&Snapshot<'_>) -> T) -> T {
        let focus = &|| {
            self.move_without_search(Level::Normal, seed).unwrap_or(self.rules().size().centre())
        };
        self.call_with(self.move_count(), seed, focus, f)
    }

    /// Calls `f` with the current position, in a snapshot that depends only on the rules and moves.
    pub(crate) fn with_analysis_snapshot<T>(&self, f: impl FnOnce(&Snapshot<'_>) -> T) -> T {
        self.with_snapshot(ANALYSIS_SEED, f)
    }

    /// Takes the game back to `move_count` moves, calls `f` with that position, and restores the game.
    /// If the game is over in that position, it returns the outcome and does not call `f`.
    pub(crate) fn with_position<T>(
        &mut self,
        move_count: usize,
        f: impl FnOnce(&Snapshot<'_>) -> T,
    ) -> Result<T, Outcome> {
        let latest = self.move_count();
        let result = self.seek(move_count).map_or_else(|| Ok(self.with_analysis_snapshot(f)), Err);
        self.seek(latest);
        result
    }

    /// Calls `f` with the position after `move_count` moves, without undoing any.
    pub(crate) fn with_earlier_snapshot<T>(
        &self,
        move_count: usize,
        focus: Cell,
        f: impl FnOnce(&Snapshot<'_>) -> T,
    ) -> T {
        self.call_with(move_count, ANALYSIS_SEED, &|| focus, f)
    }

    fn call_with<T>(
        &self,
        mark_count: usize,
        seed: Seed,
        focus: &dyn Fn() -> Cell,
        f: impl FnOnce(&Snapshot<'_>) -> T,
    ) -> T {
        let rules = self.rules();
        let mark = &|index| (self.move_at(index), rules.players().mover(index));
        let mover = rules.players().mover(mark_count);
        f(&Snapshot { rules, seed, mover, mark_count, mark, focus })
    }
}
