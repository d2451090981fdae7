//! A game of self-play, as it is kept between rounds.

use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
pub struct Record {
    pub size: u16,
    pub win_length: u16,
    pub is_exact: bool,
    pub turns: Vec<Turn>,
}

/// Cells are a row and a column.
#[derive(Serialize, Deserialize)]
pub struct Turn {
    pub played: (u16, u16),
    /// The move that the search chose and its score. An opening's marks have neither.
    pub verdict: Option<((u16, u16), i32)>,
}
