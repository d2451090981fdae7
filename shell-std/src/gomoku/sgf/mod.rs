//! SGF records, such as `(;GM[4]SZ[15]RU[Renju];B[hh];W[ig])`. Black is X, and white is O.
//!
//! A point is a column's letter and a row's, from `aa` at the top left. The main line is the game.

mod prepare;
mod read;
mod write;

pub use prepare::Brackets;
pub use read::{SgfError, cell_of, read};
pub use write::write;

/// The letters of the columns, and of the rows.
const LETTERS: &str = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";

/// Whether `text` starts as SGF does.
pub fn is_sgf(text: &str) -> bool {
    text.trim_start().strip_prefix('(').is_some_and(|rest| rest.trim_start().starts_with(';'))
}
