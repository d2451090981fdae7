//! What the stored games say about their player: the list of games, and the progress against each
//! level. The home screen and `tictactoe games` both show these.

pub mod command;
mod progress;
mod summary;

pub use progress::{Progress, next_level};
pub use summary::{SoloGame, Summary, describe_level, describe_players, describe_rules};

use tictactoe_core::Dense;
use tictactoe_core::table::Table;

use crate::gomoku::export::{self, Format};
use crate::store::{Reviews, Store};

/// A game as a file for other people: a record if one can hold it, and otherwise a game code. The
/// `preferred` format is tried first. Returns the usual extension for that, and the text.
pub fn export(table: &Table<Dense>, preferred: Format, store: &Store) -> (&'static str, String) {
    let other = if preferred == Format::Psq { Format::Sgf } else { Format::Psq };
    let has_review = is_reviewed(table, store);
    let record = [preferred, other].into_iter().find_map(|format| {
        let extension = if format == Format::Psq { "psq" } else { "sgf" };
        Some((extension, export::write(table, format, has_review).ok()?))
    });
    record.unwrap_or_else(|| ("txt", table.to_code().to_string()))
}

/// Whether the game, as it stands, has had a review.
pub fn is_reviewed(table: &Table<Dense>, store: &Store) -> bool {
    store.read_toml::<Reviews>().is_ok_and(|reviews| reviews.has(table.game()))
}
