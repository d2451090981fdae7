//! What a table holds besides its game: the score, the names, the clocks, the opening, and how the game was ended.

#[cfg(feature = "club")]
use crate::club::swap2::Opening;
use crate::name::Names;
use crate::outcome::Outcome;
use crate::player::{MAX_PLAYERS, Player};
use crate::rules::PlayerCount;

#[derive(Clone, PartialEq, Eq)]
#[repr(C)]
pub(crate) struct Series {
    /// How many moves can be redone. They stay in the game's history, past its end.
    pub(crate) undone: usize,
    pub(crate) agreement: Agreement,
    /// The score of the games before this one.
    pub(crate) earlier_score: Score,
    pub(crate) names: Names,
    #[cfg(feature = "clocks")]
    pub(crate) clocks: Option<crate::clock::Clocks>,
    #[cfg(feature = "club")]
    pub(crate) opening: Opening,
}

impl Series {
    pub(crate) const NEW: Self = Self {
        undone: 0,
        agreement: Agreement::None,
        earlier_score: Score::NONE,
        names: Names::NONE,
        #[cfg(feature = "clocks")]
        clocks: None,
        #[cfg(feature = "club")]
        opening: Opening::START,
    };

    /// Assigning `NEW` instead would put a copy of it in a firmware's flash.
    pub(crate) fn clear(&mut self) {
        (self.undone, self.agreement, self.earlier_score) = (0, Agreement::None, Score::NONE);
        self.names.clear();
        #[cfg(feature = "clocks")]
        self.clocks.take();
        #[cfg(feature = "club")]
        {
            self.opening = Opening::START;
        }
    }
}

/// How the players have ended a game that no line or full board had ended.
#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(u8)] // So that `None` is zero bytes.
pub(crate) enum Agreement {
    None,
    Tie,
    /// This one of two players gave up, or ran out of time.
    Resignation(Player),
}

impl Agreement {
    pub(crate) const fn outcome(self) -> Option<Outcome> {
        match self {
            Self::None => None,
            Self::Tie => Some(Outcome::Tie),
            Self::Resignation(player) => Some(Outcome::Win(PlayerCount::TWO.after(player))),
        }
    }
}

/// The results of a series: a game and its rematches. After a swap, wins stay with the person.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Score {
    pub(crate) wins: [u32; MAX_PLAYERS],
    pub(crate) ties: u32,
}

impl Score {
    const NONE: Self = Self { wins: [0; MAX_PLAYERS], ties: 0 };

    /// The games won by whoever plays `player` now.
    pub const fn wins(&self, player: Player) -> u32 {
        self.wins[player.index()]
    }

    /// The games tied.
    pub const fn ties(&self) -> u32 {
        self.ties
    }

    /// The score with one more game counted, if that game is over.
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
