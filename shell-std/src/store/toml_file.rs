//! The small TOML files in the state folder: the settings, the player's skill and their mistakes.

use std::fs::{self, File};
use std::io::ErrorKind;

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::entry::DAMAGED_SUFFIX;
use super::error::FileError;
use super::folders::Store;

/// An empty file, which is locked while one of the others is being changed.
const LOCK_NAME: &str = "toml.lock";

/// A value that has a file of its own. `core/FORMATS.md` describes each.
pub trait TomlFile: Serialize + DeserializeOwned + Default + Clone + PartialEq {
    const NAME: &str;
    /// What it means to the player if the file is damaged. It follows the word "so".
    const IF_DAMAGED: &str;
}

/// These methods give an error as a sentence without its full stop.
impl Store {
    /// Reads a file, or gives the default if there is none. A damaged file is renamed, so that a new
    /// one does not overwrite it.
    pub fn read_toml<T: TomlFile>(&self) -> Result<T, String> {
        let Ok(path) = self.root().map(|root| root.join(T::NAME)) else {
            return Ok(T::default());
        };
        let bytes = match fs::read(&path) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(T::default()),
            read => read
                .map_err(|error| format!("cannot read {}: {}", T::NAME, FileError::from(error)))?,
        };
        let text = encoding_rs::UTF_8.decode(&bytes).0;
        toml::from_str(&text).map_err(|error| {
            let start = error.span().map_or(0, |span| span.start);
            let line = 1 + text.bytes().take(start).filter(|&byte| byte == b'\n').count();
            let new_name = format!("{}{DAMAGED_SUFFIX}", T::NAME);
            let moved = fs::rename(&path, path.with_file_name(&new_name));
            let note = moved.map_or(String::new(), |()| format!("; it is now {new_name}"));
            format!("line {line} of {} is damaged, so {}{note}", T::NAME, T::IF_DAMAGED)
        })
    }

    /// Replaces a file in one step.
    pub fn write_toml<T: TomlFile>(&self, value: &T) -> Result<(), String> {
        let write = || {
            let text = toml::to_string(value).map_err(std::io::Error::other)?;
            self.create(self.root()?.join(T::NAME), text.as_bytes()).map(drop)
        };
        write().map_err(|cause| format!("cannot write {}: {cause}", T::NAME))
    }

    /// Reads a file, changes it and writes it back. Another program that does the same waits meanwhile,
    /// so neither change is lost.
    pub fn update_toml<T: TomlFile>(&self, change: impl FnOnce(&mut T)) -> Result<(), String> {
        // If the lock cannot be had, the write will fail too, or else the disk has no locks.
        let _lock = self.root().ok().and_then(|root| {
            self.make_private_folder(root).ok()?;
            File::create(root.join(LOCK_NAME)).ok().filter(|file| file.lock().is_ok())
        });
        let read = self.read_toml::<T>();
        let is_unreadable = read.is_err() && self.root().is_ok_and(|it| it.join(T::NAME).exists());
        let mut value = read.clone().unwrap_or_default();
        change(&mut value);
        if !is_unreadable && read.as_ref() != Ok(&value) {
            self.write_toml(&value)?;
        }
        read.map(drop)
    }
}
