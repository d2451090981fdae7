//! The lines that a Gomocup manager sends. x is the column and y the row, both counted from 0.

use std::io::{self, BufRead, Read};
use std::time::Duration;

use tictactoe_core::Cell;

use super::rule::Rule;

const MAX_LINE_BYTES: u64 = 4096;

/// A line from the manager. `INFO` and `END` get no reply, and may come at any time.
pub enum Message {
    Info(Setting),
    End,
    /// A request, or a line between `BOARD` or `SWAP2BOARD` and `DONE`.
    Text(Result<String, ProtocolError>),
}

/// A command that gets a reply.
#[derive(Clone, Copy)]
pub enum Request {
    Start { size: u16 },
    Restart,
    Begin,
    Turn(Cell),
    TakeBack(Cell),
    Board,
    Swap2Board,
    About,
}

/// What an `INFO` line sets.
#[derive(Clone, Copy)]
pub enum Setting {
    TurnTime(Duration),
    /// `None` means no limit.
    MatchTime(Option<Duration>),
    TimeLeft(Duration),
    /// `None` means no limit.
    MemoryBytes(Option<u64>),
    /// An error has the number that the manager sent, such as for caro.
    Rule(Result<Rule, i64>),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Side {
    Own,
    Opponent,
}

/// Why a line was refused. It displays as the reply to send.
#[derive(Debug, thiserror::Error)]
pub enum ProtocolError {
    #[error("UNKNOWN there is no such command")]
    UnknownCommand,
    #[error("ERROR expected {0}")]
    Expected(&'static str),
    #[error("ERROR the line is too long")]
    TooLong,
    #[error("ERROR the size must be from 5 to 999")]
    SizeOutOfRange,
    #[error("ERROR there is no game yet; send START first")]
    NotStarted,
    #[error("ERROR BEGIN needs an empty board")]
    NotEmpty,
    #[error("ERROR that cell is off the board")]
    OffBoard,
    #[error("ERROR {} is taken", format_cell(*.0))]
    Taken(Cell),
    #[error("ERROR {} has no mark", format_cell(*.0))]
    Free(Cell),
    #[error("ERROR the board is full")]
    Full,
    #[error(
        "ERROR rule {0} is not supported; only 0 (five or more), 1 (exactly five) and 4 (renju) are"
    )]
    UnsupportedRule(i64),
}

impl Message {
    /// Reads the next message, skipping empty lines and unknown settings. Returns `None` at the end
    /// of input.
    pub fn read(input: &mut impl BufRead) -> io::Result<Option<Self>> {
        loop {
            let mut bytes = Vec::new();
            if input.take(MAX_LINE_BYTES).read_until(b'\n', &mut bytes)? == 0 {
                return Ok(None);
            }
            let is_too_long = bytes.len() as u64 == MAX_LINE_BYTES && !bytes.ends_with(b"\n");
            if is_too_long {
                input.skip_until(b'\n')?;
            }
            let line = encoding_rs::UTF_8.decode_with_bom_removal(&bytes).0;
            let (word, rest) = first_word(line.trim());
            let message = match &*word.to_ascii_uppercase() {
                "INFO" => parse_setting(rest).filter(|_| !is_too_long).map(Self::Info),
                _ if is_too_long => Some(Self::Text(Err(ProtocolError::TooLong))),
                "END" if rest.is_empty() => Some(Self::End),
                "" => None,
                _ => Some(Self::Text(Ok(line.trim().to_owned()))),
            };
            if message.is_some() {
                return Ok(message);
            }
        }
    }
}

impl Request {
    pub fn parse(line: &str) -> Result<Self, ProtocolError> {
        let (word, rest) = first_word(line);
        let without_arguments =
            |request| rest.is_empty().then_some(request).ok_or(ProtocolError::Expected("no more"));
        match &*word.to_ascii_uppercase() {
            "START" => {
                let size = rest
                    .parse::<i64>()
                    .or(Err(ProtocolError::Expected("a size, as in START 15")))?;
                Ok(Self::Start { size: size.try_into().or(Err(ProtocolError::SizeOutOfRange))? })
            }
            "RESTART" => without_arguments(Self::Restart),
            "BEGIN" => without_arguments(Self::Begin),
            "TURN" => parse_cell(rest).map(Self::Turn),
            "TAKEBACK" => parse_cell(rest).map(Self::TakeBack),
            "BOARD" => without_arguments(Self::Board),
            "SWAP2BOARD" => without_arguments(Self::Swap2Board),
            "ABOUT" => Ok(Self::About),
            _ => Err(ProtocolError::UnknownCommand),
        }
    }
}

/// Parses a line between `BOARD` and `DONE`.
pub fn parse_mark(line: &str) -> Result<(Cell, Side), ProtocolError> {
    match line.rsplit_once(',').map(|(place, side)| (place, side.trim())) {
        Some((place, "1")) => Ok((parse_cell(place)?, Side::Own)),
        Some((place, "2")) => Ok((parse_cell(place)?, Side::Opponent)),
        _ => Err(ProtocolError::Expected("x,y,1 or x,y,2 on each line up to DONE")),
    }
}

pub fn format_cell(cell: Cell) -> String {
    format!("{},{}", cell.column - 1, cell.row - 1)
}

pub fn parse_cell(text: &str) -> Result<Cell, ProtocolError> {
    let coordinate = |text: &str| {
        let number =
            text.trim().parse::<i64>().or(Err(ProtocolError::Expected("a cell, as in 7,7")))?;
        u16::try_from(number.saturating_add(1)).or(Err(ProtocolError::OffBoard))
    };
    let (x, y) = text.split_once(',').unwrap_or((text, ""));
    Ok(Cell::new(coordinate(y)?, coordinate(x)?))
}

/// Returns `None` if the key is not one that is used, or the value is not a whole number.
fn parse_setting(text: &str) -> Option<Setting> {
    let (key, value) = first_word(text);
    let number = value.parse::<i64>().ok()?;
    let amount = u64::try_from(number).unwrap_or(0);
    let limit = (amount > 0).then_some(amount);
    Some(match &*key.to_ascii_lowercase() {
        "timeout_turn" => Setting::TurnTime(Duration::from_millis(amount)),
        "timeout_match" => Setting::MatchTime(limit.map(Duration::from_millis)),
        "time_left" => Setting::TimeLeft(Duration::from_millis(amount)),
        "max_memory" => Setting::MemoryBytes(limit),
        "rule" => Setting::Rule(match number {
            0 => Ok(Rule::Freestyle),
            1 => Ok(Rule::Standard),
            4 | 5 => Ok(Rule::Renju),
            bits => Err(bits),
        }),
        _ => return None,
    })
}

fn first_word(text: &str) -> (&str, &str) {
    text.split_once(char::is_whitespace).map_or((text, ""), |(word, rest)| (word, rest.trim()))
}
