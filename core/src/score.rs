//! The results of a series: a game and its rematches.

use crate::outcome::Outcome;
use crate::player::{MAX_PLAYERS, Player};

/// How the finished games of a series ended. Wins follow their holders through a swap of seats.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Score {
    pub(crate) wins: [u32; MAX_PLAYERS],
    pub(crate) ties: u32,
}

impl Score {
    pub(crate) const NONE: Self = Self { wins: [0; MAX_PLAYERS], ties: 0 };

    /// The games won by whoever plays `player` now.
    pub const fn wins(&self, player: Player) -> u32 {
        self.wins[player.index()]
    }

    /// The games tied.
    pub const fn ties(&self) -> u32 {
        self.ties
    }

    pub(crate) fn with(mut self, outcome: Option<Outcome>) -> Self {
        let count = match outcome {
            Some(Outcome::Win(player)) => &mut self.wins[player.index()],
            Some(Outcome::Tie) => &mut self.ties,
            None => return self,
        };
        *count = count.saturating_add(1);
        self
    }
}
