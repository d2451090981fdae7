//! What a transition wants shown, as a few small values. The renderer turns them into text.

use super::complaint::Complaint;
use super::question::Question;
use crate::cell::Cell;
use crate::player::Player;
use crate::seat::Level;
use crate::table;

/// No transition says more than this.
pub(super) type Reply = heapless::Vec<Section, 14>;

/// A line of a reply, or several that belong together.
#[derive(Clone, Copy)]
pub(super) enum Section {
    /// Only a resignation and a tie have words.
    Event(table::Event),
    Error(Complaint),
    Tip(Tip),
    Rules,
    /// A line for each move that was just made, from this index on.
    Plays(usize),
    /// A line for each move, numbered.
    Moves,
    /// Heads the board as it stood after so many moves.
    Earlier(usize),
    Board(Shot),
    Outcome,
    Turn,
    Question(Question),
    Help(Question),
    Code,
    Score,
    Hint(Cell),
    /// What the latest step of the lesson has to say.
    Lesson,
    ReviewStopped,
    /// Every save, a line each.
    Saves,
    /// The error that names every save, since there is no slot for another.
    TakenSlots,
    Saved,
    Deleted,
    Goodnight,
}

/// Which board is shown.
#[derive(Clone, Copy)]
pub(super) enum Shot {
    Latest,
    Around(Cell),
    After(usize),
}

#[derive(Clone, Copy)]
pub(super) enum Tip {
    Window,
    Easy,
    NoSearch(Level),
    /// A person has won or lost two games running, and should give this player this level.
    NextLevel(Player, Level),
    Journal,
    Damage,
    OwnSave,
    /// Only the game and its seats fitted the save.
    BareSave,
    Dead,
    Swap,
    /// A resumed game was ended by its players.
    Agreed,
    /// `undo to` went further back than it was asked to.
    FurtherBack,
    /// Of the game that has been recalled to the table, though it is not in play.
    Continue,
}
