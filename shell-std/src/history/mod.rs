//! What the stored games say about their player: the list of games, and the progress against each
//! level. The home screen and `tictactoe games` both show these.

pub mod command;
mod progress;
mod summary;

pub use progress::{Progress, next_level};
pub use summary::{SoloGame, Summary, describe_level, describe_players, describe_rules};

use tictactoe_core::Dense;
use tictactoe_core::table::Table;

use crate::gomoku::record;

/// A game as a file for other people: a Piskvork record if one can hold it, and otherwise a game code.
/// Returns the usual extension for that, and the text.
pub fn export(table: &Table<Dense>) -> (&'static str, String) {
    record::write(table).map_or_else(|_| ("txt", table.to_code().to_string()), |text| ("psq", text))
}
