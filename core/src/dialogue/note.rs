//! Text that a reply quotes, kept until the reply is out, and made safe to show.

use core::fmt::{self, Display, Write};

use heapless::string::{String, StringView};

use crate::bare::Bare;
use crate::name::disturbs;

/// For part of an answer, or what a shell gave as the cause of an error.
pub(super) const DETAIL_BYTES: usize = 160;
/// Enough to recognise an answer by.
const EXCERPT_CHARACTERS: usize = 32;
const ELLIPSIS: &str = "...";

/// Up to `BYTES` of text from outside. More is cut short, and then good only for showing.
#[derive(Clone, Default)]
pub(super) struct Note<const BYTES: usize>(String<BYTES>);

impl<const BYTES: usize> Note<BYTES> {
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
        fill(&mut self.0, &Bare(answer), EXCERPT_CHARACTERS);
    }
}

/// Adds as much of `text` as fits, up to so many `characters`, and marks where it was cut.
fn fill(place: &mut StringView, text: &dyn Display, characters: usize) {
    struct Filler<'a>(&'a mut StringView, usize);

    impl Write for Filler<'_> {
        fn write_str(&mut self, text: &str) -> fmt::Result {
            text.chars().try_for_each(|character| {
                self.1 = self.1.checked_sub(1).ok_or(fmt::Error)?;
                self.0.write_char(character)
            })
        }
    }

    if write!(Filler(place, characters), "{text}").is_err() {
        while place.push_str(ELLIPSIS).is_err() && place.pop().is_some() {}
    }
}

/// Text with everything escaped that could move the cursor or reorder the line.
#[derive(Clone, Copy)]
pub(super) struct Escaped<'a>(pub(super) &'a str);

impl Display for Escaped<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.chars().try_for_each(|character| match character {
            '\t' => f.write_str("\\t"),
            '\r' => f.write_str("\\r"),
            '\n' => f.write_str("\\n"),
            _ if disturbs(character) => {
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
