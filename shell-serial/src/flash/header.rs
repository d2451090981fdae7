//! The header of a save slot. It is a stored format, which `core/FORMATS.md` describes.

use super::chip::{BLOCK, CRC};
use crate::name::{MAX_NAME_BYTES, PlainName};

pub(super) const HEADER_BYTES: usize = 2 * BLOCK;
pub(super) const COMMIT_OFFSET: u32 = HEADER_BYTES as u32;
pub(super) const BLOB_OFFSET: u32 = COMMIT_OFFSET + BLOCK as u32;

/// Written last. It differs from erased flash, which is all ones on a chip and all zeros in QEMU.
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

/// Kept as bytes, since a search reads every slot's header and needs few of its fields.
#[repr(align(4))]
pub(super) struct Header(pub(super) [u8; HEADER_BYTES]);

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum SlotKind {
    /// Blank, half written, half erased or damaged.
    Empty,
    Game,
    /// It has no game, and hides the older slots of the same name.
    Deletion,
    /// Undamaged, but in a later format.
    NewerVersion,
}

impl Header {
    pub(super) const EMPTY: Self = Self([0; HEADER_BYTES]);

    /// A header without the blob's length and the CRC, which [`finish`](Self::finish) adds.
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

    pub(super) fn finish(&mut self, blob_length: u32) {
        self.set_word(BLOB_LENGTH_AT, blob_length);
        self.set_word(CRC_AT, self.checksum());
    }

    pub(super) fn kind(&self) -> SlotKind {
        if !self.has_magic() || self.word(CRC_AT) != self.checksum() {
            SlotKind::Empty
        } else if self.0[VERSION_AT] != VERSION {
            SlotKind::NewerVersion
        } else if PlainName::new(self.name()).is_err() {
            SlotKind::Empty
        } else if self.0[DELETED_AT] == 1 {
            SlotKind::Deletion
        } else {
            SlotKind::Game
        }
    }

    pub(super) fn has_magic(&self) -> bool {
        self.word(0) == u32::from_le_bytes(MAGIC)
    }

    /// Whether the name goes on into the header's second block.
    pub(super) fn has_long_name(&self) -> bool {
        NAME_AT + usize::from(self.0[NAME_LENGTH_AT]) > BLOCK
    }

    /// Empty if it is damaged.
    pub(super) fn name(&self) -> &str {
        str::from_utf8(self.name_bytes()).unwrap_or_default()
    }

    pub(super) fn name_bytes(&self) -> &[u8] {
        let name = self.0[NAME_AT..][..MAX_NAME_BYTES].get(..self.0[NAME_LENGTH_AT].into());
        name.unwrap_or_default()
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
