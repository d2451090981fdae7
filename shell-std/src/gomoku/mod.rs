//! The world of five in a row: its tournament protocol, its game records and its notation.

pub mod brain;
mod budget;
pub mod import;
mod marks;
pub mod notation;
mod protocol;
pub mod record;

use tictactoe_core::{Rules, RulesError};

const PLAYERS: u8 = 2;
const WIN_LENGTH: u16 = 5;

pub fn five_in_a_row(size: u16) -> Result<Rules, RulesError> {
    Rules::from_numbers(PLAYERS, size, WIN_LENGTH)
}
