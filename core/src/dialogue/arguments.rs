//! Reads the values that follow a command's word.

use core::str::FromStr;

use super::parse::{self, first_word, unquote};
use super::parse_error::{BadInput, ParseError, Problem, Remedy};
use crate::player::Player;

/// What follows a command's word.
#[derive(Clone, Copy)]
pub(super) struct Arguments<'a> {
    /// The whole line, for an error to quote.
    pub(super) line: &'a str,
    pub(super) rest: &'a str,
}

impl<'a> Arguments<'a> {
    pub(super) fn error<T>(self, problem: Problem, remedy: Remedy) -> Result<T, BadInput<'a>> {
        Err(BadInput(self.line, ParseError(problem, remedy)))
    }

    /// The first word, and the arguments after it.
    pub(super) fn split(self) -> (Self, Self) {
        let (word, rest) = first_word(self.rest);
        (Self { rest: word, ..self }, Self { rest, ..self })
    }

    pub(super) fn optional<T: FromStr<Err = ParseError>>(self) -> Result<Option<T>, BadInput<'a>> {
        if self.rest.is_empty() { Ok(None) } else { parse::value(self.rest).map(Some) }
    }

    pub(super) fn symbol(self) -> Result<Player, BadInput<'a>> {
        self.optional()?.map_or(self.error(Problem::NoSymbol, Remedy::AddSymbol), Ok)
    }

    pub(super) fn move_number(self) -> Result<usize, BadInput<'a>> {
        if self.rest.is_empty() {
            return self.error(Problem::NoNumber, Remedy::Moves);
        }
        let number = parse::number(self.rest, Remedy::Moves);
        Ok(number.map_err(|error| BadInput(self.rest, error))?.try_into().unwrap_or(usize::MAX))
    }

    pub(super) fn filename(self) -> Option<&'a str> {
        (!self.rest.is_empty()).then(|| unquote(self.rest))
    }
}
