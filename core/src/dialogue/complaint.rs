//! Everything that can be wrong with an answer, and the one line that says so.

use core::fmt;

use super::note::Escaped;
use super::parse_error::ParseError;
use crate::bare::Bare;
use crate::cell::Cell;
use crate::outcome::MoveError;
use crate::player::Player;
use crate::rules::{BoardSize, RulesError};
use crate::save::LoadError;
use crate::seat::SeatError;
use crate::table::Refusal;

/// Any filename, answer or shell's error that it quotes is kept in the conversation.
#[derive(Clone, Copy)]
pub(super) enum Complaint {
    NotText,
    TooLong { limit: usize },
    InputLost,
    Unusable(ParseError),
    Rules(RulesError),
    SeatOptions(SeatError),
    OffBoard(BoardSize),
    Taken(Cell, Player),
    CentreOffBoard(BoardSize),
    Refused(Refusal),
    Misplaced,
    NoSearch,
    NoSuchMove { moves: usize },
    SlipForName,
    EmptyName,
    NameTooLong { limit: usize },
    CannotRead,
    CannotLoad(LoadError),
    CannotSave,
    CannotDelete,
    DeletingUnsupported,
    NotDeletable,
    NothingToContinue,
    CannotRecall,
    CannotContinue(LoadError),
    BadPaste(LoadError),
    MisplacedPaste,
    ForeignPaste(Difference),
    AbandonedPaste,
}

/// Why a code does not go on from the game in play.
#[derive(Clone, Copy)]
pub(super) enum Difference {
    Rules,
    FewerMoves,
    Move { number: usize },
}

impl Complaint {
    pub(super) const GAME_OVER: Self = Self::of_move(MoveError::GameOver);

    pub(super) const fn of_move(error: MoveError) -> Self {
        Self::Refused(Refusal::Move(error))
    }

    pub(super) fn write(
        self,
        name: Escaped<'_>,
        detail: Escaped<'_>,
        f: &mut fmt::Formatter<'_>,
    ) -> fmt::Result {
        f.write_str(match self {
            Self::OffBoard(_) | Self::Taken(..) => "Invalid Position: ",
            _ => "Error: ",
        })?;
        match self {
            Self::NotText => f.write_str("that line is not UTF-8 text; check the terminal's encoding"),
            Self::TooLong { limit } => write!(f, "that line is too long; the limit is {} bytes", Bare(limit)),
            Self::InputLost => f.write_str("some input was lost, so all input is ignored up to the next empty line (press Enter twice) or Ctrl-C"),
            Self::Unusable(error) => write!(f, "\"{detail}\" is {error}"),
            Self::Rules(error) => write!(f, "{error}"),
            Self::SeatOptions(error) => write!(f, "the computer cannot have the seats chosen for it: {error}"),
            Self::OffBoard(size) | Self::CentreOffBoard(size) => {
                write!(f, "that cell is off the board; rows and columns run from 1 to {}", Bare(size.get()))
            }
            Self::Taken(cell, owner) => write!(f, "{} is taken by {}; choose a free cell", Bare(cell), Bare(owner)),
            Self::Refused(Refusal::Move(MoveError::StorageFull { capacity })) => write!(
                f,
                "this device holds only {} moves; you can save, undo, or move the game to a desktop with \"code\"",
                Bare(capacity)
            ),
            Self::Refused(Refusal::Move(MoveError::GameOver)) => f.write_str("the game is over; type y, n or R, or undo to play on"),
            Self::Refused(error @ Refusal::GameNotOver) => write!(f, "{error}; type new to give it up"),
            Self::Refused(error) => write!(f, "{error}"),
            Self::Misplaced => f.write_str("a move or a command cannot be used at this question"),
            Self::NoSearch => f.write_str("there is no memory for a search here; \"code\" moves the game to a desktop"),
            Self::NoSuchMove { moves } => write!(f, "this game is only at move {}", Bare(moves)),
            Self::SlipForName => {
                write!(f, "{detail} looks like an answer to another question; type a filename, or put it in quotes")
            }
            Self::EmptyName => f.write_str("there is no name between the quotes"),
            Self::NameTooLong { limit } => write!(f, "that name is too long; the limit is {} bytes", Bare(limit)),
            Self::CannotRead => write!(f, "cannot load {name}: {detail}"),
            Self::CannotLoad(cause) => write!(f, "cannot load {name}: {cause}"),
            Self::CannotSave => write!(f, "cannot save to {name}: {detail}"),
            Self::CannotDelete => write!(f, "cannot delete {name}: {detail}"),
            Self::DeletingUnsupported => f.write_str("saved games cannot be deleted here"),
            Self::NotDeletable => {
                write!(f, "cannot delete {name}: it is not a saved game, and text stays even with a code in it")
            }
            Self::NothingToContinue => f.write_str("there is no interrupted game to continue"),
            Self::CannotRecall => write!(f, "cannot continue the interrupted game: {detail}"),
            Self::CannotContinue(cause) => write!(f, "cannot continue the interrupted game: {cause}"),
            Self::BadPaste(cause) => write!(f, "cannot load the pasted game: {cause}"),
            Self::MisplacedPaste => {
                f.write_str("a game code cannot be used at this question; paste it when asked about resuming a game")
            }
            Self::ForeignPaste(difference) => {
                write!(f, "that code cannot be used at this question: {difference}. To load it instead, type new and B, and paste it again")
            }
            Self::AbandonedPaste => f.write_str("the pasted game was abandoned before its END line"),
        }?;
        f.write_str(".")
    }
}

impl fmt::Display for Difference {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Rules => f.write_str("it has other rules than this game"),
            Self::FewerMoves => f.write_str("it has fewer moves than this game"),
            Self::Move { number } => {
                write!(f, "its move {} differs from this game's", Bare(*number))
            }
        }
    }
}
