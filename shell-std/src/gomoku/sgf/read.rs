//! Reads the main line of an SGF record.

use sgf_parse::go::Prop;
use sgf_parse::{SgfNode, SgfParseError};
use tictactoe_core::{BoardSize, Cell, Outcome, Player};

use super::LETTERS;
use super::prepare::{MAX_DEPTH, MAX_PARTS, PREFIX, prepare};
use crate::gomoku::import::ImportError;
use crate::gomoku::notation::NotationError;
use crate::gomoku::rule::{Rule, names_swap2};
use crate::gomoku::transcript::Transcript;
use crate::gomoku::{LINE_ENDS, USUAL_SIZE};

/// Why an SGF record is not a game of five in a row.
#[derive(Debug, thiserror::Error)]
pub enum SgfError {
    #[error("it is not valid SGF: {0}")]
    Syntax(#[from] SgfParseError),
    #[error("it is not valid SGF: {0:?} is out of place")]
    Stray(char),
    #[error("the SGF record is cut short")]
    CutShort,
    #[error("the SGF record is nested more than {MAX_DEPTH} deep")]
    TooDeep,
    #[error("the SGF record is too large: it has more than {MAX_PARTS} nodes and values")]
    TooManyParts,
    #[error(
        "it is a game of Go; if it is five in a row, change its GM[1] to GM[4], or add RU[Gomoku]"
    )]
    Go,
    #[error("its board is not square")]
    NotSquare,
    #[error("it has set-up stones, and only a game that starts from an empty board can be read")]
    SetUp,
    #[error("move {number} is out of turn; black moves first, and nobody passes")]
    OutOfTurn { number: usize },
}

/// `tips` gets what the record has that is not kept.
pub fn read(text: &str, tips: &mut Vec<String>) -> Result<Transcript, ImportError> {
    let trees = sgf_parse::go::parse(&prepare(text)?).map_err(SgfError::from)?;
    let [root] = &trees[..] else { return Err(NotationError::SeveralGames.into()) };
    let main_line = Vec::from_iter(root.main_variation().flat_map(properties));
    let value =
        |wanted| main_line.iter().find(|(name, _)| *name == wanted).map(|(_, it)| it.trim());

    let size = value("SZ").map(read_size).transpose()?;
    let rule_text = value("RU").unwrap_or_default();
    let rule = Rule::named_in(rule_text)?;
    let is_swap2 = names_swap2(rule_text) || value("ON").is_some_and(names_swap2);
    // Many programs write Go's number, or none, for five in a row too.
    let is_gomoku = rule.is_some() || is_swap2 || rule_text.to_lowercase().contains("gomoku");
    match (value("GM"), size) {
        (Some("4"), _) | (Some("1") | None, Some(USUAL_SIZE)) | (None, None) => {}
        (Some("1") | None, _) if is_gomoku => {}
        (Some("1") | None, _) => return Err(SgfError::Go.into()),
        _ => return Err(ImportError::OtherGame),
    }
    if ["AB", "AW", "AE"].into_iter().any(|name| value(name).is_some()) {
        return Err(SgfError::SetUp.into());
    }

    let mut moves = Vec::new();
    for &(name, point) in main_line.iter().filter(|(name, _)| matches!(*name, "B" | "W")) {
        let (number, point) = (moves.len() + 1, point.trim());
        if point.is_empty() || point.eq_ignore_ascii_case("tt") && size.is_none_or(|it| it < 20) {
            return Err(NotationError::Pass(number).into());
        } else if name != ["B", "W"][moves.len() % 2] {
            return Err(SgfError::OutOfTurn { number }.into());
        }
        moves.push(point.to_owned());
    }
    if root.main_variation().any(|node| node.children().nth(1).is_some()) {
        tips.push("the record has variations, and only its main line was read".into());
    }
    let name = |property| {
        let name = value(property).filter(|name| !name.is_empty())?;
        Some(name.replace("\r\n", " ").replace(LINE_ENDS, " "))
    };
    let result = value("RE").and_then(|text| read_result(text, tips));
    Ok(Transcript { size, rule, is_swap2, names: [name("PB"), name("PW")], result, moves })
}

/// The cell that a point such as `hh` means, if it is on the board.
pub fn cell_of(point: &str, size: BoardSize) -> Option<Cell> {
    // Capitals stand for lines 27 to 52, where there are such lines.
    let point = if size.get() <= 26 { point.to_ascii_lowercase() } else { point.into() };
    let mut lines = point.chars().map(|letter| Some(LETTERS.find(letter)? as u16 + 1));
    let (column, row) = (lines.next()??, lines.next()??);
    Some(Cell::new(row, column)).filter(|&cell| size.contains(cell) && lines.next().is_none())
}

/// Each value of a node, with the name of its property.
fn properties(node: &SgfNode<Prop>) -> impl Iterator<Item = (&str, &str)> {
    let named = node.properties().filter_map(|property| match property {
        Prop::Unknown(name, values) => Some((name.strip_prefix(PREFIX)?, values)),
        _ => None,
    });
    named.flat_map(|(name, values)| values.iter().map(move |value| (name, value.as_str())))
}

/// From `15` or `15:15`.
fn read_size(text: &str) -> Result<u16, ImportError> {
    let (width, height) = text.split_once(':').unwrap_or((text, text));
    if width.trim() != height.trim() {
        return Err(SgfError::NotSquare.into());
    }
    width.trim().parse().or(Err(ImportError::Size))
}

fn read_result(text: &str, tips: &mut Vec<String>) -> Option<Outcome> {
    let text = text.to_lowercase();
    match text.split(['+', ' ']).next().unwrap_or_default() {
        "b" | "black" | "1-0" => Some(Outcome::Win(Player::X)),
        "w" | "white" | "0-1" => Some(Outcome::Win(Player::O)),
        "0" | "draw" | "jigo" | "1/2-1/2" => Some(Outcome::Tie),
        "" | "?" | "void" => None,
        _ => {
            tips.push("the record's result could not be read, and was left out".into());
            None
        }
    }
}
