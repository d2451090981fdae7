//! *load*, *save*, *overwrite* and *delete*.

use core::iter;

use super::{Answered, Transition};
use crate::bare::Bare;
use crate::board::Storage;
use crate::cell::Cell;
use crate::dialogue::complaint::Complaint;
use crate::dialogue::parse::{Keyword, trim, unquote};
use crate::dialogue::reading::{holds_blob, read_through};
use crate::dialogue::reply::{Section, Tip};
use crate::dialogue::saves::{DeleteError, Saves, WriteError};
use crate::dialogue::state::{AfterSave, State};
use crate::save::{self, Checksum, Encoder};
use crate::table::Change;

impl<S: Storage, V: Saves, const N: usize> Transition<'_, S, V, N> {
    pub(super) fn load(&mut self, name: &str) -> Answered {
        self.set_filename(name)?;
        let game = self.table.vacate();
        let found = match read_through(self.saves, name, &mut |part| save::fill(game, part)) {
            Ok(found) => found.map_err(Complaint::CannotLoad)?,
            Err(cause) => return Err(self.because(&cause, Complaint::CannotRead)),
        };
        save::replay(game, found.summary).map_err(Complaint::CannotLoad)?;
        self.loaded_game(Change::Opened)?;
        self.own(found.blob);
        Ok(())
    }

    pub(super) fn ask_filename(&mut self, after: AfterSave) {
        self.talk.state = State::Save(after);
        if self.talk.own_blob.is_some() {
            self.say(Section::Tip(Tip::OwnSave));
        }
    }

    /// An answer to *save*.
    pub(super) fn take_filename(&mut self, text: &str, after: AfterSave) -> Answered {
        let keyword = Keyword::parse(text);
        match keyword {
            Some(Keyword::Back) => self.go_back(),
            Some(Keyword::Quit) if self.talk.has_unsaved_changes => {
                self.talk.state = State::DiscardToQuit(after);
            }
            Some(Keyword::Quit) => self.goodnight(),
            _ if matches!(keyword, Some(Keyword::Yes | Keyword::No))
                || text.parse::<Cell>().is_ok() =>
            {
                self.talk.detail.set_excerpt(text);
                return Err(Complaint::SlipForName);
            }
            _ => self.save_as(unquote(text), after)?,
        }
        Ok(())
    }

    /// Saves, unless that would replace anything but the game's own blob.
    pub(super) fn save_as(&mut self, name: &str, after: AfterSave) -> Answered {
        self.set_filename(name)?;
        let exists =
            self.saves.exists(name).map_err(|cause| self.because(&cause, Complaint::CannotSave))?;
        if exists && !self.holds_own_blob(name) {
            self.talk.state = State::Overwrite(after);
            return Ok(());
        }
        self.write(after)
    }

    /// Saves, whatever is there.
    pub(super) fn write(&mut self, after: AfterSave) -> Answered {
        let mut encoder = Encoder::new();
        let blob = &mut iter::from_fn(|| encoder.next(self.table.game()));
        match self.saves.write(self.talk.filename.as_str(), blob) {
            Ok(()) => {
                self.own(encoder.checksum());
                self.talk.has_unsaved_changes = false;
                self.say(Section::Saved);
                match after {
                    AfterSave::PlayOn => self.go_back(),
                    AfterSave::Quit => self.goodnight(),
                }
            }
            Err(WriteError::NoFreeSlot) => self.say(Section::TakenSlots),
            Err(WriteError::Failed(cause)) => {
                return Err(self.because(&cause, Complaint::CannotSave));
            }
        }
        Ok(())
    }

    /// `delete NAME`, or the list if there is no name.
    pub(super) fn ask_to_delete(&mut self, name: Option<&str>) -> Answered {
        match name {
            _ if !self.saves.can_delete() => return Err(Complaint::DeletingUnsupported),
            None => self.say(Section::Saves),
            Some(name) => {
                self.set_filename(name)?;
                self.check_deletable()?;
                self.talk.state = State::Delete;
            }
        }
        Ok(())
    }

    pub(super) fn delete(&mut self) -> Answered {
        self.go_back();
        // It is checked again, since another program may have replaced it during the question.
        self.check_deletable()?;
        self.saves.delete(self.talk.filename.as_str()).map_err(|error| match error {
            DeleteError::Unsupported => Complaint::DeletingUnsupported,
            DeleteError::Failed(cause) => self.because(&cause, Complaint::CannotDelete),
        })?;
        if self.talk.has_game && self.talk.own_save() == Some(self.talk.filename.as_str()) {
            (self.talk.own_blob, self.talk.has_unsaved_changes) = (None, true);
        }
        self.say(Section::Deleted);
        Ok(())
    }

    /// A blob may go, even a damaged one. A text may have more in it than a game.
    fn check_deletable(&mut self) -> Answered {
        match holds_blob(self.saves, self.talk.filename.as_str()) {
            Ok(true) => Ok(()),
            Ok(false) => Err(Complaint::NotDeletable),
            Err(cause) => Err(self.because(&cause, Complaint::CannotDelete)),
        }
    }

    /// Notes that the file in question holds this game's `blob`, if it holds nothing else.
    fn own(&mut self, blob: Option<Checksum>) {
        self.talk.own_blob = blob;
        self.talk.own_name.set(&Bare(self.talk.filename.as_str()));
    }

    /// Whether `name` is the game's own, and still holds what it did when the game came or went there.
    fn holds_own_blob(&mut self, name: &str) -> bool {
        self.talk.own_save() == Some(name)
            && matches!(
                read_through(self.saves, name, &mut |_| Ok(())),
                Ok(Ok(found)) if found.blob == self.talk.own_blob
            )
    }

    fn set_filename(&mut self, name: &str) -> Answered {
        if trim(name).is_empty() {
            return Err(Complaint::EmptyName);
        }
        if name.len() > N {
            return Err(Complaint::NameTooLong { limit: N });
        }
        self.talk.filename.set(&Bare(name));
        Ok(())
    }
}
