//! All the stored games, as a player looks through them.

use std::time::SystemTime;
use std::{fs, vec};

use tictactoe_core::table::Table;
use tictactoe_core::{Dense, Storage};

use super::entry::{GameId, GameState, StoreEntry};
use super::error::FileError;
use super::folders::Store;
use super::format;
use super::game_file::{has_move, is_worth_keeping};
use super::interrupted::read_if_free;
use super::listing::SHORT_NAME_PREFIX;
use super::locked_file::LockedFile;
use super::rescued::position_bytes;

/// How many of the latest unfinished games a loaded save is compared with.
const MAX_COMPARED: usize = 20;

/// A game in the store. It stays valid while its file is renamed or rewritten.
#[derive(Clone)]
pub struct KeptGame(StoreEntry);

impl KeptGame {
    /// When it was last played.
    pub fn time(&self) -> SystemTime {
        self.0.time.to_system_time()
    }

    /// The name by which the dialogue loads it.
    pub fn name(&self) -> String {
        format!("{SHORT_NAME_PREFIX}{}", self.0.id)
    }

    /// Whether `host --continue` can reopen it.
    pub fn is_hosted(&self) -> bool {
        self.0.state == GameState::Hosted
    }
}

/// The games that have a move, newest first. Each is read only when it is asked for, so the first few
/// come quickly however many there are. A game that cannot be read comes with the cause.
pub struct History {
    store: Store,
    entries: vec::IntoIter<StoreEntry>,
}

impl History {
    pub(super) fn without(self, id: Option<GameId>) -> Self {
        let entries = Vec::from_iter(self.entries.filter(|entry| Some(entry.id) != id));
        Self { entries: entries.into_iter(), ..self }
    }
}

impl Iterator for History {
    type Item = (KeptGame, Result<Table<Dense>, FileError>);

    fn next(&mut self) -> Option<Self::Item> {
        self.entries.by_ref().map(KeptGame).find_map(|game| match self.store.read(&game) {
            Ok(table) if !has_move(&table) => None,
            Err(FileError::NoSuchFile) => None,
            table => Some((game, table)),
        })
    }
}

impl Store {
    /// Every game that has a move.
    pub fn history(&self) -> History {
        History { store: self.clone(), entries: self.all_entries().into_iter() }
    }

    /// The game as it stands now. Another program may be playing it.
    pub fn read(&self, KeptGame(entry): &KeptGame) -> Result<Table<Dense>, FileError> {
        let bytes = match fs::read(&entry.path) {
            Ok(bytes) => bytes,
            Err(_) => fs::read(self.find(entry.id).ok_or(FileError::NoSuchFile)?.path)?,
        };
        Ok(format::decode(&bytes)?.table)
    }

    /// Removes a game for good, even one that cannot be read.
    pub fn delete(&self, KeptGame(game): &KeptGame) -> Result<(), FileError> {
        let entries = self.current_entries().into_iter().chain(self.history_entries());
        let mut entries = Vec::from_iter(entries.filter(|entry| entry.id == game.id));
        // Oldest first, so that a kill cannot bring back an earlier state.
        entries.sort_by_key(|entry| entry.time);
        let lock = |entry: &StoreEntry| LockedFile::exclusive(&entry.path)?.ok_or(FileError::InUse);
        let files = entries.iter().map(lock).collect::<Result<Vec<_>, _>>()?;
        Ok(files.into_iter().try_for_each(LockedFile::remove)?)
    }

    /// The newest unfinished game that was played here and that no program is playing.
    pub fn newest_unfinished(&self) -> Option<(KeptGame, Table<Dense>)> {
        let mut has_met_hosted = false;
        self.all_entries().into_iter().find_map(|entry| {
            let is_candidate = match entry.state {
                GameState::Local | GameState::Paused => true,
                // `host --continue` opens only the newest.
                GameState::Hosted => !has_met_hosted,
                GameState::Rescued | GameState::Closed => false,
            };
            let table = is_candidate.then(|| read_if_free(&entry))?.ok()??.table;
            let is_hosted = entry.state == GameState::Hosted;
            has_met_hosted |= is_hosted;
            let is_unfinished = !table.is_over() && (is_hosted || is_worth_keeping(&table));
            is_unfinished.then_some((KeptGame(entry), table))
        })
    }

    /// The history's copy of a game that was saved and left unfinished.
    pub(super) fn paused_copy_of(&self, table: &Table<impl Storage>) -> Option<StoreEntry> {
        let paused = self.history_entries().into_iter().filter(|it| it.state == GameState::Paused);
        paused.take(MAX_COMPARED).find(|entry| {
            read_if_free(entry).ok().flatten().is_some_and(|game| {
                game.table.game().seed() == table.game().seed()
                    && position_bytes(&game.table) == position_bytes(table)
            })
        })
    }
}
