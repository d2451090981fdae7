//! The world of five in a row: its tournament protocol, and its game records.

pub mod brain;
mod budget;
mod marks;
mod protocol;
pub mod record;

use tictactoe_core::{Rules, RulesError};

const PLAYERS: u8 = 2;
const WIN_LENGTH: u16 = 5;

fn five_in_a_row(size: u16) -> Result<Rules, RulesError> {
    Rules::from_numbers(PLAYERS, size, WIN_LENGTH)
}
