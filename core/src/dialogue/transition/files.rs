//! Loading, saving and deleting saved games.

use core::iter;

use super::{InputResult, Transition};
use crate::board::Storage;
use crate::cell::Cell;
use crate::dialogue::error::InputError;
use crate::dialogue::parse::{self, Keyword, trim, unquote};
use crate::dialogue::parse_error::Remedy;
use crate::dialogue::reply::{Section, Tip};
use crate::dialogue::saves::{self, DeleteError, Saves, WriteError};
use crate::dialogue::state::{AfterSave, GameStart, State};
use crate::features::HAS_LISTS;
use crate::padding::Unpadded;
use crate::save::{Checksum, Contents, Encoder};

impl<S: Storage, V: Saves, const N: usize> Transition<'_, S, V, N> {
    pub(super) fn load(&mut self, text: &str) -> InputResult {
        self.find_save(text)?;
        self.read()
    }

    pub(super) fn list_saves(&mut self) {
        self.saves.refresh_list();
        self.conversation.is_list_current = true;
        self.say(Section::Saves);
    }

    /// Answers the question with the save at `index` of the list.
    pub(super) fn pick(&mut self, index: usize) -> InputResult {
        let state = self.conversation.state;
        let wants_save = matches!(state, State::Resume | State::Load | State::Save(_));
        if !wants_save || !self.find_listed(index)? {
            return Err(InputError::WrongQuestion);
        }
        if let State::Save(after) = state { self.save(after) } else { self.read() }
    }

    pub(super) fn ask_filename(&mut self, after: AfterSave) {
        self.ask(State::Save(after));
        if self.conversation.own_checksum.is_some() {
            self.say(Section::Tip(Tip::OwnSave));
        }
    }

    /// An answer to the question of what to save the game as.
    pub(super) fn take_filename(&mut self, text: &str, after: AfterSave) -> InputResult {
        let keyword = Keyword::parse(text);
        match keyword {
            Some(Keyword::Back) => self.return_to_game(),
            Some(Keyword::Quit) if self.conversation.is_unsaved(self.saves) => {
                self.ask(State::DiscardToQuit(after));
            }
            Some(Keyword::Quit) => self.goodnight(),
            _ if matches!(keyword, Some(Keyword::Yes | Keyword::No))
                || text.parse::<Cell>().is_ok() =>
            {
                self.conversation.detail.set_excerpt(text);
                return Err(InputError::NotMeantAsName);
            }
            _ => self.save_as(unquote(text), after)?,
        }
        Ok(())
    }

    pub(super) fn save_as(&mut self, name: &str, after: AfterSave) -> InputResult {
        self.set_filename(name)?;
        self.save(after)
    }

    /// Saves under the filename, and replaces whatever is there.
    pub(super) fn write(&mut self, after: AfterSave) -> InputResult {
        let mut contents = self.table.contents();
        let written = loop {
            let mut encoder = Encoder::new();
            let bytes = &mut iter::from_fn(|| encoder.next(&contents));
            match self.saves.write(self.conversation.filename.as_str(), bytes) {
                // A slot may have been sized for the game alone.
                Err(WriteError::TooLarge(_)) if contents.has_extras() => {
                    contents = Contents::of(contents.game);
                }
                written => break written.map(|()| (encoder.checksum(), contents.series.is_none())),
            }
        };
        match written {
            Ok((checksum, is_bare)) => {
                self.set_own_save(checksum);
                self.conversation.has_unsaved_changes = false;
                self.conversation.is_list_current = false;
                self.say(Section::Text("Game saved to {file}."));
                if is_bare {
                    self.say(Section::Tip(Tip::BareSave));
                }
                match after {
                    AfterSave::PlayOn => self.return_to_game(),
                    AfterSave::Quit => self.goodnight(),
                }
            }
            Err(WriteError::NoFreeSlot) if !HAS_LISTS => {
                return Err(
                    self.error(&Unpadded("every save slot is taken; overwrite an older save"))
                );
            }
            Err(WriteError::NoFreeSlot) => {
                self.saves.refresh_list();
                self.say(Section::TakenSlots);
            }
            Err(WriteError::TooLarge(cause) | WriteError::Failed(cause)) => {
                return Err(self.conversation.with_detail(&cause, InputError::CannotSave));
            }
        }
        Ok(())
    }

    /// `delete NAME`. With no name, it lists the saves.
    pub(super) fn ask_to_delete(&mut self, name: Option<&str>) -> InputResult {
        match name {
            None => self.list_saves(),
            Some(name) => {
                self.find_save(name)?;
                self.check_deletable()?;
                self.ask(State::Delete);
            }
        }
        Ok(())
    }

    pub(super) fn delete(&mut self) -> InputResult {
        self.return_to_game();
        // Another program may have replaced the file while the question was open.
        self.check_deletable()?;
        let conversation = &mut *self.conversation;
        self.saves.delete(conversation.filename.as_str()).map_err(|error| match error {
            DeleteError::Unsupported => InputError::DeletingUnsupported,
            DeleteError::Failed(cause) => {
                conversation.with_detail(&cause, InputError::CannotDelete)
            }
        })?;
        if conversation.has_game && conversation.own_save() == Some(conversation.filename.as_str())
        {
            (conversation.own_checksum, conversation.has_unsaved_changes) = (None, true);
        }
        conversation.is_list_current = false;
        self.say(Section::Text("Deleted {file}."));
        Ok(())
    }

    /// Makes the filename the game's own save, if it has a `checksum`.
    pub(super) fn set_own_save(&mut self, checksum: Option<Checksum>) {
        self.conversation.own_checksum = checksum;
        self.conversation.own_name.set(&Unpadded(self.conversation.filename.as_str()));
    }

    /// Sets the filename to the save that `text` means: by its name, its number in the list, or a
    /// short form that the shell knows.
    fn find_save(&mut self, text: &str) -> InputResult {
        self.set_filename(text)?;
        if !matches!(self.saves.exists(text), Ok(false)) {
            return Ok(());
        }
        let number = parse::number(text, Remedy::Moves).ok().filter(|_| HAS_LISTS);
        let index = number.and_then(|number| usize::try_from(number).ok()?.checked_sub(1));
        let mut is_found = index.map_or(Ok(false), |index| self.find_listed(index))?;
        if !is_found {
            self.saves.look_up(text, &mut |info| {
                self.conversation.filename.set(&Unpadded(info.name));
                is_found = true;
            });
        }
        if number.is_some() && !is_found { Err(InputError::NotListed) } else { Ok(()) }
    }

    /// Sets the filename to the save at `index` of the list, and returns whether there is one. The
    /// numbers count only while the list is as the players saw it.
    fn find_listed(&mut self, index: usize) -> Result<bool, InputError> {
        if !self.conversation.is_list_current {
            return Ok(false);
        }
        let filename = &mut self.conversation.filename;
        saves::name_at(self.saves, index, &mut |name| filename.set(&Unpadded(name)))
            .map_err(|cause| self.conversation.with_detail(&cause, InputError::CannotLoad))
    }

    /// Loads the filename's game and starts it.
    fn read(&mut self) -> InputResult {
        let conversation = &mut *self.conversation;
        let name = conversation.filename.as_str();
        let is_import = saves::is_import(self.saves, name);
        let loaded = saves::load(self.saves, name, &mut |part| self.table.fill(part))
            .map_err(|cause| conversation.with_detail(&cause, InputError::CannotLoad))?;
        #[cfg(feature = "club")]
        if let (Err(cause @ crate::save::LoadError::NotASave), Some(kinds)) =
            (&loaded, self.saves.readable_kinds())
        {
            let cause = format_args!("{cause}; the kinds that can be read are {kinds}");
            return Err(conversation.with_detail(&cause, InputError::CannotLoad));
        }
        let loaded = loaded
            .and_then(|loaded| self.table.finish_filling(loaded.summary).map(|()| loaded))
            .map_err(|cause| conversation.with_detail(&cause, InputError::CannotLoad))?;
        // A small storage may have had no room for all the moves to redo, which the save still has.
        let is_whole = self.table.undone().len() as u32 == loaded.summary.undone;
        let own_save = loaded.checksum.filter(|_| is_whole && !is_import);
        self.start_loaded_game(GameStart { own_save, ..GameStart::default() })
    }

    /// Saves under the filename. It asks first if that would replace anything but the game's own save.
    fn save(&mut self, after: AfterSave) -> InputResult {
        let exists = self.saves.exists(self.conversation.filename.as_str());
        if exists.map_err(|cause| self.conversation.with_detail(&cause, InputError::CannotSave))?
            && !self.is_own_save()
        {
            self.ask(State::Overwrite(after));
            return Ok(());
        }
        self.write(after)
    }

    /// A binary save may be deleted, even a damaged one. A text may hold more than a game.
    fn check_deletable(&mut self) -> InputResult {
        match saves::is_binary_save(self.saves, self.conversation.filename.as_str()) {
            Ok(true) => Ok(()),
            Ok(false) => Err(InputError::NotDeletable),
            Err(cause) => Err(self.conversation.with_detail(&cause, InputError::CannotDelete)),
        }
    }

    /// Whether the filename is the game's own save, and nothing else has changed that.
    fn is_own_save(&mut self) -> bool {
        self.conversation.own_save() == Some(self.conversation.filename.as_str())
            && !self.conversation.has_lost_save(self.saves)
    }

    fn set_filename(&mut self, name: &str) -> InputResult {
        if trim(name).is_empty() {
            return Err(InputError::EmptyName);
        }
        if name.len() > N {
            return Err(self.conversation.with_detail(&Unpadded(N), InputError::NameTooLong));
        }
        self.conversation.filename.set(&Unpadded(name));
        Ok(())
    }
}
