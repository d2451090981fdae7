//! Gomoku (five in a row): the Gomocup tournament protocol, game records and move notation.

pub mod brain;
mod budget;
pub mod import;
pub mod notation;
mod position;
mod protocol;
pub mod record;

use tictactoe_core::{Rules, RulesError};

const PLAYERS: u8 = 2;
const WIN_LENGTH: u16 = 5;

/// The rules for two players on a board of `size`, where five or more in a row win.
pub fn five_in_a_row(size: u16) -> Result<Rules, RulesError> {
    Rules::from_numbers(PLAYERS, size, WIN_LENGTH)
}
