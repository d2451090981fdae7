//! Finds lines that are one or two marks from winning. The search starts from a player's marks
//! and reads each only a few times, whatever the board's area or the winning length.

use core::ops::ControlFlow;

use heapless::Vec;

use super::outlook::Outlook;
use super::survey::{Content, Survey};
use crate::board::Storage;
use crate::cell::{Cell, Direction};
use crate::player::Player;

/// The reads that the search for forks may take, shared out between the players.
const FORK_READS: u32 = 24_000;

impl<S: Storage> Survey<'_, S> {
    /// A cell on which `player` would win at once. No budget applies: none is ever missed.
    pub(super) fn winning_cell(&self, player: Player) -> Option<Cell> {
        let mut try_cell = |cell| {
            if Outlook::new(self, cell, 0).wins(player) {
                ControlFlow::Break(cell)
            } else {
                ControlFlow::Continue(())
            }
        };
        self.marks_if_within(player, 1)
            .find_map(|mark| self.visit_gaps(player, mark, 1, &mut try_cell).break_value())
    }

    /// Up to `COUNT` cells on which `player` would threaten to win in two places at once.
    pub(super) fn forks<const COUNT: usize>(&self, player: Player) -> Vec<Cell, COUNT> {
        let may_go_on = self.allowance(FORK_READS / u32::from(self.game.rules().players().get()));
        let mut forks = Vec::new();
        let mut try_cell = |cell| {
            if !forks.contains(&cell) && self.is_fork(player, cell) {
                forks.extend([cell]);
            }
            if forks.is_full() || !may_go_on() {
                ControlFlow::Break(cell)
            } else {
                ControlFlow::Continue(())
            }
        };
        for mark in self.marks_if_within(player, 2).take_while(|_| may_go_on()) {
            if self.visit_gaps(player, mark, 2, &mut try_cell).is_break() {
                break;
            }
        }
        forks
    }

    pub(super) fn is_fork(&self, player: Player, cell: Cell) -> bool {
        self.read(cell) == Content::Free
            && Outlook::new(self, cell, 1).threats(player).nth(1).is_some()
    }

    /// `player`'s marks, or none if even all of them are more than `missing` short of a line.
    fn marks_if_within(&self, player: Player, missing: usize) -> impl Iterator<Item = Cell> {
        let marks = self.marks(player);
        let count = if marks.len() + missing >= self.win_length().into() { marks.len() } else { 0 };
        marks.take(count)
    }

    /// Visits the free cells of each line that starts, gaps aside, at `mark` and lacks at most
    /// `missing` marks.
    fn visit_gaps(
        &self,
        player: Player,
        mark: Cell,
        missing: usize,
        visit: &mut dyn FnMut(Cell) -> ControlFlow<Cell>,
    ) -> ControlFlow<Cell> {
        for direction in Direction::ALL {
            let room_behind = match self.read(mark.step(direction, -1)) {
                // The run's first mark covers this one.
                Content::Mark(owner) if owner == player => continue,
                Content::Mark(_) | Content::OffBoard => 0,
                Content::Free
                    if missing > 1 && self.read(mark.step(direction, -2)) == Content::Free =>
                {
                    2
                }
                Content::Free => 1,
            };
            let ahead = self.ray(mark, direction, 1, missing);
            let reach = |gaps| ahead.reach(player, gaps);
            let mut splits = (0..=room_behind)
                .filter(|&behind| behind as u16 + 1 + reach(missing - behind) >= self.win_length());
            let Some(fewest_behind) = splits.next() else { continue };
            for steps in 1..=splits.next_back().unwrap_or(fewest_behind) {
                visit(mark.step(direction, -(steps as i16)))?;
            }
            for gap in (1..=missing - fewest_behind).filter(|&gap| reach(gap) > reach(gap - 1)) {
                visit(mark.step(direction, (reach(gap - 1) + 1).cast_signed()))?;
            }
        }
        ControlFlow::Continue(())
    }
}
