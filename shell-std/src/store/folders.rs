//! Where the store's files are, and how to list and create them.

use std::cmp::Reverse;
use std::collections::HashSet;
use std::fs::{self, DirEntry};
use std::path::{Path, PathBuf};
use std::{env, io};

use etcetera::BaseStrategy;

use super::entry::{self, GameId, StoreEntry};
use super::error::FileError;
use super::locked_file::{Access, Durability, LockedFile, TempFile, files_in, folder_of};

/// Holds the games that can be offered or listed.
const CURRENT: &str = "current";
/// Holds the closed games. It grows without limit, so nothing lists it at the start of a game.
const HISTORY: &str = "history";

/// All of a user's games and network keys. Several programs may use one store at once.
#[derive(Clone)]
pub struct Store {
    /// The state folder, which may not exist yet. `None` for a user without a home folder.
    root: Option<PathBuf>,
    /// Where a game goes when the state folder cannot be written.
    pub(super) fallback: Option<PathBuf>,
    pub(super) durability: Durability,
}

impl Store {
    /// The store in `tictactoe/` in the user's state folder. It falls back to the temporary folder.
    pub fn of_user() -> Self {
        let root = etcetera::choose_base_strategy()
            .map(|base| base.state_dir().unwrap_or_else(|| base.data_dir()).join("tictactoe"));
        Self { root: root.ok(), fallback: Some(env::temp_dir()), durability: Durability::Synced }
    }

    /// A store in `folder` with no `fsync` and no fallback folder, for simulations and fuzzers.
    pub fn unsynced(folder: &Path) -> Self {
        Self { root: Some(folder.to_owned()), fallback: None, durability: Durability::Unsynced }
    }

    pub(super) fn root(&self) -> Result<&Path, FileError> {
        self.root.as_deref().ok_or(FileError::NoHome)
    }

    pub(super) fn current_folder(&self) -> Result<PathBuf, FileError> {
        Ok(self.root()?.join(CURRENT))
    }

    pub(super) fn history_folder(&self) -> Result<PathBuf, FileError> {
        Ok(self.root()?.join(HISTORY))
    }

    /// Every game that is not in the history folder, newest first. That includes the files of
    /// earlier releases and those in the fallback folder.
    pub(super) fn current_entries(&self) -> Vec<StoreEntry> {
        let own_folders = self.root.iter().flat_map(|root| [root.clone(), root.join(CURRENT)]);
        let own_folders = Vec::from_iter(own_folders);
        let own = own_folders.iter().flat_map(|folder| files_in(folder, entry::PREFIX));
        let fallback = self.fallback.iter().flat_map(|folder| files_in(folder, entry::PREFIX));
        newest_first(own.chain(fallback.filter(belongs_to_user)))
    }

    /// The games in the history folder, newest first. It reads only their names.
    pub(super) fn history_entries(&self) -> Vec<StoreEntry> {
        let folder = self.history_folder();
        newest_first(folder.iter().flat_map(|folder| files_in(folder, entry::PREFIX)))
    }

    /// The newest file of each game, newest first. It reads only their names.
    pub(super) fn all_entries(&self) -> Vec<StoreEntry> {
        // A game that is closed meanwhile moves from the first folder to the second, and is not missed.
        let mut entries = self.current_entries();
        entries.extend(self.history_entries());
        entries.sort_by_key(|entry| Reverse((entry.time, entry.id)));
        let mut seen = HashSet::new();
        entries.retain(|entry| seen.insert(entry.id));
        entries
    }

    /// The newest file of a game.
    pub(super) fn find(&self, id: GameId) -> Option<StoreEntry> {
        let find_in = |entries: Vec<StoreEntry>| entries.into_iter().find(|entry| entry.id == id);
        find_in(self.current_entries()).or_else(|| find_in(self.history_entries()))
    }

    /// The game that has or once had this path. A game's file is renamed as it is played.
    pub(super) fn find_by_path(&self, path: &Path) -> Option<StoreEntry> {
        let named = StoreEntry::parse(path.to_owned())?;
        let folders =
            [self.root.clone(), self.current_folder().ok(), self.history_folder().ok()].into_iter();
        let mut folders = folders.flatten().chain(self.fallback.clone());
        let is_parent = |folder| same_file::is_same_file(folder, folder_of(path)).unwrap_or(false);
        if !folders.any(is_parent) {
            None
        } else if named.state.is_history() && path.is_file() {
            Some(named)
        } else {
            self.find(named.id)
        }
    }

    /// Writes a new file at `path`, which is in the state folder or one of its subfolders.
    pub(super) fn create(&self, path: PathBuf, bytes: &[u8]) -> Result<LockedFile, FileError> {
        let root = self.root()?;
        self.make_private_folder(root)?;
        self.make_private_folder(folder_of(&path))?;
        Ok(TempFile::new(root, Access::OwnerOnly)?.commit(bytes, path, self.durability)?)
    }

    /// Makes the folder if it is missing, and closes it to other users.
    pub(super) fn make_private_folder(&self, folder: &Path) -> io::Result<()> {
        if !folder.is_dir() {
            fs::create_dir_all(folder)?;
            self.durability.sync_name(folder);
        }
        #[cfg(unix)]
        {
            use std::os::unix::fs::PermissionsExt;
            let mode = folder.metadata()?.permissions().mode();
            if mode & 0o077 != 0 {
                // Some disks have no permissions. Each file is made private too.
                let _ = fs::set_permissions(folder, fs::Permissions::from_mode(mode & 0o700));
            }
        }
        Ok(())
    }
}

fn newest_first(files: impl Iterator<Item = DirEntry>) -> Vec<StoreEntry> {
    let mut entries = Vec::from_iter(files.filter_map(|file| StoreEntry::parse(file.path())));
    entries.sort_by_key(|entry| Reverse((entry.time, entry.id)));
    entries
}

/// Anybody can put a file in the temporary folder.
#[cfg(unix)]
fn belongs_to_user(file: &DirEntry) -> bool {
    use std::os::unix::fs::MetadataExt;
    file.metadata().is_ok_and(|metadata| metadata.uid() == nix::unistd::geteuid().as_raw())
}

/// Each user of Windows has a temporary folder of their own.
#[cfg(not(unix))]
fn belongs_to_user(_: &DirEntry) -> bool {
    true
}
