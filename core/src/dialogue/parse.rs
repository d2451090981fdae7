//! Words and numbers as people type them. Flags parse through the same code as answers.

use core::num::IntErrorKind;
use core::str::FromStr;

use super::options::Party;
use super::view::ViewWidth;
use crate::player::Player;
use crate::rules::{BoardSize, PlayerCount, WinLength};
use crate::seat::Level;

/// Why text is not the value that was asked for. It displays as the end of a sentence that
/// starts with the text and "is".
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{problem}; {remedy}")]
pub struct ParseError {
    problem: &'static str,
    remedy: &'static str,
}

impl ParseError {
    pub(super) const fn new(problem: &'static str, remedy: &'static str) -> Self {
        Self { problem, remedy }
    }
}

/// The one-word answers that several questions share.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Keyword {
    Yes,
    No,
    Quit,
    Back,
    Rematch,
    Help,
}

impl Keyword {
    pub(super) fn parse(text: &str) -> Option<Self> {
        use Keyword::{Back, Help, No, Quit, Rematch, Yes};
        #[rustfmt::skip]
        const SPELLINGS: &[(&str, Keyword)] = &[
            ("y", Yes), ("yes", Yes), ("n", No), ("no", No),
            ("q", Quit), ("quit", Quit), ("exit", Quit), ("b", Back), ("back", Back),
            ("r", Rematch), ("rematch", Rematch), ("?", Help), ("help", Help),
        ];
        look_up(text, SPELLINGS)
    }
}

pub(super) fn look_up<T: Copy>(text: &str, spellings: &[(&str, T)]) -> Option<T> {
    spellings
        .iter()
        .find(|(spelling, _)| spelling.eq_ignore_ascii_case(text))
        .map(|&(_, meaning)| meaning)
}

/// Strips white space and byte order marks from both ends.
pub(super) fn trim(text: &str) -> &str {
    text.trim_matches(|character: char| character.is_whitespace() || character == '\u{FEFF}')
}

/// A whole number of any size, clamped to `u16`: no question takes 0 or comes near 65,535.
pub(super) fn whole_number(text: &str) -> Option<u16> {
    let digits = text.strip_prefix(['+', '-']).unwrap_or(text);
    // Checked first, since `parse` reports an overflow before it sees a later letter.
    if !digits.bytes().all(|byte| byte.is_ascii_digit()) {
        return None;
    }
    match digits.parse::<u16>() {
        Err(error) if *error.kind() != IntErrorKind::PosOverflow => None,
        _ if text.starts_with('-') => Some(0),
        number => Some(number.unwrap_or(u16::MAX)),
    }
}

/// A whole number that `check` accepts.
fn number<T>(
    text: &str,
    remedy: &'static str,
    check: impl Fn(u16) -> Option<T>,
) -> Result<T, ParseError> {
    let number = whole_number(trim(text)).ok_or(ParseError::new("not a whole number", remedy))?;
    check(number).ok_or(ParseError::new("out of range", remedy))
}

/// The name inside a pair of quotes, if there is such a pair.
pub(super) fn unquote(text: &str) -> Option<&str> {
    ['"', '\''].into_iter().find_map(|quote| text.strip_prefix(quote)?.strip_suffix(quote))
}

impl FromStr for Party {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        number(text, "use a number from 1 to 26", |count| match u8::try_from(count).ok()? {
            1 => Some(Self::Solo),
            count => PlayerCount::new(count).ok().map(Self::Group),
        })
    }
}

/// From `3`, `3x3`, `3 x 3` or `3×3`.
impl FromStr for BoardSize {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let side = |text| number(text, "use a number from 1 to 999", |size| Self::new(size).ok());
        let (height, width) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
        let size = side(height)?;
        if size == side(width)? {
            Ok(size)
        } else {
            Err(ParseError::new("not square", "use one number for both sides"))
        }
    }
}

/// From any whole number from 1 up. One above 65,535 counts as 65,535: both are too long.
impl FromStr for WinLength {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        number(text, "use a number from 1 up", |length| Self::new(length).ok())
    }
}

impl FromStr for ViewWidth {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        text.parse().map(Self::new)
    }
}

impl FromStr for Level {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let level = Self::ALL.iter().find(|level| level.name().eq_ignore_ascii_case(trim(text)));
        level.copied().ok_or(ParseError::new("not a level", "use easy, normal or hard"))
    }
}

/// From a symbol, in either case.
impl FromStr for Player {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let player = trim(text).parse().ok().and_then(Self::from_symbol);
        player.ok_or(ParseError::new("not a player's symbol", "use one letter, such as O"))
    }
}
