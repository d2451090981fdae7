//! Places in the arena, and sets of them.

/// A row of the arena with its walls is one word of a set.
pub(super) const STRIDE: usize = 32;
/// Walls as thick as a line can reach, so that no step needs a bounds test. The wall on the
/// left of a row is also the wall on the right of the row above.
pub(super) const WALL: usize = 5;
pub(super) const MAX_SIDE: usize = STRIDE - WALL;
const ROWS: usize = MAX_SIDE + 2 * WALL + 1;
pub(super) const SPOTS: usize = ROWS * STRIDE;

/// How far apart neighbours are, in each of the four directions.
pub(super) const STEPS: [isize; 4] = [1, STRIDE as isize, STRIDE as isize + 1, STRIDE as isize - 1];

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Spot(pub(super) u16);

impl Spot {
    /// In a wall, so never a move.
    pub(super) const NONE: Self = Self(0);

    /// Counting from 0, inside the walls.
    pub(super) fn new(row: usize, column: usize) -> Self {
        Self(((row + WALL) * STRIDE + column + WALL) as u16)
    }

    pub(super) fn row_and_column(self) -> (usize, usize) {
        (self.index() / STRIDE - WALL, self.index() % STRIDE - WALL)
    }

    #[inline]
    pub(super) fn index(self) -> usize {
        self.0.into()
    }

    #[inline]
    pub(super) fn offset(self, offset: isize) -> Self {
        Self(self.0.wrapping_add_signed(offset as i16))
    }
}

#[derive(Clone, Copy)]
pub(super) struct SpotSet([u64; SPOTS / 64]);

impl SpotSet {
    pub(super) const EMPTY: Self = Self([0; SPOTS / 64]);

    #[inline]
    pub(super) fn contains(&self, spot: Spot) -> bool {
        self.0[spot.index() / 64] >> (spot.index() % 64) & 1 == 1
    }

    #[inline]
    pub(super) fn insert(&mut self, spot: Spot) {
        self.0[spot.index() / 64] |= 1 << (spot.index() % 64);
    }

    #[inline]
    pub(super) fn toggle(&mut self, spot: Spot) {
        self.0[spot.index() / 64] ^= 1 << (spot.index() % 64);
    }

    #[inline]
    pub(super) fn iter(&self) -> impl Iterator<Item = Spot> {
        let (mut word, mut bits) = (0, self.0[0]);
        core::iter::from_fn(move || {
            while bits == 0 {
                word += 1;
                bits = *self.0.get(word)?;
            }
            let spot = Spot(word as u16 * 64 + bits.trailing_zeros() as u16);
            bits &= bits - 1;
            Some(spot)
        })
    }
}
