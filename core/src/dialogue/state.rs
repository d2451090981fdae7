//! All that a dialogue knows besides its table. Only transitions change it.

use core::fmt::Display;

use super::error::InputError;
use super::options::{Options, PlayerSetup, Settings};
use super::remote::Remote;
use super::reply::Reply;
use super::saves::{self, Saves};
use super::status::{Ending, Question, Status};
use super::text::{DETAIL_BYTES, ShortText};
use crate::board::Storage;
use crate::cell::Cell;
use crate::coach::{Report, Topic};
use crate::rules::BoardSize;
use crate::save::{Checksum, Scanner};
use crate::table::Table;

/// Which question is open, with the answers that led to it.
#[derive(Clone, Copy)]
pub(super) enum State {
    Resume,
    Load,
    Players,
    Size(PlayerSetup),
    Win(PlayerSetup, BoardSize),
    /// The table holds the game that would take the interrupted one's place.
    Replace(GameStart),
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
    /// The coach's step for the position after this many moves.
    Coach(Topic, usize),
    StopReview,
}

/// What the players want once the game is saved.
#[derive(Clone, Copy)]
pub(super) enum AfterSave {
    PlayOn,
    Quit,
}

/// How the game in the table is to be put in play.
#[derive(Clone, Copy, Default)]
#[cfg_attr(target_arch = "arm", repr(align(4)))]
pub(super) struct GameStart {
    pub(super) is_continued: bool,
    pub(super) has_unsaved_changes: bool,
    pub(super) tells_of_easy_level: bool,
    /// The checksum of the save that it came from, if it may be saved over without a question.
    pub(super) own_save: Option<Checksum>,
}

impl State {
    pub(super) fn is_setting_up(self) -> bool {
        matches!(self, Self::Resume | Self::Players | Self::Size(_) | Self::Win(..))
    }

    pub(super) fn takes_commands(self) -> bool {
        matches!(self, Self::Move | Self::Again)
    }

    /// The status in a local game.
    pub(super) fn status(self) -> Status {
        Status::Asking(match self {
            Self::Resume => Question::Resume,
            Self::Load => Question::Load,
            Self::Players => Question::Players,
            Self::Size(_) => Question::Size,
            Self::Win(..) => Question::Win,
            Self::Replace(_) => Question::Replace,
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

/// Why a pasted code does not continue the game in play.
#[derive(Clone, Copy)]
pub(super) enum CodeMismatch {
    Rules,
    FewerMoves,
    /// The move with this number differs.
    Move(usize),
    /// Its moves could be stored only over the moves to redo.
    NoRoom,
    /// Other sides were taken in its opening.
    #[cfg(feature = "club")]
    Sides,
}

/// The dialogue's memory. A filename has up to `NAME_BYTES`.
#[derive(Clone)]
#[repr(C)]
pub(super) struct Conversation<const NAME_BYTES: usize> {
    pub(super) state: State,
    /// Whether a game is in play. If not, the table is free to load a game into.
    pub(super) has_game: bool,
    pub(super) has_unsaved_changes: bool,
    pub(super) has_journal_failed: bool,
    /// Whether starting a game would overwrite an interrupted one in the journal.
    pub(super) would_replace_game: bool,
    /// Whether the list of saves has been shown, and nothing saved or deleted since.
    pub(super) is_list_current: bool,
    /// The tip about `view` waits for a person's first turn, or a board would scroll it away.
    pub(super) owes_window_tip: bool,
    /// How a lone person did against the computer in the game before, and in this one: 1 for a
    /// win, -1 for a loss, and 0 for anything else.
    pub(super) recent_results: [i8; 2],
    /// The checksum of the game's own save: the one that it was loaded from or last saved as.
    pub(super) own_checksum: Option<Checksum>,
    /// The earlier position that the shell is showing, as a number of moves.
    pub(super) position_shown: Option<usize>,
    /// The cell of the latest `why 7 7`. As a part of [`State`] it would take more flash.
    pub(super) cell_to_judge: Cell,
    pub(super) settings: Settings,
    /// The name of the game's own save.
    pub(super) own_name: ShortText<NAME_BYTES>,
    /// The save that the question or the reply is about.
    pub(super) filename: ShortText<NAME_BYTES>,
    /// What an error quotes: part of the answer, or a cause.
    pub(super) detail: ShortText<DETAIL_BYTES>,
    pub(super) reply: Reply,
    /// The first sign that the code being pasted is of another game.
    pub(super) code_mismatch: Option<CodeMismatch>,
    /// Watches every line for a pasted code.
    pub(super) scanner: Scanner,
    /// The latest `why`, `review` or `chart`.
    pub(super) report: Option<Report>,
    /// Read it through [`Self::remote`].
    pub(super) remote: Option<Remote>,
}

impl<const NAME_BYTES: usize> Conversation<NAME_BYTES> {
    #[inline(always)] // So that there is one copy fewer on the stack.
    pub(super) fn new(options: &Options<'_>) -> Self {
        Self {
            state: State::Resume,
            has_game: false,
            has_unsaved_changes: false,
            has_journal_failed: false,
            would_replace_game: false,
            is_list_current: false,
            owes_window_tip: false,
            recent_results: [0; 2],
            own_checksum: None,
            position_shown: None,
            cell_to_judge: Cell::new(0, 0),
            settings: Settings::new(options),
            own_name: ShortText::default(),
            filename: ShortText::default(),
            detail: ShortText::default(),
            reply: Reply::new(),
            code_mismatch: None,
            scanner: Scanner::new(),
            report: None,
            remote: None,
        }
    }

    /// This terminal's part in a network game. Without the feature it is always `None`, so the
    /// compiler checks the code for network games and then leaves it out of a firmware.
    #[inline(always)]
    pub(super) fn remote(&self) -> Option<&Remote> {
        self.remote.as_ref().filter(|_| cfg!(feature = "remote"))
    }

    #[inline(always)]
    pub(super) fn is_remote(&self) -> bool {
        self.remote().is_some()
    }

    pub(super) fn status(&self, table: &Table<impl Storage>) -> Status {
        let local = self.state.status();
        let status = self.remote().map_or(local, |remote| remote.status(local, table));
        #[cfg(feature = "club")]
        if status == Status::Asking(Question::Move) {
            return Status::Asking(Question::for_turn(table));
        }
        status
    }

    /// Returns `error`, with `cause` kept as its `{detail}`.
    #[inline(never)] // That takes less flash.
    pub(super) fn with_detail(&mut self, cause: &dyn Display, error: InputError) -> InputError {
        self.detail.set(cause);
        error
    }

    /// The name of the save that holds this game and nothing else, as far as is known.
    pub(super) fn own_save(&self) -> Option<&str> {
        self.own_checksum.map(|_| self.own_name.as_str())
    }

    /// Whether leaving the game would lose anything. A game whose save has gone counts as unsaved.
    pub(super) fn is_unsaved(&mut self, saves: &mut impl Saves) -> bool {
        self.has_unsaved_changes = self.has_unsaved_changes || self.has_lost_save(saves);
        self.has_unsaved_changes
    }

    /// Whether the game's own save has been removed or changed by something else.
    pub(super) fn has_lost_save(&self, saves: &mut impl Saves) -> bool {
        self.own_save().filter(|_| self.has_game).is_some_and(|name| {
            let loaded = saves::load(saves, name, &mut |_| Ok(()));
            !matches!(loaded, Ok(Ok(loaded)) if loaded.checksum == self.own_checksum)
        })
    }
}
