//! All that a dialogue knows besides its table. Only transitions change it.

use core::fmt::Display;

use super::complaint::Complaint;
use super::note::{DETAIL_BYTES, Note};
use super::options::{Options, Settings};
use super::reading::read_through;
use super::reply::Reply;
use super::saves::Saves;
use super::state::State;
use super::transition::Paste;
use crate::coach::Report;
use crate::save::Checksum;

/// A filename has up to `NAME_BYTES`.
#[derive(Clone)]
#[repr(C)]
pub(super) struct Conversation<const NAME_BYTES: usize> {
    pub(super) state: State,
    /// If not, the table means nothing, and may be loaded into.
    pub(super) has_game: bool,
    pub(super) has_unsaved_changes: bool,
    pub(super) has_journal_failed: bool,
    /// Whether the list of saves has been shown, and nothing saved or deleted since.
    pub(super) is_list_current: bool,
    /// It waits for a person's first turn, since any board after it would scroll it away.
    pub(super) owes_window_tip: bool,
    /// How a lone person did against the computer in the game before, and in this one: 1 for a
    /// win, -1 for a loss, and 0 for all else.
    pub(super) run: [i8; 2],
    /// The blob that this game came from or last went to, which is called `own_name`.
    pub(super) own_blob: Option<Checksum>,
    pub(super) settings: Settings,
    pub(super) own_name: Note<NAME_BYTES>,
    /// The save that the question or the reply is about.
    pub(super) filename: Note<NAME_BYTES>,
    /// What an error quotes: part of the answer, or a cause.
    pub(super) detail: Note<DETAIL_BYTES>,
    pub(super) reply: Reply,
    pub(super) paste: Paste,
    /// The latest `why`, `review` or `chart`.
    pub(super) lesson: Option<Report>,
}

impl<const NAME_BYTES: usize> Conversation<NAME_BYTES> {
    pub(super) fn new(options: &Options<'_>) -> Self {
        Self {
            state: State::Resume,
            has_game: false,
            has_unsaved_changes: false,
            has_journal_failed: false,
            is_list_current: false,
            owes_window_tip: false,
            run: [0; 2],
            own_blob: None,
            settings: Settings::new(options),
            own_name: Note::default(),
            filename: Note::default(),
            detail: Note::default(),
            reply: Reply::new(),
            paste: Paste::new(),
            lesson: None,
        }
    }

    /// `complaint`, with `cause` noted as its detail.
    pub(super) fn because(&mut self, cause: &dyn Display, complaint: Complaint) -> Complaint {
        self.detail.set(cause);
        complaint
    }

    /// The name of the save that holds just this game's blob, as far as is known.
    pub(super) fn own_save(&self) -> Option<&str> {
        self.own_blob.map(|_| self.own_name.as_str())
    }

    /// Whether leaving the game would lose anything. It is saved only while its save is still there.
    pub(super) fn is_unsaved(&mut self, saves: &mut impl Saves) -> bool {
        self.has_unsaved_changes = self.has_unsaved_changes || self.has_lost_save(saves);
        self.has_unsaved_changes
    }

    /// Whether the game's own save is gone, or no longer holds what came from it or went there.
    pub(super) fn has_lost_save(&self, saves: &mut impl Saves) -> bool {
        self.own_save().filter(|_| self.has_game).is_some_and(|name| {
            let found = read_through(saves, name, &mut |_| Ok(()));
            !matches!(found, Ok(Ok(found)) if found.blob == self.own_blob)
        })
    }
}
