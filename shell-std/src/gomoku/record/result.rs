//! The last line that Gomocup's judge adds to a record, such as `2,Standard1`.
//!
//! The text is the tournament's name, which contains its rule. The number is 0 for a tie, 1 if the
//! player who moved first *after the opening* won, and 2 if the other did. So 1 is not always X.
//! `export` also writes -1, for a game that is still in play.

use tictactoe_core::table::{Change, Command, Table};
use tictactoe_core::{Dense, Outcome, Player};

use crate::gomoku::rule::{Rule, UnsupportedRule, names_swap2};

pub struct ResultLine {
    /// The line's number in the file.
    pub number: usize,
    /// `None` if the tournament's name contains no known rule.
    pub rule: Result<Option<Rule>, UnsupportedRule>,
    pub is_swap2: bool,
    result: i8,
}

impl ResultLine {
    pub fn parse(text: &str, number: usize) -> Option<Self> {
        let (result, tournament) = text.split_once(',')?;
        let result = result.trim().parse().ok()?;
        let (rule, is_swap2) = (Rule::named_in(tournament), names_swap2(tournament));
        let line = Self { number, rule, is_swap2, result };
        tournament.contains(char::is_alphabetic).then_some(line)
    }

    /// Ends the game as this line says, unless its moves have ended it. Returns a tip, if any.
    pub fn finish(
        &self,
        table: &mut Table<Dense>,
        opening_length: Option<usize>,
    ) -> Option<String> {
        if table.outcome().is_some() || self.result == -1 {
            return None;
        }
        // The judge ends a game early only when the player to move runs out of time or crashes.
        let loser = table.game().turn();
        let result_if_forfeited = opening_length.and_then(|opening_length| {
            let moves_after_opening = table.game().move_count().checked_sub(opening_length)?;
            Some(if moves_after_opening % 2 == 1 { 1 } else { 2 })
        });
        if self.result == 0 && table.submit(Command::Tie).is_ok() {
            None
        } else if Some(self.result) == result_if_forfeited
            && table.apply(Change::Resigned(loser)).is_ok()
        {
            Some(format!("the record says that {loser} lost, which is shown as a resignation"))
        } else {
            Some(
                "it is unclear who won by the record's result, so the game is still in play".into(),
            )
        }
    }
}

/// The line with its line end, or `None` if the moves alone give the rule and the result.
pub fn write(table: &Table<Dense>) -> Option<String> {
    let rules = table.game().rules();
    let (rule, opening) = (Rule::of(rules), if rules.is_swap2() { " Swap2" } else { "" });
    let result = match table.outcome() {
        None => -1,
        Some(Outcome::Tie) => 0,
        Some(Outcome::Win(Player::X)) => 1,
        Some(Outcome::Win(_)) => 2,
    };
    let is_needed = rules.variant() != 0 || table.outcome() != table.game().outcome();
    is_needed.then(|| format!("{result},{rule}{opening}\n"))
}
