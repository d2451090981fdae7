//! What a transition wants shown, as a small value. The renderer turns it into text.

use super::complaint::Complaint;
use super::state::State;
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
#[repr(u32)] // Whole words copy in less code.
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

/// What one of a reply's sections needs to know. No reply has two such sections, and a small
/// reply makes for small transitions.
#[derive(Clone, Copy)]
enum Detail {
    None,
    Message(Message),
    Centre(Cell),
    PlaysFrom(usize),
}

#[derive(Clone, Copy)]
pub(super) struct Reply {
    /// A bit for each section that is still to be shown.
    sections: u32,
    detail: Detail,
    /// Where the conversation stands afterwards.
    pub(super) next: State,
}

impl Reply {
    pub(super) const fn silent(next: State) -> Self {
        Self { sections: 0, detail: Detail::None, next }
    }

    /// Asks the question of `next`, if it has one.
    pub(super) fn to(next: State) -> Self {
        Self::silent(next)
            .with_if(!matches!(next, State::Thinking(_) | State::Ended(_)), Section::Question)
    }

    pub(super) fn with(mut self, section: Section) -> Self {
        self.add(section);
        self
    }

    pub(super) fn with_if(mut self, is_wanted: bool, section: Section) -> Self {
        self.sections |= u32::from(is_wanted) << section as u32;
        self
    }

    pub(super) fn saying(mut self, message: Message) -> Self {
        self.detail = Detail::Message(message);
        self.with(Section::Message)
    }

    pub(super) fn complaining(self, complaint: Complaint) -> Self {
        self.saying(Message::Error(complaint))
    }

    pub(super) fn telling_of_moves(self, plays_from: usize) -> Self {
        Self { detail: Detail::PlaysFrom(plays_from), ..self.with(Section::Plays) }
    }

    pub(super) fn centred_on(self, centre: Option<Cell>) -> Self {
        Self { detail: centre.map_or(Detail::None, Detail::Centre), ..self }
    }

    pub(super) fn message(&self) -> Option<&Message> {
        if let Detail::Message(message) = &self.detail { Some(message) } else { None }
    }

    /// Where the window goes this once, if not round the last move.
    pub(super) fn centre(&self) -> Option<Cell> {
        if let Detail::Centre(centre) = self.detail { Some(centre) } else { None }
    }

    /// How many moves there were before those of [`Section::Plays`].
    pub(super) fn plays_from(&self) -> usize {
        if let Detail::PlaysFrom(moves) = self.detail { moves } else { 0 }
    }

    pub(super) fn first_section(&self) -> Option<Section> {
        Section::ALL.get(self.sections.trailing_zeros() as usize).copied()
    }

    pub(super) fn add(&mut self, section: Section) {
        self.sections |= 1 << section as u32;
    }

    pub(super) fn remove(&mut self, section: Section) {
        self.sections &= !(1 << section as u32);
    }
}
