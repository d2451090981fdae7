//! Piskvork's `.psq` records: a header, a line `x,y,ms` for each move, and then perhaps the
//! players' names and a code.

use tictactoe_core::table::{Command, Name, Table};
use tictactoe_core::{Cell, Dense, Game, MoveError, Player, Rules};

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
    #[error("does not give the board's size, as in \"Piskvorky 20x20, 0:0, 0\"")]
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
pub fn read(bytes: &[u8]) -> Result<Table<Dense>, RecordError> {
    let text = text_of(bytes);
    let numbered = text.lines().flat_map(|line| line.split('\r')).map(str::trim).zip(1..);
    let mut lines = numbered.filter(|(text, _)| !text.is_empty());
    let (header, line) = lines.next().unwrap_or(("", 1));
    let rules = rules_in(header).map_err(|fault| RecordError { line, fault })?;
    // No board takes more moves than it has cells, so the rest can only repeat a fault.
    let moves = moves_in(lines.clone().take(rules.size().area() as usize + 3))?;
    // Under the exact rule no game ends sooner, so that is also the one to find a fault by.
    let mut table = Table::new(play(rules, &moves).or_else(|_| play(rules.exact(), &moves))?);
    for ((text, _), player) in lines.skip(moves.len()).zip(rules.players().iter()) {
        // A name that is too long, or is the other's too, is no reason to refuse the game.
        let _ = table.submit(Command::Name(player, name_in(text, player)));
    }
    Ok(table)
}

pub fn write(table: &Table<Dense>) -> Result<String, NotGomoku> {
    let (game, size) = (table.game(), table.game().rules().size().get());
    if five_in_a_row(size).map(Rules::exact) != Ok(game.rules().exact()) {
        return Err(NotGomoku);
    }
    // The zeros say that people played.
    let mut record = format!("{HEADER_WORD} {size}x{size}, 0:0, 0\n");
    record.extend(game.moves().map(|cell| format!("{},{},0\n", cell.column, cell.row)));
    let players = game.rules().players().iter();
    if players.clone().any(|player| table.name(player).is_some()) {
        record.extend(players.map(|player| name_line(table.name(player), player) + "\n"));
        record += "-1\n";
    }
    Ok(record)
}

/// A player with no name has their symbol. A name that could be taken for that, or for a move, a
/// number or a spreadsheet's formula, has quotes round it.
fn name_line(name: Option<&Name>, player: Player) -> String {
    match name.map(Name::as_str) {
        None => player.to_string(),
        Some(name)
            if name.starts_with(char::is_alphabetic) && !name.contains(',') && name.len() > 1 =>
        {
            name.into()
        }
        Some(name) => format!("\"{name}\""),
    }
}

fn name_in(line: &str, player: Player) -> Option<Name> {
    let is_name = line.contains(char::is_alphabetic) && line != player.to_string();
    unquoted(line).or(is_name.then_some(line))?.parse().ok()
}

fn unquoted(line: &str) -> Option<&str> {
    line.strip_prefix('"')?.strip_suffix('"')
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
    let (mut moves, mut first_other, mut quoted) = (Vec::new(), None, 0);
    let mut has_times = None;
    for (text, line) in lines {
        let not_a_move = |line| RecordError { line, fault: Fault::NotAMove };
        quoted += usize::from(unquoted(text).is_some());
        // Four fields are enough to tell that there are too many.
        let fields: Vec<Option<u16>> = text.splitn(4, ',').map(number).collect();
        // Where the first move has a time, one without has been cut short.
        let cell = match (&fields[..], *has_times.get_or_insert(fields.len() != 2)) {
            (&[Some(column), Some(row), Some(_)], _) | (&[Some(column), Some(row)], false) => {
                Some(Cell::new(row, column))
            }
            _ => None,
        };
        match (cell, first_other) {
            (Some(cell), None) => moves.push((cell, line)),
            // Names come only after the last move, so that line was a move once.
            (Some(_), Some(other)) => return Err(not_a_move(other)),
            // A third is no name, so something has put quotes round the moves.
            (_, Some(other)) if quoted > 2 => return Err(not_a_move(other)),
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
    !is_name && unquoted(text).is_none() && !matches!(fields, [Some(_)])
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
