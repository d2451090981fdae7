//! The four-byte words that a journal is made of. They are a stored format, which
//! `core/FORMATS.md` describes.

use tictactoe_core::table::Record;

pub(in crate::flash) const WORD: usize = 4;

/// A word's low bits are its payload and its kind. The five above them count their zeros.
const DATA_BITS: u32 = 27;
const PAYLOAD_BITS: u32 = 24;

/// What a word's three bytes are. A record is a game, or the changes of one answer.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    /// A change, with more of its record to follow.
    Change,
    /// [`Word::COMMIT`] or [`Word::CLOSED`]. In the short form, the last change of a record.
    LastChange,
    GameStart,
    GameMiddle,
    /// The end of a game, with 0, 1 or 2 bytes.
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

    /// The kind of a game's last word, if `bytes` is less than a full word's three.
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
    /// Ends the changes of one answer. Until it is written, they do not count.
    pub(super) const COMMIT: Self = Self { kind: Kind::LastChange, bytes: [0, 0, 0x70] };
    /// The game is closed, and is not to be offered again.
    pub(super) const CLOSED: Self = Self { kind: Kind::LastChange, bytes: [0, 0, 0x60] };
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
        with_check_bits(self.number() | (self.kind as u32) << PAYLOAD_BITS).to_le_bytes()
    }

    pub(super) fn decode(stored: [u8; WORD]) -> Option<Self> {
        let [bytes @ .., top] = stored;
        let stored = u32::from_le_bytes(stored);
        let word = Self { kind: Kind::ALL[usize::from(top) % Kind::ALL.len()], bytes };
        // These checks reject most of the noise that has the right count of zeros.
        let is_valid = match word.kind {
            Kind::Change | Kind::LastChange => {
                word == Self::COMMIT || word == Self::CLOSED || Record::from_bytes(bytes).is_some()
            }
            Kind::PageHeader => true,
            kind => word.number() >> (8 * kind.game_bytes()) == 0,
        };
        (is_valid && with_check_bits(stored % (1 << DATA_BITS)) == stored).then_some(word)
    }
}

/// Adds a Berger code, which is the count of zeros. A write or an erase that is cut short leaves
/// ones where zeros belong, which lowers the count of zeros and raises the stored count. So unlike
/// a short checksum, this catches every such word. Of words that read as noise, it catches 31 in
/// 32.
fn with_check_bits(data: u32) -> u32 {
    data | (DATA_BITS - data.count_ones()) << DATA_BITS
}
