//! The line that is being typed.

use heapless::Vec;
use tictactoe_core::dialogue::Input;

const MAX_LINE_BYTES: usize = 128;

pub(crate) struct Editor {
    line: Vec<u8, MAX_LINE_BYTES>,
    /// Characters past the limit. They are not kept, but can be erased.
    excess: usize,
}

impl Editor {
    pub(crate) const fn new() -> Self {
        Self { line: Vec::new(), excess: 0 }
    }

    pub(crate) fn push(&mut self, byte: u8) {
        if self.excess > 0 {
            self.excess = self.excess.saturating_add(usize::from(!continues_character(byte)));
        } else if self.line.push(byte).is_err() {
            if continues_character(byte) {
                self.erase();
            }
            self.excess = 1;
        }
    }

    /// Removes the last character, and returns whether there was one.
    pub(crate) fn erase(&mut self) -> bool {
        let had_one = !self.is_empty();
        if self.excess > 0 {
            self.excess -= 1;
        } else {
            let length = match *self.line {
                [.., 0xC2..=0xDF, 0x80..0xC0] => 2,
                [.., 0xE0..=0xEF, 0x80..0xC0, 0x80..0xC0] => 3,
                [.., 0xF0..=0xF4, 0x80..0xC0, 0x80..0xC0, 0x80..0xC0] => 4,
                // Bytes that are not UTF-8 go one at a time, so that they take no character along.
                _ => usize::from(had_one),
            };
            self.line.truncate(self.line.len() - length);
        }
        had_one
    }

    pub(crate) fn clear(&mut self) {
        self.line.clear();
        self.excess = 0;
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.line.is_empty() && self.excess == 0
    }

    pub(crate) fn input(&self) -> Input<'_> {
        if self.excess > 0 {
            Input::TooLong { limit: MAX_LINE_BYTES }
        } else {
            Input::Line(&self.line)
        }
    }
}

fn continues_character(byte: u8) -> bool {
    byte & 0xC0 == 0x80
}
