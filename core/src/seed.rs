//! The only source of variety in the core.

/// Decides between moves that the computer finds equally good.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(transparent))]
pub struct Seed(pub u64);

impl Seed {
    /// For a rematch. It takes half the bytes, which leaves a journal room for the score.
    pub(crate) const fn shortened(self) -> Self {
        Self(self.0 >> 32)
    }

    /// An unrelated seed for each `salt`, by the SplitMix64 output function.
    #[inline]
    pub(crate) const fn mixed(self, salt: u64) -> Self {
        let mut bits =
            self.0.wrapping_add(salt.wrapping_add(1).wrapping_mul(0x9E37_79B9_7F4A_7C15));
        bits = (bits ^ (bits >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        bits = (bits ^ (bits >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
        Self(bits ^ (bits >> 31))
    }
}
