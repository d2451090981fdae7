//! Splitting a record's text into its header, moves, names and result.

use tictactoe_core::{Cell, MoveError, Rules};

use super::names;
use super::result::ResultLine;
use crate::gomoku::rule::UnsupportedRule;
use crate::gomoku::{decode, five_in_a_row};

pub const HEADER_WORD: &str = "Piskvorky";
/// How many lines after the moves are always read. The format has up to four.
const MAX_TRAILER_LINES: usize = 16;

/// Why a record cannot be loaded.
#[derive(Debug, thiserror::Error)]
#[error("line {line} of the record {cause}")]
pub struct RecordError {
    line: usize,
    cause: LineError,
}

/// What is wrong with one line.
#[derive(Debug, thiserror::Error)]
pub enum LineError {
    #[error("does not give the board's size, as in \"Piskvorky 20x20, 0:0, 0\"")]
    NoSize,
    #[error("has a board of {0} by {1}, and only a square one can be played")]
    NotSquare(u16, u16),
    #[error("has a board that five in a row cannot be played on; it must be 5 to 999 wide")]
    SizeOutOfRange,
    #[error("does not say who started; its last number must be 0 or 1")]
    InvalidStartingSeat,
    #[error("is not a move, as in 10,11,250")]
    NotAMove,
    #[error("has a move that cannot be played: {0}")]
    IllegalMove(MoveError),
    #[error("starts a second game; put each game in a file of its own")]
    SecondGame,
    #[error(transparent)]
    Rule(UnsupportedRule),
}

impl LineError {
    pub const fn at(self, line: usize) -> RecordError {
        RecordError { line, cause: self }
    }
}

/// A record whose moves have not yet been checked against the rules.
pub struct Record<'a> {
    /// Five or more in a row, on the header's board.
    pub rules: Rules,
    /// 0 or 1: the seat that made the first move, and so is X.
    pub starting_seat: usize,
    pub moves: Vec<MoveLine>,
    /// In seat order.
    pub name_lines: [Option<&'a str>; 2],
    pub result_line: Option<ResultLine>,
}

pub struct MoveLine {
    /// The line's number in the file.
    pub number: usize,
    pub cell: Cell,
    took_time: bool,
}

/// A line's trimmed text, and its number in the file.
type Line<'a> = (&'a str, usize);

/// Whether a file is meant as a record. `start` must have at least its first 64 bytes.
pub fn is_record(start: &[u8]) -> bool {
    let text = decode(&start[..start.len().min(64)]);
    after_header_word(text.trim_start()).is_some()
}

impl<'a> Record<'a> {
    pub fn parse(text: &'a str) -> Result<Self, RecordError> {
        let numbered = text.lines().flat_map(|line| line.split('\r')).map(str::trim).zip(1..);
        let mut lines = numbered.filter(|(text, _)| !text.is_empty());
        let (header, number) = lines.next().unwrap_or(("", 1));
        let (rules, starting_seat) = parse_header(header).map_err(|cause| cause.at(number))?;

        // More moves than cells are an error anyway, so a huge file need not be read to its end.
        let mut lines = lines.take(rules.size().area() as usize + MAX_TRAILER_LINES).peekable();
        let has_times = lines.peek().is_some_and(|(text, _)| text.split(',').count() != 2);
        let mut moves = Vec::new();
        while let Some(line) = lines.peek().and_then(|&line| parse_move(line, has_times)) {
            moves.push(line);
            lines.next();
        }

        let trailer = Vec::from_iter(lines);
        check_trailer(&trailer, has_times)?;
        let result_line =
            trailer.iter().find_map(|&(text, number)| ResultLine::parse(text, number));
        Ok(Self { rules, starting_seat, moves, name_lines: name_lines(&trailer), result_line })
    }

    /// How many moves a tournament's judge placed before the players began, if that can be told.
    /// Those moves take no time. A game between people has none.
    pub fn opening_length(&self) -> Option<usize> {
        if self.name_lines.iter().all(|line| line.is_some_and(names::is_person)) {
            return Some(0);
        }
        self.moves.iter().position(|line| line.took_time)
    }
}

fn after_header_word(text: &str) -> Option<&str> {
    let (word, rest) = text.split_at_checked(HEADER_WORD.len())?;
    let is_header = rest.trim_start().starts_with(|first: char| first.is_ascii_digit());
    (is_header && word.eq_ignore_ascii_case(HEADER_WORD)).then_some(rest)
}

/// The rules and the starting seat.
fn parse_header(header: &str) -> Result<(Rules, usize), LineError> {
    let mut fields = after_header_word(header).ok_or(LineError::NoSize)?.split(',');
    let size = fields.next().and_then(|size| size.split_once(['x', 'X']));
    let (width, height) = size
        .and_then(|(width, height)| parse_number(width).zip(parse_number(height)))
        .ok_or(LineError::NoSize)?;
    if width != height {
        return Err(LineError::NotSquare(width, height));
    }
    let rules = five_in_a_row(width).or(Err(LineError::SizeOutOfRange))?;
    match fields.nth(1).map(str::trim) {
        None | Some("" | "0") => Ok((rules, 0)),
        Some("1") => Ok((rules, 1)),
        Some(_) => Err(LineError::InvalidStartingSeat),
    }
}

/// If the record's moves have times, a line without one was cut short and is not a move.
fn parse_move((text, number): Line<'_>, has_times: bool) -> Option<MoveLine> {
    let mut fields = text.splitn(3, ',').map(parse_number);
    let (column, row) = (fields.next()??, fields.next()??);
    let time = fields.next().unwrap_or((!has_times).then_some(0))?;
    Some(MoveLine { number, cell: Cell::new(row, column), took_time: time > 0 })
}

/// Checks that the lines after the last move hold no more moves, damaged or whole. Ignoring one
/// would silently cut the game short.
fn check_trailer(trailer: &[Line<'_>], has_times: bool) -> Result<(), RecordError> {
    let Some(&(first, first_number)) = trailer.first() else { return Ok(()) };
    let starts_game = |(text, _): &&Line<'_>| {
        after_header_word(text).is_some() && text.contains(':') && text.contains(',')
    };
    if let Some(&(_, number)) = trailer.iter().find(starts_game) {
        return Err(LineError::SecondGame.at(number));
    }
    let starts_well = names::is_name(first)
        || parse_number(first).is_some()
        || ResultLine::parse(first, first_number)
            .is_some_and(|line| !matches!(line.rule, Ok(None)));
    let has_moves = trailer.iter().any(|&line| parse_move(line, has_times).is_some());
    // There are only two names, so more quoted lines are moves that a spreadsheet has quoted.
    let has_quoted_moves = trailer.iter().filter_map(|(text, _)| names::unquoted(text)).count() > 2;
    if !starts_well || has_moves || has_quoted_moves {
        return Err(LineError::NotAMove.at(first_number));
    }
    Ok(())
}

/// The first two lines that come before the error code and the result.
fn name_lines<'a>(trailer: &[Line<'a>]) -> [Option<&'a str>; 2] {
    let code = trailer.iter().rposition(|(text, _)| parse_number(text).is_some());
    let mut lines = trailer[..code.unwrap_or(trailer.len())]
        .iter()
        .take_while(|&&(text, number)| ResultLine::parse(text, number).is_none())
        .map(|&(text, _)| text);
    [lines.next(), lines.next()]
}

/// A whole number, clamped to 16 bits. One that is clamped is still off every board.
fn parse_number(text: &str) -> Option<u16> {
    text.trim().parse::<i128>().ok().map(|number| number.clamp(0, u16::MAX.into()) as u16)
}
