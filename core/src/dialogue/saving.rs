//! *load*, *save* and *overwrite*.

use core::ops::ControlFlow;

use super::command;
use super::complaint::Complaint;
use super::exchange::{Exchange, Next};
use super::parse::{Keyword, unquote};
use super::printer::Escaped;
use super::state::{AfterSave, State};
use super::{Saves, WriteError};
use crate::board::Storage;
use crate::draw::Style;
use crate::save::Loader;

impl<S: Storage, V: Saves, const NAME_BYTES: usize> Exchange<'_, S, V, NAME_BYTES> {
    pub(super) fn load<'t>(&mut self, name: &'t str) -> Next<'t, V> {
        Self::check_name(name)?;
        self.read_game(name)?;
        self.open_loaded_game(name)
    }

    pub(super) fn go_to_save(&mut self, after: AfterSave) -> State {
        if !self.dialogue.name.is_empty() {
            let name = Escaped(&self.dialogue.name);
            self.printer.line(Style::Note, format_args!("Tip: this game's save is {name}"));
        }
        State::Save(after)
    }

    pub(super) fn take_save_name<'t>(&mut self, text: &'t str, after: AfterSave) -> Next<'t, V> {
        match Keyword::parse(text) {
            Some(Keyword::Back) => return Ok(State::Move),
            Some(Keyword::Quit) if self.dialogue.has_unsaved_changes => {
                return Ok(State::DiscardToQuit(after));
            }
            Some(Keyword::Quit) => return Ok(self.goodnight()),
            Some(Keyword::Yes | Keyword::No) => return Err(Complaint::SlipForName(text)),
            _ if command::cell(text).is_ok() => return Err(Complaint::SlipForName(text)),
            _ => {}
        }
        let name = unquote(text).unwrap_or(text);
        Self::check_name(name)?;
        let exists = self.saves.exists(name).map_err(|cause| Complaint::CannotSave(name, cause))?;
        self.dialogue.proposed_name.clear();
        self.dialogue
            .proposed_name
            .push_str(name)
            .map_err(|_| Complaint::NameTooLong { limit: NAME_BYTES })?;
        Ok(if exists && self.dialogue.name != name {
            State::Overwrite(after)
        } else {
            self.save(after)
        })
    }

    /// Saves under the proposed name. A failure leads to *save*, where another can be given.
    pub(super) fn save(&mut self, after: AfterSave) -> State {
        let name = &self.dialogue.proposed_name;
        let written = self.saves.write(name, &mut self.dialogue.game.to_bytes());
        match written {
            Ok(()) => {
                self.printer.line(Style::Plain, format_args!("Game saved to {}.", Escaped(name)));
                self.dialogue.name.clone_from(name);
                self.dialogue.has_unsaved_changes = false;
                return match after {
                    AfterSave::PlayOn => State::Move,
                    AfterSave::Quit => self.goodnight(),
                };
            }
            Err(WriteError::Failed(cause)) => {
                self.printer.line(Style::Error, Complaint::CannotSave(name, cause))
            }
            Err(WriteError::NoFreeSlot) => self.offer_taken_slots(),
        }
        State::Save(after)
    }

    pub(super) fn list_saves(&mut self) -> Result<(), Complaint<'static, V::Error>> {
        let mut heading = Some("Saved games, newest first:");
        let listed = self.saves.list(&mut |name| {
            if let Some(heading) = heading.take() {
                self.printer.line(Style::Plain, heading);
            }
            self.printer.line(Style::Plain, format_args!("  {}", Escaped(name)));
        });
        listed.map_err(Complaint::CannotList)?;
        if heading.is_some() {
            self.printer.line(Style::Plain, "There are no saved games here.");
        }
        Ok(())
    }

    fn offer_taken_slots(&mut self) {
        self.printer.span(Style::Error, format_args!("Error: every save slot is taken"));
        let mut lead = "; overwrite one of these: ";
        // The error stands even if the names cannot be read.
        let _ = self.saves.list(&mut |name| {
            self.printer.span(Style::Error, format_args!("{lead}{}", Escaped(name)));
            lead = ", ";
        });
        self.printer.line(Style::Error, ".");
    }

    /// Not inlined, so that a small stack is rid of the loader before the board is drawn.
    #[inline(never)]
    fn read_game<'t>(&mut self, name: &'t str) -> Result<(), Complaint<'t, V::Error>> {
        let mut loader = Loader::new(&mut self.dialogue.game);
        let read = self.saves.read(name, &mut |bytes| match loader.push(bytes) {
            Ok(()) => ControlFlow::Continue(()),
            Err(_) => ControlFlow::Break(()),
        });
        read.map_err(|cause| Complaint::CannotRead(name, cause))?;
        loader.finish().map_err(|cause| Complaint::CannotLoad(name, cause))
    }

    fn check_name(name: &str) -> Result<(), Complaint<'static, V::Error>> {
        match name.len() {
            _ if name.trim().is_empty() => Err(Complaint::EmptyName),
            length if length > NAME_BYTES => Err(Complaint::NameTooLong { limit: NAME_BYTES }),
            _ => Ok(()),
        }
    }
}
