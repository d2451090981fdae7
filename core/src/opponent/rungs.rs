//! How much each level sees. To space them, play matches: see `tests/examples`.

use crate::seat::Level;

/// How a level that needs no search falls short of `normal`.
#[derive(Clone, Copy)]
pub(super) struct Eyesight {
    /// On each move, the chance in 100 that it overlooks all rows, and likewise all columns. For
    /// either kind of diagonal it is half as much again. If it overlooks all four, it plays as `easy`.
    pub(super) overlooks: u8,
    /// Whether it sees another's line that lacks one mark every time, and not just as often as `easy`.
    pub(super) always_blocks: bool,
}

impl Eyesight {
    pub(super) const fn of(level: Level) -> Option<Self> {
        let (overlooks, always_blocks) = match level {
            Level::Two => (66, false),
            Level::Three => (43, true),
            Level::Four => (17, true),
            _ => return None,
        };
        Some(Self { overlooks, always_blocks })
    }
}

/// How a level that searches falls short of `hard`.
#[derive(Clone, Copy)]
pub(super) struct Effort {
    /// The most positions for a move, by alpha-beta and by Monte Carlo tree search.
    pub(super) positions: [u32; 2],
    /// How far apart its errors in judging positions can be, in points of score.
    pub(super) blur: u16,
}

impl Effort {
    pub(super) const FULL: Self = Self { positions: [u32::MAX; 2], blur: 8 };

    pub(super) const fn of(level: Level) -> Self {
        let (positions, blur) = match level {
            Level::Six => ([20, 2_000], 1_500),
            Level::Seven => ([100, 6_000], 400),
            Level::Eight => ([800, 20_000], 100),
            Level::Nine => ([10_000, 60_000], 30),
            _ => return Self::FULL,
        };
        Self { positions, blur }
    }
}
