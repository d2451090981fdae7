//! Keeping an unsaved game as the program stops, and telling the players how to get it back.

use std::borrow::Cow;
use std::path::PathBuf;
use std::{fmt, fs};

use tictactoe_core::table::{Record, Table};
use tictactoe_core::{Dense, Storage};

use super::entry::{self, GameId, GameState, StoreEntry};
use super::error::FileError;
use super::folders::Store;
use super::format;
use super::game_file::{GameFile, move_to_history};
use super::locked_file::LockedFile;

/// How many stored games `?` lists. More would swamp the player's own saves.
pub const MAX_LISTED: usize = 5;

/// Where a game went when the program stopped. It displays as the lines that say how to go on.
pub enum Rescued {
    /// It is in the store, at this path.
    ToFile(PathBuf),
    /// No file could be written, so the game is printed.
    AsCode {
        /// Why no file could be written.
        cause: FileError,
        /// The whole table as a game code.
        code: String,
    },
    /// It is in the store as a hosted game.
    Hosted,
}

impl fmt::Display for Rescued {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::ToFile(path) => {
                let path = match path.to_str() {
                    Some(text) => shell_escape::escape(Cow::from(text)).into_owned(),
                    None => format!("$'{}'", path.as_os_str().as_encoded_bytes().escape_ascii()),
                };
                writeln!(f, "The game was rescued. To go on with it:\n  tictactoe --resume {path}")
            }
            Self::AsCode { cause, code } => {
                writeln!(f, "tictactoe: cannot rescue the game: {cause}")?;
                write!(f, "To go on with it, paste this at the first question:\n{code}")
            }
            Self::Hosted => {
                writeln!(f, "The game is kept. To open it again:\n  tictactoe host --continue")
            }
        }
    }
}

/// Writes `table` to `file`, and releases it.
pub fn rescue(mut file: GameFile, state: GameState, table: &Table<Dense>) -> Rescued {
    let written = file.rewrite(state, table, None);
    let path = written.and_then(|()| file.path().map(PathBuf::from).ok_or(FileError::NoSuchFile));
    path.map_or_else(
        |cause| Rescued::AsCode { cause, code: table.to_full_code().to_string() },
        Rescued::ToFile,
    )
}

/// Rescues a piped game. Its ID comes from its contents, so a script that stops at the same place
/// many times leaves one file.
pub fn rescue_piped(store: &Store, table: &Table<Dense>) -> Rescued {
    let contents = contents_without_seed(table);
    let holds_this_game = |entry: &StoreEntry| {
        let game = fs::read(&entry.path).ok().and_then(|bytes| format::decode(&bytes).ok());
        game.is_some_and(|game| contents_without_seed(&game.table) == contents)
    };
    let entries = [store.current_entries(), store.history_entries()].concat();
    let mut id = GameId::from_hash_of(&contents);
    // A player may have saved another game over the one with this ID.
    while entries
        .iter()
        .any(|entry| entry.id == id && !holds_this_game(entry) && entry.path.exists())
    {
        id = GameId::from_hash_of(id.to_string().as_bytes());
    }
    let rescued = rescue(GameFile::new(store, id, GameState::Rescued), GameState::Rescued, table);
    if let Rescued::ToFile(_) = rescued {
        // They are listed anew, since several runs of the script may be stopping at once.
        let in_history = entries.into_iter().filter(|entry| entry.state.is_history());
        let all = store.current_entries().into_iter().chain(in_history);
        let copies = all.filter(|entry| entry.id == id).skip(1);
        for file in copies.filter_map(|entry| LockedFile::exclusive(&entry.path).ok()?) {
            let _ = file.remove();
        }
    }
    rescued
}

/// All that tells one table from another, except the seed, which is new in each run.
fn contents_without_seed(table: &Table<Dense>) -> Vec<u8> {
    let (game, mut bytes) = (table.game(), position_bytes(table));
    for player in game.rules().players().iter() {
        let name = table.name(player).unwrap_or_default();
        bytes.extend(
            game.seat(player).into_iter().flat_map(|seat| Record::Seated(player, seat).to_bytes()),
        );
        bytes.extend(name.bytes().chain([0]));
    }
    bytes
}

/// The rules, the moves, the moves to redo, the score and the result, as bytes to compare.
pub fn position_bytes(table: &Table<impl Storage>) -> Vec<u8> {
    let game = table.game();
    let summary = (game.rules(), game.move_count(), table.score(), table.outcome());
    let cells = game.moves().chain(table.undone()).flat_map(|cell| [cell.row, cell.column]);
    format!("{summary:?}").bytes().chain(cells.flat_map(u16::to_le_bytes)).collect()
}

/// Closes the rescued games that are too old to be listed. That keeps the current folder small,
/// however many scripts are cut short.
pub fn move_unlisted_to_history(store: &Store) {
    let mut rescued = store.current_entries();
    let current = store.current_folder().ok();
    rescued.retain(|entry| entry.state == GameState::Rescued);
    rescued.retain(|entry| entry.path.parent() == current.as_deref());
    rescued.dedup_by_key(|entry| entry.id);
    for entry in rescued.iter().skip(MAX_LISTED) {
        if let Ok(Some(mut file)) = LockedFile::exclusive(&entry.path) {
            let name = entry::file_name(entry.time, entry.id, GameState::Closed);
            let _ = move_to_history(store, &mut file, &name);
        }
    }
}
