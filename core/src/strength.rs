//! How well the level `auto` plays.

use core::fmt;
use core::num::NonZero;

/// A strength from level 1.0 to level 10.0, in tenths of a level. It displays as `4.3`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(into = "u8", try_from = "u8"))]
pub struct Strength(NonZero<u8>);

impl Strength {
    /// That of level 1.
    pub const MIN: Self = Self(NonZero::new(10).unwrap());
    /// That of level 10.
    pub const MAX: Self = Self(NonZero::new(100).unwrap());

    /// From 10 to 100.
    pub const fn tenths(self) -> u8 {
        self.0.get()
    }

    /// This many tenths of a level stronger, or weaker if that is negative. It stops at each end.
    #[must_use]
    pub fn plus(self, tenths: i8) -> Self {
        let sum = NonZero::new(self.tenths().saturating_add_signed(tenths));
        sum.map_or(Self::MIN, Self).clamp(Self::MIN, Self::MAX)
    }
}

/// From tenths of a level.
impl TryFrom<u8> for Strength {
    type Error = &'static str;

    fn try_from(tenths: u8) -> Result<Self, Self::Error> {
        let strength = NonZero::new(tenths).map(Self);
        strength
            .filter(|it| (Self::MIN..=Self::MAX).contains(it))
            .ok_or("a strength is from 10 to 100")
    }
}

impl From<Strength> for u8 {
    fn from(strength: Strength) -> Self {
        strength.tenths()
    }
}

impl fmt::Display for Strength {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}.{}", self.tenths() / 10, self.tenths() % 10)
    }
}
