//! From what arrives on the line to answers for the dialogue, and the echo of it.

use core::mem;

use tictactoe_core::dialogue::Input;

use crate::editor::Editor;
use crate::inbox::Arrival;
use crate::keys::{Key, Keys};
use crate::outbox::Outbox;

pub(crate) struct Typing {
    keys: Keys,
    editor: Editor,
    trust: Trust,
    /// Characters that are erased, and still stand on the screen.
    erasures: usize,
}

/// A lost line would give every later move to the wrong player, so a loss spoils all that follows
/// it, up to an empty line or Ctrl-C.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Trust {
    Whole,
    /// In an ignored line that has text or a loss in it.
    Ignoring,
    /// At the start of an ignored line.
    AwaitingEmptyLine,
}

impl Typing {
    pub(crate) const fn new() -> Self {
        Self { keys: Keys::Ready, editor: Editor::new(), trust: Trust::Whole, erasures: 0 }
    }

    /// Puts any echo in `outbox`, and calls `answer` if the dialogue is to hear of it.
    pub(crate) fn take(
        &mut self,
        arrival: Arrival,
        outbox: &mut Outbox,
        answer: &mut dyn FnMut(Input<'_>),
    ) {
        let key = match arrival {
            Arrival::Byte(byte) => match self.keys.push(byte) {
                Some(key) => key,
                None => return,
            },
            Arrival::End if self.editor.is_empty() => return answer(Input::End),
            Arrival::End => Key::Enter,
            Arrival::Loss => {
                if mem::replace(&mut self.trust, Trust::Ignoring) == Trust::Whole {
                    if !self.editor.is_empty() {
                        outbox.extend(b"\r\n");
                    }
                    self.editor.clear();
                    answer(Input::Lost);
                }
                return;
            }
        };
        let input = match (key, self.trust) {
            (Key::Text(byte), Trust::Whole) => {
                self.editor.push(byte);
                // Each character shows as one column, which is what an erase takes back.
                return outbox.push(match byte {
                    b'\t' => b' ',
                    ..b' ' => b'?',
                    _ => byte,
                });
            }
            (Key::Text(_), _) => return self.trust = Trust::Ignoring,
            (Key::Erase, _) => return self.erasures += usize::from(self.editor.erase()),
            (Key::EraseLine, _) => {
                while self.editor.erase() {
                    self.erasures += 1;
                }
                return;
            }
            (Key::Enter, Trust::Ignoring) => return self.trust = Trust::AwaitingEmptyLine,
            (Key::Enter, _) => {
                outbox.extend(b"\r\n");
                self.editor.input()
            }
            (Key::Cancel, _) => {
                outbox.extend(b"^C\r\n");
                Input::Cancel
            }
        };
        answer(input);
        self.editor.clear();
        self.trust = Trust::Whole;
    }

    pub(crate) fn clear_line(&mut self) {
        self.editor.clear();
        self.erasures = 0;
    }

    pub(crate) fn has_erasures(&self) -> bool {
        self.erasures > 0
    }

    /// Takes one erased character off the screen.
    pub(crate) fn echo_erasure(&mut self, outbox: &mut Outbox) {
        self.erasures -= 1;
        outbox.extend(b"\x08 \x08");
    }
}
