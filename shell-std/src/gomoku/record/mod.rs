//! Piskvork's `.psq` game records.
//!
//! ```text
//! Piskvorky 15x15, 0:0, 0   the board, each seat's level (0 for a person), the starting seat
//! 8,8,250                   one line a move: column, row and milliseconds
//! homo-Mia                  the first seat's name
//! pbrain-pela.exe           the second seat's name
//! -1                        an error code (-1 for none)
//! 1,Standard                the result and the rule, which Gomocup's judge adds
//! ```
//!
//! Everything after the moves is optional.

mod names;
mod parse;
mod result;

use tictactoe_core::table::Table;
use tictactoe_core::{Dense, Game, MoveError, Outcome, Player, Rules};

use super::rule::{Assumptions, Rule};
use super::transcript::set_names;
use parse::{HEADER_WORD, LineError, MoveLine, Record};
pub use parse::{RecordError, is_record};

/// Reads a record. Whatever was assumed, or could not be kept as it was, is explained in `tips`.
pub fn read(
    text: &str,
    assumed: Assumptions,
    tips: &mut Vec<String>,
) -> Result<Table<Dense>, RecordError> {
    let record = Record::parse(text)?;
    assumed.size(Some(record.rules.size().get()), tips);
    let line = record.result_line.as_ref();
    let stated = line.map(|line| line.rule.map_err(|it| LineError::Rule(it).at(line.number)));
    let is_swap2 = assumed.is_swap2 || line.is_some_and(|line| line.is_swap2);
    let play_by = |rule: Rule| replay(&record, rule.applied_to(record.rules, is_swap2));
    let (mut table, more_tips) =
        assumed.play_by_rule(stated.transpose()?.flatten(), play_by, tips)?;
    tips.extend(more_tips);

    let mut names = names::read(record.name_lines);
    names.rotate_left(record.starting_seat);
    set_names(&mut table, names, tips);
    Ok(table)
}

/// Writes a game of five in a row for two.
pub fn write(table: &Table<Dense>) -> String {
    let size = table.game().rules().size().get();
    let mut record = format!("{HEADER_WORD} {size}x{size}, 0:0, 0\n");
    record.extend(table.game().moves().map(|cell| format!("{},{},0\n", cell.column, cell.row)));
    let names =
        [Player::X, Player::O].map(|player| table.name(player).map(|name| name.to_string()));
    let result_line = result::write(table);
    // Piskvork would run a result line as a program if no name lines came before it.
    if names.iter().any(Option::is_some) || result_line.is_some() {
        record += &names::write(names);
        record += "-1\n";
        record.extend(result_line);
    }
    record
}

/// The game with its result, and any tips about that.
fn replay(record: &Record<'_>, rules: Rules) -> Result<(Table<Dense>, Vec<String>), RecordError> {
    let mut game = Game::new(rules);
    let refused = record.moves.iter().find_map(|line| Some((line, game.play(line.cell).err()?)));
    let mut table = Table::new(game);
    let result_line = record.result_line.as_ref();
    let tip = result_line.and_then(|line| line.finish(&mut table, record.opening_length()));
    let is_last = |line: &MoveLine| record.moves.last().is_some_and(|it| it.number == line.number);
    let foul_tip = match refused {
        None => None,
        // A tournament's judge lets a forbidden move be made, and it loses the game.
        Some((line, MoveError::Forbidden(foul)))
            if is_last(line) && table.outcome() == Some(Outcome::Win(Player::O)) =>
        {
            Some(format!("X's last move made {foul}, and was left out"))
        }
        Some((line, error)) => return Err(LineError::IllegalMove(error).at(line.number)),
    };
    Ok((table, foul_tip.into_iter().chain(tip).collect()))
}
