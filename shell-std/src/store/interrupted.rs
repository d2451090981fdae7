//! Finding the games that can be continued, and migrating the files that are out of place.

use std::collections::HashSet;
use std::fs;

use tictactoe_core::Dense;
use tictactoe_core::table::{Purpose, Table};

use super::entry::{GameId, GameState, StoreEntry};
use super::error::FileError;
use super::folders::Store;
use super::format::{self, StoredGame};
use super::game_file::{GameFile, is_worth_keeping};
use super::locked_file::LockedFile;

/// Goes through the current games that no program has open, newest first.
pub struct InterruptedGames<'a> {
    store: &'a Store,
    entries: Vec<StoreEntry>,
    next_index: usize,
    /// The games already met. Any further file of one of them is an older copy.
    seen: HashSet<GameId>,
    /// The newest file that was passed over because it could not be read.
    pub unreadable: Option<FileError>,
}

impl<'a> InterruptedGames<'a> {
    pub fn new(store: &'a Store) -> Self {
        let mut entries = store.current_entries();
        if migrate_misplaced(store, &entries) {
            entries = store.current_entries();
        }
        Self { store, entries, next_index: 0, seen: HashSet::new(), unreadable: None }
    }

    /// Reads the next game that is in one of `states`. It stays free for other programs.
    pub fn read_next(&mut self, states: &[GameState]) -> Option<(StoreEntry, StoredGame)> {
        while let Some(entry) = self.entries.get(self.next_index).cloned() {
            self.next_index += 1;
            if !self.seen.insert(entry.id) || !states.contains(&entry.state) {
                continue;
            }
            match read_if_free(&entry) {
                Ok(Some(game)) => return Some((entry, game)),
                Ok(None) => {}
                Err(cause) => self.pass_over(&entry, cause),
            }
        }
        None
    }

    /// Locks a game that [`read_next`](Self::read_next) gave. `None` if that is no longer possible.
    pub fn open(&mut self, entry: &StoreEntry) -> Option<(GameFile, StoredGame)> {
        GameFile::open(self.store, entry, &self.entries).unwrap_or_else(|cause| {
            self.pass_over(entry, cause);
            None
        })
    }

    /// Notes that a file cannot be used. An older copy of its game may then be tried.
    pub fn pass_over(&mut self, entry: &StoreEntry, cause: FileError) {
        self.seen.remove(&entry.id);
        let error = FileError::Unreadable { path: entry.path.clone(), cause: cause.into() };
        self.unreadable.get_or_insert(error);
    }
}

/// The newest interrupted local game, and what is newer still.
#[derive(Default)]
pub struct Newest {
    pub local: Option<StoredGame>,
    /// The local game's file, if it is to be continued.
    pub file: Option<GameFile>,
    pub newer_hosted: Option<Table<Dense>>,
    pub unreadable: Option<FileError>,
}

impl Newest {
    pub fn find(store: &Store, purpose: Purpose) -> Self {
        let (mut games, mut newest) = (InterruptedGames::new(store), Self::default());
        let mut states: &[_] = &[GameState::Local, GameState::Hosted];
        while newest.local.is_none()
            && let Some((entry, game)) = games.read_next(states)
        {
            if entry.state == GameState::Hosted {
                if is_worth_keeping(&game.table) {
                    (newest.newer_hosted, states) = (Some(game.table), &[GameState::Local]);
                }
            } else if purpose == Purpose::Describe {
                newest.local = Some(game);
            } else {
                (newest.file, newest.local) = games.open(&entry).unzip();
            }
        }
        Self { unreadable: games.unreadable, ..newest }
    }
}

/// The tip for a hosted game that is newer than any local one.
pub fn hosted_tip(table: &Table<Dense>) -> String {
    let (rules, moves) = (table.game().rules(), table.game().move_count());
    let (size, players) = (rules.size().get(), rules.players().get());
    let plural = if moves == 1 { "" } else { "s" };
    format!(
        "run \"tictactoe host --continue\" for an interrupted hosted game: \
         {size} by {size}, {players} players, {moves} move{plural}"
    )
}

/// The tip for a game that was opened in place of a newer one, which gave this error.
pub fn older_game_tip(unreadable: &FileError) -> String {
    format!("this is an older game, since {unreadable}")
}

/// The tip for a game that was read only up to the damage in its file.
pub const DAMAGE_TIP: &str = "the game's file was damaged, so the last changes may be missing";

/// Returns `None` if a program is playing the game, or it has gone.
pub fn read_if_free(entry: &StoreEntry) -> Result<Option<StoredGame>, FileError> {
    let bytes = LockedFile::shared(&entry.path)?.map(|file| file.read()).transpose()?;
    bytes.map(|bytes| format::decode(&bytes)).transpose()
}

/// Moves the files of earlier releases, those in the fallback folder, and closed games that a kill
/// kept out of the history. Returns whether there were any. A file that cannot be moved still works.
fn migrate_misplaced(store: &Store, entries: &[StoreEntry]) -> bool {
    let Ok(current) = store.current_folder() else { return false };
    let is_misplaced =
        |entry: &&StoreEntry| entry.state.is_history() || entry.path.parent() != Some(&current);
    let misplaced = Vec::from_iter(entries.iter().filter(is_misplaced));
    // After one failure to write, the rest would fail too.
    let _ = misplaced.iter().try_for_each(|entry| migrate(store, entry, entries));
    !misplaced.is_empty()
}

fn migrate(store: &Store, entry: &StoreEntry, entries: &[StoreEntry]) -> Result<(), FileError> {
    // An older copy is removed together with the newest one.
    if entries.iter().any(|other| other.id == entry.id && other.time > entry.time) {
        return Ok(());
    }
    let Ok(Some((file, game))) = GameFile::open(store, entry, entries) else { return Ok(()) };
    if game.is_damaged {
        // It stays as it is, so that whoever continues it is told of the damage.
        return Ok(());
    }
    let is_save = entry.is_legacy_save();
    if entry.state == GameState::Local && !is_save && !is_worth_keeping(&game.table) {
        return Ok(file.remove()?);
    }
    file.migrate(&game)?;
    if entry.state == GameState::Local && is_save {
        // The player's save must outlast whatever becomes of the game when it is continued.
        GameFile::new(store, GameId::random(), GameState::Closed).close(&game.table);
    }
    if let Some(marker) = entry.legacy_marker().filter(|_| !entry.path.exists()) {
        let _ = fs::remove_file(marker);
    }
    Ok(())
}
