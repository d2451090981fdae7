//! Everything that can be wrong with an answer, and the one line that says so.

use core::fmt;

use super::command::Unusable;
use super::printer::{Escaped, Excerpt};
use crate::cell::Cell;
use crate::player::Player;
use crate::rules::{BoardSize, RulesError};
use crate::save::LoadError;
use crate::seat::SeatError;

/// `E` is the error of the shell's saves.
pub(super) enum Complaint<'a, E> {
    NotText,
    TooLong { limit: usize },
    InputLost,
    Unusable(Unusable<'a>),
    Rules(RulesError),
    Seat(SeatError),
    SeatOptions(SeatError),
    OffBoard(BoardSize),
    Taken(Cell, Player),
    CentreOffBoard(BoardSize),
    StorageFull { capacity: usize },
    NothingToUndo,
    SlipForName(&'a str),
    EmptyName,
    NameTooLong { limit: usize },
    CannotList(E),
    CannotRead(&'a str, E),
    CannotLoad(&'a str, LoadError),
    CannotSave(&'a str, E),
    BadPaste(LoadError),
    MisplacedPaste,
    AbandonedPaste,
}

impl<'a, E> From<Unusable<'a>> for Complaint<'a, E> {
    fn from(unusable: Unusable<'a>) -> Self {
        Self::Unusable(unusable)
    }
}

impl<E: fmt::Display> fmt::Display for Complaint<'_, E> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::OffBoard(_) | Self::Taken(..) => "Invalid Position: ",
            _ => "Error: ",
        })?;
        match self {
            Self::NotText => f.write_str("that line is not UTF-8 text; check the terminal's encoding"),
            Self::TooLong { limit } => write!(f, "that line is too long; the limit is {limit} bytes"),
            Self::InputLost => f.write_str("some input was lost, so all input is ignored up to the next empty line or Ctrl-C"),
            Self::Unusable(Unusable(text, error)) => write!(f, "\"{}\" is {error}", Excerpt(text)),
            Self::Rules(error) => error.fmt(f),
            Self::Seat(error) => error.fmt(f),
            Self::SeatOptions(error) => write!(f, "the computer cannot have the seats chosen for it: {error}"),
            Self::OffBoard(size) | Self::CentreOffBoard(size) => {
                write!(f, "that cell is off the board; rows and columns run from 1 to {}", size.get())
            }
            Self::Taken(cell, owner) => write!(f, "{cell} is taken by {owner}; choose a free cell"),
            Self::StorageFull { capacity } => write!(
                f,
                "this device holds only {capacity} moves; you can save, undo, or move the game to a desktop with \"code\""
            ),
            Self::NothingToUndo => f.write_str("there is nothing to undo; no person has had a turn yet"),
            Self::SlipForName(text) => {
                write!(f, "{} looks like an answer to another question; type a filename, or put it in quotes", Excerpt(text))
            }
            Self::EmptyName => f.write_str("there is no name between the quotes"),
            Self::NameTooLong { limit } => write!(f, "that name is too long; the limit is {limit} bytes"),
            Self::CannotList(cause) => write!(f, "cannot list the saved games: {}", Escaped(cause)),
            Self::CannotRead(name, cause) => write!(f, "cannot load {}: {}", Escaped(name), Escaped(cause)),
            Self::CannotLoad(name, cause) => write!(f, "cannot load {}: {cause}", Escaped(name)),
            Self::CannotSave(name, cause) => write!(f, "cannot save to {}: {}", Escaped(name), Escaped(cause)),
            Self::BadPaste(cause) => write!(f, "cannot load the pasted game: {cause}"),
            Self::MisplacedPaste => {
                f.write_str("a game code cannot be used at this question; paste it when asked about resuming a game")
            }
            Self::AbandonedPaste => f.write_str("the pasted game was abandoned before its END line"),
        }?;
        f.write_str(".")
    }
}
