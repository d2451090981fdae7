//! The game in play, in a file that is true after every answer, however the program ends.
//!
//! The file is a table and then the changes to it, so a move costs a few bytes whatever the size
//! of the game.

use std::io::Write;

use super::claim::{self, Claim};
use super::disk::FileError;
use super::state;

/// Records may take this much, or as much as the opening before them, before the file is made anew.
const SPARE_BYTES: usize = 64 * 1024;

pub struct Journal {
    claim: Claim,
    /// How many more bytes are worth adding. After a failure it is 0.
    room: usize,
}

impl Journal {
    /// A new file in the state folder.
    pub fn start(prefix: &str, opening: &[u8]) -> Result<Self, FileError> {
        Ok(Self { claim: state::create(prefix, opening)?, room: opening.len().max(SPARE_BYTES) })
    }

    /// Goes on in a file whose end may be torn, and so makes it anew at the first change.
    pub const fn reopen(claim: Claim) -> Self {
        Self { claim, room: 0 }
    }

    /// Adds `record`. With none, or if the file is due to be made anew or has gone, it starts
    /// afresh from the `opening`, which must have the record's effect too.
    pub fn keep(
        &mut self,
        record: Option<Vec<u8>>,
        opening: impl FnOnce() -> Vec<u8>,
    ) -> Result<(), FileError> {
        let room = std::mem::take(&mut self.room);
        self.room = if let Some(record) = record.filter(|_| room > 0 && self.claim.path.exists()) {
            self.claim.file.write_all(&record)?;
            claim::sync(&self.claim.file)?;
            room.saturating_sub(record.len())
        } else {
            let opening = opening();
            state::replace(&mut self.claim, &opening)?;
            opening.len().max(SPARE_BYTES)
        };
        Ok(())
    }

    pub fn remove(self) {
        self.claim.remove();
    }
}
