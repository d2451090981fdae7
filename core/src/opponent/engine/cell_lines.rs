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
        let lines = Self { rules, centre, reach, owners };
        for (cell, player) in marks {
            let down = cell.row.wrapping_sub(centre.row).cast_signed();
            let right = cell.column.wrapping_sub(centre.column).cast_signed();
            let steps = if down == 0 { right } else { down };
            for direction in Direction::ALL {
                if steps.abs() <= reach && centre.step(direction, steps) == cell {
                    lines.owners[lines.index(direction, steps)] = player.index() as u8 + 1;
                }
            }
        }
        lines
    }

    /// Whether `player`'s mark on the centre would win.
    pub(crate) fn wins(&self, player: Player) -> bool {
        Direction::ALL.into_iter().any(|direction| self.completes(player, direction, 0))
    }

    /// The cells on which `player` could win by a line through their mark on the centre.
    pub(crate) fn threats(&self, player: Player) -> impl Iterator<Item = Cell> {
        let rays =
            Direction::ALL.into_iter().flat_map(|direction| [(direction, -1), (direction, 1)]);
        rays.filter_map(move |(direction, sign)| {
            let gap = sign * (self.run(player, direction, sign, 0) + 1);
            let cell = self.centre.step(direction, gap);
            let wins = gap.abs() < self.reach
                && self.owners[self.index(direction, gap)] == 0
                && self.rules.size().contains(cell)
                && self.completes(player, direction, gap);
            wins.then_some(cell)
        })
    }

    /// Whether `player`'s mark on the centre would threaten to win in two places.
    pub(crate) fn forks(&self, player: Player) -> bool {
        self.threats(player).nth(1).is_some()
    }

    /// Whether marks on the centre and `filled` steps from it would make a winning run.
    fn completes(&self, player: Player, direction: Direction, filled: i16) -> bool {
        let [behind, ahead] = [-1, 1].map(|sign| self.run(player, direction, sign, filled));
        self.rules.is_winning_run((behind + 1 + ahead).cast_unsigned())
    }

    fn run(&self, player: Player, direction: Direction, sign: i16, filled: i16) -> i16 {
        let is_own = |&steps: &i16| {
            steps == filled
                || usize::from(self.owners[self.index(direction, steps)]) == player.index() + 1
        };
        (1..=self.reach).map(|steps| sign * steps).take_while(is_own).count() as i16
    }

    fn index(&self, direction: Direction, steps: i16) -> usize {
        direction as usize * (2 * self.reach as usize + 1) + (self.reach + steps) as usize
    }
}
