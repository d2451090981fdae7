//! What a transition wants shown, as a small value. The renderer turns it into text.

use super::complaint::Complaint;
use super::state::State;
use super::status::Status;
use crate::cell::Cell;
use crate::opponent::{Advice, Mistake};

/// The parts that a reply can have, in the order in which they are shown.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Section {
    WindowTip,
    Rules,
    Message,
    Help,
    /// Every save, a line each.
    Saves,
    /// The error that names every save, since there is no slot for another.
    TakenSlots,
    Code,
    CodeStopped,
    /// A line for each move, numbered.
    Moves,
    /// A line for each move that was just made.
    Plays,
    ListStopped,
    Board,
    Outcome,
    /// Says that the computer has no room to move.
    Full,
    EasyTip,
    HardTip,
    JournalTip,
    Goodnight,
    Question,
}

impl Section {
    #[rustfmt::skip]
    const ALL: [Self; 19] = [
        Self::WindowTip, Self::Rules, Self::Message, Self::Help, Self::Saves, Self::TakenSlots,
        Self::Code, Self::CodeStopped, Self::Moves, Self::Plays, Self::ListStopped, Self::Board,
        Self::Outcome, Self::Full, Self::EasyTip, Self::HardTip, Self::JournalTip, Self::Goodnight,
        Self::Question,
    ];
}

/// One line that is particular to a reply.
#[derive(Clone, Copy)]
pub(super) enum Message {
    Error(Complaint),
    Saved,
    Deleted,
    NameTip,
    /// Of the game that lies in the session's vacancy.
    ContinueTip,
    Hint(Cell),
    Advice(Advice),
    /// Of the move that has so many before it.
    Mistake(usize, Mistake),
    NoMistake,
    ReviewStopped,
    Score,
    NoMoves,
    /// Heads the board as it stood after so many moves.
    Earlier(usize),
}

#[derive(Clone, Copy)]
pub(super) struct Reply {
    /// A bit for each section that is still to be shown.
    sections: u32,
    pub(super) message: Option<Message>,
    /// Where the window goes this once, if not round the last move.
    pub(super) centre: Option<Cell>,
    /// How many moves there were before those of [`Section::Plays`].
    pub(super) plays_from: usize,
    /// Where the conversation stands afterwards.
    pub(super) next: State,
}

impl Reply {
    pub(super) const fn silent(next: State) -> Self {
        Self { sections: 0, message: None, centre: None, plays_from: 0, next }
    }

    /// Asks the question of `next`, if it has one.
    pub(super) fn to(next: State) -> Self {
        Self::silent(next).with_if(matches!(next.status(), Status::Asking(_)), Section::Question)
    }

    pub(super) fn with(self, section: Section) -> Self {
        self.with_if(true, section)
    }

    pub(super) fn with_if(mut self, is_wanted: bool, section: Section) -> Self {
        self.sections |= u32::from(is_wanted) << section as u32;
        self
    }

    pub(super) fn saying(self, message: Message) -> Self {
        Self { message: Some(message), ..self.with(Section::Message) }
    }

    pub(super) fn complaining(self, complaint: Complaint) -> Self {
        self.saying(Message::Error(complaint))
    }

    pub(super) fn telling_of_moves(self, plays_from: usize) -> Self {
        Self { plays_from, ..self.with(Section::Plays) }
    }

    pub(super) fn centred_on(self, centre: Option<Cell>) -> Self {
        Self { centre, ..self }
    }

    pub(super) fn first_section(&self) -> Option<Section> {
        Section::ALL.get(self.sections.trailing_zeros() as usize).copied()
    }

    pub(super) fn without(mut self, section: Section) -> Self {
        self.sections &= !(1 << section as u32);
        self
    }
}
