//! Places in the searched part of the board, and sets of them.

use bytemuck::{Pod, Zeroable};

pub(super) const STRIDE: usize = 32;
/// A wall runs all round, so that no step needs a bounds test.
pub(super) const MAX_SIDE: u16 = STRIDE as u16 - 2;
pub(super) const SPOTS: usize = STRIDE * STRIDE;

/// How far apart neighbours are, in each of the four directions.
pub(super) const STEPS: [i16; 4] = [1, STRIDE as i16, STRIDE as i16 + 1, STRIDE as i16 - 1];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub(super) struct Spot(pub(super) u16);

impl Spot {
    /// In a wall, so never a move.
    pub(super) const NONE: Self = Self(0);

    /// Counting from 0, inside the walls.
    pub(super) fn new(row: u16, column: u16) -> Self {
        Self((row + 1) * STRIDE as u16 + column + 1)
    }

    pub(super) fn row_and_column(self) -> (u16, u16) {
        (self.0 / STRIDE as u16 - 1, self.0 % STRIDE as u16 - 1)
    }

    /// Always below [`SPOTS`], in a way that the compiler can see.
    #[inline]
    pub(super) fn index(self) -> usize {
        usize::from(self.0) % SPOTS
    }

    #[inline]
    pub(super) fn offset(self, offset: i16) -> Self {
        Self(self.0.wrapping_add_signed(offset))
    }

    /// How many rows and columns apart two spots are.
    #[inline]
    pub(super) fn distance(self, other: Self) -> (usize, usize) {
        let (own, other) = (self.index(), other.index());
        ((own / STRIDE).abs_diff(other / STRIDE), (own % STRIDE).abs_diff(other % STRIDE))
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct SpotSet {
    words: [u64; SPOTS / 64],
}

impl SpotSet {
    pub(super) const EMPTY: Self = Self { words: [0; SPOTS / 64] };

    #[inline]
    pub(super) fn insert(&mut self, spot: Spot) {
        self.words[spot.index() / 64] |= 1 << (spot.index() % 64);
    }

    #[inline]
    pub(super) fn set(&mut self, spot: Spot, is_member: bool) {
        let (word, bit) = (&mut self.words[spot.index() / 64], spot.index() % 64);
        *word = *word & !(1 << bit) | u64::from(is_member) << bit;
    }

    pub(super) fn len(&self) -> usize {
        self.words.iter().map(|word| word.count_ones() as usize).sum()
    }

    pub(super) fn clear(&mut self) {
        *self = Self::EMPTY;
    }

    #[inline]
    pub(super) fn contains(&self, spot: Spot) -> bool {
        self.words[spot.index() / 64] >> (spot.index() % 64) & 1 == 1
    }

    /// The first member after `spot`. It lets a loop change the set and put it back.
    #[inline]
    pub(super) fn next_after(&self, spot: Spot) -> Option<Spot> {
        let mut word = spot.index() / 64;
        let mut bits = self.words[word] & !1 << (spot.index() % 64);
        while bits == 0 {
            word += 1;
            bits = *self.words.get(word)?;
        }
        Some(Spot(word as u16 * 64 + bits.trailing_zeros() as u16))
    }

    #[inline]
    pub(super) fn iter(&self) -> impl Iterator<Item = Spot> {
        let (mut word, mut bits) = (0, self.words[0]);
        core::iter::from_fn(move || {
            while bits == 0 {
                word += 1;
                bits = *self.words.get(word)?;
            }
            let spot = Spot(word as u16 * 64 + bits.trailing_zeros() as u16);
            bits &= bits - 1;
            Some(spot)
        })
    }
}
