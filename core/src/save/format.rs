//! What the writer and the reader of a blob agree on. Stored games depend on all of it.

use crc::{CRC_32_ISO_HDLC, Crc, Digest, NoTable};

#[cfg(feature = "club")]
use crate::club::swap2::Opening;
use crate::rules::Rules;
use crate::series::Agreement;

/// No UTF-8 text starts with the first byte, so that alone tells a blob from a code.
pub(super) const MAGIC: [u8; 4] = *b"\x89TTT";
/// The version that is written. Every earlier one is read too.
pub(super) const VERSION: u8 = 3;
/// Written in its place for a game with club rules, so that a program without them can say what it lacks.
pub(super) const CLUB_VERSION: u8 = 4;
/// A lookup table would take 1 KiB of a device's flash.
pub(super) static CRC: Crc<u32, NoTable> = Crc::<u32, NoTable>::new(&CRC_32_ISO_HDLC);

/// The longest field is the seed, a 64-bit varint.
pub(super) const MAX_FIELD_BYTES: usize = 10;

/// The four bytes that end a blob. They also serve to recognise it again.
#[derive(Clone, Copy, PartialEq, Eq)]
#[cfg_attr(target_arch = "arm", repr(align(4)))]
pub(crate) struct Checksum(pub(super) [u8; 4]);

impl Checksum {
    pub(super) fn of(digest: &Digest<'static, u32, NoTable>) -> Self {
        Self(digest.clone().finalize().to_le_bytes())
    }
}

/// What a blob says before its moves.
#[derive(Clone, Copy)]
pub(crate) struct Summary {
    pub(crate) rules: Rules,
    /// How many moves are played. The blob has `undone` more after them.
    pub(crate) moves: u32,
    pub(crate) undone: u32,
    pub(crate) agreement: Agreement,
    #[cfg(feature = "club")]
    pub(crate) opening: Opening,
}

impl Summary {
    pub(crate) const fn new(rules: Rules, moves: u32) -> Self {
        Self {
            rules,
            moves,
            undone: 0,
            agreement: Agreement::None,
            #[cfg(feature = "club")]
            opening: Opening::START,
        }
    }
}

/// The tags of a blob's extras, each of which is a list of numbers. Others are skipped.
pub(super) mod extra {
    pub(in crate::save) const END: u32 = 0;
    pub(in crate::save) const UNDONE: u32 = 1;
    pub(in crate::save) const SCORE: u32 = 2;
    pub(in crate::save) const AGREEMENT: u32 = 3;
    pub(in crate::save) const NAME: u32 = 4;
    #[cfg(feature = "clocks")]
    pub(in crate::save) const CLOCKS: u32 = 5;
    #[cfg(feature = "club")]
    pub(in crate::save) const OPENING: u32 = 6;
}
