//! What the writer and the reader of a blob agree on. Stored games depend on all of it.

use crc::{CRC_32_ISO_HDLC, Crc, Digest, NoTable};

/// No UTF-8 text starts with the first byte, so that alone tells a blob from a code.
pub(super) const MAGIC: [u8; 4] = *b"\x89TTT";
/// A blob has the oldest version that holds it. Every release opens this one.
pub(super) const VERSION: u8 = 1;
/// The same fields, for a game in which only a line of just the winning length wins.
pub(super) const EXACT_VERSION: u8 = 2;
/// For a game with any extra, or with a level that goes by its number.
pub(super) const EXTRAS_VERSION: u8 = 3;
/// A table would take 1 KiB of a device's flash.
pub(super) static CRC: Crc<u32, NoTable> = Crc::<u32, NoTable>::new(&CRC_32_ISO_HDLC);

/// The longest field is the seed, a 64-bit varint.
pub(super) const MAX_FIELD_BYTES: usize = 10;

/// The four bytes that end a blob. They also tell it from any other.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Checksum(pub(super) [u8; 4]);

impl Checksum {
    pub(super) fn of(digest: &Digest<'static, u32, NoTable>) -> Self {
        Self(digest.clone().finalize().to_le_bytes())
    }
}

/// The tags of a blob's extras, each of which is a list of numbers. Others are skipped.
pub(super) mod extra {
    pub(in crate::save) const END: u32 = 0;
    pub(in crate::save) const UNDONE: u32 = 1;
    pub(in crate::save) const SCORE: u32 = 2;
    pub(in crate::save) const AGREEMENT: u32 = 3;
    pub(in crate::save) const NAME: u32 = 4;
}
