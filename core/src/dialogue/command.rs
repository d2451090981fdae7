//! What can be typed at *move*.

use core::str::FromStr;

use super::parse::{ParseError, look_up, trim, whole_number};
use super::view::ViewWidth;
use crate::cell::Cell;
use crate::player::Player;
use crate::seat::{Level, Seat};

#[derive(Clone, Copy)]
pub(super) enum Command {
    Play(Cell),
    Save,
    New,
    Undo,
    Hint,
    Code,
    Board(Option<Cell>),
    View(Option<ViewWidth>),
    Seat(Player, Seat),
}

/// Some text, and why it cannot be used.
pub(super) struct Unusable<'a>(pub(super) &'a str, pub(super) ParseError);

pub(super) fn value<T: FromStr<Err = ParseError>>(text: &str) -> Result<T, Unusable<'_>> {
    text.parse().map_err(|error| Unusable(text, error))
}

impl Command {
    pub(super) fn parse(text: &str) -> Result<Self, Unusable<'_>> {
        const SINGLE_WORDS: &[(&str, Command)] = &[
            ("save", Command::Save),
            ("new", Command::New),
            ("undo", Command::Undo),
            ("hint", Command::Hint),
            ("code", Command::Code),
        ];
        let (word, rest) = first_word(text);
        let is = |name: &str| word.eq_ignore_ascii_case(name);
        let refuse = |problem, remedy| Err(Unusable(text, ParseError::new(problem, remedy)));

        if let Some(command) = look_up(word, SINGLE_WORDS) {
            if rest.is_empty() {
                Ok(command)
            } else {
                refuse("a one-word command with more after it", "type the command alone")
            }
        } else if let Some(window) = view(text) {
            window.map(Self::View)
        } else if is("board") {
            (!rest.is_empty()).then(|| cell(rest)).transpose().map(Self::Board)
        } else if (is("computer") || is("human")) && rest.is_empty() {
            refuse("missing a symbol", "add one, such as O")
        } else if is("computer") {
            let (symbol, level) = first_word(rest);
            let player = value(symbol)?;
            Ok(Self::Seat(
                player,
                Seat::Computer(if level.is_empty() { Level::default() } else { value(level)? }),
            ))
        } else if is("human") {
            Ok(Self::Seat(value(rest)?, Seat::Person))
        } else if text.contains(|character: char| character.is_numeric()) {
            cell(text).map(Self::Play)
        } else {
            refuse("not a move or a command", "type a row and a column, as in 2 3, or ? for help")
        }
    }
}

/// The window that a `view` command asks for, if `text` is such a command.
pub(super) fn view(text: &str) -> Option<Result<Option<ViewWidth>, Unusable<'_>>> {
    let (word, width) = first_word(text);
    word.eq_ignore_ascii_case("view").then(|| match width {
        "" => Ok(Some(ViewWidth::default())),
        _ if width.eq_ignore_ascii_case("all") => Ok(None),
        _ => value(width).map(Some),
    })
}

/// Two whole numbers, on the board or not, with white space, a comma or a semicolon between.
pub(super) fn cell(text: &str) -> Result<Cell, Unusable<'_>> {
    let inner = text.strip_prefix('(').and_then(|text| text.strip_suffix(')')).map_or(text, trim);
    let (row, column) = inner.split_once([',', ';']).unwrap_or_else(|| first_word(inner));
    if let (Some(row), Some(column)) = (whole_number(trim(row)), whole_number(trim(column))) {
        return Ok(Cell::new(row, column));
    }
    let parts =
        inner.split(|character: char| character.is_whitespace() || ",;".contains(character));
    let numbers = parts
        .filter(|part| !part.is_empty())
        .try_fold(0_usize, |count, part| whole_number(part).map(|_| count + 1));
    let problem = match numbers {
        Some(1) => "only one number",
        Some(2) => "two numbers with a stray comma or semicolon",
        Some(3..) => "more than two numbers",
        _ => "not two whole numbers",
    };
    Err(Unusable(text, ParseError::new(problem, "give a row and a column, as in 2 3")))
}

fn first_word(text: &str) -> (&str, &str) {
    text.split_once(char::is_whitespace).map_or((text, ""), |(word, rest)| (word, trim(rest)))
}
