//! Why text is not the value that was asked for.

use core::fmt;

/// Why text is not the value that was asked for. It displays as words that follow
/// `"TEXT" is `, such as `not a level; use 1 to 10, easy, normal or hard`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(target_arch = "arm", repr(align(4)))]
pub struct ParseError(pub(super) Problem, pub(super) Remedy);

/// Some text, and why it could not be parsed.
#[derive(Clone, Copy)]
pub(super) struct BadInput<'a>(pub(super) &'a str, pub(super) ParseError);

/// What is wrong with the text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Problem {
    NotNumber,
    OutOfRange,
    OneNumber,
    StraySeparator,
    ManyNumbers,
    NotTwoNumbers,
    NotSquare,
    NotLevel,
    NotSymbol,
    NotYesOrNo,
    NotUndo,
    MoreAfterCommand,
    NoSymbol,
    NoNumber,
    NotCommand,
    LongName,
    NotName,
}

/// What to type instead.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Remedy {
    Cell,
    Players,
    Size,
    WinLength,
    Moves,
    OneSide,
    Level,
    Symbol,
    YesOrNo,
    Undo,
    CommandAlone,
    AddSymbol,
    Help,
    Name,
    Naming,
}

impl fmt::Display for ParseError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self.0 {
            Problem::NotNumber => "not a whole number",
            Problem::OutOfRange => "out of range",
            Problem::OneNumber => "only one number",
            Problem::StraySeparator => "two numbers with a stray comma or semicolon",
            Problem::ManyNumbers => "more than two numbers",
            Problem::NotTwoNumbers => "not two whole numbers",
            Problem::NotSquare => "not square",
            Problem::NotLevel => "not a level",
            Problem::NotSymbol => "not a player's symbol",
            Problem::NotYesOrNo => "not a yes or a no",
            Problem::NotUndo => "no form of undo",
            Problem::MoreAfterCommand => "a one-word command with more after it",
            Problem::NoSymbol => "missing a symbol",
            Problem::NoNumber => "missing a number",
            Problem::NotCommand => "not a move or a command",
            Problem::LongName => "too long",
            Problem::NotName => "not a name",
        })?;
        f.write_str("; ")?;
        f.write_str(match self.1 {
            Remedy::Cell => "give a row and a column, as in 2 3",
            Remedy::Players => "use a number from 1 to 26",
            Remedy::Size => "use a number from 1 to 999",
            Remedy::WinLength => "use a number from 1 up",
            Remedy::Moves => "give a number of moves, from 0 up",
            Remedy::OneSide => "use one number for both sides",
            Remedy::Level if cfg!(feature = "auto-level") => {
                "use 1 to 10, easy, normal, hard or auto"
            }
            Remedy::Level => "use 1 to 10, easy, normal or hard",
            Remedy::Symbol => "use one letter, such as O",
            Remedy::YesOrNo => "type y or n",
            Remedy::Undo => "type undo alone, or undo to 12",
            Remedy::CommandAlone => "type the command alone",
            Remedy::AddSymbol => "add one, such as O",
            Remedy::Help => "there is no such command, and ? lists them",
            Remedy::Name => "a name has 1 to 64 bytes, and no colon or control character",
            Remedy::Naming => "type it as in name X Mia",
        })
    }
}

impl core::error::Error for ParseError {}
