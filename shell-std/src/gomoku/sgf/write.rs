//! Writes a game as an SGF record.

use sgf_parse::unknown_game::Prop;
use tictactoe_core::table::Table;
use tictactoe_core::{Cell, Dense, Outcome, Player};

use super::LETTERS;
use crate::gomoku::export::ExportError;
use crate::gomoku::rule::Rule;

const GOMOKU: i64 = 4;

/// Each of the `comments` comes with the index of the move that it is about.
pub fn write(table: &Table<Dense>, comments: &[(usize, String)]) -> Result<String, ExportError> {
    let (game, rules) = (table.game(), table.game().rules());
    let size = u8::try_from(rules.size().get()).ok().filter(|&it| usize::from(it) <= LETTERS.len());
    let size = size.ok_or(ExportError::TooLargeForSgf)?;
    let root = [
        Some(Prop::FF(4)),
        Some(Prop::GM(GOMOKU)),
        Some(Prop::CA("UTF-8".into())),
        Some(Prop::SZ((size, size))),
        Some(Prop::RU(Rule::of(rules).to_string().as_str().into())),
        rules.is_swap2().then(|| Prop::ON("Swap2".into())),
        table.name(Player::X).map(|name| Prop::PB(name.into())),
        table.name(Player::O).map(|name| Prop::PW(name.into())),
        result(table).map(|result| Prop::RE(result.as_str().into())),
    ];
    // The library would write a square board as 15:15, which the format forbids.
    let text_of = |property: &Prop| match property {
        Prop::SZ((side, _)) => format!("SZ[{side}]"),
        _ => property.to_string(),
    };
    let mut record = format!("(;{}\n", String::from_iter(root.iter().flatten().map(text_of)));
    for (index, cell) in game.moves().enumerate() {
        let played = if index % 2 == 0 { Prop::B(point(cell)) } else { Prop::W(point(cell)) };
        let lines =
            comments.iter().filter(|&&(about, _)| about == index).map(|(_, it)| it.as_str());
        let comment = Some(Vec::from_iter(lines).join("\n")).filter(|text| !text.is_empty());
        let comment = comment.map(|text| Prop::C(text.as_str().into()).to_string());
        record += &format!(";{played}{}\n", comment.unwrap_or_default());
    }
    Ok(record + ")\n")
}

fn point(cell: Cell) -> String {
    let letter = |line: u16| LETTERS.chars().nth(usize::from(line) - 1);
    [cell.column, cell.row].into_iter().filter_map(letter).collect()
}

fn result(table: &Table<Dense>) -> Option<String> {
    let how = match table.game().is_over() {
        true => "",
        false if table.out_of_time().is_some() => "T",
        false => "R",
    };
    Some(match table.outcome()? {
        Outcome::Tie => "0".into(),
        Outcome::Win(Player::X) => format!("B+{how}"),
        Outcome::Win(_) => format!("W+{how}"),
    })
}
