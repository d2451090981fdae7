//! A player's name.

use core::fmt;
use core::num::NonZeroU8;

/// A player's name: 1 to 24 bytes of text that is safe to show in a line.
///
/// It has no control or text-direction character. Nor has it a colon, so no line that starts with
/// a name can pass for an error or a tip.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Name {
    length: NonZeroU8,
    bytes: [u8; Self::MAX_BYTES],
}

impl Name {
    pub(crate) const MAX_BYTES: usize = 24;

    /// `text` as a name, if it can be one. Parsing also trims it, and says what is wrong.
    pub fn new(text: &str) -> Option<Self> {
        let mut bytes = [0; Self::MAX_BYTES];
        bytes.get_mut(..text.len())?.copy_from_slice(text.as_bytes());
        let is_safe =
            !text.chars().any(|character| character == ':' || is_unsafe_to_show(character));
        NonZeroU8::new(text.len() as u8).filter(|_| is_safe).map(|length| Self { length, bytes })
    }

    /// The text.
    pub fn as_str(&self) -> &str {
        str::from_utf8(&self.bytes[..self.length.get().into()]).unwrap_or_default()
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}

impl fmt::Debug for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(self.as_str(), f)
    }
}

/// Whether `character` could move a terminal's cursor or reorder a line.
pub(crate) fn is_unsafe_to_show(character: char) -> bool {
    character.is_control()
        || matches!(character, '\u{61C}' | '\u{200E}' | '\u{200F}' | '\u{2028}'..='\u{202E}' | '\u{2066}'..='\u{2069}')
}
