//! Writing the file of one game, so that a kill at any moment leaves a whole copy of it.
//!
//! A change is appended, and the file is renamed to the time of that change. A rewrite makes a new
//! file with a later time, and only then removes the old one. If a kill leaves both, they have the
//! same [`GameId`], and the later one counts.

use std::io::{self, ErrorKind, Write};
use std::path::Path;
use std::{fs, mem};

use tictactoe_core::Storage;
use tictactoe_core::table::{Record, Table};

use super::entry::{self, DAMAGED_SUFFIX, GameId, GameState, StoreEntry, Timestamp};
use super::error::FileError;
use super::folders::Store;
use super::format::{self, StoredGame};
use super::locked_file::{Access, LockedFile, TempFile};

/// A file is rewritten once its changes outgrow both this and its table.
const MIN_APPEND_BYTES: usize = 64 * 1024;

/// Whether a game has a move, played or to redo.
pub fn has_move(table: &Table<impl Storage>) -> bool {
    table.move_at(0).is_some()
}

/// Whether there is anything to come back to: a move, or the score of earlier games.
pub fn is_worth_keeping(table: &Table<impl Storage>) -> bool {
    has_move(table) || table.is_rematch()
}

/// One game of the store, locked for this program. Dropping it leaves its file as it is.
pub struct GameFile {
    store: Store,
    id: GameId,
    time: Timestamp,
    state: GameState,
    /// The game's files, oldest first. There is more than one only after a failure.
    files: Vec<FileCopy>,
    /// How many more bytes may be appended to the last file. With 0, the next write is a rewrite.
    room: usize,
    /// Why the last write went to the fallback folder, if it did.
    pub fallback_cause: Option<FileError>,
}

struct FileCopy {
    file: LockedFile,
    is_damaged: bool,
}

impl GameFile {
    /// A game that has no file until it is first written.
    pub fn new(store: &Store, id: GameId, state: GameState) -> Self {
        let (store, time) = (store.clone(), Timestamp::default());
        Self { store, id, time, state, files: Vec::new(), room: 0, fallback_cause: None }
    }

    /// Locks and reads a stored game, and locks any older copies of it among `others`.
    /// Returns `None` if it is in use, or has gone.
    pub fn open(
        store: &Store,
        entry: &StoreEntry,
        others: &[StoreEntry],
    ) -> Result<Option<(Self, StoredGame)>, FileError> {
        let Some(file) = LockedFile::exclusive(&entry.path)? else { return Ok(None) };
        let game = format::decode(&file.read()?)?;
        let older = others.iter().filter(|other| other.id == entry.id && other.time < entry.time);
        let older = older.filter_map(|other| LockedFile::exclusive(&other.path).ok()?);
        let mut files = Vec::from_iter(older.map(|file| FileCopy { file, is_damaged: false }));
        files.push(FileCopy { file, is_damaged: game.is_damaged });
        Ok(Some((
            Self { time: entry.time, files, ..Self::new(store, entry.id, entry.state) },
            game,
        )))
    }

    pub const fn id(&self) -> GameId {
        self.id
    }

    /// `None` until the game has been written.
    pub fn path(&self) -> Option<&Path> {
        self.files.last().map(|copy| &*copy.file.path)
    }

    /// The game as its file has it.
    pub fn read(&self) -> Result<StoredGame, FileError> {
        format::decode(&self.files.last().ok_or(FileError::NoSuchFile)?.file.read()?)
    }

    /// Stores a change. `table` includes the `records`, and is written whole if they cannot be appended.
    pub fn append(
        &mut self,
        records: &[Record],
        table: &Table<impl Storage>,
        host_data: Option<&[u8]>,
    ) -> Result<(), FileError> {
        let (bytes, room) = (format::encode_changes(records, host_data), mem::take(&mut self.room));
        if room > 0 && self.append_bytes(&bytes).is_ok() {
            self.room = room.saturating_sub(bytes.len());
            return Ok(());
        }
        self.rewrite(self.state, table, host_data)
    }

    /// Stores the whole game, as played just now.
    pub fn rewrite(
        &mut self,
        state: GameState,
        table: &Table<impl Storage>,
        host_data: Option<&[u8]>,
    ) -> Result<(), FileError> {
        self.replace(state, self.time.advance(), &format::encode(table, host_data))
    }

