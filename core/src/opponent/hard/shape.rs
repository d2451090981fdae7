//! What a mark on a free cell would make along one line, for every possible neighbourhood.

use core::ops::RangeInclusive;

/// Any longer, and a neighbourhood no longer fits a [`Key`].
pub(super) const WIN_LENGTHS: RangeInclusive<u16> = 3..=6;

/// The cells within reach of a free cell along one line, as a number in base 3. The cell
/// furthest behind is the lowest digit, and the free cell itself has none.
pub(super) type Key = u16;
pub(super) const OWN: Key = 1;
pub(super) const BLOCKED: Key = 2;

/// Weakest first. An open shape is one whose next mark can make the next open shape, and an
/// open four can be completed in two places.
pub(super) type Shape = u8;
pub(super) const DEAD: Shape = 0;
pub(super) const ONE: Shape = 1;
pub(super) const OPEN_ONE: Shape = 2;
pub(super) const TWO: Shape = 3;
pub(super) const OPEN_TWO: Shape = 4;
pub(super) const WIDE_TWO: Shape = 5;
pub(super) const THREE: Shape = 6;
pub(super) const OPEN_THREE: Shape = 7;
pub(super) const WIDE_THREE: Shape = 8;
pub(super) const FOUR: Shape = 9;
pub(super) const OPEN_FOUR: Shape = 10;
pub(super) const FIVE: Shape = 11;
pub(super) const SHAPES: usize = 12;

pub(super) const POWERS_OF_3: [Key; 11] = [1, 3, 9, 27, 81, 243, 729, 2_187, 6_561, 19_683, 59_049];

/// How many keys there are when a line reaches `reach` cells to either side.
pub(super) fn key_count(reach: usize) -> usize {
    POWERS_OF_3[2 * reach].into()
}

/// Fills in the shape of every key. A shape follows from those that one more mark can make,
/// and these have larger keys, so the table is filled from the top.
pub(super) fn classify_all(shapes: &mut [Shape], reach: usize) {
    for key in (0..key_count(reach)).rev() {
        let place = |index: usize| usize::from(POWERS_OF_3[index]);
        let digit = |index: usize| (key / place(index) % 3) as Key;
        let behind = (0..reach).rev().take_while(|&index| digit(index) == OWN).count();
        let ahead = (reach..2 * reach).take_while(|&index| digit(index) == OWN).count();
        let mut next = [0; SHAPES];
        for index in (0..2 * reach).filter(|&index| digit(index) == 0) {
            next[usize::from(shapes[key + place(index)])] += 1;
        }
        shapes[key] = if behind + ahead >= reach { FIVE } else { one_mark_before(next) };
    }
}

/// `next` counts, for each shape, the cells on which one more mark makes it.
fn one_mark_before(next: [u8; SHAPES]) -> Shape {
    let count = |shape: Shape| next[usize::from(shape)];
    let best = (DEAD..=FIVE).rfind(|&shape| count(shape) > 0).unwrap_or(DEAD);
    match best {
        FIVE if count(FIVE) > 1 => OPEN_FOUR,
        FIVE => FOUR,
        OPEN_FOUR if count(OPEN_FOUR) > 1 => WIDE_THREE,
        OPEN_FOUR => OPEN_THREE,
        FOUR => THREE,
        OPEN_THREE | WIDE_THREE if count(OPEN_THREE) + count(WIDE_THREE) > 2 => WIDE_TWO,
        OPEN_THREE | WIDE_THREE => OPEN_TWO,
        THREE => TWO,
        OPEN_TWO | WIDE_TWO => OPEN_ONE,
        DEAD => DEAD,
        _ => ONE,
    }
}
