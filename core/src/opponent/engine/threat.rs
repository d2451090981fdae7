//! What the four lines that cross in a free cell would force together.

use bytemuck::{Pod, Zeroable};

/// The most that a mark on the cell would force, weakest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Threat {
    None,
    OpenThree,
    TwoThrees,
    Four,
    FourAndThree,
    /// An open four, or two fours.
    Fork,
    Win,
}

pub(super) const THREATS: usize = Threat::Win as usize + 1;

/// The sum over a cell's lines of numbers so spaced that the sum tells the threat.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub(super) struct Tally(pub(super) u8);

impl Tally {
    pub(super) const NONE: Self = Self(0);
    pub(super) const OPEN_THREE: Self = Self(1);
    pub(super) const FOUR: Self = Self(5);
    pub(super) const OPEN_FOUR: Self = Self(10);
    pub(super) const FIVE: Self = Self(41);

    #[inline]
    pub(super) fn threat(self) -> Threat {
        const BY_TALLY: [Threat; 256] = {
            let (mut threats, mut tally) = ([Threat::None; 256], 1);
            while tally < threats.len() {
                threats[tally] = match tally {
                    1 => Threat::OpenThree,
                    2..5 => Threat::TwoThrees,
                    5 => Threat::Four,
                    6..10 => Threat::FourAndThree,
                    10..41 => Threat::Fork,
                    _ => Threat::Win,
                };
                tally += 1;
            }
            threats
        };
        BY_TALLY[usize::from(self.0)]
    }
}
