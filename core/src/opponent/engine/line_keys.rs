//! One side's line keys for every free cell, updated move by move.
//!
//! Each direction stores the squares in its own order, in which a line's cells are neighbours. A
//! few vector instructions can then add a mark to the keys of a whole line.

use bytemuck::{Pod, Zeroable, cast, cast_slice_mut};
use fearless_simd::i16x16;
use fearless_simd::prelude::*;

use super::pattern::{LineKey, Patterns};
use super::region::{SQUARES, STEPS, STRIDE, Square};

/// A segment is this many cells of a line, with the move at index [`MIDDLE`].
const SEGMENT: usize = 16;
const MIDDLE: usize = SEGMENT / 2;

/// The keys of a move's segment in each direction.
pub(super) type Segments = [[LineKey; SEGMENT]; 4];

/// The key of each square in each direction. It is 0 for a wall or a marked square.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(transparent)]
pub(super) struct LineKeys([[LineKey; SQUARES + SEGMENT]; 4]);

/// A bit for each cell of a move's four segments.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(transparent)]
pub(super) struct SegmentMask(u64);

/// The masks that add a mark to the key of each cell of a segment.
pub(super) struct MarkMasks {
    /// The mark's bit in the key.
    bit: [i16; SEGMENT],
    /// The higher bits of that half of the key. The mark is within reach if the half ends in these.
    beyond: [i16; SEGMENT],
    /// The bits that are kept in the keys of the side that moved, and in the other side's.
    kept: [[i16; SEGMENT]; 2],
    /// With no more bits than this, a key has too few marks for a threat.
    harmless_bits: u16,
}

impl MarkMasks {
    pub(super) fn new(patterns: Patterns<'_>, win_length: u16) -> Self {
        let (reach, mut bit, mut beyond) = (patterns.reach, [0; SEGMENT], [0; SEGMENT]);
        for distance in 0..reach {
            let steps = usize::from(distance) + 1;
            // A cell ahead of the mark has it in the half behind.
            for (cell, shift) in [(MIDDLE + steps, 0), (MIDDLE - steps, reach + 1)] {
                bit[cell] = 1 << (distance + shift);
                beyond[cell] = (2 << (reach + shift)) - 2 * bit[cell];
            }
        }
        let mut kept = [[!0; SEGMENT], beyond.map(|bits: i16| !bits)];
        kept.iter_mut().for_each(|kept| kept[MIDDLE] = 0);
        Self { bit, beyond, kept, harmless_bits: win_length - 2 }
    }
}

impl LineKeys {
    #[inline(always)]
    pub(super) fn get(&self, square: Square, direction: usize) -> LineKey {
        self.0[direction][line_order(square, direction) + MIDDLE]
    }

    pub(super) fn set(&mut self, square: Square, direction: usize, key: LineKey) {
        self.0[direction][line_order(square, direction) + MIDDLE] = key;
    }

    /// Adds a mark on `square`, and saves the old keys in `before`. Returns the cells whose keys
    /// changed, and those among them whose threats may have changed.
    #[inline(always)]
    pub(super) fn add_mark<S: Simd>(
        &mut self,
        simd: S,
        square: Square,
        is_own: bool,
        masks: &MarkMasks,
        before: &mut Segments,
    ) -> [SegmentMask; 2] {
        let (mut altered, mut marks) = (0, [i16x16::splat(simd, 0); 4]);
        for direction in 0..4 {
            let segment = self.segment(square, direction);
            before[direction].copy_from_slice(segment);
            let old = i16x16::load_array(simd, cast(before[direction]));
            let is_in_reach = (old & i16x16::load_array(simd, masks.beyond)).simd_ne(0);
            let marked = old | is_in_reach.to_vector() & i16x16::load_array(simd, masks.bit);
            let new = marked & i16x16::load_array(simd, masks.kept[usize::from(!is_own)]);
            new.store_slice(cast_slice_mut(segment));
            altered |= old.simd_ne(new).to_bitmask() << (SEGMENT * direction);
            marks[direction] = if is_own { marked } else { old };
        }
        for _ in 0..masks.harmless_bits {
            for keys in &mut marks {
                *keys &= *keys - 1;
            }
        }
        let mut may_threaten = 0;
        for (direction, keys) in marks.into_iter().enumerate() {
            may_threaten |= keys.simd_ne(0).to_bitmask() << (SEGMENT * direction);
        }
        [SegmentMask(altered), SegmentMask(altered & may_threaten)]
    }

    #[inline(always)]
    pub(super) fn restore(&mut self, square: Square, before: &Segments) {
        for (direction, keys) in before.iter().enumerate() {
            self.segment(square, direction).copy_from_slice(keys);
        }
    }

    #[inline(always)]
    fn segment(&mut self, square: Square, direction: usize) -> &mut [LineKey] {
        &mut self.0[direction][line_order(square, direction)..][..SEGMENT]
    }
}

/// Where `square` comes in the order of `direction`, in which one step adds 1.
#[inline(always)]
fn line_order(square: Square, direction: usize) -> usize {
    let index = square.index();
    match direction {
        0 => index,
        1 => index % STRIDE * STRIDE + index / STRIDE,
        // These factors are the inverses of the two diagonal steps, modulo `SQUARES`.
        2 => index.wrapping_mul(SQUARES + 1 - STRIDE) % SQUARES,
        _ => index.wrapping_mul(SQUARES - 1 - STRIDE) % SQUARES,
    }
}

impl SegmentMask {
    #[inline(always)]
    pub(super) fn union(self, others: Self) -> Self {
        Self(self.0 | others.0)
    }

    /// The squares in the mask, for a move on `square`. The move's own square is left out.
    #[inline(always)]
    pub(super) fn squares_around(self, square: Square) -> impl Iterator<Item = Square> {
        const OFFSETS: [i16; 4 * SEGMENT] = {
            let (mut offsets, mut cell) = ([0; 4 * SEGMENT], 0);
            while cell < offsets.len() {
                offsets[cell] = STEPS[cell / SEGMENT] * ((cell % SEGMENT) as i16 - MIDDLE as i16);
                cell += 1;
            }
            offsets
        };
        let mut cells = self.0 & !(0x0001_0001_0001_0001 << MIDDLE);
        core::iter::from_fn(move || {
            let cell = core::num::NonZero::new(cells)?.trailing_zeros();
            cells &= cells - 1;
            Some(square.offset(OFFSETS[cell as usize]))
        })
    }
}
