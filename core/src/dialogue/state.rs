//! Where the conversation stands.

use super::{Ending, Question, Status};
use crate::rules::BoardSize;
use crate::seat::Seats;

#[derive(Clone, Copy)]
pub(super) enum State {
    Resume,
    Load,
    Players,
    Size(Seats),
    Win(Seats, BoardSize),
    Move,
    Thinking,
    Save(AfterSave),
    Overwrite(AfterSave),
    DiscardToQuit(AfterSave),
    DiscardForNewGame,
    Again,
    Ended(Ending),
}

/// What the players wanted when they left *move* for *save*.
#[derive(Clone, Copy)]
pub(super) enum AfterSave {
    PlayOn,
    Quit,
}

impl State {
    pub(super) fn status(self) -> Status {
        Status::Asking(match self {
            Self::Resume => Question::Resume,
            Self::Load => Question::Load,
            Self::Players => Question::Players,
            Self::Size(_) => Question::Size,
            Self::Win(..) => Question::Win,
            Self::Move => Question::Move,
            Self::Save(_) => Question::Save,
            Self::Overwrite(_) => Question::Overwrite,
            Self::DiscardToQuit(_) | Self::DiscardForNewGame => Question::Discard,
            Self::Again => Question::Again,
            Self::Thinking => return Status::Thinking,
            Self::Ended(ending) => return Status::Ended(ending),
        })
    }

    pub(super) fn has_game(self) -> bool {
        !matches!(
            self,
            Self::Resume
                | Self::Load
                | Self::Players
                | Self::Size(_)
                | Self::Win(..)
                | Self::Ended(_)
        )
    }
}
