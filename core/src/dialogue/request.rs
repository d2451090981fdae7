//! What can be typed at *move* and *again*, as a value.

use core::str::FromStr;

use super::parse::{self, first_word, look_up, unquote};
use super::parse_error::{ParseError, Problem, Remedy};
use super::view::ViewWidth;
use crate::cell::Cell;
use crate::seat::{Level, Seat};
use crate::table::Command;

/// A command of the dialogue's. Each does what the word of that name does when it is typed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Request<'a> {
    /// A move, `undo`, or anything else that changes the table.
    Table(Command),
    /// Explains the question. It works at every one.
    Help,
    /// Suggests a move at once.
    Hint,
    /// Searches for a move, and gives the reason.
    Why,
    /// The same for the position after so many moves.
    WhyAfter(usize),
    /// Lists the game's mistakes.
    Review,
    /// Draws X's chances through the game.
    Chart,
    /// Counts the results of the series.
    Score,
    /// Lists the moves.
    Moves,
    /// Draws the board as it stood after so many moves.
    Show(usize),
    /// Draws the board, round this cell if there is one.
    Board(Option<Cell>),
    /// Sets the window, or takes it away.
    View(Option<ViewWidth>),
    /// Prints the game as text.
    Code,
    /// Saves under this name, or asks for one.
    Save(Option<&'a str>),
    /// Asks whether to delete this save, or lists them.
    Delete(Option<&'a str>),
    /// Sets up another game.
    New,
    /// Answers with the save at this index of the list that was last shown.
    Pick(usize),
}

/// Some text, and why it cannot be used.
#[derive(Clone, Copy)]
pub(super) struct Unusable<'a>(pub(super) &'a str, pub(super) ParseError);

pub(super) fn value<T: FromStr<Err = ParseError>>(text: &str) -> Result<T, Unusable<'_>> {
    text.parse().map_err(|error| Unusable(text, error))
}

/// What the first word of a command asks for.
#[derive(Clone, Copy)]
enum Verb {
    /// It takes nothing after it.
    Alone(&'static Request<'static>),
    Undo,
    Computer,
    Human,
    Name,
    Save,
    Delete,
    Show,
    Why,
    Board,
    View,
}

impl Verb {
    /// The verb that `text` starts with, if any, and the rest.
    fn parse(text: &str) -> (Option<Self>, &str) {
        use Verb::{Alone, Board, Computer, Delete, Human, Name, Save, Show, Undo, View, Why};
        const REMATCH: Verb = Alone(&Request::Table(Command::Rematch));
        #[rustfmt::skip]
        const SPELLINGS: &[(&str, Verb)] = &[
            ("undo", Undo), ("computer", Computer), ("human", Human), ("save", Save),
            ("delete", Delete), ("show", Show), ("board", Board), ("view", View),
            ("r", REMATCH), ("rematch", REMATCH), ("swap", Alone(&Request::Table(Command::Swap))),
            ("redo", Alone(&Request::Table(Command::Redo))), ("new", Alone(&Request::New)),
            ("hint", Alone(&Request::Hint)), ("why", Why), ("chart", Alone(&Request::Chart)),
            ("review", Alone(&Request::Review)), ("code", Alone(&Request::Code)),
            ("score", Alone(&Request::Score)), ("moves", Alone(&Request::Moves)),
            ("name", Name), ("resign", Alone(&Request::Table(Command::Resign))),
            ("tie", Alone(&Request::Table(Command::Tie))),
        ];
        let (word, rest) = first_word(text);
        (look_up(word, SPELLINGS), rest)
    }
}

impl<'a> Request<'a> {
    /// What `line` asks for at *move* and *again*, if it is a move or a command.
    pub fn parse(line: &'a str) -> Option<Self> {
        Self::read(parse::trim(line)).ok()
    }

    pub(super) fn read(text: &'a str) -> Result<Self, Unusable<'a>> {
        let refuse = |problem, remedy| Err(Unusable(text, ParseError(problem, remedy)));
        let (verb, rest) = Verb::parse(text);
        let (second_word, more) = first_word(rest);
        Ok(match (verb, rest.is_empty()) {
            (None, _) if is_meant_as_move(text) => Self::Table(Command::Play(value(text)?)),
            (None, _) => return refuse(Problem::NotCommand, Remedy::Help),
            (Some(Verb::Save), _) => Self::Save(filename(rest)),
            (Some(Verb::Delete), _) => Self::Delete(filename(rest)),
            (Some(Verb::Show), _) => Self::Show(move_number(text, rest)?),
            (Some(Verb::Why), true) => Self::Why,
            (Some(Verb::Why), _) => Self::WhyAfter(move_number(text, rest)?),
            (Some(Verb::Undo), true) => Self::Table(Command::Undo),
            (Some(Verb::Undo), _) if second_word.eq_ignore_ascii_case("to") => {
                Self::Table(Command::UndoTo(move_number(text, more)?))
            }
            (Some(Verb::Undo), _) => return refuse(Problem::NotUndo, Remedy::Undo),
            (Some(Verb::Board), true) => Self::Board(None),
            (Some(Verb::Board), _) => Self::Board(Some(value(rest)?)),
            (Some(Verb::View), true) => Self::View(Some(ViewWidth::default())),
            (Some(Verb::View), _) if rest.eq_ignore_ascii_case("all") => Self::View(None),
            (Some(Verb::View), _) => Self::View(Some(value(rest)?)),
            (Some(Verb::Computer | Verb::Human), true) => {
                return refuse(Problem::NoSymbol, Remedy::AddSymbol);
            }
            (Some(Verb::Computer), _) => {
                let player = value(second_word)?;
                let level = if more.is_empty() { Level::default() } else { value(more)? };
                Self::Table(Command::Seat(player, Seat::Computer(level)))
            }
            (Some(Verb::Human), _) => Self::Table(Command::Seat(value(rest)?, Seat::Person)),
            (Some(Verb::Name), _) => {
                let Ok(player) = second_word.parse() else {
                    return refuse(Problem::NoSymbol, Remedy::Naming);
                };
                let name = if more.is_empty() { None } else { Some(value(more)?) };
                Self::Table(Command::Name(player, name))
            }
            (Some(Verb::Alone(&request)), true) => request,
            (Some(Verb::Alone(_)), _) => {
                return refuse(Problem::MoreAfterCommand, Remedy::CommandAlone);
            }
        })
    }

    /// Whether `text` is meant as `view` or `delete`, which need no game.
    pub(super) fn needs_no_game(text: &str) -> bool {
        matches!(Verb::parse(text).0, Some(Verb::View | Verb::Delete))
    }
}

fn filename(text: &str) -> Option<&str> {
    (!text.is_empty()).then(|| unquote(text))
}

fn move_number<'a>(command: &'a str, text: &'a str) -> Result<usize, Unusable<'a>> {
    if text.is_empty() {
        return Err(Unusable(command, ParseError(Problem::NoNumber, Remedy::Moves)));
    }
    let number = parse::number(text, Remedy::Moves).map_err(|error| Unusable(text, error))?;
    Ok(number.try_into().unwrap_or(usize::MAX))
}

/// It has a digit, and does not start with a word: `b2` is a move in another game's notation.
fn is_meant_as_move(text: &str) -> bool {
    let is_word = text.bytes().take_while(u8::is_ascii_alphabetic).nth(1).is_some();
    !is_word && text.chars().any(|character| parse::digit(character).is_some())
}
