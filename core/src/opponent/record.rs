//! A game as the engine is shown it, whatever its storage.

use core::iter;

use super::engine::Scene;
use super::normal;
use super::reader::BoardReader;
use crate::board::Storage;
use crate::cell::Cell;
use crate::game::Game;
use crate::key;
use crate::outcome::Outcome;
use crate::rules::Rules;
use crate::seed::Seed;

/// This is all of the engine's side that is made for each storage, and so all that is linked into
/// a program that lends no memory.
pub(super) trait Record {
    /// The rules, the seed, and how many moves there are.
    fn heading(&self) -> (Rules, Seed, usize);
    fn move_at(&self, index: usize) -> Cell;
    fn normal_move(&self) -> Option<Cell>;
    /// Takes moves back, or plays those again, until so many stand.
    fn wind(&mut self, moves: usize) -> Option<Outcome>;
}

impl<S: Storage> Record for Game<S> {
    fn heading(&self) -> (Rules, Seed, usize) {
        (self.rules(), self.seed(), self.move_count())
    }

    fn move_at(&self, index: usize) -> Cell {
        self.recorded(index)
    }

    fn normal_move(&self) -> Option<Cell> {
        normal::choose(&BoardReader::new(self))
    }

    fn wind(&mut self, moves: usize) -> Option<Outcome> {
        while self.move_count() > moves && self.undo().is_some() {}
        while self.move_count() < moves && self.replay(self.recorded(self.move_count())).is_ok() {}
        self.outcome()
    }
}

impl dyn Record + '_ {
    /// Calls `look` with the game as it stands, and `normal`'s move as the focus.
    pub(super) fn view<T>(&self, look: impl FnOnce(&Scene<'_>) -> T) -> T {
        let (rules, _, moves) = self.heading();
        self.view_after(moves, &|| self.normal_move().unwrap_or(rules.size().centre()), look)
    }

    pub(super) fn view_after<T>(
        &self,
        moves: usize,
        focus: &dyn Fn() -> Cell,
        look: impl FnOnce(&Scene<'_>) -> T,
    ) -> T {
        let (rules, seed, _) = self.heading();
        let mark = &|index| (self.move_at(index), rules.players().mover(index));
        look(&Scene {
            rules,
            seed,
            mover: rules.players().mover(moves),
            mark_count: moves,
            mark,
            focus,
        })
    }

    /// A hash of the rules, the seed, the length and a few moves, since all would take too long.
    pub(super) fn fingerprint(&self) -> Seed {
        let (rules, seed, moves) = self.heading();
        let cells =
            (0..moves).take(8).chain((0..moves).rev().take(8)).map(|index| self.move_at(index));
        let start = seed.mixed(moves as u64).mixed(key::of_position(rules, iter::empty()));
        cells.fold(start, |hash, cell| hash.mixed(rules.size().index_of(cell).into()))
    }
}
