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

use tictactoe_core::table::{Command, Table};
use tictactoe_core::{Dense, Game, Player, Rules};

use super::five_in_a_row;
use parse::{HEADER_WORD, LineError, MoveLine, Record};
pub use parse::{RecordError, is_record};
use result::Rule;

/// Why a game cannot be written as a record.
#[derive(Debug, thiserror::Error)]
pub enum ExportError {
    #[error(
        "a record holds only a game of two players and five in a row; \
         a saved game or a game code holds any game"
    )]
    NotGomoku,
    #[error(
        "a record cannot hold this game's rules and result, such as a resignation out of turn; \
         a saved game or a game code holds them"
    )]
    Lossy,
}

/// Reads a record. Whatever could not be kept as it was is explained in `tips`.
pub fn read(bytes: &[u8], tips: &mut Vec<String>) -> Result<Table<Dense>, RecordError> {
    let (text, _, has_invalid_bytes) = encoding_rs::UTF_8.decode(bytes);
    let record = Record::parse(&text)?;
    let mut table = Table::new(replay(&record, tips)?);

    let mut names = names::read(record.name_lines);
    names.rotate_left(record.starting_seat);
    for (player, text) in [Player::X, Player::O].into_iter().zip(names) {
        let Some(text) = text else { continue };
        // A bad name is no reason to refuse the game.
        if let Err(cause) = set_name(&mut table, player, text, has_invalid_bytes) {
            tips.push(format!("{player}'s name was left out, because {cause}"));
        }
    }

    if let Some(line) = &record.result_line {
        tips.extend(line.finish(&mut table, record.opening_length()));
    }
    Ok(table)
}

/// Writes a record, and checks that it reads back with the same rules and result.
pub fn write(table: &Table<Dense>) -> Result<String, ExportError> {
    let (game, rules) = (table.game(), table.game().rules());
    let size = rules.size().get();
    if five_in_a_row(size).map(Rules::exact) != Ok(rules.exact()) {
        return Err(ExportError::NotGomoku);
    }

    let mut record = format!("{HEADER_WORD} {size}x{size}, 0:0, 0\n");
    record.extend(game.moves().map(|cell| format!("{},{},0\n", cell.column, cell.row)));
    let names =
        [Player::X, Player::O].map(|player| table.name(player).map(|name| name.to_string()));
    let result_line = result::write(table);
    // Piskvork would run a result line as a program if no name lines came before it.
    if names.iter().any(Option::is_some) || result_line.is_some() {
        record += &names::write(names);
        record += "-1\n";
        record.extend(result_line);
    }

    let is_same = read(record.as_bytes(), &mut Vec::new())
        .is_ok_and(|copy| copy.game().rules() == rules && copy.outcome() == table.outcome());
    if is_same { Ok(record) } else { Err(ExportError::Lossy) }
}

/// Plays the moves under the record's rule. A record that names no rule is an exact game only if
/// play goes on after six in a row.
fn replay(record: &Record<'_>, tips: &mut Vec<String>) -> Result<Game<Dense>, RecordError> {
    let freestyle = || play(record.rules, &record.moves);
    let exact = || play(record.rules.exact(), &record.moves);
    let Some(line) = &record.result_line else { return freestyle().or_else(|_| exact()) };
    match line.rule {
        Some(Rule::Freestyle) => freestyle(),
        Some(Rule::Standard) => exact(),
        Some(Rule::Unsupported(rule)) => Err(LineError::UnsupportedRule(rule).at(line.number)),
        None => {
            tips.push(
                "The record does not name a known rule, so the rule was chosen to fit its moves"
                    .into(),
            );
            freestyle().or_else(|_| exact())
        }
    }
}

fn play(rules: Rules, moves: &[MoveLine]) -> Result<Game<Dense>, RecordError> {
    let mut game = Game::new(rules);
    for line in moves {
        game.play(line.cell).map_err(|error| LineError::IllegalMove(error).at(line.number))?;
    }
    Ok(game)
}

/// Names `player`, or returns the reason why `text` cannot be their name.
fn set_name(
    table: &mut Table<Dense>,
    player: Player,
    text: &str,
    has_invalid_bytes: bool,
) -> Result<(), &'static str> {
    if has_invalid_bytes && text.contains(char::REPLACEMENT_CHARACTER) {
        return Err("it is not Unicode text");
    }
    let name =
        text.parse().or(Err("it is too long or has a character that a name may not have"))?;
    table
        .submit(Command::Name(player, Some(name)))
        .or(Err("the other player has the same name"))?;
    Ok(())
}
