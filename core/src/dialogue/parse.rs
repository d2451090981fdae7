//! Words and numbers as people type them. Flags parse through the same code as answers.

use core::str::FromStr;

use super::options::{PlayerSetup, ViewWidth, WinRule};
use super::parse_error::{BadInput, ParseError, Problem, Remedy};
use crate::cell::Cell;
use crate::name::Name;
use crate::player::Player;
use crate::rules::{BoardSize, PlayerCount, WinLength};
use crate::seat::Level;

/// The one-word answers that several questions share.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Keyword {
    Yes,
    No,
    Quit,
    Back,
    Continue,
    Help,
}

impl Keyword {
    pub(super) fn parse(text: &str) -> Option<Self> {
        use Keyword::{Back, Continue, Help, No, Quit, Yes};
        #[rustfmt::skip]
        const SPELLINGS: &[(&str, Keyword)] = &[
            ("y", Yes), ("yes", Yes), ("n", No), ("no", No),
            ("q", Quit), ("quit", Quit), ("exit", Quit), ("b", Back), ("back", Back),
            ("c", Continue), ("continue", Continue), ("?", Help), ("help", Help),
        ];
        let found = SPELLINGS.iter().find(|(spelling, _)| spelling.eq_ignore_ascii_case(text));
        found.map(|&(_, keyword)| keyword)
    }
}

/// Parses `text`, and keeps it with any error.
pub(super) fn value<T: FromStr<Err = ParseError>>(text: &str) -> Result<T, BadInput<'_>> {
    text.parse().map_err(|error| BadInput(text, error))
}

/// The same as `char::is_whitespace`, whose table would take more flash.
fn is_space(character: char) -> bool {
    matches!(
        character,
        '\t'..='\r' | ' ' | '\u{85}' | '\u{A0}' | '\u{1680}' | '\u{2000}'..='\u{200A}' | '\u{2028}' | '\u{2029}' | '\u{202F}' | '\u{205F}' | '\u{3000}'
    )
}

/// Strips white space and byte order marks from both ends.
pub(super) fn trim(text: &str) -> &str {
    text.trim_matches(|character| is_space(character) || character == '\u{FEFF}')
}

pub(super) fn first_word(text: &str) -> (&str, &str) {
    let (word, _, rest) = split(text, is_space);
    (word, trim(rest))
}

/// Like `split_once`, but it returns the separator too. With none, all the text is the first part.
fn split(text: &str, is_gap: fn(char) -> bool) -> (&str, Option<char>, &str) {
    let mut rest = text.chars();
    let gap = rest.find(|&character| is_gap(character));
    let end = text.len() - rest.as_str().len() - gap.map_or(0, char::len_utf8);
    (text.get(..end).unwrap_or_default(), gap, rest.as_str())
}

/// What stands between `open` at the start and `close` at the end.
fn between(text: &str, open: u8, close: u8) -> Option<&str> {
    let is_between =
        matches!(*text.as_bytes(), [first, .., last] if (first, last) == (open, close));
    is_between.then(|| text.get(1..text.len() - 1))?
}

/// The name inside a pair of quotes, or all of `text` if there is no such pair.
pub(super) fn unquote(text: &str) -> &str {
    between(text, b'"', b'"').or_else(|| between(text, b'\'', b'\'')).unwrap_or(text)
}

/// Full-width digits count too, since East Asian keyboards type them.
pub(super) fn digit(character: char) -> Option<i32> {
    match character {
        '0'..='9' => Some(character as i32 - '0' as i32),
        '０'..='９' => Some(character as i32 - '０' as i32),
        _ => None,
    }
}

/// A whole number of any size. A huge one becomes about a billion, which is out of every range.
fn whole_number(text: &str) -> Option<i32> {
    let sign = text.bytes().next().filter(|byte| matches!(byte, b'+' | b'-'));
    let digits = text.get(sign.map_or(0, |_| 1)..)?;
    let add = |sum: i32, character| Some(10 * sum.min(99_999_999) + digit(character)?);
    let size = digits.chars().try_fold(0, add).filter(|_| !digits.is_empty())?;
    Some(if sign == Some(b'-') { -size } else { size })
}

/// A whole number from 0 up.
pub(super) fn number(text: &str, remedy: Remedy) -> Result<u32, ParseError> {
    let number = whole_number(trim(text)).ok_or(ParseError(Problem::NotNumber, remedy))?;
    u32::try_from(number).or(Err(ParseError(Problem::OutOfRange, remedy)))
}

/// A whole number that `check` accepts, after it is clamped to `u16`.
fn checked<T>(
    text: &str,
    remedy: Remedy,
    check: impl Fn(u16) -> Option<T>,
) -> Result<T, ParseError> {
    let number = number(text, remedy)?.try_into().unwrap_or(u16::MAX);
    check(number).ok_or(ParseError(Problem::OutOfRange, remedy))
}

