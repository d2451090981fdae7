//! Who plays each symbol: a person or the computer.

use core::fmt;

use crate::features::HAS_LEVELS;
use crate::padding::Unpadded;
use crate::player::{MAX_PLAYERS, Player};
use crate::rules::PlayerCount;
#[cfg(feature = "auto-level")]
use crate::{seed::Seed, strength::Strength};

/// A save stores `auto` as this if it has no strength, and otherwise as its tenths plus `AUTO_OFFSET`.
const AUTO: u8 = 11;
const AUTO_OFFSET: u8 = 2;
/// The level, from 1 to 10, that each stored byte from 1 to [`AUTO`] stands for.
const NUMBERS: [u8; AUTO as usize] = [1, 5, 10, 2, 3, 4, 6, 7, 8, 9, 5];

/// How well the computer plays, from 1 to 10. It displays as its [name](Self::name), and parses
/// from that or its [number](Self::number).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
#[repr(u8)]
pub enum Level {
    // No level is 0, so the compiler can store `Seat::Person` as 0. A new shell is then all zero bytes,
    // and takes no flash as a `static`.
    /// Level 1. It takes a win and plays near the action, but overlooks things.
    Easy = 1,
    /// Level 5. It makes and stops double threats, with a fixed budget of work.
    #[default]
    Normal,
    /// Level 10. It searches for as long as its [`Search`](crate::opponent::Search) allows.
    Hard,
    /// Plays as `Normal` does, but overlooks many lines, and at times a threat to win.
    Two,
    /// Overlooks fewer lines, and never a threat to win.
    Three,
    /// Overlooks a line now and then.
    Four,
    /// Searches a few positions, and misjudges them.
    Six,
    /// Searches a little further.
    Seven,
    /// Searches further still.
    Eight,
    /// Searches a small part of what `Hard` does.
    Nine,
    /// Plays at a strength between the levels, which a dialogue gets from
    /// [`Saves::auto_strength`](crate::dialogue::Saves::auto_strength). With none, it plays as `Normal`.
    /// A program without the feature `auto-level` loads it as the nearest level.
    #[cfg(feature = "auto-level")]
    Auto(Option<Strength>),
}

impl Level {
    /// Levels 1 to 10.
    #[rustfmt::skip]
    pub const ALL: [Self; 10] = [
        Self::Easy, Self::Two, Self::Three, Self::Four, Self::Normal,
        Self::Six, Self::Seven, Self::Eight, Self::Nine, Self::Hard,
    ];

    /// The level of a seat that is given to the computer with no level named.
    pub(crate) const USUAL: Self = if HAS_LEVELS { Self::Normal } else { Self::Easy };

    /// From 1 to 10. For `auto`, it is that of the nearest level.
    pub const fn number(self) -> u8 {
        match self {
            #[cfg(feature = "auto-level")]
            Self::Auto(Some(strength)) => (strength.tenths() + 5) / 10,
            _ => NUMBERS[self.stored() as usize - 1],
        }
    }

