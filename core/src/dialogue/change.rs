//! What a shell is told of the game, so that it can keep a journal.

use crate::cell::Cell;
use crate::player::Player;
use crate::seat::{Level, Seat};

/// A change to the game in play. See [`Saves::record`](super::Saves::record).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Change {
    /// A whole game takes the place of any that was in play: a new one, a loaded one or a rematch.
    Opened,
    /// The same, for the game that [`Saves::recall`](super::Saves::recall) has just passed on.
    Continued,
    /// The player whose turn it was played here.
    Played(Cell),
    /// Moves were taken back.
    TakenBack {
        /// How many remain.
        kept: usize,
    },
    /// A seat changed hands.
    Seated(Player, Seat),
    /// The game was saved and quit, discarded, or finished and left.
    Closed,
}

/// Stored journals depend on these, and on their order.
const SEATS: [Seat; 4] = [
    Seat::Person,
    Seat::Computer(Level::Easy),
    Seat::Computer(Level::Normal),
    Seat::Computer(Level::Hard),
];
const VALUE_BITS: u32 = 20;

impl Change {
    /// A form for a journal to store, which later releases will read. It is a little-endian
    /// number of 23 bits, neither all zeros nor all ones; the top bit is the journal's own.
    ///
    /// | Bits 20 to 22 | Change | Bits 0 to 19 |
    /// |---|---|---|
    /// | 1, 2, 6 | `Opened`, `Continued`, `Closed` | 0 |
    /// | 3 | `Played` | 1,024 times the row, plus the column |
    /// | 4 | `TakenBack` | The moves kept |
    /// | 5 | `Seated` | 4 times the player's index, plus the seat as a save has it |
    pub fn to_bytes(self) -> [u8; 3] {
        let (kind, value) = match self {
            Self::Opened => (1, 0),
            Self::Continued => (2, 0),
            Self::Played(cell) => (3, u32::from(cell.row) << 10 | u32::from(cell.column)),
            Self::TakenBack { kept } => (4, kept as u32),
            Self::Seated(player, seat) => {
                let seat = SEATS.iter().take_while(|&&other| other != seat).count();
                (5, (4 * player.index() + seat) as u32)
            }
            Self::Closed => (6, 0),
        };
        let [low, middle, high, _] =
            ((kind << VALUE_BITS) + value % (1 << VALUE_BITS)).to_le_bytes();
        [low, middle, high]
    }

    /// The inverse of [`to_bytes`](Self::to_bytes). It ignores the top bit.
    pub fn from_bytes([low, middle, high]: [u8; 3]) -> Option<Self> {
        let bits = u32::from_le_bytes([low, middle, high & 0x7F, 0]);
        Some(match (bits >> VALUE_BITS, bits % (1 << VALUE_BITS)) {
            (1, 0) => Self::Opened,
            (2, 0) => Self::Continued,
            (3, place) => Self::Played(Cell::new((place >> 10) as u16, (place & 0x3FF) as u16)),
            (4, kept) => Self::TakenBack { kept: kept.try_into().ok()? },
            (5, value) => {
                let player = Player::from_index((value / 4).try_into().ok()?)?;
                Self::Seated(player, SEATS[(value % 4) as usize])
            }
            (6, 0) => Self::Closed,
            _ => return None,
        })
    }
}

/// A piece of an interrupted game. See [`Saves::recall`](super::Saves::recall).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Entry<'a> {
    /// The next bytes of the blob that was recorded.
    Blob(&'a [u8]),
    /// The next change since that blob.
    Change(Change),
}

/// Why the dialogue asks for an interrupted game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Purpose {
    /// To tell the players of it.
    Describe,
    /// To go on with it. If it loads, [`Change::Continued`] follows.
    Continue,
}
