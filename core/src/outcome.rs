//! What a move can come to.

use core::fmt;

use crate::padding::{Unpadded, padded};
use crate::player::Player;

/// How a game ended. It displays as `X wins` or `tie`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
pub enum Outcome {
    /// This player completed a line.
    Win(Player),
    /// The board is full and nobody has a line. In renju, also if X has no move that is allowed.
    Tie,
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Win(player) => padded(f, format_args!("{player} wins")),
            Self::Tie => f.pad("tie"),
        }
    }
}

/// Why a move was refused. The game is as it was.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum MoveError {
    /// The game has ended.
    #[error("the game is over")]
    GameOver,
    /// The cell is not on the board.
    #[error("the cell is off the board")]
    OffBoard,
    /// The cell holds this player's mark.
    #[error("the cell is taken by {}", Unpadded(*_0))]
    Taken(Player),
    /// The storage holds no more moves.
    #[error("there is room for only {} moves", Unpadded(*capacity))]
    StorageFull {
        /// How many moves it holds.
        capacity: usize,
    },
    /// The rules are too large for an [`Inline`](crate::Inline) storage.
    #[error("there is room for only {} players on {side} by {side}", Unpadded(u16::from(*players)), side = Unpadded(*size))]
    DoesNotFit {
        /// The largest board that it holds.
        size: u16,
        /// The most players that it holds.
        players: u8,
    },
    /// In renju, X may not play there.
    #[cfg(feature = "club")]
    #[error("it makes {0}, which X may not do in renju")]
    Forbidden(crate::Foul),
}
