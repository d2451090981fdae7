//! A game as a record tells it, whatever the format, and how that becomes a table.

use tictactoe_core::table::{Change, Command, Table};
use tictactoe_core::{BoardSize, Cell, Dense, Game, MoveError, Outcome, Player, Rules};

use super::five_in_a_row;
use super::import::ImportError;
use super::rule::{Assumptions, Rule};

/// Nothing in it has been checked against the rules. Whatever the record leaves out is `None`.
#[derive(Default)]
pub struct Transcript {
    pub size: Option<u16>,
    pub rule: Option<Rule>,
    pub is_swap2: bool,
    /// X's and O's.
    pub names: [Option<String>; 2],
    pub result: Option<Outcome>,
    /// As they are written.
    pub moves: Vec<String>,
}

/// Reads one move of a format, if it is on the board.
pub type ReadCell = fn(&str, BoardSize) -> Option<Cell>;

/// A move of a record that the rules do not allow.
#[derive(Debug, thiserror::Error)]
#[error("move {number}, {}, cannot be played: {cause}", text.escape_debug())]
pub struct IllegalMove {
    number: usize,
    text: String,
    cause: MoveError,
}

impl Transcript {
    /// Plays the game. Whatever was assumed, or could not be kept, is explained in `tips`.
    pub fn into_table(
        self,
        read_cell: ReadCell,
        assumed: Assumptions,
        tips: &mut Vec<String>,
    ) -> Result<Table<Dense>, ImportError> {
        let plain = five_in_a_row(assumed.size(self.size, tips)).or(Err(ImportError::Size))?;
        let play_by = |rule: Rule| {
            let rules = rule.applied_to(plain, self.is_swap2 || assumed.is_swap2);
            match play(rules, &self.moves, read_cell) {
                // Where a forbidden move is allowed to be made, it loses the game.
                Err(IllegalMove { number, cause: MoveError::Forbidden(foul), .. })
                    if number == self.moves.len()
                        && self.result == Some(Outcome::Win(Player::O)) =>
                {
                    Ok((play(rules, &self.moves[..number - 1], read_cell)?, Some(foul)))
                }
                played => played.map(|game| (game, None)),
            }
        };
        let (game, foul) = assumed.play_by_rule(self.rule, play_by, tips)?;
        tips.extend(foul.map(|foul| format!("X's last move made {foul}, and was left out")));

        let mut table = Table::new(game);
        set_names(&mut table, self.names.each_ref().map(Option::as_deref), tips);
        tips.extend(self.result.and_then(|result| set_result(&mut table, result)));
        Ok(table)
    }
}

/// Plays `moves` in a new game.
pub fn play(
    rules: Rules,
    moves: &[String],
    read_cell: ReadCell,
) -> Result<Game<Dense>, IllegalMove> {
    let mut game = Game::new(rules);
    for (text, number) in moves.iter().zip(1..) {
        let played = read_cell(text, rules.size()).ok_or(MoveError::OffBoard);
        let played = played.and_then(|cell| game.play(cell));
        played.map_err(|cause| IllegalMove { number, text: super::excerpt(text), cause })?;
    }
    Ok(game)
}

/// Names X and O. A bad name is no reason to refuse the game, so it gets a tip.
pub fn set_names(table: &mut Table<Dense>, names: [Option<&str>; 2], tips: &mut Vec<String>) {
    for (player, text) in [Player::X, Player::O].into_iter().zip(names) {
        if let Some(Err(cause)) = text.map(|text| set_name(table, player, text)) {
            tips.push(format!("{player}'s name was left out, because {cause}"));
        }
    }
}

fn set_name(table: &mut Table<Dense>, player: Player, text: &str) -> Result<(), &'static str> {
    if text.contains(super::NOT_TEXT) {
        return Err("it is not Unicode text");
    }
    let name =
        text.parse().or(Err("it is too long or has a character that a name may not have"))?;
    let named = table.submit(Command::Name(player, Some(name)));
    named.map(drop).or(Err("the other player has the same name"))
}

/// Ends the game with `result`, unless its moves have ended it. Returns a tip, if any.
fn set_result(table: &mut Table<Dense>, result: Outcome) -> Option<String> {
    match (table.outcome(), result) {
        (Some(own), _) if own == result => None,
        (Some(own), _) => {
            Some(format!("the record says \"{result}\", but its moves give \"{own}\""))
        }
        (None, Outcome::Tie) => table.apply(Change::Tied).err().map(|error| error.to_string()),
        (None, Outcome::Win(winner)) => {
            let loser = table.game().rules().players().after(winner);
            table.apply(Change::Resigned(loser)).ok()?;
            Some(format!("the record says that {loser} lost, which is shown as a resignation"))
        }
    }
}
