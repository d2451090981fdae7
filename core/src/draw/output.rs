//! Where text goes.

use core::fmt;
use core::ops::ControlFlow;

/// What a span of text is, so that a shell can colour it. The text alone carries the meaning.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Style {
    /// Ordinary text.
    Plain,
    /// The line that asks for an answer.
    Question,
    /// Whose turn it is, or how the game ended.
    Status,
    /// Why an answer could not be used.
    Error,
    /// A tip, or the note under a window.
    Note,
    /// Row and column numbers.
    Label,
    /// A stretch of the board. Each letter in it is a player's symbol, and the rest is grid.
    Board,
    /// The symbol on the cell that was played last.
    LastMove,
    /// A symbol in a winning line.
    WinningLine,
    /// A line of a game code.
    Code,
}

/// Takes text as it is made, a span at a time. Nothing is built in memory first.
///
/// Writing cannot fail. An output that breaks keeps its error for the shell to find, and
/// asks to stop.
pub trait Output {
    /// Adds `text`, which has no line end in it, to the current line.
    fn write(&mut self, style: Style, text: &str);

    /// Ends the line. [`ControlFlow::Break`] cuts short a board, a game code or a list of moves
    /// that is being written; anything else is written to its end.
    fn end_line(&mut self) -> ControlFlow<()>;
}

/// Formats `text` straight into `output`.
pub(crate) fn write_styled(output: &mut dyn Output, style: Style, text: &dyn fmt::Display) {
    struct Spans<'a>(&'a mut dyn Output, Style);

    impl fmt::Write for Spans<'_> {
        fn write_str(&mut self, text: &str) -> fmt::Result {
            self.0.write(self.1, text);
            Ok(())
        }
    }

    // Only a faulty `Display` can fail here, and its text so far is the best there is.
    let _ = fmt::write(&mut Spans(output, style), format_args!("{text}"));
}

/// Implements `Display` with code that writes to an [`Output`].
pub(crate) fn display(
    f: &mut fmt::Formatter<'_>,
    write: impl FnOnce(&mut dyn Output),
) -> fmt::Result {
    struct Unstyled<'a, 'f>(&'a mut fmt::Formatter<'f>, fmt::Result);

    impl Output for Unstyled<'_, '_> {
        fn write(&mut self, _: Style, text: &str) {
            self.1 = self.1.and_then(|()| self.0.write_str(text));
        }

        fn end_line(&mut self) -> ControlFlow<()> {
            self.write(Style::Plain, "\n");
            if self.1.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        }
    }

    let mut output = Unstyled(f, Ok(()));
    write(&mut output);
    output.1
}
