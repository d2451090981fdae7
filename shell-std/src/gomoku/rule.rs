//! The rules that records name, and those that are assumed where a record is silent.

use std::fmt;

use tictactoe_core::{BoardSize, Rules};

/// Which lines win.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rule {
    /// Five or more.
    Freestyle,
    /// Exactly five.
    Standard,
    Renju,
}

/// A game that has its own rules, which cannot be played here.
#[derive(Clone, Copy, Debug, thiserror::Error)]
#[error("says that the game is {0}, and that rule cannot be played here")]
pub struct UnsupportedRule(&'static str);

const UNSUPPORTED: [&str; 5] = ["caro", "pente", "connect6", "omok", "ninuki"];
/// The words that give a rule, such as in a tournament's name. The first match counts. Renju's
/// openings stand for renju.
const WORDS: [(&str, Rule); 9] = [
    ("renju", Rule::Renju),
    ("rif", Rule::Renju),
    ("yamaguchi", Rule::Renju),
    ("soosyrv", Rule::Renju),
    ("taraguchi", Rule::Renju),
    ("standard", Rule::Standard),
    ("exact", Rule::Standard),
    ("free", Rule::Freestyle),
    ("fastgame", Rule::Freestyle),
];

impl Rule {
    pub const fn of(rules: Rules) -> Self {
        match (rules.is_renju(), rules.is_exact()) {
            (true, _) => Self::Renju,
            (_, true) => Self::Standard,
            _ => Self::Freestyle,
        }
    }

    /// The rule that a text such as `Standard2016` names, if it names one.
    pub fn named_in(text: &str) -> Result<Option<Self>, UnsupportedRule> {
        let text = text.to_ascii_lowercase();
        let has_word = |word: &str| {
            text.split(|it: char| !it.is_ascii_alphanumeric()).any(|part| part.starts_with(word))
                || word.len() > "omok".len() && text.contains(word)
        };
        match UNSUPPORTED.into_iter().find(|word| has_word(word)) {
            Some(game) => Err(UnsupportedRule(game)),
            None => Ok(WORDS.into_iter().find(|(word, _)| has_word(word)).map(|(_, rule)| rule)),
        }
    }

    /// `plain` five in a row, with this rule and perhaps with swap2.
    pub fn applied_to(self, plain: Rules, is_swap2: bool) -> Rules {
        let rules = plain.with_club_rules(self == Self::Renju, is_swap2).unwrap_or(plain);
        if self == Self::Standard { rules.exact() } else { rules }
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(self, f)
    }
}

pub fn names_swap2(text: &str) -> bool {
    text.to_ascii_lowercase().replace([' ', '-'], "").contains("swap2")
}

/// What the flags say about a record. It counts only where the record says nothing.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Assumptions {
    pub size: Option<BoardSize>,
    pub rule: Option<Rule>,
    pub is_swap2: bool,
}

impl Assumptions {
    /// Calls `play` with the rule that is `stated`, or else the assumed one. With neither, five or
    /// more win, unless only exactly five fits the moves. `tips` gets what was assumed or overruled.
    pub fn play_by_rule<T, E>(
        self,
        stated: Option<Rule>,
        play: impl Fn(Rule) -> Result<T, E>,
        tips: &mut Vec<String>,
    ) -> Result<T, E> {
        let play = |rule| play(rule).map(|played| (rule, played));
        let (rule, played) = match stated.or(self.rule) {
            Some(rule) => play(rule)?,
            None => play(Rule::Freestyle).or_else(|error| play(Rule::Standard).or(Err(error)))?,
        };
        let meaning = match rule {
            Rule::Freestyle => "five or more in a row",
            Rule::Standard => "exactly five in a row",
            Rule::Renju => "renju",
        };
        tips.extend(match (stated, self.rule) {
            (None, None) => Some(format!(
                "the record names no rule, so {meaning} is assumed; --exact or --renju gives another"
            )),
            (None, Some(_)) => Some(format!("the record names no rule, so {meaning} is assumed")),
            (Some(_), Some(flag)) if flag != rule => {
                Some(format!("the record's own rule, {meaning}, counts in place of the flag's"))
            }
            (Some(_), _) => None,
        });
        Ok(played)
    }

    /// The size that is `stated`, or else the assumed one. `tips` gets what was assumed or overruled.
    pub fn size(self, stated: Option<u16>, tips: &mut Vec<String>) -> u16 {
        let flag = self.size.map(BoardSize::get);
        let size = stated.or(flag).unwrap_or(super::USUAL_SIZE);
        tips.extend(match (stated, flag) {
            (None, None) => Some(format!(
                "the record gives no size, so {size} by {size} is assumed; --size gives another"
            )),
            (None, Some(_)) => {
                Some(format!("the record gives no size, so {size} by {size} is assumed"))
            }
            (Some(_), Some(flag)) if flag != size => {
                Some(format!("the record's own size, {size} by {size}, counts in place of --size"))
            }
            (Some(_), _) => None,
        });
        size
    }
}
