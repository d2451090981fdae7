//! What can be typed at *move*.

use core::str::FromStr;

use super::parse::{self, ParseError, first_word, look_up, unquote};
use super::view::ViewWidth;
use crate::cell::Cell;
use crate::player::Player;
use crate::seat::{Level, Seat};

#[derive(Clone, Copy)]
pub(super) enum Command<'a> {
    Play(Cell),
    Undo,
    UndoTo(u32),
    Redo,
    Seat(Player, Seat),
    Save(Option<&'a str>),
    Delete(Option<&'a str>),
    New,
    Hint,
    Why,
    Review,
    Code,
    Score,
    Moves,
    Show(u32),
    Board(Option<Cell>),
    View(Option<ViewWidth>),
}

/// Some text, and why it cannot be used.
#[derive(Clone, Copy)]
pub(super) struct Unusable<'a>(pub(super) &'a str, pub(super) ParseError);

pub(super) fn value<T: FromStr<Err = ParseError>>(text: &str) -> Result<T, Unusable<'_>> {
    text.parse().map_err(|error| Unusable(text, error))
}

impl<'a> Command<'a> {
    pub(super) fn parse(text: &'a str) -> Result<Self, Unusable<'a>> {
        const SINGLE_WORDS: &[(&str, Command<'_>)] = &[
            ("undo", Command::Undo),
            ("redo", Command::Redo),
            ("new", Command::New),
            ("hint", Command::Hint),
            ("why", Command::Why),
            ("review", Command::Review),
            ("code", Command::Code),
            ("score", Command::Score),
            ("moves", Command::Moves),
        ];
        let (word, rest) = first_word(text);
        let is = |name: &str| word.eq_ignore_ascii_case(name);
        let refuse = |problem, remedy| Err(Unusable(text, ParseError::new(problem, remedy)));

        if let Some(command) = Self::parse_before_the_game(text) {
            command
        } else if is("undo") && !rest.is_empty() {
            match first_word(rest) {
                (to, moves) if to.eq_ignore_ascii_case("to") => {
                    move_number(text, moves).map(Self::UndoTo)
                }
                _ => refuse("no form of undo", "type undo alone, or undo to 12"),
            }
        } else if let Some(command) = look_up(word, SINGLE_WORDS) {
            if rest.is_empty() {
                Ok(command)
            } else {
                refuse("a one-word command with more after it", "type the command alone")
            }
        } else if is("save") {
            Ok(Self::Save(name(rest)))
        } else if is("show") {
            move_number(text, rest).map(Self::Show)
        } else if is("board") {
            (!rest.is_empty()).then(|| value(rest)).transpose().map(Self::Board)
        } else if (is("computer") || is("human")) && rest.is_empty() {
            refuse("missing a symbol", "add one, such as O")
        } else if is("computer") {
            let (symbol, level) = first_word(rest);
            let player = value(symbol)?;
            let level = if level.is_empty() { Level::default() } else { value(level)? };
            Ok(Self::Seat(player, Seat::Computer(level)))
        } else if is("human") {
            Ok(Self::Seat(value(rest)?, Seat::Person))
        } else if is_meant_as_move(text) {
            value(text).map(Self::Play)
        } else {
            refuse("not a move or a command", "there is no such command, and ? lists them")
        }
    }

    /// `view` or `delete`, if `text` is one of these. They need no game.
    pub(super) fn parse_before_the_game(text: &'a str) -> Option<Result<Self, Unusable<'a>>> {
        let (word, rest) = first_word(text);
        if word.eq_ignore_ascii_case("delete") {
            return Some(Ok(Self::Delete(name(rest))));
        }
        word.eq_ignore_ascii_case("view").then(|| match rest {
            "" => Ok(Self::View(Some(ViewWidth::default()))),
            _ if rest.eq_ignore_ascii_case("all") => Ok(Self::View(None)),
            _ => value(rest).map(|width| Self::View(Some(width))),
        })
    }
}

fn name(text: &str) -> Option<&str> {
    (!text.is_empty()).then(|| unquote(text))
}

fn move_number<'a>(command: &'a str, text: &'a str) -> Result<u32, Unusable<'a>> {
    const REMEDY: &str = "give a number of moves, from 0 up";
    if text.is_empty() {
        return Err(Unusable(command, ParseError::new("missing a number", REMEDY)));
    }
    parse::number(text, REMEDY).map_err(|error| Unusable(text, error))
}

/// It has a digit, and does not start with a word: `b2` is a move in another game's notation.
fn is_meant_as_move(text: &str) -> bool {
    let is_word = text.bytes().take_while(u8::is_ascii_alphabetic).nth(1).is_some();
    !is_word && text.chars().any(|character| parse::digit(character).is_some())
}
