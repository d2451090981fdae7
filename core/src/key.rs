//! The parts of a position's key, which is the exclusive or of them all.

use crate::cell::Cell;
use crate::player::Player;
use crate::rules::Rules;
use crate::seed::Seed;

pub(crate) fn of_rules(rules: Rules) -> u64 {
    let (players, size, win) =
        (rules.players().get(), rules.size().get(), rules.win_length().get());
    // The first number is no mark's.
    hash([1 + u16::from(rules.is_exact()), players.into(), size, win])
}

#[inline]
pub(crate) fn of_mark(player: Player, cell: Cell) -> u64 {
    hash([0, player.index() as u16, cell.row, cell.column])
}

#[inline]
fn hash(numbers: [u16; 4]) -> u64 {
    Seed(0).mixed(numbers.into_iter().fold(0, |bits, number| bits << 16 | u64::from(number))).0
}
