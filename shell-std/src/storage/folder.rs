//! Saves for a serial line. Whoever types there is not the owner of this machine's files, so
//! names stay in one folder, links are not followed, and only saved games are replaced.

use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::{fs, io};

use tictactoe_core::dialogue::{Change, DeleteError, Entry, Purpose, Saves, WriteError};
use tictactoe_core::save::is_blob;
use tictactoe_serial::PlainName;

use super::disk::{self, DiskError};
use super::keeper::{Keeper, Source};
use super::listing::{self, Listing};

/// More than it takes to tell a blob from a text.
const START_BYTES: u64 = 64;

pub struct Folder {
    pub keeper: Keeper,
    path: PathBuf,
    listing: Listing,
}

impl Folder {
    /// Makes the folder if it is missing.
    pub fn open(path: &Path) -> io::Result<Self> {
        fs::create_dir_all(path)?;
        let keeper = Keeper::new(Source::Person);
        Ok(Self { keeper, path: path.to_owned(), listing: Listing::default() })
    }

    /// The path for `name`, and whether a file is there.
    fn locate(&self, name: &str) -> Result<(PathBuf, bool), DiskError> {
        let path = self.path.join(PlainName::new(name)?.as_str());
        let exists = disk::regular_file(path.symlink_metadata())?.is_some();
        Ok((path, exists))
    }

    /// A text with a code in it loads, but may hold much else, and so is never changed.
    fn locate_for_writing(&self, name: &str) -> Result<(PathBuf, bool), DiskError> {
        let (path, exists) = self.locate(name)?;
        if exists && !disk::start_passes(&path, START_BYTES, is_blob) {
            Err(DiskError::NotASave)
        } else {
            Ok((path, exists))
        }
    }

    fn saves(&self) -> Result<Listing, DiskError> {
        Ok(Listing::newest_first(listing::saves_in(&self.path, |name| self.locate(name).is_ok())?))
    }
}

impl Saves for Folder {
    type Error = DiskError;

    fn exists(&mut self, name: &str) -> Result<bool, DiskError> {
        self.locate_for_writing(name).map(|(_, exists)| exists)
    }

    fn list(&mut self, found: &mut dyn FnMut(&str)) -> Result<(), DiskError> {
        self.saves().map(|listing| listing.names().for_each(found))
    }

    fn listed(&mut self, index: usize, found: &mut dyn FnMut(&str, &str)) -> Result<(), DiskError> {
        if index == 0 {
            self.listing = self.saves()?;
        }
        if let Some(save) = self.listing.get(index) {
            found(&save.name, "");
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

    fn can_delete(&self) -> bool {
        true
    }

    fn delete(&mut self, name: &str) -> Result<(), DeleteError<DiskError>> {
        Ok(disk::delete(&self.locate_for_writing(name)?.0)?)
    }

    fn record(
        &mut self,
        changes: &mut dyn Iterator<Item = Change>,
        blob: &mut dyn Iterator<Item = u8>,
    ) -> Result<(), DiskError> {
        self.keeper.record(&Vec::from_iter(changes), blob)
    }

    fn recall(
        &mut self,
        purpose: Purpose,
        take: &mut dyn FnMut(Entry<'_>),
    ) -> Result<(), DiskError> {
        self.keeper.recall(purpose, take)
    }
}
