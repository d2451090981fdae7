//! How one person fares against the computer.

use std::cmp::Ordering;
use std::collections::BTreeMap;

use tictactoe_core::table::Table;
use tictactoe_core::{Dense, Level, Rules};

use super::summary::{SoloGame, Summary, describe_rules};
use crate::store::History;

/// How many of the latest games are searched for the one before.
const MAX_SEARCHED: usize = 20;

/// The level to try next, if `table` is the second win or loss running at its level.
pub fn next_level(table: &Table<Dense>, earlier_games: impl FnOnce() -> History) -> Option<Level> {
    let latest = SoloGame::of(table)?;
    let step = latest.result.filter(|result| result.is_ne())? as i8;
    let previous = earlier_games()
        .take(MAX_SEARCHED)
        .filter_map(|(_, table)| SoloGame::of(&table.ok()?))
        .find(|game| game.rules == latest.rules && game.result.is_some())?;
    Level::numbered(latest.level.wrapping_add_signed(step).into()).filter(|_| previous == latest)
}

/// The results for each kind of game, the one that was played last first.
#[derive(Default)]
pub struct Progress {
    pub kinds: Vec<Results>,
}

/// The results for one kind of game.
pub struct Results {
    rules: Rules,
    /// The wins, ties and losses against each level that has been played.
    pub by_level: BTreeMap<u8, [usize; 3]>,
}

impl Progress {
    /// What to say while there are no results.
    pub const NONE_YET: &str = "No finished games against the computer yet.";

    /// Counts a game, if it is a finished one against the computer. Add the newest first.
    pub fn add(&mut self, game: &Summary) {
        let Some(SoloGame { rules, level, result: Some(result) }) = game.solo else { return };
        let index = self.kinds.iter().position(|kind| kind.rules == rules).unwrap_or_else(|| {
            self.kinds.push(Results { rules, by_level: BTreeMap::new() });
            self.kinds.len() - 1
        });
        let [wins, ties, losses] = self.kinds[index].by_level.entry(level).or_default();
        *match result {
            Ordering::Greater => wins,
            Ordering::Equal => ties,
            Ordering::Less => losses,
        } += 1;
    }
}

impl Results {
    /// Such as `3x3, 3 in a row: highest level beaten 4`.
    pub fn heading(&self) -> String {
        let mut kind = describe_rules(self.rules);
        if self.rules.players().get() > 2 {
            kind += &format!(", {} players", self.rules.players().get());
        }
        match self.by_level.iter().rfind(|(_, [wins, ..])| *wins > 0) {
            Some((level, _)) => format!("{kind}: highest level beaten {level}"),
            None => format!("{kind}: no level beaten yet"),
        }
    }
}