/// From a row and a column with white space, a comma or a semicolon between: `2 3` or `(2, 3)`.
/// A number that no board has, such as -1, gives a cell that is on no board.
impl FromStr for Cell {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let text = trim(text);
        let mut rest = between(text, b'(', b')').unwrap_or(text);
        let (mut numbers, mut count, mut has_separator, mut has_stray_separator) =
            ([0; 2], 0_usize, false, false);
        let refuse = |problem| Err(ParseError(problem, Remedy::Cell));
        while !rest.is_empty() {
            let (part, gap);
            (part, gap, rest) =
                split(rest, |character| is_separator(character) || is_space(character));
            let part = trim(part);
            if let Some(number) = whole_number(part) {
                numbers[count.min(1)] = number.clamp(0, u16::MAX.into()) as u16;
                count += 1;
            } else if !part.is_empty() {
                return refuse(Problem::NotTwoNumbers);
            }
            if gap.is_some_and(is_separator) {
                has_stray_separator |= has_separator || count != 1;
                has_separator = true;
            }
        }
        match count {
            0 => refuse(Problem::NotTwoNumbers),
            1 => refuse(Problem::OneNumber),
            2 if has_stray_separator => refuse(Problem::StraySeparator),
            2 => Ok(Self::new(numbers[0], numbers[1])),
            _ => refuse(Problem::ManyNumbers),
        }
    }
}

fn is_separator(character: char) -> bool {
    matches!(character, ',' | ';' | '，' | '；')
}

impl FromStr for PlayerSetup {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        checked(text, Remedy::Players, |count| match u8::try_from(count).ok()? {
            1 => Some(Self::AgainstComputer),
            count => PlayerCount::new(count).ok().map(Self::Seats),
        })
    }
}

/// From `3`, `3x3`, `3 x 3` or `3×3`.
impl FromStr for BoardSize {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let side = |text| checked(text, Remedy::Size, |size| Self::new(size).ok());
        let (height, cross, width) = split(text, |character| matches!(character, 'x' | 'X' | '×'));
        let size = side(height)?;
        if cross.is_none() || size == side(width)? {
            Ok(size)
        } else {
            Err(ParseError(Problem::NotSquare, Remedy::OneSide))
        }
    }
}

/// From any whole number from 1 up. One above 65,535 counts as 65,535: both are too long.
impl FromStr for WinLength {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        checked(text, Remedy::WinLength, |length| Self::new(length).ok())
    }
}

/// From `5` or `exactly 5`, and with the feature `club` from `renju`.
impl FromStr for WinRule {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        #[cfg(feature = "club")]
        if text.eq_ignore_ascii_case("renju") {
            return Ok(Self { is_renju: true, ..Self::at_least("5".parse()?) });
        }
        let (word, rest) = first_word(text);
        let is_exact = word.eq_ignore_ascii_case("exactly");
        Ok(Self { is_exact, ..Self::at_least(if is_exact { rest } else { text }.parse()?) })
    }
}

impl FromStr for ViewWidth {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        text.parse().map(Self::new)
    }
}

/// From `normal`, `4` or `level 4`, and with the feature `auto-level` from `auto`.
impl FromStr for Level {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let (text, (word, rest)) = (trim(text), first_word(trim(text)));
        #[cfg(feature = "auto-level")]
        if text.eq_ignore_ascii_case("auto") {
            return Ok(Self::Auto(None));
        }
        let named = Self::ALL.iter().find(|level| level.name().eq_ignore_ascii_case(text));
        let number = if word.eq_ignore_ascii_case("level") { rest } else { text };
        let level = named.copied().or(checked(number, Remedy::Level, Self::numbered).ok());
        level.ok_or(ParseError(Problem::NotLevel, Remedy::Level))
    }
}

/// From its text, less any white space round that.
impl FromStr for Name {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let text = trim(text);
        let problem =
            if text.len() > Self::MAX_BYTES { Problem::LongName } else { Problem::NotName };
        Self::new(text).ok_or(ParseError(problem, Remedy::Name))
    }
}

impl Cell {
    /// The cell that `text` means in gomoku's notation, if it is on the board. That is a column's
    /// letter and then the row counted from the bottom, as in `h8`.
    pub fn from_gomoku(text: &str, size: BoardSize) -> Option<Self> {
        let letter = text.bytes().next().filter(u8::is_ascii_alphabetic)?.to_ascii_lowercase();
        let from_bottom = u16::try_from(whole_number(text.get(1..)?)?).ok()?;
        let cell =
            Self::new((size.get() + 1).checked_sub(from_bottom)?, (letter - b'a' + 1).into());
        size.contains(cell).then_some(cell)
    }
}

/// From a symbol, in either case.
impl FromStr for Player {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let player = if let &[letter] = trim(text).as_bytes() {
            Self::from_symbol(letter.into())
        } else {
            None
        };
        player.ok_or(ParseError(Problem::NotSymbol, Remedy::Symbol))
    }
}

#[test]
fn is_space_agrees_with_the_standard_library() {
    assert!(
        (char::MIN..=char::MAX).all(|character| is_space(character) == character.is_whitespace())
    );
}
