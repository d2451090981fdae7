//! Text from outside that a reply quotes: how it is kept, and how it is made safe to show.

use core::fmt::{self, Display, Write};

use heapless::string::{String, StringView};

use crate::name::is_unsafe_to_show;
use crate::padding::Unpadded;

/// Room for part of an answer, or for the cause of an error.
pub(super) const DETAIL_BYTES: usize = 160;
/// Enough to recognise an answer by.
const EXCERPT_CHARACTERS: usize = 32;
const ELLIPSIS: &str = "...";

/// Up to `BYTES` of text from outside. More is cut short, and then good only for showing.
#[derive(Clone, Default)]
pub(super) struct ShortText<const BYTES: usize>(String<BYTES>);

impl<const BYTES: usize> ShortText<BYTES> {
    pub(super) fn as_str(&self) -> &str {
        &self.0
    }

    pub(super) fn set(&mut self, text: &dyn Display) {
        self.0.clear();
        self.add(text);
    }

    pub(super) fn add(&mut self, text: &dyn Display) {
        fill(&mut self.0, text, usize::MAX);
    }

    pub(super) fn set_excerpt(&mut self, answer: &str) {
        self.0.clear();
        fill(&mut self.0, &Unpadded(answer), EXCERPT_CHARACTERS);
    }
}

/// Adds as much of `text` as fits, but no more than `characters`, and marks where it was cut.
fn fill(string: &mut StringView, text: &dyn Display, characters: usize) {
    struct Limited<'a>(&'a mut StringView, usize);

    impl Write for Limited<'_> {
        fn write_str(&mut self, text: &str) -> fmt::Result {
            text.chars().try_for_each(|character| {
                self.1 = self.1.checked_sub(1).ok_or(fmt::Error)?;
                self.0.write_char(character)
            })
        }
    }

    if write!(Limited(string, characters), "{text}").is_err() {
        while string.push_str(ELLIPSIS).is_err() && string.pop().is_some() {}
    }
}

/// Text with everything escaped that could move the cursor or reorder the line.
#[derive(Clone, Copy, Debug)]
pub struct Escaped<'a>(pub &'a str);

impl Display for Escaped<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.chars().try_for_each(|character| match character {
            '\t' => f.write_str("\\t"),
            '\r' => f.write_str("\\r"),
            '\n' => f.write_str("\\n"),
            _ if is_unsafe_to_show(character) => {
                f.write_str("\\u{")?;
                write_hex(character.into(), f)?;
                f.write_str("}")
            }
            _ => f.write_char(character),
        })
    }
}

fn write_hex(number: u32, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    if number >= 16 {
        write_hex(number / 16, f)?;
    }
    f.write_char(b"0123456789abcdef"[number as usize % 16].into())
}
