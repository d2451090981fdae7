//! The game in play, in a file that is true after every answer, however the program ends.
//!
//! The file is a table and then the changes to it, so a move costs a few bytes whatever the size
//! of the game.

use std::io::Write;
use std::path::Path;
use std::time::Duration;

use tictactoe_core::table::Change;

use super::disk::DiskError;
use super::journal_format as format;
use super::rescue::{self, Kind};
use super::state::{self, Claim};

const PREFIX: &str = "tictactoe-journal-";

/// Changes may take this much, or as much as the game before them, before the file is made anew.
pub const SPARE_BYTES: usize = 64 * 1024;
/// A journal that cannot be read and is younger than this may still be being made.
const MAKING_TIME: Duration = Duration::from_secs(60);

pub struct Journal {
    claim: Claim,
    /// How many more bytes of changes are worth adding.
    room: usize,
}

impl Journal {
    /// A new file, which holds the game `blob`.
    pub fn start(blob: &[u8]) -> Result<Self, DiskError> {
        Ok(Self {
            claim: Claim::create(PREFIX, &format::opening(blob))?,
            room: blob.len().max(SPARE_BYTES),
        })
    }

    /// If not, a new file is due.
    pub fn can_take(&self, changes: &[Change]) -> bool {
        self.room > 0 && changes.first() != Some(&Change::Opened)
    }

    /// Adds what one answer changed.
    pub fn append(&mut self, changes: &[Change]) -> Result<(), DiskError> {
        let record = format::answer(changes);
        self.room = self.room.saturating_sub(record.len());
        self.claim.file.write_all(&record)?;
        Ok(self.claim.file.sync_data()?)
    }

    pub fn remove(self) {
        self.claim.remove();
    }
}

/// Turns each journal whose program has ended into a rescue. One that fails is tried again
/// next time.
pub fn rescue_abandoned() -> Result<(), DiskError> {
    let Some(folder) = state::folder() else { return Ok(()) };
    let abandoned = state::files_in(&folder, PREFIX).filter_map(|path| Claim::try_new(&path));
    let results: Vec<_> = abandoned.map(|claim| rescue_from(claim, &folder)).collect();
    results.into_iter().collect()
}

fn rescue_from(claim: Claim, folder: &Path) -> Result<(), DiskError> {
    let modified = claim.file.metadata()?.modified()?;
    let bytes = claim.read()?;
    if let Some(table) = format::replay(&bytes) {
        rescue::write(&table, Kind::Interrupted, modified, folder)?;
        claim.remove();
    } else if !format::is_of_later_version(&bytes)
        && modified.elapsed().is_ok_and(|age| age > MAKING_TIME)
    {
        claim.remove();
    }
    Ok(())
}
