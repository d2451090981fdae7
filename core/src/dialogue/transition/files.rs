//! *load*, *save*, *overwrite* and *delete*.

use core::iter;

use super::{Answered, Transition};
use crate::bare::Bare;
use crate::board::Storage;
use crate::cell::Cell;
use crate::dialogue::complaint::Complaint;
use crate::dialogue::parse::{self, Keyword, trim, unquote};
use crate::dialogue::parse_error::Remedy;
use crate::dialogue::reading::{holds_blob, read_through};
use crate::dialogue::reply::{Section, Tip};
use crate::dialogue::saves::{DeleteError, Saves, WriteError};
use crate::dialogue::state::{AfterSave, State};
use crate::save::{Checksum, Contents, Encoder};
use crate::table::Change;

impl<S: Storage, V: Saves, const N: usize> Transition<'_, S, V, N> {
    pub(super) fn load(&mut self, text: &str) -> Answered {
        self.find(text)?;
        self.read()
    }

    pub(super) fn list_saves(&mut self) {
        self.talk.is_list_current = true;
        self.say(Section::Saves);
    }

    pub(super) fn pick(&mut self, index: usize) -> Answered {
        let state = self.talk.state;
        let is_asked = matches!(state, State::Resume | State::Load | State::Save(_));
        if !is_asked || !self.look_up("", Some(index))? {
            return Err(Complaint::Misplaced);
        }
        if let State::Save(after) = state { self.save(after) } else { self.read() }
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
            Some(Keyword::Quit) if self.talk.is_unsaved(self.saves) => {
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

    pub(super) fn save_as(&mut self, name: &str, after: AfterSave) -> Answered {
        self.set_filename(name)?;
        self.save(after)
    }

    /// Saves, whatever is there.
    pub(super) fn write(&mut self, after: AfterSave) -> Answered {
        let mut contents = self.table.contents(false);
        let written = loop {
            let mut encoder = Encoder::new();
            let blob = &mut iter::from_fn(|| encoder.next(&contents));
            match self.saves.write(self.talk.filename.as_str(), blob) {
                // A slot may have been sized for the game alone.
                Err(WriteError::Failed(_)) if contents.has_extras() => {
                    contents = Contents::of(contents.game)
                }
                written => break written.map(|()| (encoder.checksum(), contents.series.is_none())),
            }
        };
        match written {
            Ok((checksum, is_bare)) => {
                self.own(checksum);
                (self.talk.has_unsaved_changes, self.talk.is_list_current) = (false, false);
                self.say(Section::Saved);
                if is_bare {
                    self.say(Section::Tip(Tip::BareSave));
                }
                match after {
                    AfterSave::PlayOn => self.go_back(),
                    AfterSave::Quit => self.goodnight(),
                }
            }
            Err(WriteError::NoFreeSlot) => self.say(Section::TakenSlots),
            Err(WriteError::Failed(cause)) => {
                return Err(self.talk.because(&cause, Complaint::CannotSave));
            }
        }
        Ok(())
    }

    /// `delete NAME`, or the list if there is no name.
    pub(super) fn ask_to_delete(&mut self, name: Option<&str>) -> Answered {
        match name {
            _ if !self.saves.can_delete() => return Err(Complaint::DeletingUnsupported),
            None => self.list_saves(),
            Some(name) => {
                self.find(name)?;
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
            DeleteError::Failed(cause) => self.talk.because(&cause, Complaint::CannotDelete),
        })?;
        if self.talk.has_game && self.talk.own_save() == Some(self.talk.filename.as_str()) {
            (self.talk.own_blob, self.talk.has_unsaved_changes) = (None, true);
        }
        self.talk.is_list_current = false;
        self.say(Section::Deleted);
        Ok(())
    }

    /// Makes the file in question the save that `text` names or stands for.
    fn find(&mut self, text: &str) -> Answered {
        self.set_filename(text)?;
        if let Ok(false) = self.saves.exists(text) {
            let number = parse::number(text, Remedy::Moves).ok();
            let index = number.and_then(|number| usize::try_from(number).ok()?.checked_sub(1));
            if !self.look_up(text, index)? && number.is_some() {
                return Err(Complaint::NotListed);
            }
        }
        Ok(())
    }

    /// Returns whether the shell knows what is meant.
    fn look_up(&mut self, text: &str, index: Option<usize>) -> Result<bool, Complaint> {
        let (index, mut is_found) = (index.filter(|_| self.talk.is_list_current), false);
        let looked_up = self.saves.meant_by(text, index, &mut |name| {
            self.talk.filename.set(&Bare(name));
            is_found = true;
        });
        looked_up
            .map(|()| is_found)
            .map_err(|cause| self.talk.because(&cause, Complaint::CannotLoad))
    }

    fn read(&mut self) -> Answered {
        let name = self.talk.filename.as_str();
        let found = match read_through(self.saves, name, &mut |part| self.table.fill(part)) {
            Ok(found) => found.map_err(|cause| self.talk.because(&cause, Complaint::CannotLoad))?,
            Err(cause) => return Err(self.talk.because(&cause, Complaint::CannotLoad)),
        };
        self.table
            .finish_filling(found.summary)
            .map_err(|cause| self.talk.because(&cause, Complaint::CannotLoad))?;
        self.loaded_game(Change::Opened)?;
        self.own(found.blob);
        Ok(())
    }

    /// Saves, unless that would replace anything but the game's own blob.
    fn save(&mut self, after: AfterSave) -> Answered {
        let exists = self.saves.exists(self.talk.filename.as_str());
        if exists.map_err(|cause| self.talk.because(&cause, Complaint::CannotSave))?
            && !self.holds_own_blob()
        {
            self.talk.state = State::Overwrite(after);
            return Ok(());
        }
        self.write(after)
    }

    /// A blob may go, even a damaged one. A text may have more in it than a game.
    fn check_deletable(&mut self) -> Answered {
        match holds_blob(self.saves, self.talk.filename.as_str()) {
            Ok(true) => Ok(()),
            Ok(false) => Err(Complaint::NotDeletable),
            Err(cause) => Err(self.talk.because(&cause, Complaint::CannotDelete)),
        }
    }

    /// Notes that the file in question holds this game's `blob`, if it holds nothing else.
    fn own(&mut self, blob: Option<Checksum>) {
        self.talk.own_blob = blob;
        self.talk.own_name.set(&Bare(self.talk.filename.as_str()));
    }

    /// Whether the file is the game's own, and still holds what it did when the game came or went there.
    fn holds_own_blob(&mut self) -> bool {
        self.talk.own_save() == Some(self.talk.filename.as_str())
            && !self.talk.has_lost_save(self.saves)
    }

    fn set_filename(&mut self, name: &str) -> Answered {
        if trim(name).is_empty() {
            return Err(Complaint::EmptyName);
        }
        if name.len() > N {
            return Err(self.talk.because(&Bare(N), Complaint::NameTooLong));
        }
        self.talk.filename.set(&Bare(name));
        Ok(())
    }
}
