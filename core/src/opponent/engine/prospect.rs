//! What a player can expect of a position: a proven result, or an estimate.

use core::fmt;

use super::alpha_beta::SearchResult;
use super::score::{DECIDED, Score, WON};
use crate::outcome::Outcome;

/// A score this much higher makes the odds e times as good. It is fitted to games of self-play,
/// and `tests/examples/coach` checks it on others.
const SCORE_PER_LOG_ODDS: Score = 400;

/// A player's expected share of a game of two, in which a tie counts half. It displays as `55%`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Chances(u8);

impl Chances {
    pub(super) const EVEN: Self = Self(50);

    /// From 0 to 100. An estimate is never at either end.
    pub const fn percent(self) -> u8 {
        self.0
    }

    /// The other player's chances.
    #[must_use]
    pub const fn flipped(self) -> Self {
        Self(100 - self.0)
    }

    pub(super) fn estimated(percent: i32) -> Self {
        Self(percent.clamp(1, 99) as u8)
    }

    pub(super) fn of(score: Score) -> Self {
        /// The logistic curve in thousandths, at each half of a unit.
        const CURVE: [i32; 12] = [500, 622, 731, 818, 881, 924, 953, 971, 982, 989, 993, 996];
        const STEP: Score = SCORE_PER_LOG_ODDS / 2;
        let lead = score.abs().min(10 * STEP);
        let [below, above] = [0, 1].map(|next| CURVE[(lead / STEP) as usize + next]);
        let ahead = Self::estimated((below + (above - below) * (lead % STEP) / STEP + 5) / 10);
        if score < 0 { ahead.flipped() } else { ahead }
    }
}

impl fmt::Display for Chances {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}%", self.0)
    }
}

/// What a player can expect. It displays as `a win in 3 moves`, `about 55%` and so on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Prospect {
    /// It is proven that the player can force a win.
    Win {
        /// The most moves of their own that it takes, this one and the last included.
        moves: u8,
    },
    /// It is proven that best play ends in a tie.
    Tie,
    /// It is proven that the other player can force a win.
    Loss {
        /// The most moves of the other's that it takes.
        moves: u8,
    },
    /// An estimate. Only games of two players with 3 to 10 in a row have estimates.
    About(Chances),
    /// Nothing is proven, and there is no estimate.
    Unknown,
}

impl Prospect {
    /// The player's chances, whether they are proven or estimated.
    pub const fn chances(self) -> Option<Chances> {
        match self {
            Self::Win { .. } => Some(Chances(100)),
            Self::Tie => Some(Chances::EVEN),
            Self::Loss { .. } => Some(Chances(0)),
            Self::About(chances) => Some(chances),
            Self::Unknown => None,
        }
    }

    /// Whether it is a win, a tie or a loss.
    pub const fn is_proven(self) -> bool {
        !matches!(self, Self::About(_) | Self::Unknown)
    }

    pub(super) fn of(result: SearchResult) -> Self {
        let moves = ((WON - result.score.abs() + 1) / 2) as u8;
        match result.score {
            score if score > DECIDED => Self::Win { moves },
            score if score < -DECIDED => Self::Loss { moves },
            _ if result.is_exact => Self::Tie,
            score => Self::About(Chances::of(score)),
        }
    }

    /// The same prospect, for the player who made the move that led to this position.
    pub(crate) const fn for_previous_mover(self) -> Self {
        match self {
            Self::Win { moves } => Self::Loss { moves },
            Self::Loss { moves } => Self::Win { moves: moves + 1 },
            Self::About(chances) => Self::About(chances.flipped()),
            Self::Tie | Self::Unknown => self,
        }
    }

    /// The prospect of whoever would move next in a game that has this `outcome`.
    pub(crate) const fn of_ended_game(outcome: Outcome) -> Self {
        match outcome {
            Outcome::Tie => Self::Tie,
            Outcome::Win(_) => Self::Loss { moves: 0 },
        }
    }

    /// For a move that the search ranked below `best`: an estimate is lowered to the chances of that
    /// move, if it is higher.
    pub(crate) fn at_most(self, best: Self) -> Self {
        match self {
            Self::About(_) if best != Self::Unknown && self.percent() > best.percent() => {
                Self::About(Chances::estimated(best.percent().into()))
            }
            _ => self,
        }
    }

    /// The same prospect as an estimate, for when its proof does not hold.
    pub(crate) fn unproven(self) -> Self {
        self.chances().map_or(self, |chances| Self::About(Chances::estimated(chances.0.into())))
    }

    /// The chances in percent, or 50 if they are unknown.
    pub(crate) fn percent(self) -> i16 {
        self.chances().unwrap_or(Chances::EVEN).0.into()
    }
}
