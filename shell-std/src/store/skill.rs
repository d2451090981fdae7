//! How well the player does at each kind of game: the strength of `auto`, and the practice so far.

use std::cmp::Ordering;

use serde::{Deserialize, Serialize};
use tictactoe_core::{Rules, Strength};

use super::toml_file::TomlFile;

/// How many tenths of a level `auto` moves after a game.
const STEP: i8 = 2;
/// In a run of wins or of losses, each game moves it a tenth more than the last, up to this many more.
const MAX_EXTRA: i8 = 3;

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Skills {
    pub games: Vec<Skill>,
}

impl TomlFile for Skills {
    const NAME: &str = "skill.toml";
    const IF_DAMAGED: &str = "auto and the puzzles start from the easiest again";
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Skill {
    pub rules: Rules,
    /// `None` until a game against `auto` has been finished.
    pub auto: Option<AutoLevel>,
    #[serde(default)]
    pub practice: PracticeScore,
}

impl Skills {
    pub fn of(&self, rules: Rules) -> Skill {
        let new = Skill { rules, auto: None, practice: PracticeScore::default() };
        self.games.iter().find(|skill| skill.rules == rules).copied().unwrap_or(new)
    }

    /// The skill at these rules, to change. It is moved to the front of the list, as the latest played.
    pub fn of_mut(&mut self, rules: Rules) -> &mut Skill {
        let skill = self.of(rules);
        self.games.retain(|skill| skill.rules != rules);
        self.games.insert_mut(0, skill)
    }
}

/// The level `auto`, as it stands between two games.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct AutoLevel {
    pub strength: Strength,
    /// How many games running the person has won. For losses it is negative.
    pub streak: i8,
}

impl Default for AutoLevel {
    fn default() -> Self {
        Self { strength: Strength::MIN, streak: 0 }
    }
}

impl AutoLevel {
    /// After a game. The `result` is `Greater` if the person won.
    #[must_use]
    pub fn after(self, result: Ordering) -> Self {
        let sign = result as i8;
        let earlier = self.streak.saturating_mul(sign).clamp(0, MAX_EXTRA);
        Self { strength: self.strength.plus(sign * (STEP + earlier)), streak: sign * (earlier + 1) }
    }
}

#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct PracticeScore {
    /// It goes up with each new puzzle that is solved unaided, and down with each that is failed.
    pub difficulty: u8,
    pub tried: u32,
    pub solved: u32,
    /// The most moves of any win that has been solved.
    pub longest_win: u8,
}
