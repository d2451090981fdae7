//! Finds the wins, threats and forks at one cell without a search, for any rules and board size.

use super::arena::Arena;
use crate::cell::{Cell, Direction};
use crate::player::Player;
use crate::rules::Rules;

/// The four lines through one cell, out to the winning length on each side.
pub(crate) struct CellLines<'a> {
    rules: Rules,
    centre: Cell,
    reach: i16,
    /// For each cell of each line, its owner's index plus one, or 0 if it is free.
    owners: &'a mut [u8],
}

impl<'a> CellLines<'a> {
    /// `marks` must include every mark on the four lines. Others are ignored.
    pub(super) fn new(
        rules: Rules,
        centre: Cell,
        marks: impl Iterator<Item = (Cell, Player)>,
        mut memory: Arena<'a>,
    ) -> Self {
        let reach = rules.win_length().get().cast_signed();
        let owners = memory.take(4 * (2 * reach as usize + 1));
        owners.fill(0);
        let mut lines = Self { rules, centre, reach, owners };
        marks.for_each(|(cell, player)| lines.add_mark(cell, player));
        lines
    }

    /// Adds a mark, if it lies on one of the four lines.
    pub(crate) fn add_mark(&mut self, cell: Cell, player: Player) {
        let down = cell.row.wrapping_sub(self.centre.row).cast_signed();
        let right = cell.column.wrapping_sub(self.centre.column).cast_signed();
        let steps = if down == 0 { right } else { down };
        for direction in Direction::ALL {
            if steps.abs() <= self.reach && self.centre.step(direction, steps) == cell {
                self.owners[self.index(direction, steps)] = player.index() as u8 + 1;
            }
        }
    }

    pub(crate) const fn centre(&self) -> Cell {
        self.centre
    }

    pub(crate) const fn rules(&self) -> Rules {
        self.rules
    }

    /// Whether the cell at `steps` from the centre is on the board and has no mark.
    pub(crate) fn is_free(&self, direction: Direction, steps: i16) -> bool {
        self.owners[self.index(direction, steps)] == 0
            && self.rules.size().contains(self.centre.step(direction, steps))
    }

    /// Whether `player` has a mark next to the centre.
    pub(crate) fn touches(&self, player: Player) -> bool {
        let has_mark =
            |direction| [-1, 1].iter().any(|&sign| self.run(player, direction, sign, [0; 2]) > 0);
        Direction::ALL.into_iter().any(has_mark)
    }

    /// Whether `player`'s mark on the centre would win.
    pub(crate) fn wins(&self, player: Player) -> bool {
        Direction::ALL.into_iter().any(|direction| self.completes(player, direction, [0; 2]))
    }

    /// Whether `player`'s mark on the centre would make a run that is longer than the winning length.
    pub(crate) fn is_overline(&self, player: Player) -> bool {
        let others = |direction| [-1, 1].map(|sign| self.run(player, direction, sign, [0; 2]));
        Direction::ALL.into_iter().map(others).any(|[behind, ahead]| behind + ahead >= self.reach)
    }

    /// The cells on which `player` could win by a line through their mark on the centre.
    pub(crate) fn threats(&self, player: Player) -> impl Iterator<Item = Cell> {
        Direction::ALL.into_iter().flat_map(move |direction| {
            let gaps = self.winning_gaps(player, direction, 0);
            gaps.map(move |steps| self.centre.step(direction, steps))
        })
    }

    /// Whether `player`'s mark on the centre would threaten to win in two places.
    pub(crate) fn forks(&self, player: Player) -> bool {
        self.threats(player).nth(1).is_some()
    }

    /// The free cells at the ends of the run that `player` would have with marks on the centre and
    /// `filled` steps from it. Each is given as its steps from the centre.
    pub(crate) fn gaps(
        &self,
        player: Player,
        direction: Direction,
        filled: i16,
    ) -> impl Iterator<Item = i16> {
        let ends = [-1, 1].map(|sign| sign * (self.run(player, direction, sign, [filled; 2]) + 1));
        ends.into_iter().filter(move |&end| end.abs() < self.reach && self.is_free(direction, end))
    }

    /// The [`gaps`](Self::gaps) on which one more mark would win.
    pub(crate) fn winning_gaps(
        &self,
        player: Player,
        direction: Direction,
        filled: i16,
    ) -> impl Iterator<Item = i16> {
        let gaps = self.gaps(player, direction, filled);
        gaps.filter(move |&gap| self.completes(player, direction, [filled, gap]))
    }

    /// Whether marks on the centre, and at the `filled` steps from it, would make a winning run.
    pub(crate) fn completes(&self, player: Player, direction: Direction, filled: [i16; 2]) -> bool {
        let [behind, ahead] = [-1, 1].map(|sign| self.run(player, direction, sign, filled));
        self.rules.is_winning_run(player, (behind + 1 + ahead).cast_unsigned())
    }

    fn run(&self, player: Player, direction: Direction, sign: i16, filled: [i16; 2]) -> i16 {
        let is_own = |steps: &i16| {
            filled.contains(steps)
                || usize::from(self.owners[self.index(direction, *steps)]) == player.index() + 1
        };
        (1..=self.reach).map(|steps| sign * steps).take_while(is_own).count() as i16
    }

    fn index(&self, direction: Direction, steps: i16) -> usize {
        direction as usize * (2 * self.reach as usize + 1) + (self.reach + steps) as usize
    }
}
