//! Why a save does not load.

use crate::outcome::MoveError;
use crate::padding::Unpadded;
use crate::rules::RulesError;
use crate::seat::SeatError;

/// Why bytes could not be loaded as a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum LoadError {
    /// There were no bytes at all.
    #[error("it is empty")]
    Empty,
    /// It is neither a blob nor text with a game code in it.
    #[error("it is not a saved game")]
    NotASave,
    /// A later release wrote it. Without the feature `club`, format 4 is a game of renju or swap2.
    #[cfg_attr(feature = "club", error("it was saved by a newer version of the game, in format {}", Unpadded(u16::from(*version))))]
    #[cfg_attr(not(feature = "club"), error("it needs club rules or a newer version, for format {}", Unpadded(u16::from(*version))))]
    NewerVersion {
        /// The format version that it claims.
        version: u8,
    },
    /// It ends too soon.
    #[error("it is cut short")]
    CutShort,
    /// Its checksum is wrong, or a part of it cannot be read.
    #[error("it is damaged")]
    Damaged,
    /// More bytes follow its checksum.
    #[error("it is damaged: extra bytes follow the game")]
    TrailingBytes,
    /// It is whole, but no game has such rules.
    #[error("its rules are not allowed: {0}")]
    Rules(#[source] RulesError),
    /// It is whole, but no game has such seats.
    #[error("its seats are not allowed: {0}")]
    Seats(#[source] SeatError),
    /// It is whole, but one of its moves could not have been played.
    #[error("its move {} could not have been played: {cause}", Unpadded(*number))]
    IllegalMove {
        /// Which move, counting from 1.
        number: usize,
        /// What is wrong with it.
        #[source]
        cause: MoveError,
    },
    /// It is whole, but too long for this storage.
    #[error("it has {} moves, and there is room for only {} here", Unpadded(*moves), Unpadded(*capacity))]
    TooManyMoves {
        /// How many moves it has.
        moves: u32,
        /// How many the storage holds.
        capacity: usize,
    },
    /// It is whole, but without the `alloc` feature there is no room for its names.
    #[error("there is no room here for names that long")]
    NamesTooLong,
    /// It is no blob, and without the feature `codes` a text cannot be read.
    #[error("it is no binary save, and a text needs the feature \"codes\"")]
    NeedsCodes,
}
