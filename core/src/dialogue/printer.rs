//! Whole lines of output, and typed text made safe to show.

use core::fmt::{self, Display, Write};

use crate::draw::{Output, Style, write_styled};

pub(super) struct Printer<'a>(pub(super) &'a mut dyn Output);

impl Printer<'_> {
    /// Adds to the current line.
    pub(super) fn span(&mut self, style: Style, text: fmt::Arguments<'_>) {
        write_styled(self.0, style, text);
    }

    /// Adds to the current line and ends it.
    pub(super) fn line(&mut self, style: Style, text: impl Display) {
        self.span(style, format_args!("{text}"));
        self.end_line();
    }

    pub(super) fn end_line(&mut self) {
        // Only boards and codes are long enough to be cut short.
        let _ = self.0.end_line();
    }
}

/// Text with everything escaped that could move the cursor or reorder the line.
pub(super) struct Escaped<T>(pub(super) T);

impl<T: Display> Display for Escaped<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        struct Escaper<'a, 'f>(&'a mut fmt::Formatter<'f>);

        impl Write for Escaper<'_, '_> {
            fn write_str(&mut self, text: &str) -> fmt::Result {
                text.chars().try_for_each(|character| {
                    let rearranges =
                        matches!(character, '\u{2028}'..='\u{202E}' | '\u{2066}'..='\u{2069}');
                    if character.is_control() || rearranges {
                        character.escape_default().try_for_each(|part| self.0.write_char(part))
                    } else {
                        self.0.write_char(character)
                    }
                })
            }
        }

        write!(Escaper(f), "{}", self.0)
    }
}

/// The start of an answer, escaped: enough to recognise it by.
pub(super) struct Excerpt<'a>(pub(super) &'a str);

impl Display for Excerpt<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const CHARACTERS: usize = 32;
        match self.0.char_indices().nth(CHARACTERS) {
            Some((end, _)) => write!(f, "{}...", Escaped(&self.0[..end])),
            None => Escaped(self.0).fmt(f),
        }
    }
}
