//! What one or two marks would do, under any rules and on all of any board. It needs no search.

use super::memory::Memory;
use crate::cell::{Cell, Direction};
use crate::player::Player;
use crate::rules::Rules;

/// The four lines through one cell, as far as any run through it could matter.
pub(super) struct Star<'a> {
    rules: Rules,
    centre: Cell,
    reach: i16,
    /// For each line, each cell's owner's index plus one, or 0.
    owners: &'a mut [u8],
}

impl<'a> Star<'a> {
    /// `marks` must have all of those on the lines.
    pub(super) fn new(
        rules: Rules,
        centre: Cell,
        marks: impl Iterator<Item = (Cell, Player)>,
        mut memory: Memory<'a>,
    ) -> Self {
        let reach = rules.win_length().get().cast_signed();
        let owners = memory.take(4 * (2 * reach as usize + 1));
        owners.fill(0);
        let star = Self { rules, centre, reach, owners };
        for (cell, player) in marks {
            let down = cell.row.wrapping_sub(centre.row).cast_signed();
            let right = cell.column.wrapping_sub(centre.column).cast_signed();
            let steps = if down == 0 { right } else { down };
            for direction in Direction::ALL {
                if steps.abs() <= reach && centre.step(direction, steps) == cell {
                    star.owners[star.index(direction, steps)] = player.index() as u8 + 1;
                }
            }
        }
        star
    }

    /// Whether `player`'s mark on the centre would win.
    pub(super) fn wins(&self, player: Player) -> bool {
        Direction::ALL.into_iter().any(|direction| self.completes(player, direction, 0))
    }

    /// The cells on which `player` could win by a line through their mark on the centre.
    pub(super) fn threats(&self, player: Player) -> impl Iterator<Item = Cell> {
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
    pub(super) fn forks(&self, player: Player) -> bool {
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
