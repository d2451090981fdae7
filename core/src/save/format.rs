//! What the writer and the reader of a blob agree on. Stored games depend on all of it.

use crc::{CRC_32_ISO_HDLC, Crc, Digest, NoTable};
use serde::{Deserialize, Serialize};

use crate::seat::{Level, Seat};

/// No UTF-8 text starts with the first byte, so that alone tells a blob from a code.
pub(super) const MAGIC: [u8; 4] = *b"\x89TTT";
/// Every game but an exact one is written in the first version, which every release opens.
pub(super) const VERSION: u8 = 1;
/// The same fields, for a game in which only a line of just the winning length wins.
pub(super) const EXACT_VERSION: u8 = 2;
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

/// A seat as it is stored, apart from [`Seat`] so that the API can grow without moving a byte.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) enum StoredSeat {
    Person,
    Easy,
    Normal,
    Hard,
}

impl From<Seat> for StoredSeat {
    fn from(seat: Seat) -> Self {
        match seat {
            Seat::Person => Self::Person,
            Seat::Computer(Level::Easy) => Self::Easy,
            Seat::Computer(Level::Normal) => Self::Normal,
            Seat::Computer(Level::Hard) => Self::Hard,
        }
    }
}

impl From<StoredSeat> for Seat {
    fn from(seat: StoredSeat) -> Self {
        match seat {
            StoredSeat::Person => Self::Person,
            StoredSeat::Easy => Self::Computer(Level::Easy),
            StoredSeat::Normal => Self::Computer(Level::Normal),
            StoredSeat::Hard => Self::Computer(Level::Hard),
        }
    }
}
