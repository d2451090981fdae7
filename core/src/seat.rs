//! Who plays each symbol: a person or the computer.

use core::fmt;

use crate::bare::Bare;
use crate::player::{MAX_PLAYERS, Player};
use crate::rules::PlayerCount;

/// How well the computer plays. It displays and parses as its name in lower case.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
pub enum Level {
    /// Takes a win and plays near the action, but overlooks things.
    Easy,
    /// Makes and stops double threats, with a fixed budget of work.
    #[default]
    Normal,
    /// Searches for as long as its [`Search`](crate::opponent::Search) allows.
    Hard,
}

impl Level {
    /// Every level, weakest first.
    pub const ALL: &[Self] = &[Self::Easy, Self::Normal, Self::Hard];

    /// `easy`, `normal` or `hard`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Easy => "easy",
            Self::Normal => "normal",
            Self::Hard => "hard",
        }
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// Who chooses a player's moves.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
pub enum Seat {
    /// A person.
    #[default]
    Person,
    /// The computer, at this level.
    Computer(Level),
}

/// Why a seat cannot be changed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum SeatError {
    /// The game has too few players to include this one.
    #[error("{} only plays in a game of {} or more players", Bare(*_0), Bare(_0.index() + 1))]
    NoSuchPlayer(Player),
    /// The computer would play every seat.
    #[error("at least one seat must stay with a person")]
    NoPersonLeft,
}

/// The seats of one game, at least one of them a person's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(target_arch = "arm", repr(align(4)))] // As for `Cell`.
pub(crate) struct Seats {
    count: PlayerCount,
    seats: [Seat; MAX_PLAYERS],
}

impl Seats {
    /// All zero bytes, which the easy computer is and a person is not.
    pub(crate) const BLANK: Self =
        Self { count: PlayerCount::BLANK, seats: [Seat::Computer(Level::Easy); MAX_PLAYERS] };

    pub(crate) const fn people(count: PlayerCount) -> Self {
        Self { count, seats: [Seat::Person; MAX_PLAYERS] }
    }

    pub(crate) const fn count(&self) -> PlayerCount {
        self.count
    }

    pub(crate) fn get(&self, player: Player) -> Option<Seat> {
        self.count.includes(player).then(|| self.seats[player.index()])
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = (Player, Seat)> {
        self.count.iter().zip(self.seats)
    }

    /// Whoever had O takes X, and so on round, with X's holder last.
    pub(crate) fn rotated(mut self) -> Self {
        // `rotate_left` would add most of a kilobyte to a firmware.
        for index in 1..usize::from(self.count.get()) {
            self.seats.swap(index - 1, index);
        }
        self
    }

    pub(crate) fn set(&mut self, player: Player, seat: Seat) -> Result<(), SeatError> {
        if !self.count.includes(player) {
            return Err(SeatError::NoSuchPlayer(player));
        }
        let another_person =
            self.iter().any(|(other, seat)| other != player && seat == Seat::Person);
        if seat != Seat::Person && !another_person {
            return Err(SeatError::NoPersonLeft);
        }
        self.seats[player.index()] = seat;
        Ok(())
    }
}
