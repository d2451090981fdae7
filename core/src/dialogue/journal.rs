//! The dialogue's side of a journal: telling the shell of changes, and reading them back.

use super::change::{Change, Entry, Purpose};
use super::complaint::Complaint;
use super::notes::Notes;
use super::saves::Saves;
use super::session::{Session, take_back};
use crate::board::Storage;
use crate::game::Game;
use crate::save::{self, LoadError, Reader};

/// How the shell's journal has fared in this dialogue.
#[derive(Default)]
pub(super) struct Reporter {
    /// It has missed a change, so later ones mean nothing to it.
    is_behind: bool,
    has_failed: bool,
}

impl Reporter {
    /// Tells `saves` the session's news. Returns whether that is the first time that this fails,
    /// and then leaves the cause in `notes`.
    pub(super) fn report<S: Storage>(
        &mut self,
        session: &mut Session<S>,
        saves: &mut impl Saves,
        notes: &mut Notes,
    ) -> bool {
        let is_of_use = session.news().next().is_some_and(|change| {
            !self.is_behind || matches!(change, Change::Opened | Change::Continued | Change::Closed)
        });
        let mut is_first_failure = false;
        if is_of_use {
            let recorded = saves.record(&mut session.news(), &mut session.game().to_bytes());
            self.is_behind = recorded.is_err();
            if let (Err(cause), false) = (recorded, self.has_failed) {
                notes.set_detail(&cause);
                (self.has_failed, is_first_failure) = (true, true);
            }
        }
        session.clear_news();
        is_first_failure
    }
}

/// Loads the newest interrupted game into `game`.
/// Not inlined, so that a small stack is rid of the reader before anything else is done.
#[inline(never)]
pub(super) fn recall<S: Storage>(
    game: &mut Game<S>,
    purpose: Purpose,
    saves: &mut impl Saves,
    notes: &mut Notes,
) -> Result<(), Complaint> {
    let mut replay = Replay { game, reader: Reader::new(), loaded: None };
    if let Err(cause) = saves.recall(purpose, &mut |entry| replay.take(entry)) {
        notes.set_detail(&cause);
        return Err(Complaint::CannotRecall);
    }
    replay.load().map_err(|error| match error {
        LoadError::Empty => Complaint::NothingToContinue,
        _ => Complaint::CannotContinue(error),
    })
}

struct Replay<'a, S> {
    game: &'a mut Game<S>,
    reader: Reader,
    /// How it has gone since the blob ended.
    loaded: Option<Result<(), LoadError>>,
}

impl<S: Storage> Replay<'_, S> {
    fn take(&mut self, entry: Entry<'_>) {
        match entry {
            Entry::Blob(_) if self.loaded.is_some() => self.loaded = Some(Err(LoadError::Damaged)),
            // The reader keeps its error.
            Entry::Blob(bytes) => {
                let _ = self.reader.push(bytes, &mut |part| save::fill(self.game, part));
            }
            Entry::Change(change) => {
                self.loaded = Some(self.load().and_then(|()| self.apply(change)));
            }
        }
    }

    fn load(&mut self) -> Result<(), LoadError> {
        *self.loaded.get_or_insert_with(|| {
            let found = self.reader.finish()?;
            save::replay(self.game, found.summary)
        })
    }

    fn apply(&mut self, change: Change) -> Result<(), LoadError> {
        let game = &mut *self.game;
        match change {
            Change::Played(cell) => save::play_stored(game, cell),
            Change::TakenBack { kept } if kept <= game.move_count() => {
                take_back(game, kept);
                Ok(())
            }
            Change::Seated(player, seat) => game.set_seat(player, seat).map_err(LoadError::Seats),
            _ => Err(LoadError::Damaged),
        }
    }
}