    /// `easy`, `normal`, `hard`, `auto`, or else such as `level 4`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Easy => "easy",
            Self::Two => "level 2",
            Self::Three => "level 3",
            Self::Four => "level 4",
            Self::Normal => "normal",
            Self::Six => "level 6",
            Self::Seven => "level 7",
            Self::Eight => "level 8",
            Self::Nine => "level 9",
            Self::Hard => "hard",
            #[cfg(feature = "auto-level")]
            Self::Auto(_) => "auto",
        }
    }

    /// The level that has this [number](Self::number).
    pub fn numbered(number: u16) -> Option<Self> {
        Self::ALL.get(usize::from(number).wrapping_sub(1)).copied()
    }

    /// Whether this is `auto`, and not one of the ten fixed levels.
    pub const fn is_auto(self) -> bool {
        self.stored() >= AUTO
    }

    /// Whether this level uses the engine. Without one, it plays as `Normal`.
    pub(crate) const fn searches(self) -> bool {
        self.number() > Self::Normal.number()
    }

    const fn stored(self) -> u8 {
        match self {
            Self::Easy => 1,
            Self::Normal => 2,
            Self::Hard => 3,
            Self::Two => 4,
            Self::Three => 5,
            Self::Four => 6,
            Self::Six => 7,
            Self::Seven => 8,
            Self::Eight => 9,
            Self::Nine => 10,
            #[cfg(feature = "auto-level")]
            Self::Auto(None) => AUTO,
            #[cfg(feature = "auto-level")]
            Self::Auto(Some(strength)) => strength.tenths() + AUTO_OFFSET,
        }
    }

    /// The fixed level that makes the move at `index`. At a strength of 4.3, level 5 makes three moves in
    /// ten, and level 4 the others.
    #[cfg(feature = "auto-level")]
    pub(crate) fn for_move(self, seed: Seed, index: usize) -> Self {
        let Self::Auto(strength) = self else { return self };
        let roll = (seed.mixed(!(index as u64)).0 % 10) as u8;
        let number = strength.map(|strength| (strength.tenths() + roll) / 10);
        number.and_then(|number| Self::numbered(number.into())).unwrap_or(Self::Normal)
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// Who chooses a player's moves.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
pub enum Seat {
    /// A person.
    #[default]
    Person,
    /// The computer, at this level.
    Computer(Level),
}

impl Seat {
    /// Its number in a save or a journal.
    #[doc(hidden)]
    pub const fn stored(self) -> u8 {
        match self {
            Self::Person => 0,
            Self::Computer(level) => level.stored(),
        }
    }

    #[doc(hidden)]
    pub fn from_stored(stored: u8) -> Option<Self> {
        let nearest = match stored {
            0 => return Some(Self::Person),
            1..=AUTO => NUMBERS[usize::from(stored) - 1],
            12..=102 => (stored - AUTO_OFFSET + 5) / 10,
            _ => return None,
        };
        #[cfg(feature = "auto-level")]
        if stored >= AUTO {
            return Some(Self::Computer(Level::Auto((stored - AUTO_OFFSET).try_into().ok())));
        }
        Level::numbered(nearest.into()).map(Self::Computer)
    }
}

/// Why a seat cannot be changed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum SeatError {
    /// The game has too few players to include this one.
    #[error("{} only plays in a game of {} or more players", Unpadded(*_0), Unpadded(_0.index() + 1))]
    NoSuchPlayer(Player),
    /// The computer would play every seat.
    #[error("at least one seat must stay with a person")]
    NoPersonLeft,
}

/// The seats of one game, at least one of them a person's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(target_arch = "arm", repr(align(4)))]
pub(crate) struct Seats {
    count: PlayerCount,
    seats: [Seat; MAX_PLAYERS],
}

impl Seats {
    /// All zero bytes, for a `static`.
    pub(crate) const BLANK: Self = Self::people(PlayerCount::BLANK);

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

    pub(crate) fn levels(&self) -> impl Iterator<Item = Level> {
        let seats = self.seats.iter().take(self.count.get().into());
        seats.filter_map(|&seat| if let Seat::Computer(level) = seat { Some(level) } else { None })
    }

    /// Sets the level of every seat that the computer has.
    pub(crate) fn set_level(&mut self, level: Level) {
        for seat in self.seats.iter_mut().filter(|seat| **seat != Seat::Person) {
            *seat = Seat::Computer(level);
        }
    }

    /// Replaces the strength of each `auto` seat by what `change` makes of it.
    #[cfg(feature = "auto-level")]
    pub(crate) fn change_strengths(
        &mut self,
        mut change: impl FnMut(Option<Strength>) -> Option<Strength>,
    ) {
        for seat in &mut self.seats {
            if let Seat::Computer(Level::Auto(strength)) = seat {
                *strength = change(*strength);
            }
        }
    }

    pub(crate) fn swap(&mut self, index: usize, other: usize) {
        self.seats.swap(index, other);
    }

    /// Whether `player` may have this `seat`.
    pub(crate) fn check(&self, player: Player, seat: Seat) -> Result<(), SeatError> {
        if !self.count.includes(player) {
            return Err(SeatError::NoSuchPlayer(player));
        }
        let has_other_person =
            self.iter().any(|(other, seat)| other != player && seat == Seat::Person);
        if seat == Seat::Person || has_other_person { Ok(()) } else { Err(SeatError::NoPersonLeft) }
    }

    pub(crate) fn set(&mut self, player: Player, seat: Seat) -> Result<(), SeatError> {
        self.check(player, seat).map(|()| self.seats[player.index()] = seat)
    }
}
