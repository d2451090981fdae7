//! Whether anybody can still win. One line that could still be completed is remembered, and
//! another is looked for only when a move blocks that one.

use crate::board::Storage;
use crate::cell::{Cell, Direction};
use crate::game::Game;
use crate::player::Player;
use crate::rules::BoardSize;

/// A stretch of K cells with the marks of at most one player. It only moves forward, along its
/// line and then to the next, so a whole game reads each line about twice.
#[derive(Clone)]
pub(super) struct OpenLine {
    /// Which line of the board it lies on, as [`line()`] numbers them.
    line: u16,
    /// The stretch, in steps from where the line starts.
    start: u16,
    end: u16,
    /// The furthest mark in it. An undo may have removed that mark, which does no harm: the
    /// stretch is then given up too soon, and found again later.
    furthest: Option<(Player, u16)>,
    /// The number of moves at which no open stretch was left, or 0 if there is one.
    dead_at: usize,
}

impl OpenLine {
    pub(super) const FIRST: Self = Self { line: 0, start: 0, end: 0, furthest: None, dead_at: 0 };

    /// How many moves the game had when it was seen to be dead, if it is.
    pub(super) fn dead_at(&self) -> Option<usize> {
        (self.dead_at > 0).then_some(self.dead_at)
    }

    pub(super) fn note_move<S: Storage>(&mut self, game: &Game<S>, player: Player, cell: Cell) {
        let (first, direction) = line(self.line, game.rules().size());
        let steps = cell.row.abs_diff(first.row).max(cell.column.abs_diff(first.column));
        if (self.start..self.end).contains(&steps)
            && first.step(direction, steps.cast_signed()) == cell
        {
            self.note_mark(player, steps);
        }
        self.find(game);
    }

    /// Moves on to an open stretch, unless this one is, or the game is known to be dead.
    pub(super) fn find<S: Storage>(&mut self, game: &Game<S>) {
        if self.dead_at().is_some_and(|moves| moves <= game.move_count()) {
            return;
        }
        let (size, length) = (game.rules().size(), game.rules().win_length().get());
        let mut lines_left = 8 * size.get();
        self.dead_at = 0;
        while self.end - self.start < length {
            let (first, direction) = line(self.line, size);
            let cell = |steps: u16| first.step(direction, steps.cast_signed());
            if size.contains(cell(self.start + length - 1)) {
                game.owner(cell(self.end)).inspect(|&owner| self.note_mark(owner, self.end));
                self.end += 1;
                continue;
            }
            *self = Self { line: (self.line + 1) % (8 * size.get()), ..Self::FIRST };
            if lines_left == 0 {
                return self.dead_at = game.move_count();
            }
            lines_left -= 1;
        }
    }

    fn note_mark(&mut self, player: Player, steps: u16) {
        let (owner, furthest) = self.furthest.unwrap_or((player, steps));
        if owner != player {
            self.start = furthest.min(steps) + 1;
        }
        if steps >= furthest {
            self.furthest = Some((player, steps));
        }
    }
}

/// The first cell and the direction of a line. The numbers from 0 to 8 times the size give every
/// line, some twice: each direction from each cell of the top row and of a side.
fn line(number: u16, size: BoardSize) -> (Cell, Direction) {
    let (direction, along) = (Direction::ALL[usize::from(number % 4)], number / 8 + 1);
    let side = if direction == Direction::DownLeft { size.get() } else { 1 };
    (if number % 8 < 4 { Cell::new(1, along) } else { Cell::new(along, side) }, direction)
}
