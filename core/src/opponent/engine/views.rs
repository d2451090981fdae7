//! What one side sees from each free cell, along each line.
//!
//! Each direction has its own order of the spots, in which a line's cells are neighbours. So a few
//! vector instructions show a mark to all the cells of a line.

use bytemuck::{Pod, Zeroable, cast};
use wide::{i8x16, i16x16};

use super::shape::{Key, Patterns};
use super::spot::{SPOTS, STEPS, STRIDE, Spot};

/// A stretch is this many cells of a line, with a move on the one numbered [`MIDDLE`].
const STRETCH: usize = 16;
const MIDDLE: usize = STRETCH / 2;

/// The keys of a stretch in each direction.
pub(super) type Stretches = [[Key; STRETCH]; 4];

/// A wall and a mark see nothing, and their keys are 0.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(transparent)]
pub(super) struct Views([[Key; SPOTS + STRETCH]; 4]);

/// Some of the cells of a move's four stretches.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(transparent)]
pub(super) struct Watchers(u64);

/// How a mark looks from each cell of a stretch.
pub(super) struct Sight {
    /// Its bit in the cell's key.
    bit: i16x16,
    /// The rest of that half of the key. The mark is in view if the view ends in there.
    beyond: i16x16,
    /// What is left of the key of the side that made it, and of the other's.
    kept: [i16x16; 2],
    /// With no more bits than this, a key has too few marks for a threat.
    harmless_bits: u16,
}

impl Sight {
    pub(super) fn new(patterns: Patterns<'_>, win_length: u16) -> Self {
        let (reach, mut bit, mut beyond) = (patterns.reach, [0; STRETCH], [0; STRETCH]);
        for distance in 0..reach {
            let steps = usize::from(distance) + 1;
            // A cell ahead of the mark has it in the half behind.
            for (cell, shift) in [(MIDDLE + steps, 0), (MIDDLE - steps, reach + 1)] {
                bit[cell] = 1 << (distance + shift);
                beyond[cell] = (2 << (reach + shift)) - 2 * bit[cell];
            }
        }
        let all =
            i16x16::from_array(core::array::from_fn(|cell| if cell == MIDDLE { 0 } else { !0 }));
        let (bit, beyond) = (i16x16::from_array(bit), i16x16::from_array(beyond));
        Self { bit, beyond, kept: [all, all & !beyond], harmless_bits: win_length - 2 }
    }
}

impl Views {
    #[inline(always)]
    pub(super) fn get(&self, spot: Spot, direction: usize) -> Key {
        self.0[direction][place(spot, direction) + MIDDLE]
    }

    pub(super) fn set(&mut self, spot: Spot, direction: usize, key: Key) {
        self.0[direction][place(spot, direction) + MIDDLE] = key;
    }

    /// Shows a mark on `spot`, and keeps what was seen `before`. Returns the cells whose keys
    /// change, and those of them whose threats may.
    #[inline(always)]
    pub(super) fn show(
        &mut self,
        spot: Spot,
        is_own: bool,
        sight: &Sight,
        before: &mut Stretches,
    ) -> [Watchers; 2] {
        let (mut altered, mut marks) = (0, [i16x16::ZERO; 4]);
        for direction in 0..4 {
            let stretch = self.stretch(spot, direction);
            before[direction].copy_from_slice(stretch);
            let old: i16x16 = cast(before[direction]);
            let marked = old | sight.bit & !(old & sight.beyond).simd_eq(i16x16::ZERO);
            let new = marked & sight.kept[usize::from(!is_own)];
            stretch.copy_from_slice(&cast::<_, [Key; STRETCH]>(new));
            altered |= differences(old, new) << (STRETCH * direction);
            marks[direction] = if is_own { marked } else { old };
        }
        for _ in 0..sight.harmless_bits {
            marks = marks.map(|keys| keys & (keys - 1));
        }
        let crowded = (0..4).fold(0, |cells, direction| {
            cells | differences(marks[direction], i16x16::ZERO) << (STRETCH * direction)
        });
        [Watchers(altered), Watchers(altered & crowded)]
    }

    #[inline(always)]
    pub(super) fn restore(&mut self, spot: Spot, before: &Stretches) {
        for (direction, keys) in before.iter().enumerate() {
            self.stretch(spot, direction).copy_from_slice(keys);
        }
    }

    #[inline(always)]
    fn stretch(&mut self, spot: Spot, direction: usize) -> &mut [Key] {
        &mut self.0[direction][place(spot, direction)..][..STRETCH]
    }
}

/// Where `spot` comes in the order of `direction`, in which one step adds 1.
#[inline(always)]
fn place(spot: Spot, direction: usize) -> usize {
    let index = spot.index();
    match direction {
        0 => index,
        1 => index % STRIDE * STRIDE + index / STRIDE,
        // These factors are the inverses of the two diagonal steps, modulo `SPOTS`.
        2 => index.wrapping_mul(SPOTS + 1 - STRIDE) % SPOTS,
        _ => index.wrapping_mul(SPOTS - 1 - STRIDE) % SPOTS,
    }
}

/// A bit for each cell that differs.
#[inline(always)]
fn differences(left: i16x16, right: i16x16) -> u64 {
    (!i8x16::from_i16x16_saturate(left.simd_eq(right)).to_bitmask() as u16).into()
}

impl Watchers {
    #[inline(always)]
    pub(super) fn and(self, others: Self) -> Self {
        Self(self.0 | others.0)
    }

    /// Their spots, if the move is on `spot`. Its own is left out.
    #[inline(always)]
    pub(super) fn round(self, spot: Spot) -> impl Iterator<Item = Spot> {
        const OFFSETS: [i16; 4 * STRETCH] = {
            let (mut offsets, mut cell) = ([0; 4 * STRETCH], 0);
            while cell < offsets.len() {
                offsets[cell] = STEPS[cell / STRETCH] * ((cell % STRETCH) as i16 - MIDDLE as i16);
                cell += 1;
            }
            offsets
        };
        let mut cells = self.0 & !(0x0001_0001_0001_0001 << MIDDLE);
        core::iter::from_fn(move || {
            let cell = core::num::NonZero::new(cells)?.trailing_zeros();
            cells &= cells - 1;
            Some(spot.offset(OFFSETS[cell as usize]))
        })
    }
}
