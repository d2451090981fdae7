//! The four-byte words that a journal is made of. Stored games depend on all of it;
//! `core/FORMATS.md` describes it.

use tictactoe_core::table::Record;

pub(super) const WORD: usize = 4;

/// A word's low bits are its payload and its kind. The five above them count their zeros.
const DATA_BITS: u32 = 27;
const PAYLOAD_BITS: u32 = 24;

/// What a word's three bytes are. A record is a game, or the changes of one answer.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    /// A change, with more of its record to follow.
    Change,
    LastChange,
    GameStart,
    GameMiddle,
    /// The end of a game, with this many bytes.
    GameEnd0,
    GameEnd1,
    GameEnd2,
    PageHeader,
}

impl Kind {
    const ALL: [Self; 8] = [
        Self::Change,
        Self::LastChange,
        Self::GameStart,
        Self::GameMiddle,
        Self::GameEnd0,
        Self::GameEnd1,
        Self::GameEnd2,
        Self::PageHeader,
    ];

    /// The kind of a game's last word, if `bytes` are too few for any other.
    pub(super) fn game_end(bytes: usize) -> Option<Self> {
        [Self::GameEnd0, Self::GameEnd1, Self::GameEnd2].get(bytes).copied()
    }

    /// How many bytes of a game it has.
    pub(super) fn game_bytes(self) -> usize {
        match self {
            Self::GameStart | Self::GameMiddle => 3,
            Self::GameEnd2 => 2,
            Self::GameEnd1 => 1,
            _ => 0,
        }
    }

    pub(super) fn is_change(self) -> bool {
        matches!(self, Self::Change | Self::LastChange)
    }

    pub(super) fn ends_record(self) -> bool {
        matches!(self, Self::LastChange | Self::GameEnd0 | Self::GameEnd1 | Self::GameEnd2)
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Word {
    pub(super) kind: Kind,
    pub(super) bytes: [u8; 3],
}

impl Word {
    pub(super) const MAX_NUMBER: u32 = (1 << PAYLOAD_BITS) - 1;

    pub(super) const fn header(number: u32) -> Self {
        let [low, middle, high, _] = number.to_le_bytes();
        Self { kind: Kind::PageHeader, bytes: [low, middle, high] }
    }

    pub(super) fn number(self) -> u32 {
        let [low, middle, high] = self.bytes;
        u32::from_le_bytes([low, middle, high, 0])
    }

    pub(super) fn encode(self) -> [u8; WORD] {
        checked(self.number() | (self.kind as u32) << PAYLOAD_BITS).to_le_bytes()
    }

    pub(super) fn decode(stored: [u8; WORD]) -> Option<Self> {
        let [bytes @ .., top] = stored;
        let stored = u32::from_le_bytes(stored);
        let word = Self { kind: Kind::ALL[usize::from(top) % Kind::ALL.len()], bytes };
        // Of the words that pass as noise, these rule out most that could end a record.
        let is_sound = match word.kind {
            Kind::Change | Kind::LastChange => {
                bytes == super::CLOSED || Record::from_bytes(bytes).is_some()
            }
            Kind::PageHeader => true,
            kind => word.number() >> (8 * kind.game_bytes()) == 0,
        };
        (is_sound && checked(stored % (1 << DATA_BITS)) == stored).then_some(word)
    }
}

/// A Berger code. A write or an erase that is cut short leaves ones where zeros belong, which
/// lowers the count of zeros and raises the stored count. So unlike a short checksum, this
/// catches every such word. Of words that read as noise, it catches 31 in 32.
fn checked(data: u32) -> u32 {
    data | (DATA_BITS - data.count_ones()) << DATA_BITS
}
