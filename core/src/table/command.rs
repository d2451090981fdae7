//! What goes into a table and what comes out: commands, changes, events and refusals.

#[cfg(doc)]
use super::Table;
use crate::cell::Cell;
#[cfg(feature = "club")]
use crate::club::swap2::Choice;
use crate::name::Name;
use crate::outcome::MoveError;
use crate::padding::Unpadded;
use crate::player::Player;
use crate::seat::{Level, Seat, SeatError};
use crate::seed::Seed;

/// What a player can ask of a [`Table`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
pub enum Command {
    /// Marks this cell for the player whose turn it is, and drops the moves that could be redone.
    Play(Cell),
    /// Takes back moves to the last turn that a person had. After a resignation or an agreed tie,
    /// it takes back just that.
    Undo,
    /// Takes back moves until this many remain, and further if the computer would be to move.
    UndoTo(usize),
    /// Plays again what was taken back, up to a person's next turn.
    Redo,
    /// Gives a seat to a person or the computer.
    Seat(Player, Seat),
    /// Once the game is over, starts the next game of the series.
    Rematch,
    /// A rematch in which whoever had O takes X, and so on round. Scores and names move with them.
    Swap,
    /// Names a player, or takes the name away.
    Name(Player, Option<Name>),
    /// With two seats, gives the game up for the player whose turn it is.
    Resign,
    /// Ends the game as a tie. If the computer has a seat, the game must be [dead](Table::is_dead).
    Tie,
    /// Sets the level of every seat that the computer has.
    Level(Level),
    /// In swap2, makes the choice that is [due](Table::choices).
    #[cfg(feature = "club")]
    Choose(Choice),
}

impl Command {
    /// Whether only the player whose turn it is may give it: a move, or a choice in swap2.
    pub const fn takes_turn(&self) -> bool {
        match self {
            Self::Play(_) => true,
            #[cfg(feature = "club")]
            Self::Choose(_) => true,
            _ => false,
        }
    }
}

/// What a [`Command`] comes to, once [`Table::decide`] has worked it out. Applying the same changes
/// to two equal tables keeps them equal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
pub enum Change {
    /// The player whose turn it is marks this cell.
    Played(Cell),
    /// Moves are taken back, and so is any resignation or agreed tie.
    TakenBack {
        /// How many moves remain.
        kept: usize,
    },
    /// Moves that were taken back are played again.
    Redone {
        /// How many.
        moves: usize,
    },
    /// A seat goes to a person or the computer.
    Seated(Player, Seat),
    /// A player gets this name, or loses theirs.
    Named(Player, Option<Name>),
    /// One of two players gives up.
    Resigned(Player),
    /// The players agree to a tie.
    Tied,
    /// The next game of the series begins.
    Rematched {
        /// The new game's seed.
        seed: Seed,
        /// Whether whoever had O takes X, and so on round.
        swaps_seats: bool,
    },
    /// Every seat that the computer has gets this level.
    LevelSet(Level),
    /// The running clock has run out. With two seats, the other player wins. With more, the computer
    /// takes the seat or, if no person would be left, the clocks stop.
    #[cfg(feature = "clocks")]
    OutOfTime,
    /// In swap2, the player whose turn it is makes this choice.
    #[cfg(feature = "club")]
    Chose(Choice),
    /// Like `TakenBack`, and the choice that was made at that point is taken back too.
    #[cfg(feature = "club")]
    ChoiceTakenBack {
        /// How many moves remain.
        kept: usize,
    },
}

/// What has happened at a [`Table`]. Moves are given as the range `from..to` of their indices, for
/// [`Table::move_at`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
#[non_exhaustive]
#[allow(missing_docs, reason = "the fields are explained with their variants")]
pub enum Event {
    /// These moves were made. The last may have ended the game.
    Played { from: usize, to: usize },
    /// These moves were played again.
    Redone { from: usize, to: usize },
    /// These moves were taken back. The range is empty if only a resignation, a tie or a choice was.
    TakenBack { from: usize, to: usize },
    /// This player's seat went to a person or the computer.
    Seated(Player, Seat),
    /// This player's [name](Table::name) was set or taken away.
    Named(Player),
    /// This player gave up, and the other wins.
    Resigned(Player),
    /// The players agreed to a tie.
    Tied,
    /// The next game of the series began, with the seats swapped or as they were.
    Rematched { swaps_seats: bool },
    /// Every seat that the computer has got this level.
    LevelSet(Level),
    /// This player's clock ran out.
    #[cfg(feature = "clocks")]
    OutOfTime(Player),
    /// In swap2, the player who now has this seat made this choice.
    #[cfg(feature = "club")]
    Chose(Player, Choice),
}

/// Why a [`Table`] refused a command or a change. The table is as it was.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum CommandError {
    /// The move is not legal, or the game is over.
    #[error(transparent)]
    Move(#[from] MoveError),
    /// The player is not in the game, or no person would be left.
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
    /// This other player has the name. ASCII letter case is ignored.
    #[error("{} has that name already", Unpadded(*_0))]
    NameTaken(Player),
    /// This player cannot resign, since that would leave no single winner.
    #[error("resign needs a game of two players; \"computer {}\" gives the seat up", Unpadded(*_0))]
    NotTwoSeats(Player),
    /// The computer has a seat, and somebody can still win.
    #[error("the computer agrees to a tie only once nobody can win")]
    NoTieYet,
    /// A level is for the computer, which has no seat.
    #[error("the computer has no seat; \"computer O\" gives it one")]
    NoComputer,
    /// Without the `alloc` feature, all names together may have 624 bytes.
    #[error("there is no room here for names that long")]
    NoRoomForName,
    /// A person may not play or resign for the computer.
    #[error("it is the computer's turn")]
    ComputersTurn,
    /// Only a running clock can run out.
    #[cfg(feature = "clocks")]
    #[error("no clock is running")]
    NoClock,
    /// In swap2, play goes on only once a side is taken.
    #[cfg(feature = "club")]
    #[error("a side must be taken first; type X or O")]
    SideFirst,
    /// No choice of swap2 is due.
    #[cfg(feature = "club")]
    #[error("there is no side to take now")]
    NoChoice,
}
