//! What a table holds besides its game, and a save can hold too.

use crate::name::Name;
use crate::outcome::Outcome;
use crate::player::{MAX_PLAYERS, Player};
use crate::rules::PlayerCount;
use crate::score::Score;

#[derive(Clone, PartialEq, Eq)]
#[repr(C)]
pub(crate) struct Series {
    /// How many moves can be redone. They are parked past the end of the game.
    pub(crate) undone: usize,
    pub(crate) agreement: Agreement,
    /// Of the games before this one.
    pub(crate) earlier_score: Score,
    pub(crate) names: [Option<Name>; MAX_PLAYERS],
}

/// How the players have ended a game that the rules had not.
#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(u8)] // So that `None` is zero bytes.
pub(crate) enum Agreement {
    None,
    Tie,
    /// One of two.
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

impl Series {
    pub(crate) const NEW: Self = Self {
        undone: 0,
        agreement: Agreement::None,
        earlier_score: Score::NONE,
        names: [None; MAX_PLAYERS],
    };

    /// Whoever had O has X, and so on round.
    pub(crate) fn rotate(&mut self, players: PlayerCount) {
        for index in 1..players.get().into() {
            self.earlier_score.wins.swap(index - 1, index);
            self.names.swap(index - 1, index);
        }
    }
}
