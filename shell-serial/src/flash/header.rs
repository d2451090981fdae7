//! The start of a slot. Stored games depend on all of it; `core/FORMATS.md` describes it.

use super::chip::{BLOCK, CRC};
use crate::name::{MAX_NAME_BYTES, PlainName};

pub(super) const HEADER_BYTES: usize = 2 * BLOCK;
pub(super) const COMMIT_OFFSET: u32 = HEADER_BYTES as u32;
pub(super) const BLOB_OFFSET: u32 = COMMIT_OFFSET + BLOCK as u32;

/// Written last. It is neither what erased flash reads as, nor what a blank emulated one does.
pub(super) const COMMIT: [u8; BLOCK] = [0xA5; BLOCK];

const MAGIC: [u8; 4] = *b"TTTS";
const VERSION: u8 = 1;

const VERSION_AT: usize = 4;
const NAME_LENGTH_AT: usize = 5;
const DELETED_AT: usize = 6;
const SEQUENCE_AT: usize = 8;
const BLOB_LENGTH_AT: usize = 12;
const NAME_AT: usize = 16;
const CRC_AT: usize = 60;

/// It stays as bytes, since a search reads every slot's and looks at little of it.
#[repr(align(4))]
pub(super) struct Header(pub(super) [u8; HEADER_BYTES]);

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Contents {
    /// Blank, half written, half erased or damaged.
    Nothing,
    Game,
    /// No game: it hides the older slots of its name.
    Deletion,
    /// Whole, but from a later release, and so never erased.
    NewerVersion,
}

impl Header {
    pub(super) const EMPTY: Self = Self([0; HEADER_BYTES]);

    /// Fills in all but what [`seal`](Self::seal) does.
    pub(super) fn new(name: PlainName<'_>, sequence: u32, is_deletion: bool) -> Self {
        let (mut header, name) = (Self::EMPTY, name.as_str().as_bytes());
        header.set_word(0, u32::from_le_bytes(MAGIC));
        header.0[VERSION_AT] = VERSION;
        header.0[NAME_LENGTH_AT] = name.len() as u8;
        header.0[DELETED_AT] = is_deletion.into();
        header.set_word(SEQUENCE_AT, sequence);
        header.0[NAME_AT..][..name.len()].copy_from_slice(name);
        header
    }

    pub(super) fn seal(&mut self, blob_length: u32) {
        self.set_word(BLOB_LENGTH_AT, blob_length);
        self.set_word(CRC_AT, self.checksum());
    }

    pub(super) fn contents(&self) -> Contents {
        if self.word(0) != u32::from_le_bytes(MAGIC) || self.word(CRC_AT) != self.checksum() {
            Contents::Nothing
        } else if self.0[VERSION_AT] != VERSION {
            Contents::NewerVersion
        } else if PlainName::new(self.name()).is_err() {
            Contents::Nothing
        } else if self.0[DELETED_AT] == 1 {
            Contents::Deletion
        } else {
            Contents::Game
        }
    }

    /// Empty if it is damaged.
    pub(super) fn name(&self) -> &str {
        let name = self.0[NAME_AT..][..MAX_NAME_BYTES].get(..self.0[NAME_LENGTH_AT].into());
        name.and_then(|name| str::from_utf8(name).ok()).unwrap_or_default()
    }

    /// Higher in each later save.
    pub(super) fn sequence(&self) -> u32 {
        self.word(SEQUENCE_AT)
    }

    pub(super) fn blob_length(&self) -> u32 {
        self.word(BLOB_LENGTH_AT)
    }

    fn checksum(&self) -> u32 {
        CRC.checksum(&self.0[..CRC_AT])
    }

    fn word(&self, at: usize) -> u32 {
        u32::from_le_bytes(self.0.as_chunks().0[at / 4])
    }

    fn set_word(&mut self, at: usize, word: u32) {
        self.0.as_chunks_mut().0[at / 4] = word.to_le_bytes();
    }
}
