//! Gomoku (five in a row): the Gomocup tournament protocol, game records and move notation.

pub mod brain;
mod budget;
pub mod export;
pub mod import;
mod letters;
pub mod notation;
pub mod paste;
mod playok;
mod position;
mod protocol;
mod record;
pub mod rule;
mod sgf;
mod swap2;
pub mod transcript;

use std::borrow::Cow;

pub use letters::Notation;
use tictactoe_core::{Rules, RulesError};

/// The standard size of a gomoku board.
pub const USUAL_SIZE: u16 = 15;
const PLAYERS: u8 = 2;
const WIN_LENGTH: u16 = 5;
const LINE_ENDS: [char; 7] = ['\n', '\r', '\u{B}', '\u{C}', '\u{85}', '\u{2028}', '\u{2029}'];
/// What [`decode`] puts in place of bytes that are not text.
const NOT_TEXT: char = char::REPLACEMENT_CHARACTER;

/// The rules for two players on a board of `size`, where five or more in a row win.
pub fn five_in_a_row(size: u16) -> Result<Rules, RulesError> {
    Rules::from_numbers(PLAYERS, size, WIN_LENGTH)
}

/// A record is UTF-8, unless a byte order mark says that it is UTF-16.
fn decode(bytes: &[u8]) -> Cow<'_, str> {
    encoding_rs::UTF_8.decode(bytes).0
}

/// As much of a word as an error quotes.
fn excerpt(word: &str) -> String {
    word.chars().take(16).collect()
}
