//! A game code that arrives a line at a time, and is answered once.

use super::Saves;
use super::complaint::Complaint;
use super::exchange::{Exchange, Next};
use super::parse::Keyword;
use super::state::State;
use crate::board::Storage;
use crate::save::code::{BEGIN, CodeReader, END};

pub(super) enum Paste {
    Loading(CodeReader),
    /// At a question that has no use for a code. The game in play is not touched.
    Skipping,
}

/// A line's `text` is `None` if it was too long or not UTF-8.
impl<S: Storage, V: Saves, const NAME_BYTES: usize> Exchange<'_, S, V, NAME_BYTES> {
    pub(super) fn is_part_of_paste(&self, text: Option<&str>) -> bool {
        self.dialogue.paste.is_some() || is(text, BEGIN)
    }

    /// Returns nothing while the paste goes on.
    pub(super) fn take_pasted(&mut self, text: Option<&str>) -> Option<Next<'static, V>> {
        let dialogue = &mut *self.dialogue;
        if is(text, BEGIN) {
            let loads = matches!(dialogue.state, State::Resume | State::Load);
            dialogue.paste =
                Some(if loads { Paste::Loading(CodeReader::new()) } else { Paste::Skipping });
        } else if is(text, END) {
            let loaded = match dialogue.paste.take()? {
                Paste::Loading(mut code) => {
                    code.finish(&mut dialogue.game).map_err(Complaint::BadPaste)
                }
                Paste::Skipping => Err(Complaint::MisplacedPaste),
            };
            return Some(loaded.and_then(|()| self.open_loaded_game("")));
        } else if let Some(Keyword::Quit | Keyword::Back | Keyword::Help) =
            text.and_then(Keyword::parse)
        {
            // No spelling of these is valid base32 for whole bytes, so no code has such a line.
            dialogue.paste = None;
            return Some(Err(Complaint::AbandonedPaste));
        } else if let Some(Paste::Loading(code)) = &mut dialogue.paste {
            match text {
                Some(text) => code.push(text.as_bytes(), &mut dialogue.game),
                None => code.spoil(),
            }
        }
        None
    }

    pub(super) fn abandon_paste(&mut self) {
        if self.dialogue.paste.take().is_some() {
            self.complain(&Complaint::AbandonedPaste);
        }
    }
}

fn is(text: Option<&str>, marker: &str) -> bool {
    text.is_some_and(|text| text.eq_ignore_ascii_case(marker))
}
