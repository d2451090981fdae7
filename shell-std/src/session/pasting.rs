//! Opening a record that is pasted at the first question. The dialogue reads only its own game codes.

use std::time::Duration;

use tictactoe_core::Style;
use tictactoe_core::dialogue::{Input, Question, Status};

use super::Session;
use crate::gomoku::import::{self, Imported};
use crate::gomoku::paste::Paste;
use crate::screen::{Context, Screen};

impl Session {
    /// How long until [`end_paste`](Self::end_paste) is due, if no more of the paste comes.
    pub fn time_to_end_of_paste(&self) -> Option<Duration> {
        self.paste.as_ref()?.time_left()
    }

    /// Ends a paste that `input` is no part of, and returns whether there was one.
    pub fn end_paste_before(&mut self, input: Input<'_>, screen: &mut impl Screen) -> bool {
        match (&self.paste, input) {
            (None, _) => return false,
            (Some(paste), Input::Line(line)) if paste.continues_with(line) => return false,
            // A line of it has been lost, so the rest could be misread.
            (Some(_), Input::TooLong { .. } | Input::NotText | Input::Lost | Input::Cancel) => {
                self.paste = None;
            }
            (Some(_), _) => self.end_paste(screen),
        }
        true
    }

    /// Opens the record that has been pasted, or says what is wrong with it.
    pub fn end_paste(&mut self, screen: &mut impl Screen) {
        let Some(paste) = self.paste.take() else { return };
        let answer = match import::read(paste.bytes(), self.files.assumptions) {
            _ if !paste.is_record() => paste.bytes().trim_ascii(),
            Ok(imported) => return self.open_imported(imported, screen),
            Err(cause) => {
                let error = format!("Error: cannot load the pasted game: {cause}.");
                self.context(screen).print(Style::Error, &error);
                // A blank line asks the question again.
                b""
            }
        };
        self.dialogue.submit(Input::Line(answer), &mut self.files);
        self.show_reply(screen);
    }

    /// Answers the first question with a game, by way of its code.
    pub fn open_imported(&mut self, imported: Imported, screen: &mut impl Screen) {
        imported.tips.iter().for_each(|tip| self.context(screen).print_tip(tip));
        for line in imported.table.to_full_code().to_string().lines() {
            self.dialogue.submit(Input::Line(line.as_bytes()), &mut self.files);
        }
        self.show_reply(screen);
    }

    /// Takes `input` if it is a line of a pasted record, and returns whether it was.
    pub(super) fn take_pasted(&mut self, input: Input<'_>, screen: &mut impl Screen) -> bool {
        self.end_paste_before(input, screen);
        let is_at_start = self.status() == Status::Asking(Question::Resume);
        match (&mut self.paste, input) {
            (Some(paste), Input::Line(line)) => paste.push(line),
            (None, Input::Line(line)) if is_at_start && !self.dialogue.is_reading_code() => {
                self.paste = Paste::start(line);
            }
            _ => {}
        }
        self.paste.is_some()
    }

    fn context<'a>(&'a mut self, screen: &'a mut impl Screen) -> Context<'a, crate::store::Files> {
        Context { dialogue: &mut self.dialogue, saves: &mut self.files, screen }
    }
}
