//! The keys by which a guest takes their seat again. Each is a small file in the state folder.

use std::fs;
use std::path::PathBuf;

use super::entry::GameId;
use super::error::FileError;
use super::folders::Store;
use super::locked_file::{LockedFile, files_in};

const PREFIX: &str = "tictactoe-guest-";

/// A stored key.
pub struct GuestKey {
    /// The label that it was stored with, which says what game it is for.
    pub label: String,
    /// The key itself.
    pub bytes: Vec<u8>,
    path: PathBuf,
}

/// Marks a key as in use, so that two guests on one account never share it.
pub struct KeyLock(LockedFile);

impl Store {
    /// Every stored key, oldest first. It takes no locks.
    pub fn guest_keys(&self) -> Vec<GuestKey> {
        let files = self.root().into_iter().flat_map(|root| files_in(root, PREFIX));
        let mut keys = Vec::from_iter(files.filter_map(|file| {
            let name = file.file_name().into_string().ok()?;
            let label = name.strip_prefix(PREFIX)?.rsplit_once('-')?.0.to_owned();
            let key = GuestKey { label, bytes: fs::read(file.path()).ok()?, path: file.path() };
            Some((key.path.metadata().and_then(|metadata| metadata.modified()).ok(), key))
        }));
        keys.sort_by_key(|&(time, _)| time);
        keys.into_iter().map(|(_, key)| key).collect()
    }

    /// Stores a new key, and locks it. `label` becomes part of a file name.
    pub fn add_guest_key(&self, label: &str, bytes: &[u8]) -> Result<KeyLock, FileError> {
        let path = self.root()?.join(format!("{PREFIX}{label}-{}", GameId::random()));
        self.create(path, bytes).map(KeyLock)
    }
}

impl GuestKey {
    /// Returns `None` if another program is using the key.
    pub fn lock(&self) -> Option<KeyLock> {
        LockedFile::exclusive(&self.path).ok()?.map(KeyLock)
    }
}

impl KeyLock {
    /// Deletes the key. One that cannot be deleted does no harm.
    pub fn remove(self) {
        let _ = self.0.remove();
    }
}
