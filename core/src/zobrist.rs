//! Zobrist hashing: a position's key is the XOR of one hash for the rules and one for each mark.

use crate::cell::Cell;
use crate::player::Player;
use crate::rules::Rules;
use crate::seed::Seed;

pub(crate) fn position_key(rules: Rules, moves: impl Iterator<Item = Cell>) -> u64 {
    let marks = moves.zip(rules.players().iter().cycle());
    marks.fold(rules_key(rules), |key, (cell, player)| key ^ mark_key(player, cell))
}

fn rules_key(rules: Rules) -> u64 {
    let (players, size, win) =
        (rules.players().get(), rules.size().get(), rules.win_length().get());
    // A mark's first number is 0, so this never equals the hash of a mark.
    hash([1 + u16::from(rules.variant()), players.into(), size, win])
}

#[inline]
pub(crate) fn mark_key(player: Player, cell: Cell) -> u64 {
    hash([0, player.index() as u16, cell.row, cell.column])
}

#[inline]
fn hash(numbers: [u16; 4]) -> u64 {
    Seed(0).mixed(numbers.into_iter().fold(0, |bits, number| bits << 16 | u64::from(number))).0
}
