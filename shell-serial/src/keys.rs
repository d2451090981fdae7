//! From bytes to keys, whichever of the usual conventions the terminal follows.

pub(crate) const CTRL_C: u8 = 0x03;
const BACKSPACE: u8 = 0x08;
const XON: u8 = 0x11;
const XOFF: u8 = 0x13;
const CTRL_U: u8 = 0x15;
const ESCAPE: u8 = 0x1B;
const DELETE: u8 = 0x7F;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Key {
    /// A byte of the answer.
    Text(u8),
    Enter,
    Erase,
    EraseLine,
    Cancel,
}

/// What the bytes so far have begun.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Keys {
    Ready,
    /// An LF now belongs to the same line end.
    AfterReturn,
    AfterEscape,
    /// In `ESC [` or `ESC O`, which end with a letter or `~`.
    InSequence,
}

impl Keys {
    pub(crate) fn push(&mut self, byte: u8) -> Option<Key> {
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
