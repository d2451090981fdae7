//! The start of a slot. Stored games depend on all of it; the README describes it.

use crc::{CRC_32_ISO_HDLC, Crc};

use crate::name::{MAX_NAME_BYTES, PlainName};

/// Everything is read and written in blocks of this size, so the layout suits any flash whose
/// read and write sizes divide it.
pub(super) const BLOCK: usize = 32;
pub(super) const HEADER_BYTES: usize = 2 * BLOCK;
pub(super) const COMMIT_OFFSET: u32 = HEADER_BYTES as u32;
pub(super) const BLOB_OFFSET: u32 = COMMIT_OFFSET + BLOCK as u32;

/// Written last. It is neither what erased flash reads as, nor what a blank emulated one does.
pub(super) const COMMIT: [u8; BLOCK] = [0xA5; BLOCK];
pub(super) static CRC: Crc<u32> = Crc::<u32>::new(&CRC_32_ISO_HDLC);

const MAGIC: [u8; 4] = *b"TTTS";
const VERSION: u8 = 1;

const VERSION_AT: usize = 4;
const NAME_LENGTH_AT: usize = 5;
const SEQUENCE_AT: usize = 8;
const BLOB_LENGTH_AT: usize = 12;
const NAME_AT: usize = 16;
const CRC_AT: usize = 60;

#[derive(Clone, PartialEq, Eq)]
pub(super) struct Header {
    pub(super) name: heapless::String<MAX_NAME_BYTES>,
    /// Higher in each later save.
    pub(super) sequence: u32,
    pub(super) blob_length: u32,
}

#[derive(PartialEq, Eq)]
pub(super) enum Contents {
    /// Blank, half written, half erased or damaged.
    Nothing,
    Save(Header),
    /// Whole, but from a later release, and so never erased.
    NewerVersion,
}

impl Header {
    pub(super) fn encode(&self) -> [u8; HEADER_BYTES] {
        let mut bytes = [0; HEADER_BYTES];
        let mut put = |at: usize, field: &[u8]| bytes[at..][..field.len()].copy_from_slice(field);
        put(0, &MAGIC);
        put(VERSION_AT, &[VERSION]);
        put(NAME_LENGTH_AT, &[self.name.len() as u8]);
        put(SEQUENCE_AT, &self.sequence.to_le_bytes());
        put(BLOB_LENGTH_AT, &self.blob_length.to_le_bytes());
        put(NAME_AT, self.name.as_bytes());
        let checksum = CRC.checksum(&bytes[..CRC_AT]);
        bytes[CRC_AT..].copy_from_slice(&checksum.to_le_bytes());
        bytes
    }

    pub(super) fn decode(bytes: &[u8; HEADER_BYTES]) -> Contents {
        let word = |at: usize| u32::from_le_bytes(core::array::from_fn(|index| bytes[at + index]));
        if !bytes.starts_with(&MAGIC) || word(CRC_AT) != CRC.checksum(&bytes[..CRC_AT]) {
            return Contents::Nothing;
        }
        if bytes[VERSION_AT] != VERSION {
            return Contents::NewerVersion;
        }
        let name = bytes[NAME_AT..].get(..bytes[NAME_LENGTH_AT].into());
        let name = name.and_then(|name| {
            PlainName::new(str::from_utf8(name).ok()?).ok()?.as_str().try_into().ok()
        });
        name.map_or(Contents::Nothing, |name| {
            Contents::Save(Self {
                name,
                sequence: word(SEQUENCE_AT),
                blob_length: word(BLOB_LENGTH_AT),
            })
        })
    }
}
