//! Piskvork's `.psq` records: a header, a line `x,y,ms` for each move, and then perhaps the
//! players' names and a code.

use tictactoe_core::{Cell, Dense, Game, MoveError, Rules};

use super::five_in_a_row;

const HEADER_WORD: &str = "Piskvorky";

/// Why a record is no game.
#[derive(Debug, thiserror::Error)]
#[error("line {line} of the record {fault}")]
pub struct RecordError {
    line: usize,
    fault: Fault,
}

#[derive(Debug, thiserror::Error)]
enum Fault {
    #[error("does not give the board's size, as in \"Piskvorky 20x20, 11:11, 0\"")]
    NoSize,
    #[error("has a board of {0} by {1}, and only a square one can be played")]
    NotSquare(u16, u16),
    #[error("has a board that five in a row cannot be played on; it must be 5 to 999 wide")]
    Size,
    #[error("is not a move, as in 10,11,250")]
    NotAMove,
    #[error("has a move that cannot be played: {0}")]
    Move(MoveError),
}

/// Why a game is no record.
#[derive(Debug, thiserror::Error)]
#[error("a record holds only a game of two players and five in a row")]
pub struct NotGomoku;

/// Whether a file whose first 64 or more bytes are `start` is meant as a record.
pub fn is_record(start: &[u8]) -> bool {
    after_header_word(text_of(&start[..start.len().min(64)]).trim_start()).is_some()
}

/// A record does not say which rule was played, so it is exact if play goes on past a run of six.
pub fn read(bytes: &[u8]) -> Result<Game<Dense>, RecordError> {
    let text = text_of(bytes).replace("\r\n", "\n");
    let numbered = text.split(['\n', '\r']).map(str::trim).zip(1..);
    let mut lines = numbered.filter(|(text, _)| !text.is_empty());
    let (header, line) = lines.next().unwrap_or(("", 1));
    let rules = rules_in(header).map_err(|fault| RecordError { line, fault })?;
    let moves = moves_in(lines)?;
    // Under the exact rule no game ends sooner, so that is also the one to find a fault by.
    play(rules, &moves).or_else(|_| play(rules.exact(), &moves))
}

pub fn write(game: &Game<Dense>) -> Result<String, NotGomoku> {
    let size = game.rules().size().get();
    if five_in_a_row(size).map(Rules::exact) != Ok(game.rules().exact()) {
        return Err(NotGomoku);
    }
    let centre = game.rules().size().centre().row;
    let moves = game.moves().map(|cell| format!("{},{},0\n", cell.column, cell.row));
    Ok(format!("{HEADER_WORD} {size}x{size}, {centre}:{centre}, 0\n{}", String::from_iter(moves)))
}

fn text_of(bytes: &[u8]) -> std::borrow::Cow<'_, str> {
    encoding_rs::UTF_8.decode(bytes).0
}

fn after_header_word(text: &str) -> Option<&str> {
    let (word, rest) = text.split_at_checked(HEADER_WORD.len())?;
    let is_header = rest.trim_start().starts_with(|first: char| first.is_ascii_digit());
    (is_header && word.eq_ignore_ascii_case(HEADER_WORD)).then_some(rest)
}

fn rules_in(header: &str) -> Result<Rules, Fault> {
    let size = after_header_word(header).and_then(|rest| rest.split(',').next());
    let (width, height) = size.and_then(|size| size.split_once(['x', 'X'])).ok_or(Fault::NoSize)?;
    match (number(width), number(height)) {
        (Some(width), Some(height)) if width == height => five_in_a_row(width).or(Err(Fault::Size)),
        (Some(width), Some(height)) => Err(Fault::NotSquare(width, height)),
        _ => Err(Fault::NoSize),
    }
}

/// Each move with the number of its line.
fn moves_in<'a>(
    lines: impl Iterator<Item = (&'a str, usize)>,
) -> Result<Vec<(Cell, usize)>, RecordError> {
    let (mut moves, mut first_other) = (Vec::new(), None);
    for (text, line) in lines {
        let not_a_move = |line| RecordError { line, fault: Fault::NotAMove };
        let fields: Vec<Option<u16>> = text.split(',').map(number).collect();
        match (&fields[..], first_other) {
            (&[Some(column), Some(row), Some(_)], None) => {
                moves.push((Cell::new(row, column), line))
            }
            // Names come only after the last move, so that line was a move once.
            ([Some(_), Some(_), Some(_)], Some(other)) => return Err(not_a_move(other)),
            (_, None) if is_broken_move(text, &fields) => return Err(not_a_move(line)),
            _ => first_other = first_other.or(Some(line)),
        }
    }
    Ok(moves)
}

/// Whether the line after the last good move is neither a name nor the closing code. Taking it
/// for one of those would silently cut the game short.
fn is_broken_move(text: &str, fields: &[Option<u16>]) -> bool {
    let is_name = text.contains(char::is_alphabetic) && fields.iter().all(Option::is_none);
    !is_name && !matches!(fields, [Some(_)])
}

/// A whole number, clamped to where it is still off every board.
fn number(text: &str) -> Option<u16> {
    text.trim().parse::<i128>().ok().map(|number| number.clamp(0, u16::MAX.into()) as u16)
}

fn play(rules: Rules, moves: &[(Cell, usize)]) -> Result<Game<Dense>, RecordError> {
    let mut game = Game::new(rules);
    for &(cell, line) in moves {
        game.play(cell).map_err(|error| RecordError { line, fault: Fault::Move(error) })?;
    }
    Ok(game)
}
