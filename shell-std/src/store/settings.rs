//! The file in which the home screen remembers the player's choices.

use std::fs;
use std::io::ErrorKind;

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::entry::DAMAGED_SUFFIX;
use super::error::FileError;
use super::folders::Store;

const FILE_NAME: &str = "settings.toml";

impl Store {
    /// Reads the settings, or gives the default if there are none. A damaged file is renamed, so that
    /// new settings do not overwrite it. An error is a sentence without its full stop.
    pub fn read_settings<T: DeserializeOwned + Default>(&self) -> Result<T, String> {
        let Ok(path) = self.root().map(|root| root.join(FILE_NAME)) else {
            return Ok(T::default());
        };
        let bytes = match fs::read(&path) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(T::default()),
            read => read
                .map_err(|error| format!("cannot read {FILE_NAME}: {}", FileError::from(error)))?,
        };
        let text = encoding_rs::UTF_8.decode(&bytes).0;
        toml::from_str(&text).map_err(|error| {
            let start = error.span().map_or(0, |span| span.start);
            let line = 1 + text.bytes().take(start).filter(|&byte| byte == b'\n').count();
            let new_name = format!("{FILE_NAME}{DAMAGED_SUFFIX}");
            let moved = fs::rename(&path, path.with_file_name(&new_name));
            let note = moved.map_or(String::new(), |()| format!("; it is now {new_name}"));
            format!("line {line} of {FILE_NAME} is damaged, so the usual settings apply{note}")
        })
    }

    /// Replaces the settings in one step.
    pub fn write_settings(&self, settings: &impl Serialize) -> Result<(), FileError> {
        let text = toml::to_string(settings).map_err(std::io::Error::other)?;
        self.create(self.root()?.join(FILE_NAME), text.as_bytes()).map(drop)
    }
}
