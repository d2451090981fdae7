//! The opening swap2: who places each of the first marks, and who then takes which side.
//!
//! The first player places X, O and X. The second takes a side, or places O and X and lets the first
//! player take one. Seats are named by their symbols, so the first player sits at X until a swap.

use core::fmt;

use crate::player::Player;

/// How many marks the first player places.
pub(crate) const FIRST_MARKS: usize = 3;
/// How many marks there are once the second player has placed more.
pub(crate) const ALL_MARKS: usize = 5;

/// An answer to "Which side do you take?" in swap2. It displays as it is typed: `X`, `O` or `M`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
pub enum Choice {
    /// The player takes X.
    X,
    /// The player takes O, and so moves next.
    O,
    /// The second player places two more marks, and lets the first choose.
    MoreMarks,
}

impl Choice {
    /// All three.
    pub const ALL: [Self; 3] = [Self::X, Self::O, Self::MoreMarks];

    pub(crate) const fn letter(self) -> &'static str {
        match self {
            Self::X => "X",
            Self::O => "O",
            Self::MoreMarks => "M",
        }
    }
}

impl fmt::Display for Choice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.letter())
    }
}

/// The choices that have been made.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Opening {
    pub(crate) has_more_marks: bool,
    pub(crate) is_decided: bool,
    /// Whether the first player has ended up with O.
    pub(crate) is_swapped: bool,
}

impl Opening {
    pub(crate) const START: Self =
        Self { has_more_marks: false, is_decided: false, is_swapped: false };

    /// How many marks are on the board when a side is taken.
    pub(crate) const fn marks(self) -> usize {
        if self.has_more_marks { ALL_MARKS } else { FIRST_MARKS }
    }

    /// The seat of whoever places the mark at `index`, if that mark is part of the opening.
    pub(crate) fn placer(self, index: usize) -> Option<Player> {
        (index < self.marks()).then(|| self.seat(index < FIRST_MARKS))
    }

    /// The seat of whoever chooses when there are so many `marks`, if anybody does or did.
    pub(crate) fn chooser(self, marks: usize) -> Option<Player> {
        (marks == FIRST_MARKS || marks == self.marks()).then(|| self.seat(marks > FIRST_MARKS))
    }

    /// Whether the choice that is due at so many `marks` has been made.
    pub(crate) const fn has_chosen_at(self, marks: usize) -> bool {
        marks == self.marks() && self.is_decided || marks == FIRST_MARKS && self.has_more_marks
    }

    /// After the choice that is open.
    pub(crate) fn after(self, choice: Choice) -> Self {
        let others_side = if self.has_more_marks { Choice::O } else { Choice::X };
        match choice {
            Choice::MoreMarks => Self { has_more_marks: true, ..self },
            _ => Self { is_decided: true, is_swapped: choice == others_side, ..self },
        }
    }

    /// Without the choices that were made at so many `marks` or later.
    pub(crate) const fn before(self, marks: usize) -> Self {
        if marks > self.marks() {
            self
        } else {
            Self { has_more_marks: self.has_more_marks && marks > FIRST_MARKS, ..Self::START }
        }
    }

    /// For a game that has so many `marks`. If it has gone past a choice, nobody changed sides there.
    pub(crate) const fn settled(self, marks: usize) -> Self {
        Self { is_decided: self.is_decided || marks > self.marks(), ..self }
    }

    /// Whether `later` has every choice that this has.
    pub(crate) fn leads_to(self, later: Self) -> bool {
        [0, ALL_MARKS, usize::MAX].iter().any(|&marks| later.before(marks) == self)
    }

    /// Its number in a save.
    pub(crate) const fn stored(self) -> u32 {
        self.has_more_marks as u32 | (self.is_decided as u32) << 1 | (self.is_swapped as u32) << 2
    }

    pub(crate) fn from_stored(number: u32) -> Option<Self> {
        let [has_more_marks, is_decided, is_swapped] = [1, 2, 4].map(|bit| number & bit != 0);
        let is_valid = number < 8 && (is_decided || !is_swapped);
        is_valid.then_some(Self { has_more_marks, is_decided, is_swapped })
    }

    /// The present seat of the first player, or else of the second.
    fn seat(self, is_first_player: bool) -> Player {
        if is_first_player == self.is_swapped { Player::O } else { Player::X }
    }
}
