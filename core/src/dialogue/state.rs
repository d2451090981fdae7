//! Where the conversation stands.

use super::options::Party;
use super::question::Question;
use super::status::{Ending, Status};
use crate::coach::Topic;
use crate::rules::BoardSize;

#[derive(Clone, Copy)]
pub(super) enum State {
    Resume,
    Load,
    Players,
    Size(Party),
    Win(Party, BoardSize),
    Move,
    Again,
    Thinking(Task),
    Save(AfterSave),
    Overwrite(AfterSave),
    DiscardToQuit(AfterSave),
    DiscardForNewGame,
    Delete,
    Ended(Ending),
}

/// What the computer is to do.
#[derive(Clone, Copy)]
pub(super) enum Task {
    Play,
    /// The step of a lesson for the position after so many moves.
    Teach(Topic, usize),
    StopReview,
}

/// What the players wanted when they left the game for *save*.
#[derive(Clone, Copy)]
pub(super) enum AfterSave {
    PlayOn,
    Quit,
}

impl State {
    pub(super) fn is_setting_up(self) -> bool {
        matches!(self, Self::Resume | Self::Players | Self::Size(_) | Self::Win(..))
    }

    pub(super) fn status(self) -> Status {
        Status::Asking(match self {
            Self::Resume => Question::Resume,
            Self::Load => Question::Load,
            Self::Players => Question::Players,
            Self::Size(_) => Question::Size,
            Self::Win(..) => Question::Win,
            Self::Move => Question::Move,
            Self::Again => Question::Again,
            Self::Save(_) => Question::Save,
            Self::Overwrite(_) => Question::Overwrite,
            Self::DiscardToQuit(_) | Self::DiscardForNewGame => Question::Discard,
            Self::Delete => Question::Delete,
            Self::Thinking(_) => return Status::Thinking,
            Self::Ended(ending) => return Status::Ended(ending),
        })
    }
}
