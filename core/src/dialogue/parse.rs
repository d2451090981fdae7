//! Words and numbers as people type them. Flags parse through the same code as answers.

use core::str::FromStr;

use super::options::{Party, Winning};
use super::view::ViewWidth;
use crate::cell::Cell;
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
    Swap,
    Continue,
    Help,
}

impl Keyword {
    pub(super) fn parse(text: &str) -> Option<Self> {
        use Keyword::{Back, Continue, Help, No, Quit, Rematch, Swap, Yes};
        #[rustfmt::skip]
        const SPELLINGS: &[(&str, Keyword)] = &[
            ("y", Yes), ("yes", Yes), ("n", No), ("no", No),
            ("q", Quit), ("quit", Quit), ("exit", Quit), ("b", Back), ("back", Back),
            ("r", Rematch), ("rematch", Rematch), ("swap", Swap),
            ("c", Continue), ("continue", Continue), ("?", Help), ("help", Help),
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

pub(super) fn first_word(text: &str) -> (&str, &str) {
    text.split_once(char::is_whitespace).map_or((text, ""), |(word, rest)| (word, trim(rest)))
}

/// The name inside a pair of quotes, or all of `text` if there is no such pair.
pub(super) fn unquote(text: &str) -> &str {
    let inside = |quote| text.strip_prefix(quote)?.strip_suffix(quote);
    inside('"').or_else(|| inside('\'')).unwrap_or(text)
}

/// Full-width digits count too, since East Asian keyboards type them.
pub(super) fn digit(character: char) -> Option<i32> {
    match character {
        '0'..='9' => Some(character as i32 - '0' as i32),
        '０'..='９' => Some(character as i32 - '０' as i32),
        _ => None,
    }
}

/// A whole number of any size. Nothing that is asked for comes near where it saturates.
fn whole_number(text: &str) -> Option<i32> {
    let digits = text.strip_prefix(['+', '-']).unwrap_or(text);
    let add = |sum: i32, character| Some(10 * sum.min(99_999_999) + digit(character)?);
    let size = digits.chars().try_fold(0, add).filter(|_| !digits.is_empty())?;
    Some(if text.starts_with('-') { -size } else { size })
}

/// A whole number from 0 up.
pub(super) fn number(text: &str, remedy: &'static str) -> Result<u32, ParseError> {
    let number = whole_number(trim(text)).ok_or(ParseError::new("not a whole number", remedy))?;
    u32::try_from(number).or(Err(ParseError::new("out of range", remedy)))
}

/// A whole number that `check` accepts, after it is clamped to `u16`.
fn checked<T>(
    text: &str,
    remedy: &'static str,
    check: impl Fn(u16) -> Option<T>,
) -> Result<T, ParseError> {
    let number = number(text, remedy)?.try_into().unwrap_or(u16::MAX);
    check(number).ok_or(ParseError::new("out of range", remedy))
}

/// From a row and a column with white space, a comma or a semicolon between: `2 3` or `(2, 3)`.
/// A number that no board has, such as -1, gives a cell that is on no board.
impl FromStr for Cell {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let text = trim(text);
        let inner = text.strip_prefix('(').and_then(|text| text.strip_suffix(')')).unwrap_or(text);
        let is_mark = |character| matches!(character, ',' | ';' | '，' | '；');
        let mut parts = inner.split(|character| is_mark(character) || character.is_whitespace());
        let (mut numbers, mut count) = ([0; 2], 0_usize);
        let are_whole = parts.all(|part| {
            let Some(number) = whole_number(trim(part)) else { return trim(part).is_empty() };
            numbers[count.min(1)] = number.clamp(0, u16::MAX.into()) as u16;
            count += 1;
            true
        });
        let has_stray_mark = inner.chars().filter(|&character| is_mark(character)).count() > 1
            || trim(inner).starts_with(is_mark)
            || trim(inner).ends_with(is_mark);
        let problem = match (are_whole, count) {
            (true, 1) => "only one number",
            (true, 2) if has_stray_mark => "two numbers with a stray comma or semicolon",
            (true, 2) => return Ok(Self::new(numbers[0], numbers[1])),
            (true, 3..) => "more than two numbers",
            _ => "not two whole numbers",
        };
        Err(ParseError::new(problem, "give a row and a column, as in 2 3"))
    }
}

impl FromStr for Party {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        checked(text, "use a number from 1 to 26", |count| match u8::try_from(count).ok()? {
            1 => Some(Self::Solo),
            count => PlayerCount::new(count).ok().map(Self::Group),
        })
    }
}

/// From `3`, `3x3`, `3 x 3` or `3×3`.
impl FromStr for BoardSize {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let side = |text| checked(text, "use a number from 1 to 999", |size| Self::new(size).ok());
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
        checked(text, "use a number from 1 up", |length| Self::new(length).ok())
    }
}

/// From `5` or `exactly 5`.
impl FromStr for Winning {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let (word, rest) = first_word(text);
        let is_exact = word.eq_ignore_ascii_case("exactly");
        Ok(Self { length: if is_exact { rest } else { text }.parse()?, is_exact })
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
