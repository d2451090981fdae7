//! Saves for a serial line. Whoever types there is not the owner of this machine's files, so
//! names stay in one folder, links are not followed, and only saved games are replaced.

use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::{fs, io};

use tictactoe_core::dialogue::{Saves, WriteError};
use tictactoe_serial::PlainName;

use super::disk::{self, DiskError};

pub struct Folder(PathBuf);

impl Folder {
    /// Makes the folder if it is missing.
    pub fn open(path: &Path) -> io::Result<Self> {
        fs::create_dir_all(path).map(|()| Self(path.to_owned()))
    }

    /// The path for `name`, and whether a file is there.
    fn locate(&self, name: &str) -> Result<(PathBuf, bool), DiskError> {
        let path = self.0.join(PlainName::new(name)?.as_str());
        let exists = disk::regular_file(path.symlink_metadata())?.is_some();
        Ok((path, exists))
    }

    fn locate_for_writing(&self, name: &str) -> Result<(PathBuf, bool), DiskError> {
        let (path, exists) = self.locate(name)?;
        if exists && !disk::is_save(&path) { Err(DiskError::NotASave) } else { Ok((path, exists)) }
    }
}

impl Saves for Folder {
    type Error = DiskError;

    fn exists(&mut self, name: &str) -> Result<bool, DiskError> {
        self.locate_for_writing(name).map(|(_, exists)| exists)
    }

    fn list(&mut self, found: &mut dyn FnMut(&str)) -> Result<(), DiskError> {
        for path in disk::newest_first(disk::saves_in(&self.0, |name| self.locate(name).is_ok())?) {
            if let Some(name) = path.file_name().and_then(|name| name.to_str()) {
                found(name);
            }
        }
        Ok(())
    }

    fn read(
        &mut self,
        name: &str,
        take: &mut dyn FnMut(&[u8]) -> ControlFlow<()>,
    ) -> Result<(), DiskError> {
        disk::read(&self.locate(name)?.0, take)
    }

    fn write(
        &mut self,
        name: &str,
        blob: &mut dyn Iterator<Item = u8>,
    ) -> Result<(), WriteError<DiskError>> {
        Ok(disk::write(&self.locate_for_writing(name)?.0, blob)?)
    }
}