    /// Rewrites a game that was just opened, in the present format and the right folder.
    pub fn migrate(mut self, game: &StoredGame) -> Result<(), FileError> {
        self.store.fallback = None;
        let host_data = game.host_data.as_deref().filter(|_| self.state == GameState::Hosted);
        self.replace(self.state, self.time.next(), &format::encode(&game.table, host_data))
    }

    /// Moves the game to the history, without any host data. It keeps the time of its last change.
    /// If that fails, the game stays where it was, and is offered again.
    pub fn close(mut self, table: &Table<impl Storage>) {
        let time = if self.files.is_empty() { self.time.advance() } else { self.time.next() };
        let state = if table.is_over() { GameState::Closed } else { GameState::Paused };
        let _ = self.replace(state, time, &format::encode(table, None));
    }

    /// Closes the game as its file has it, or removes it if it has no move.
    pub fn close_as_stored(self) {
        match self.read() {
            Ok(game) if has_move(&game.table) => self.close(&game.table),
            Ok(_) => drop(self.remove()),
            Err(_) => {}
        }
    }

    /// Removes the game from the store.
    pub fn remove(mut self) -> io::Result<()> {
        // Oldest first, so that a kill cannot bring back an earlier state.
        self.files.drain(..).map(FileCopy::remove).fold(Ok(()), Result::and)
    }

    fn append_bytes(&mut self, bytes: &[u8]) -> io::Result<()> {
        let file = &mut self.files.last_mut().ok_or(ErrorKind::NotFound)?.file;
        self.time = self.time.advance();
        // This also fails if the file has been removed, which writing to it would not show.
        file.rename(file.path.with_file_name(entry::file_name(self.time, self.id, self.state)))?;
        file.file.write_all(bytes)?;
        self.store.durability.sync(&file.file)
    }

    fn replace(
        &mut self,
        state: GameState,
        time: Timestamp,
        bytes: &[u8],
    ) -> Result<(), FileError> {
        self.room = 0;
        // On a disk without locks, another program may have taken the game and be playing on.
        if self.path().is_some_and(|path| matches!(path.try_exists(), Ok(false))) {
            self.id = GameId::random();
        }
        let name = entry::file_name(time, self.id, state);
        let folder = self.store.current_folder();
        let file = match folder.and_then(|folder| self.store.create(folder.join(&name), bytes)) {
            Ok(mut file) => {
                self.files.drain(..).for_each(|copy| drop(copy.remove()));
                if state.is_history() {
                    // Only now, since it had to hide the older copies until they were gone.
                    let _ = move_to_history(&self.store, &mut file, &name);
                }
                (self.room, self.fallback_cause) = (bytes.len().max(MIN_APPEND_BYTES), None);
                file
            }
            Err(cause) => self.write_to_fallback(&name, bytes, cause)?,
        };
        self.files.push(FileCopy { file, is_damaged: false });
        (self.state, self.time) = (state, time);
        Ok(())
    }

    /// The copy in the state folder stays, since a restart may empty the fallback folder.
    fn write_to_fallback(
        &mut self,
        name: &str,
        bytes: &[u8],
        cause: FileError,
    ) -> Result<LockedFile, FileError> {
        let Some(folder) = &self.store.fallback else { return Err(cause) };
        let written = fs::create_dir_all(folder)
            .and_then(|()| TempFile::new(folder, Access::OwnerOnly))
            .and_then(|file| file.commit(bytes, folder.join(name), self.store.durability));
        match written {
            Ok(file) => {
                let is_in_fallback = |copy: &mut FileCopy| copy.file.path.parent() == Some(folder);
                self.files.extract_if(.., is_in_fallback).for_each(|copy| drop(copy.remove()));
                self.fallback_cause = Some(cause);
                Ok(file)
            }
            Err(error) => Err(FileError::BothFolders {
                state: cause.into(),
                temporary: Box::new(error.into()),
            }),
        }
    }
}

impl FileCopy {
    /// A damaged file is only renamed, since more of it might be recovered by hand.
    fn remove(mut self) -> io::Result<()> {
        if !self.is_damaged {
            return self.file.remove();
        }
        let mut path = self.file.path.clone().into_os_string();
        path.push(DAMAGED_SUFFIX);
        self.file.rename(path.into())
    }
}

pub fn move_to_history(store: &Store, file: &mut LockedFile, name: &str) -> Result<(), FileError> {
    let folder = store.history_folder()?;
    store.make_private_folder(&folder)?;
    Ok(file.rename(folder.join(name))?)
}
