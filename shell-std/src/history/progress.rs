//! How one person fares against the computer.

use std::cmp::Ordering;
use std::collections::BTreeMap;

use tictactoe_core::table::Table;
use tictactoe_core::{Dense, Level, Rules};

use super::summary::{SoloGame, Summary, describe_rules};
use crate::store::{History, PracticeScore, Skill, Skills, Store};

/// How many of the latest games are searched for the one before.
const MAX_SEARCHED: usize = 20;

/// The level to try next, if `table` is the second win or loss running at its level. After `auto`, it is
/// `auto` with the strength of a whole level up or down.
pub fn next_level(table: &Table<Dense>, earlier_games: impl FnOnce() -> History) -> Option<Level> {
    let latest = SoloGame::of(table)?;
    let step = latest.result.filter(|result| result.is_ne())? as i8;
    let previous = earlier_games()
        .take(MAX_SEARCHED)
        .filter_map(|(_, table)| SoloGame::of(&table.ok()?))
        .find(|game| game.rules == latest.rules && game.result.is_some())?;
    let is_same_level =
        previous.level == latest.level || previous.level.is_auto() && latest.level.is_auto();
    let number = latest.level.number().wrapping_add_signed(step);
    match latest.level {
        _ if !is_same_level || previous.result != latest.result => None,
        Level::Auto(_) => Some(Level::Auto(Some((10 * number).try_into().ok()?))),
        _ => Level::numbered(number.into()),
    }
}

/// The results for each kind of game.
#[derive(Default)]
pub struct Progress {
    pub kinds: Vec<Results>,
    /// Why the strength of `auto` and the score at puzzles are missing, if their file could not be read.
    pub warning: Option<String>,
}

/// The results for one kind of game.
pub struct Results {
    rules: Rules,
    /// The wins, ties and losses against each level that has been played. `auto` has the number 0.
    by_level: BTreeMap<u8, [usize; 3]>,
    /// 0 if no level has been beaten.
    highest_beaten: u8,
    /// What the store knows besides the games.
    skill: Option<Skill>,
}

impl Progress {
    /// What to say while there are no results.
    pub const NONE_YET: &str = "No finished games against the computer yet.";

    /// No games yet, but what the store knows of `auto` and of practice.
    pub fn new(store: &Store) -> Self {
        let skills = store.read_toml::<Skills>();
        let warning = skills.as_ref().err().cloned();
        let results = |skill: Skill| Results { skill: Some(skill), ..Results::new(skill.rules) };
        Self { kinds: skills.unwrap_or_default().games.into_iter().map(results).collect(), warning }
    }

    /// Counts a game, if it is a finished one against the computer. Add the newest first.
    pub fn add(&mut self, game: &Summary) {
        let Some(SoloGame { rules, level, result: Some(result) }) = game.solo else { return };
        let kind = match self.kinds.iter().position(|kind| kind.rules == rules) {
            Some(index) => &mut self.kinds[index],
            None => self.kinds.push_mut(Results::new(rules)),
        };
        let row = if level.is_auto() { 0 } else { level.number() };
        // Beating `auto` at 4.7 counts as beating level 4.
        let whole_level = match level {
            Level::Auto(Some(strength)) => strength.tenths() / 10,
            _ => level.number(),
        };
        let [wins, ties, losses] = kind.by_level.entry(row).or_default();
        match result {
            Ordering::Greater => {
                *wins += 1;
                kind.highest_beaten = kind.highest_beaten.max(whole_level);
            }
            Ordering::Equal => *ties += 1,
            Ordering::Less => *losses += 1,
        }
    }
}

impl Results {
    const fn new(rules: Rules) -> Self {
        Self { rules, by_level: BTreeMap::new(), highest_beaten: 0, skill: None }
    }

    /// Such as `3x3, 3 in a row: highest level beaten 4`.
    pub fn heading(&self) -> String {
        let mut kind = describe_rules(self.rules);
        if self.rules.players().get() > 2 {
            kind += &format!(", {} players", self.rules.players().get());
        }
        match self.highest_beaten {
            0 => format!("{kind}: no level beaten yet"),
            level => format!("{kind}: highest level beaten {level}"),
        }
    }

    /// The name of each level that has been played, with the wins, ties and losses against it.
    pub fn by_level(&self) -> impl Iterator<Item = (String, [usize; 3])> {
        let name = |number| if number == 0 { "auto".into() } else { format!("level {number}") };
        self.by_level.iter().map(move |(&number, &counts)| (name(number), counts))
    }

    /// Lines about the strength of `auto`, and about practice.
    pub fn notes(&self) -> impl Iterator<Item = String> {
        let auto = self.skill.and_then(|skill| skill.auto);
        let practice = self.skill.map(|skill| skill.practice).filter(|score| score.tried > 0);
        let practice = practice.map(|PracticeScore { solved, tried, longest_win, .. }| {
            let longest = format!(", up to a win in {longest_win}");
            format!(
                "puzzles: solved {solved} of {tried}{}",
                if longest_win > 0 { &longest } else { "" }
            )
        });
        auto.map(|auto| format!("auto now plays at level {}", auto.strength))
            .into_iter()
            .chain(practice)
    }
}
