//! What a shell tells the dialogue.

use super::request::Request;
use crate::cell::Cell;

/// What came from the players.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Input<'a> {
    /// A line without its line end. It need not be valid UTF-8.
    Line(&'a [u8]),
    /// A move, as if it had been typed at *move*. At any other question it gets an error.
    Move(Cell),
    /// A command, as if it had been typed. Where it would mean something else, such as a
    /// filename, it gets an error.
    Request(Request<'a>),
    /// A line that the shell could not decode.
    NotText,
    /// A line that the shell refused whole.
    TooLong {
        /// The most bytes that the shell takes in a line.
        limit: usize,
    },
    /// Ctrl-C dropped the line. It abandons a paste, and the question is asked again.
    Cancel,
    /// Some input never arrived. The dialogue says that input is ignored up to the next empty
    /// line or Ctrl-C; the shell does the ignoring, and passes that line or `Cancel` on.
    Lost,
    /// There will be no more.
    End,
}
