//! What a transition wants shown, as a few small values. The renderer turns them into text.

use super::error::InputError;
use super::status::Question;
use crate::cell::Cell;
use crate::seat::Level;
use crate::table;

/// No transition says more than this.
pub(super) type Reply = heapless::Vec<
    Section,
    { 14 + 2 * cfg!(feature = "clocks") as usize + 2 * cfg!(feature = "club") as usize },
>;

/// A line of a reply, or several lines that belong together.
#[derive(Clone, Copy)]
#[repr(u8)] // That takes less flash.
pub(super) enum Section {
    /// One line, from a template such as `Game saved to {file}.`
    Text(&'static str),
    /// The same, in the style of a tip.
    Note(&'static str),
    Error(InputError),
    Tip(Tip),
    /// It has no line.
    GameOpened,
    /// Only a resignation, a tie, a clock that has run out and a choice of side have a line.
    Event(table::Event),
    Rules,
    /// A line for each move that was just made, from this index on.
    Plays(usize),
    /// The numbered list of all moves.
    Moves,
    /// The line above the board as it stood after this many moves.
    EarlierHeading(usize),
    Board(WhichBoard),
    Outcome,
    /// It has a line only in a timed game.
    #[cfg(feature = "clocks")]
    TimeLeft,
    Turn,
    Question(Question),
    Help(Question),
    Code,
    Score,
    Hint(Cell),
    /// What the coach's latest step has to say.
    Report,
    /// The list of saves.
    Saves,
    /// The error that there is no free slot, which names every save.
    TakenSlots,
    #[cfg(feature = "remote")]
    Network(NetworkSection),
}

/// A section that only a network game has.
#[cfg(feature = "remote")]
#[derive(Clone, Copy)]
pub(super) enum NetworkSection {
    /// The seats that this terminal holds.
    OwnSeats,
    WaitingFor(crate::player::Player),
    WaitingForHost,
    WaitingForPlayers,
    // The shell writes the lines for the rest.
    Welcomed,
    Invitation,
    Talk,
}

#[derive(Clone, Copy)]
pub(super) enum WhichBoard {
    Latest,
    /// The latest, centred on this cell.
    Around(Cell),
    /// As it stood after this many moves.
    After(usize),
}

#[derive(Clone, Copy)]
pub(super) enum Tip {
    /// The board is large, and `view` shows a part.
    Window,
    /// There are easier levels.
    Easy,
    /// This level cannot search here.
    NoSearch(Level),
    /// A person has won or lost two games running, and should give this player this level.
    NextLevel(Level),
    JournalFailed,
    JournalDamaged,
    /// The name of the game's own save.
    OwnSave,
    /// Only the game and its seats fitted the save.
    BareSave,
    /// Nobody can win any more.
    Dead,
    Swap,
    /// A loaded game had been ended by `resign` or `tie`.
    Agreed,
    /// `undo to` went further back than it was asked to.
    FurtherBack,
    /// Describes the interrupted game, which is in the table but not in play.
    Continue,
}
