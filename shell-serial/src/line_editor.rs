//! Turns received bytes into answers for the dialogue, and echoes them.

use core::mem;

use heapless::Vec;
use tictactoe_core::dialogue::Input;

use crate::buffers::{CTRL_C, Outbox, Received};

pub(crate) struct LineEditor {
    keys: KeyDecoder,
    line: LineBuffer,
    recovery: Recovery,
    /// How many erased characters are still on the screen.
    erasures: usize,
}

/// A lost line would give every later move to the wrong player. So after a loss, input is ignored
/// up to an empty line or Ctrl-C.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Recovery {
    Off,
    /// In an ignored line that has text or a loss in it.
    InLine,
    /// At the start of an ignored line.
    AtLineStart,
}

impl LineEditor {
    pub(crate) const fn new() -> Self {
        Self {
            keys: KeyDecoder::Ready,
            line: LineBuffer::new(),
            recovery: Recovery::Off,
            erasures: 0,
        }
    }

    /// Puts any echo in `outbox`, and calls `answer` if there is input for the dialogue.
    pub(crate) fn take(
        &mut self,
        received: Received,
        outbox: &mut Outbox,
        answer: &mut dyn FnMut(Input<'_>),
    ) {
        let key = match received {
            Received::Byte(byte) => match self.keys.push(byte) {
                Some(key) => key,
                None => return,
            },
            Received::End if self.line.is_empty() => return answer(Input::End),
            Received::End => Key::Enter,
            Received::Loss => {
                if mem::replace(&mut self.recovery, Recovery::InLine) == Recovery::Off {
                    if !self.line.is_empty() {
                        outbox.extend(b"\r\n");
                    }
                    self.line.clear();
                    answer(Input::Lost);
                }
                return;
            }
        };
        let input = match (key, self.recovery) {
            (Key::Text(byte), Recovery::Off) => {
                self.line.push(byte);
                // Each character shows as one column, since an erase removes one.
                return outbox.push(match byte {
                    b'\t' => b' ',
                    ..b' ' => b'?',
                    _ => byte,
                });
            }
            (Key::Text(_), _) => return self.recovery = Recovery::InLine,
            (Key::Erase, _) => return self.erasures += usize::from(self.line.erase()),
            (Key::EraseLine, _) => {
                while self.line.erase() {
                    self.erasures += 1;
                }
                return;
            }
            (Key::Enter, Recovery::InLine) => return self.recovery = Recovery::AtLineStart,
            (Key::Enter, _) => {
                outbox.extend(b"\r\n");
                self.line.input()
            }
            (Key::Cancel, _) => {
                outbox.extend(b"^C\r\n");
                Input::Cancel
            }
        };
        answer(input);
        self.line.clear();
        self.recovery = Recovery::Off;
    }

    pub(crate) fn clear_line(&mut self) {
        self.line.clear();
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

const MAX_LINE_BYTES: usize = 128;

/// The line that is being typed.
struct LineBuffer {
    bytes: Vec<u8, MAX_LINE_BYTES>,
    /// Characters past the limit. They are not kept, but can be erased.
    excess: usize,
}

impl LineBuffer {
    const fn new() -> Self {
        Self { bytes: Vec::new(), excess: 0 }
    }

    fn push(&mut self, byte: u8) {
        if self.excess > 0 {
            self.excess = self.excess.saturating_add(usize::from(!continues_character(byte)));
        } else if self.bytes.push(byte).is_err() {
            if continues_character(byte) {
                self.erase();
            }
            self.excess = 1;
        }
    }

    /// Removes the last character, and returns whether there was one.
    fn erase(&mut self) -> bool {
        let had_one = !self.is_empty();
        if self.excess > 0 {
            self.excess -= 1;
        } else {
            let length = match *self.bytes {
                [.., 0xC2..=0xDF, 0x80..0xC0] => 2,
                [.., 0xE0..=0xEF, 0x80..0xC0, 0x80..0xC0] => 3,
                [.., 0xF0..=0xF4, 0x80..0xC0, 0x80..0xC0, 0x80..0xC0] => 4,
                // Bytes that are not UTF-8 go one at a time, so that no valid character goes with
                // them.
                _ => usize::from(had_one),
            };
            self.bytes.truncate(self.bytes.len() - length);
        }
        had_one
    }

    fn clear(&mut self) {
        self.bytes.clear();
        self.excess = 0;
    }

    fn is_empty(&self) -> bool {
        self.bytes.is_empty() && self.excess == 0
    }

    fn input(&self) -> Input<'_> {
        if self.excess > 0 {
            Input::TooLong { limit: MAX_LINE_BYTES }
        } else {
            Input::Line(&self.bytes)
        }
    }
}

fn continues_character(byte: u8) -> bool {
    byte & 0xC0 == 0x80
}

const BACKSPACE: u8 = 0x08;
const XON: u8 = 0x11;
const XOFF: u8 = 0x13;
const CTRL_U: u8 = 0x15;
const ESCAPE: u8 = 0x1B;
const DELETE: u8 = 0x7F;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Key {
    /// A byte of the answer.
    Text(u8),
    Enter,
    Erase,
    EraseLine,
    Cancel,
}

/// Turns bytes into keys, whichever of the usual conventions the terminal follows.
#[derive(Clone, Copy, PartialEq, Eq)]
enum KeyDecoder {
    Ready,
    /// An LF now belongs to the same line end.
    AfterReturn,
    AfterEscape,
    /// In `ESC [` or `ESC O`, which end with a letter or `~`.
    InSequence,
}

impl KeyDecoder {
    fn push(&mut self, byte: u8) -> Option<Key> {
        let (next, key) = match (*self, byte) {
            (_, 0 | XON | XOFF) => return None,
            (Self::AfterReturn, b'\n') => (Self::Ready, None),
            (_, b'\r') => (Self::AfterReturn, Some(Key::Enter)),
            (_, b'\n') => (Self::Ready, Some(Key::Enter)),
            (_, BACKSPACE | DELETE) => (Self::Ready, Some(Key::Erase)),
            (_, CTRL_U) => (Self::Ready, Some(Key::EraseLine)),
            (_, CTRL_C) => (Self::Ready, Some(Key::Cancel)),
            (_, ESCAPE) => (Self::AfterEscape, None),
            // The Linux console's function keys have a second bracket.
            (Self::AfterEscape, b'[' | b'O') | (Self::InSequence, b' '..=b'?' | b'[') => {
                (Self::InSequence, None)
            }
            // A digit after a stray Escape is kept: without it, `12 3` would be another move.
            (Self::AfterEscape | Self::InSequence, b'@'..=b'~') => (Self::Ready, None),
            _ => (Self::Ready, Some(Key::Text(byte))),
        };
        *self = next;
        key
    }
}
