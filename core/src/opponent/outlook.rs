//! What a mark on one free cell would do for each player.

use super::reader::{BoardReader, MAX_GAPS, Ray};
use crate::board::Storage;
use crate::cell::{Cell, Direction};
use crate::player::Player;
use crate::rules::Rules;

/// How much a cell is worth to a player. Only the order of two worths means anything.
pub(super) type Worth = u32;

const FORK: Worth = 20_000;
/// A threat that must be blocked, and a fork to follow.
const THREAT_AND_OPEN_LINE: Worth = 5_000;
/// Two forks to follow, of which only one can be stopped.
const TWO_OPEN_LINES: Worth = 1_500;

/// The rays behind and ahead of a cell, in each direction.
pub(super) struct Outlook {
    cell: Cell,
    rules: Rules,
    rays: [[Ray; 2]; 4],
}

/// The best line through the cell in one direction.
struct Prospect {
    /// The marks it would still lack.
    missing: usize,
    /// Bit `n` is set if it can be completed with `n` of those marks behind the cell.
    ways: u8,
}

impl Prospect {
    /// Whether one more mark would make a fork, as with an open three at five in a row.
    fn is_open(&self) -> bool {
        self.missing == 2 && self.ways & (self.ways >> 1) != 0
    }

    fn worth(&self) -> Worth {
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

impl Outlook {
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
            self.rules.is_winning_run(behind.reach(player, 0) + 1 + ahead.reach(player, 0))
        })
    }

    /// The cells on which `player` could then win.
    pub(super) fn threats(&self, player: Player) -> impl Iterator<Item = Cell> {
        (0..8).filter_map(move |index| {
            let (line, side) = (index / 2, index % 2);
            let (near, far) = (&self.rays[line][side], &self.rays[line][1 - side]);
            let gap = (near.reach(player, 0) + 1).cast_signed();
            let completes =
                self.rules.is_winning_run(near.reach(player, 1) + 1 + far.reach(player, 0));
            completes
                .then(|| self.cell.step(Direction::ALL[line], if side == 0 { -gap } else { gap }))
        })
    }

    /// Whether `player` has a mark in sight.
    pub(super) fn concerns(&self, player: Player) -> bool {
        self.rays.as_flattened().iter().any(|ray| ray.owner == Some(player))
    }

    pub(super) fn worth(&self, player: Player) -> Worth {
        let (mut worth, mut threats, mut open_lines) = (0, 0, 0);
        for sides in &self.rays {
            if let Some(prospect) = self.prospect(sides, player) {
                worth += 1 + Worth::from(sides[0].marks(player) + sides[1].marks(player)).min(16);
                worth += prospect.worth();
                threats += if prospect.missing == 1 { prospect.ways.count_ones() } else { 0 };
                open_lines += u8::from(prospect.is_open());
            }
        }
        worth
            + match (threats, open_lines) {
                (2.., _) => FORK,
                (1, 1..) => THREAT_AND_OPEN_LINE,
                (0, 2..) => TWO_OPEN_LINES,
                _ => 0,
            }
    }

    fn prospect(&self, [behind, ahead]: &[Ray; 2], player: Player) -> Option<Prospect> {
        (0..=MAX_GAPS).find_map(|missing| {
            let completes = |&gaps: &usize| {
                let run = behind.reach(player, gaps) + 1 + ahead.reach(player, missing - gaps);
                self.rules.is_winning_run(run)
            };
            let ways = (0..=missing).filter(completes).fold(0, |ways, gaps| ways | 1 << gaps);
            (ways != 0).then_some(Prospect { missing, ways })
        })
    }
}
