//! What a table answers.

use crate::bare::Bare;
use crate::outcome::MoveError;
use crate::player::Player;
use crate::seat::SeatError;

/// What has happened at a [`Table`](super::Table). Moves are told as a range, `from..to`, and read
/// with [`move_at`](super::Table::move_at).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
#[non_exhaustive]
#[allow(missing_docs, reason = "`from` and `to` are explained above")]
pub enum Event {
    /// Another game is in play.
    Opened,
    /// These moves were made. The last may have ended the game.
    Played { from: usize, to: usize },
    /// These moves were played again.
    Redone { from: usize, to: usize },
    /// These moves were taken back. There are none if just a resignation or an agreed tie was.
    TakenBack { from: usize, to: usize },
    /// This player's seat has a new holder.
    Seated(Player),
    /// This player's holder has another name, or none.
    Named(Player),
    /// This player gave up, and the other wins.
    Resigned(Player),
    /// The players agreed to a tie.
    Tied,
}

/// Why a [`Table`](super::Table) stays as it was.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum Refusal {
    /// The game refuses the move.
    #[error(transparent)]
    Move(#[from] MoveError),
    /// The game refuses the change of seats.
    #[error(transparent)]
    Seat(#[from] SeatError),
    /// No person has moved.
    #[error("there is nothing to undo; no person has had a turn yet")]
    NothingToUndo,
    /// No moves were taken back, or not that many.
    #[error("there is nothing to redo; it plays what undo took back")]
    NothingToRedo,
    /// The computer made every move up to there.
    #[error("no person had a turn that early; keep more moves")]
    NoTurnThatEarly,
    /// The game has not gone past that move.
    #[error("there is no such move")]
    NoSuchMove,
    /// A rematch needs a result first.
    #[error("the game is not over yet")]
    GameNotOver,
    /// `Opened`, `Continued` and `Closed` only mark where a journal's games begin and end.
    #[error("that is for journals only")]
    JournalOnly,
    /// This other player has the name, in any ASCII letter case.
    #[error("{} has that name already", Bare(*_0))]
    NameTaken(Player),
    /// This player cannot resign, since there would be no one winner.
    #[error("only one of two players can resign; \"computer {}\" gives the seat up", Bare(*_0))]
    NotTwoSeats(Player),
    /// The computer holds a seat, and the game is not dead.
    #[error("the computer agrees to a tie only once nobody can win")]
    NoTieYet,
}
