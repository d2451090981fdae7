//! The game in play, in a file that is true after every answer, however the program ends.
//!
//! The file is a game and then the changes to it, so a move costs three bytes whatever the size
//! of the game. `core/FORMATS.md` gives the format.

use std::io::{self, Write};
use std::path::Path;
use std::time::Duration;

use tictactoe_core::Dense;
use tictactoe_core::table::{Change, Entry, Table};

use super::disk::{self, DiskError, MAX_FILE_BYTES};
use super::rescue::{self, Kind};
use super::state::{self, Claim};

const PREFIX: &str = "tictactoe-journal-";
const TITLE: &[u8] = b"tictactoe journal ";
const VERSION: &[u8] = b"1\n";

const CHANGE_BYTES: usize = 3;
/// In a change's last byte: the same answer made another change.
const MORE_FOLLOWS: u8 = 0x80;
/// Changes may take this much, or as much as the game before them, before the file is made anew.
const SPARE_BYTES: usize = 64 * 1024;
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
        let folder = state::prepare()?;
        let mut file = tempfile::Builder::new().prefix(PREFIX).tempfile_in(&folder)?;
        // A disk that has no locks still keeps the game.
        let _ = file.as_file().lock();
        let length = u32::try_from(blob.len()).map_err(io::Error::other)?.to_le_bytes();
        file.as_file_mut().write_all(&[TITLE, VERSION, &length, blob].concat())?;
        file.as_file().sync_all()?;
        let (file, path) = file.keep().map_err(io::Error::from)?;
        disk::sync_folder(&folder);
        Ok(Self { claim: Claim { file, path }, room: blob.len().max(SPARE_BYTES) })
    }

    pub fn has_room_for(&self, changes: &[Change]) -> bool {
        changes.len() * CHANGE_BYTES <= self.room
    }

    /// Adds what one answer changed.
    pub fn append(&mut self, changes: &[Change]) -> Result<(), DiskError> {
        let mut records: Vec<_> = changes.iter().map(|change| change.to_bytes()).collect();
        for [.., last] in records.iter_mut().rev().skip(1) {
            *last |= MORE_FOLLOWS;
        }
        self.room = self.room.saturating_sub(records.len() * CHANGE_BYTES);
        self.claim.file.write_all(records.as_flattened())?;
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
    let bytes = disk::read_up_to(&claim.file, MAX_FILE_BYTES)?;
    if let Some(table) = replay(&bytes) {
        rescue::write(table.game(), Kind::Interrupted, modified, folder)?;
        claim.remove();
    } else if !is_of_later_version(&bytes) && modified.elapsed().is_ok_and(|age| age > MAKING_TIME)
    {
        claim.remove();
    }
    Ok(())
}

fn is_of_later_version(journal: &[u8]) -> bool {
    let version = journal.strip_prefix(TITLE).unwrap_or_default();
    version.len() >= VERSION.len() && !version.starts_with(VERSION)
}

/// The table after the last answer whose changes are all there.
fn replay(journal: &[u8]) -> Option<Table<Dense>> {
    let (length, rest) = journal.strip_prefix(TITLE)?.strip_prefix(VERSION)?.split_first_chunk()?;
    let (blob, records) = rest.split_at_checked(u32::from_le_bytes(*length) as usize)?;
    let records = records.as_chunks::<CHANGE_BYTES>().0;
    let valid = records.iter().take_while(|&&record| Change::from_bytes(record).is_some()).count();
    let whole = records[..valid]
        .iter()
        .rposition(|[.., last]| last & MORE_FOLLOWS == 0)
        .map_or(0, |last| last + 1);
    let mut table = Table::default();
    let recalled = table.recall(|take| {
        take(Entry::Blob(blob));
        records[..whole]
            .iter()
            .copied()
            .filter_map(Change::from_bytes)
            .map(Entry::Change)
            .for_each(take);
    });
    (recalled.is_ok() || table != Table::default()).then_some(table)
}
