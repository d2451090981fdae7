//! What a shell gives the dialogue, and what each line of a reply means.

use super::commands::Request;
use super::status::Question;
#[cfg(doc)]
use super::{Dialogue, Options};
use crate::cell::Cell;
use crate::coach::{Chart, Fault, Shapes};
use crate::opponent::Suggestion;
use crate::outcome::Outcome;
use crate::player::Player;
use crate::rules::BoardSize;
use crate::table;

/// What came from the players. See [`Dialogue::submit`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
#[repr(u8)] // That takes less flash.
pub enum Input<'a> {
    /// A line without its line end. It need not be valid UTF-8.
    Line(&'a [u8]),
    /// A move or a command from a key or a click, as if it had been typed. At a question where it
    /// has no meaning, it gets an error.
    Request(Request<'a>),
    /// A line that the shell could not decode.
    NotText,
    /// A line that the shell refused for its length.
    TooLong {
        /// The most bytes that the shell takes in a line.
        limit: usize,
    },
    /// Ctrl-C dropped the line. It abandons a paste, and the question is asked again.
    Cancel,
    /// Some input never arrived. The dialogue says that input is ignored up to the next empty
    /// line or Ctrl-C. The shell does the ignoring, and then passes that line or `Cancel` on.
    Lost,
    /// There will be no more input.
    End,
}

/// What a line of a reply means, for a shell that does more than print it. See
/// [`Dialogue::push_line`]. An `index` of a move counts from 0.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
#[allow(missing_docs, reason = "the fields are explained with their variants")]
pub enum Event {
    /// A game was set up, loaded or sent by the host. It has no line.
    GameOpened,
    /// This has happened at the table. Only a resignation, a tie, a clock that has run out and a choice
    /// of side have a line.
    Table(table::Event),
    /// A move that has just been made.
    Played { index: usize, player: Player, cell: Cell },
    /// A move in the list of moves.
    Listed { index: usize, player: Player, cell: Cell },
    /// The cell that `hint` suggests.
    Hint(Cell),
    /// The first line of an answer to `why`, for the position after this many `moves`. It has the best
    /// move, or the one that was asked about.
    Advice { moves: usize, suggestion: Suggestion, shapes: Shapes },
    /// What a review found wrong with a move.
    Mistake { index: usize, fault: Fault },
    /// In a review, the move from which the loser could no longer escape.
    Decided { index: usize },
    /// In a review, the mistake that did most to decide the game.
    TurningPoint { index: usize },
    /// Any other line of the coach, such as the moves that it expects.
    Remark,
    /// A line of this chart.
    Chart(Chart),
    /// The save at this `index` of the list of saves.
    Save { index: usize },
    /// A line of a board. With [`Options::shell_draws_board`] it comes once, and has no line.
    Board(BoardView),
    /// A line of a game code. Line 0 is the BEGIN line.
    Code { line: usize },
    /// The times on the clocks.
    #[cfg(feature = "clocks")]
    TimeLeft,
    /// It is this player's turn.
    Turn(Player),
    /// This is how the game ended.
    Outcome(Outcome),
    /// In a network game, this player is to move elsewhere. With `None`, the host or the other
    /// players are waited for. It takes the place of the turn and the question.
    Waiting(Option<Player>),
    /// In a network game, the host has sent the game. The shell may say where that is. It has no line.
    Welcomed,
    /// In a network game, the shell should show what has been said so far. It has no line.
    Talk,
    /// In a network game, the shell should show how to join. It has no line.
    Invitation,
    /// The question.
    Asked(Question),
    /// Why the answer could not be used.
    Error,
    /// Any other line.
    Message,
}

/// Which position and which part of the board the players are to see.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct BoardView {
    /// For `show`, the number of moves in the position. `None` is the latest position.
    pub after_moves: Option<usize>,
    /// The cell that should be in view.
    pub focus: Cell,
    /// How many cells a side the players have asked to see, if they have.
    pub window: Option<BoardSize>,
}
