//! What a mark on one free cell would do for each player.

use super::reader::{BoardReader, MAX_GAPS, Ray};
use crate::board::Storage;
use crate::cell::{Cell, Direction};
use crate::player::Player;
use crate::rules::Rules;

/// A cell's value to a player. Values are only compared, and have no unit.
pub(super) type Value = u32;

const FORK: Value = 20_000;
/// A threat to win that also prepares a fork, like a four and three.
const THREAT_AND_OPEN_LINE: Value = 5_000;
/// Two lines that each prepare a fork, like a double three.
const TWO_OPEN_LINES: Value = 1_500;

/// The rays behind and ahead of a cell, in each direction.
pub(super) struct CellEval {
    cell: Cell,
    rules: Rules,
    rays: [[Ray; 2]; 4],
}

/// The line through the cell, in one direction, that is closest to complete.
struct BestLine {
    /// The marks it would still lack.
    missing: usize,
    /// Bit `n` is set if it can be completed with `n` of those marks behind the cell.
    ways: u8,
}

impl BestLine {
    /// Whether one more mark would make a fork, as with an open three at five in a row.
    fn is_open(&self) -> bool {
        self.missing == 2 && self.ways & (self.ways >> 1) != 0
    }

    fn value(&self) -> Value {
        match self.missing {
            0 => 10 * FORK,
            1 => 90,
            2 if self.is_open() => 110 + 10 * self.ways.count_ones(),
            2 => 30,
            3 => 11 * self.ways.count_ones(),
            _ => self.ways.count_ones(),
        }
    }
}

impl CellEval {
    pub(super) fn new<S: Storage>(
        reader: &BoardReader<'_, S>,
        cell: Cell,
        max_gaps: usize,
    ) -> Self {
        let rays = Direction::ALL
            .map(|direction| [-1, 1].map(|sign| reader.ray(cell, direction, sign, max_gaps)));
        Self { cell, rules: reader.game.rules(), rays }
    }

    pub(super) fn wins(&self, player: Player) -> bool {
        self.rays.iter().any(|[behind, ahead]| {
            self.rules.is_winning_run(player, behind.reach(player, 0) + 1 + ahead.reach(player, 0))
        })
    }

    /// The cells on which `player` could then win.
    pub(super) fn threats(&self, player: Player) -> impl Iterator<Item = Cell> {
        (0..8).filter_map(move |index| {
            let (line, side) = (index / 2, index % 2);
            let (near, far) = (&self.rays[line][side], &self.rays[line][1 - side]);
            let gap = (near.reach(player, 0) + 1).cast_signed();
            let completes =
                self.rules.is_winning_run(player, near.reach(player, 1) + 1 + far.reach(player, 0));
            completes
                .then(|| self.cell.step(Direction::ALL[line], if side == 0 { -gap } else { gap }))
        })
    }

    /// Whether `player` owns the first mark on any of the rays.
    pub(super) fn has_mark_nearby(&self, player: Player) -> bool {
        self.rays.as_flattened().iter().any(|ray| ray.owner == Some(player))
    }

    pub(super) fn value(&self, player: Player) -> Value {
        let (mut value, mut threats, mut open_lines) = (0, 0, 0);
        for sides in &self.rays {
            if let Some(best_line) = self.best_line(sides, player) {
                value += 1 + Value::from(sides[0].marks(player) + sides[1].marks(player)).min(16);
                value += best_line.value();
                threats += if best_line.missing == 1 { best_line.ways.count_ones() } else { 0 };
                open_lines += u8::from(best_line.is_open());
            }
        }
        value
            + match (threats, open_lines) {
                (2.., _) => FORK,
                (1, 1..) => THREAT_AND_OPEN_LINE,
                (0, 2..) => TWO_OPEN_LINES,
                _ => 0,
            }
    }

    fn best_line(&self, [behind, ahead]: &[Ray; 2], player: Player) -> Option<BestLine> {
        (0..=MAX_GAPS).find_map(|missing| {
            let completes = |&gaps: &usize| {
                let run = behind.reach(player, gaps) + 1 + ahead.reach(player, missing - gaps);
                self.rules.is_winning_run(player, run)
            };
            let ways = (0..=missing).filter(completes).fold(0, |ways, gaps| ways | 1 << gaps);
            (ways != 0).then_some(BestLine { missing, ways })
        })
    }
}
