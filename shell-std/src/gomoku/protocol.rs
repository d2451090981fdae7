//! The lines that a Gomocup manager sends. x is the column and y the row, both from 0.

use std::io::{self, BufRead, Read};
use std::time::Duration;

use tictactoe_core::Cell;

const MAX_LINE_BYTES: u64 = 4096;

/// A line that matters. The first two get no reply, and may come at any time.
pub enum Incoming {
    Info(Setting),
    End,
    /// A request, or a line between `BOARD` and `DONE`.
    Text(Result<String, Refusal>),
}

#[derive(Clone, Copy)]
pub enum Request {
    Start { size: u16 },
    Restart,
    Begin,
    Turn(Cell),
    TakeBack(Cell),
    Board,
    About,
}

#[derive(Clone, Copy)]
pub enum Setting {
    TurnTime(Duration),
    /// `None` is no limit, here and for the memory.
    MatchTime(Option<Duration>),
    TimeLeft(Duration),
    MemoryBytes(Option<u64>),
    Rule(Rule),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Rule {
    FiveOrMore,
    ExactlyFive,
    /// Continuous, renju or caro.
    Other(i64),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Side {
    Own,
    Other,
}

/// The reply to a line that cannot be obeyed.
#[derive(Debug, thiserror::Error)]
pub enum Refusal {
    #[error("UNKNOWN there is no such command")]
    Unknown,
    #[error("ERROR expected {0}")]
    Expected(&'static str),
    #[error("ERROR the line is too long")]
    TooLong,
    #[error("ERROR the size must be from 5 to 999")]
    Size,
    #[error("ERROR there is no game yet; send START first")]
    NotStarted,
    #[error("ERROR BEGIN needs an empty board")]
    NotEmpty,
    #[error("ERROR that cell is off the board")]
    OffBoard,
    #[error("ERROR {} is taken", point(*.0))]
    Taken(Cell),
    #[error("ERROR {} has no mark", point(*.0))]
    Free(Cell),
    #[error("ERROR the board is full")]
    Full,
    #[error("ERROR rule {0} is not supported; only 0 (five or more) and 1 (exactly five) are")]
    Rule(i64),
}

impl Incoming {
    /// `None` at the end of input.
    pub fn read(input: &mut impl BufRead) -> io::Result<Option<Self>> {
        loop {
            let mut bytes = Vec::new();
            if input.take(MAX_LINE_BYTES).read_until(b'\n', &mut bytes)? == 0 {
                return Ok(None);
            }
            let is_cut = bytes.len() as u64 == MAX_LINE_BYTES && !bytes.ends_with(b"\n");
            if is_cut {
                input.skip_until(b'\n')?;
            }
            let line = encoding_rs::UTF_8.decode_with_bom_removal(&bytes).0;
            let (word, rest) = first_word(line.trim());
            let message = match &*word.to_ascii_uppercase() {
                "INFO" => setting(rest).filter(|_| !is_cut).map(Self::Info),
                _ if is_cut => Some(Self::Text(Err(Refusal::TooLong))),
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
    pub fn parse(line: &str) -> Result<Self, Refusal> {
        let (word, rest) = first_word(line);
        let alone =
            |request| rest.is_empty().then_some(request).ok_or(Refusal::Expected("no more"));
        match &*word.to_ascii_uppercase() {
            "START" => {
                let size =
                    rest.parse::<i64>().or(Err(Refusal::Expected("a size, as in START 15")))?;
                Ok(Self::Start { size: size.try_into().or(Err(Refusal::Size))? })
            }
            "RESTART" => alone(Self::Restart),
            "BEGIN" => alone(Self::Begin),
            "TURN" => cell(rest).map(Self::Turn),
            "TAKEBACK" => cell(rest).map(Self::TakeBack),
            "BOARD" => alone(Self::Board),
            "ABOUT" => Ok(Self::About),
            _ => Err(Refusal::Unknown),
        }
    }
}

/// A line between `BOARD` and `DONE`.
pub fn mark(line: &str) -> Result<(Cell, Side), Refusal> {
    match line.rsplit_once(',').map(|(place, side)| (place, side.trim())) {
        Some((place, "1")) => Ok((cell(place)?, Side::Own)),
        Some((place, "2")) => Ok((cell(place)?, Side::Other)),
        _ => Err(Refusal::Expected("x,y,1 or x,y,2 on each line up to DONE")),
    }
}

pub fn point(cell: Cell) -> String {
    format!("{},{}", cell.column - 1, cell.row - 1)
}

fn cell(text: &str) -> Result<Cell, Refusal> {
    let from_one = |text: &str| {
        let number = text.trim().parse::<i64>().or(Err(Refusal::Expected("a cell, as in 7,7")))?;
        u16::try_from(number.saturating_add(1)).or(Err(Refusal::OffBoard))
    };
    let (x, y) = text.split_once(',').unwrap_or((text, ""));
    Ok(Cell::new(from_one(y)?, from_one(x)?))
}

/// `None` if it makes no difference here, or its value is no whole number.
fn setting(text: &str) -> Option<Setting> {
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
            0 => Rule::FiveOrMore,
            1 => Rule::ExactlyFive,
            bits => Rule::Other(bits),
        }),
        _ => return None,
    })
}

fn first_word(text: &str) -> (&str, &str) {
    text.split_once(char::is_whitespace).map_or((text, ""), |(word, rest)| (word, rest.trim()))
}
