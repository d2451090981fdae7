//! The steps by which a table changes, and their stored form.

use crate::cell::Cell;
use crate::name::Name;
use crate::player::Player;
use crate::seat::Seat;
use crate::seed::Seed;

/// One step in the life of a [`Table`](super::Table).
///
/// A journal hears only of the first six. It is told of a redo as its moves, and of any other
/// change as `Opened`, with the whole table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum Change {
    /// A whole game takes the place of any that was in play: a new one, a loaded one or a rematch.
    Opened,
    /// The same, for the game that has just been recalled.
    Continued,
    /// The player whose turn it was played here.
    Played(Cell),
    /// Moves were taken back, and any resignation or agreed tie.
    TakenBack {
        /// How many remain.
        kept: usize,
    },
    /// A seat changed hands.
    Seated(Player, Seat),
    /// The game was saved and quit, discarded, or finished and left.
    Closed,
    /// Moves that were taken back were played again.
    Redone {
        /// How many.
        moves: usize,
    },
    /// The next game of the series began.
    Rematched {
        /// Its seed.
        seed: Seed,
        /// Whether whoever had O took X, and so on round.
        swaps_seats: bool,
    },
    /// A player's holder got this name, or lost theirs.
    Named(Player, Option<Name>),
    /// One of two players gave up.
    Resigned(Player),
    /// The players agreed to a tie.
    Tied,
}

const VALUE_BITS: u32 = 20;

impl Change {
    /// A form for a journal to store, which later releases will read: 23 bits, neither all zeros
    /// nor all ones. The top bit is the journal's own. A change that journals do not hear of has
    /// the form of `Opened`.
    pub fn to_bytes(self) -> [u8; 3] {
        let (kind, value) = match self {
            Self::Continued => (2, 0),
            Self::Played(cell) => (3, u32::from(cell.row) << 10 | u32::from(cell.column)),
            Self::TakenBack { kept } => (4, kept as u32),
            Self::Seated(player, seat) => {
                let seat = u32::from(seat.stored());
                (5, seat / 4 * 128 + 4 * player.index() as u32 + seat % 4)
            }
            Self::Closed => (6, 0),
            _ => (1, 0),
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
                let seat = (value / 128 * 4 + value % 4).try_into().ok()?;
                Self::Seated(
                    Player::from_index((value % 128 / 4) as usize)?,
                    Seat::from_stored(seat)?,
                )
            }
            (6, 0) => Self::Closed,
            _ => return None,
        })
    }
}
