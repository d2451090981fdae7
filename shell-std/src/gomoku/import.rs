//! Loading games from the files of other gomoku programs: `.psq` records and lists of moves.

use tictactoe_core::table::Table;
use tictactoe_core::{Dense, RulesError};

use super::five_in_a_row;
use super::notation::{Moves, NotationError, USUAL_SIZE};
use super::record::{self, RecordError};

/// How much of a file is looked at to tell its format.
const START_BYTES: usize = 4096;

/// A game that was read from a file.
pub struct Imported {
    pub table: Table<Dense>,
    /// What the player should know about the import. Each is a sentence without its full stop.
    #[allow(dead_code, reason = "no front end shows them yet")]
    pub tips: Vec<String>,
}

/// Why a file could not be imported.
#[derive(Debug, thiserror::Error)]
pub enum ImportError {
    #[error(transparent)]
    Record(#[from] RecordError),
    #[error(transparent)]
    Notation(#[from] NotationError),
    #[error(transparent)]
    Rules(#[from] RulesError),
}

/// Whether a file is meant as a record or a list of moves. `start` is its first 4 KiB, or all of
/// it if it is shorter.
pub fn is_importable(start: &[u8]) -> bool {
    // The longest list of moves is well under 4 KiB.
    record::is_record(start) || (start.len() < START_BYTES && moves_in(start).is_ok())
}

/// Reads a whole file for which [`is_importable`] is true.
pub fn read(bytes: &[u8]) -> Result<Imported, ImportError> {
    let table = if record::is_record(bytes) {
        record::read(bytes)?
    } else {
        Table::new(moves_in(bytes)?.play(five_in_a_row(USUAL_SIZE)?)?)
    };
    Ok(Imported { table, tips: Vec::new() })
}

fn moves_in(bytes: &[u8]) -> Result<Moves, NotationError> {
    encoding_rs::UTF_8.decode(bytes).0.parse()
}
