//! What a mark on a free cell would make along one line, for every possible neighbourhood.

use core::ops::RangeInclusive;

use bytemuck::{Pod, Zeroable};

use super::memory::Memory;
use super::threat::Tally;
use crate::rules::Rules;

/// Any longer, and the patterns outgrow a device's memory.
pub(super) const WIN_LENGTHS: RangeInclusive<u16> = 3..=6;

/// Weakest first. An open shape is one whose next mark can make the next open shape, a wide one
/// can do so in more ways, and an open four can be completed in two places.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Shape {
    Dead,
    One,
    OpenOne,
    Two,
    OpenTwo,
    WideTwo,
    Three,
    OpenThree,
    WideThree,
    Four,
    OpenFour,
    Five,
}

const SHAPES: usize = Shape::Five as usize + 1;

impl Shape {
    /// `next` counts, for each shape, the cells on which one more mark makes it.
    fn one_mark_before(next: [u8; SHAPES]) -> Self {
        let count = |shape: Self| next[shape as usize];
        match (count(Self::Five), count(Self::OpenFour)) {
            (2.., _) => Self::OpenFour,
            (1, _) => Self::Four,
            (_, 2..) => Self::WideThree,
            (_, 1) => Self::OpenThree,
            _ if count(Self::Four) > 0 => Self::Three,
            _ => match count(Self::OpenThree) + count(Self::WideThree) {
                3.. => Self::WideTwo,
                1.. => Self::OpenTwo,
                0 if count(Self::Three) > 0 => Self::Two,
                0 if count(Self::OpenTwo) + count(Self::WideTwo) > 0 => Self::OpenOne,
                0 if next[1..].iter().any(|&count| count > 0) => Self::One,
                0 => Self::Dead,
            },
        }
    }
}

/// What one player sees from a free cell along one line: a half behind, in the low bits, and a
/// half ahead. A half has a bit for each cell, nearest lowest, that is set for the player's own
/// marks, and then a set bit where the view ends at another's mark, the edge or the line's reach.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub(super) struct Key(pub(super) u16);

/// How many unordered pairs of halves there are, if each is cut off after two cells.
const SURROUNDINGS: usize = 28;
/// Under any rules, the network can tell lines apart by their shape and surroundings.
pub const ROUGH_FEATURES: usize = SHAPES * SURROUNDINGS;
/// In free five in a row, it tells apart every unordered pair of whole halves instead.
pub const FEATURES: usize = ROUGH_FEATURES + 31 * 32 / 2;

fn pair_number([first, second]: [u16; 2]) -> u16 {
    let (low, high) = (first.min(second) - 1, first.max(second) - 1);
    high * (high + 1) / 2 + low
}

pub(super) fn rough_feature(shape: usize, halves: [u16; 2]) -> u16 {
    let nearest = halves.map(|half| if half < 8 { half } else { half & 3 | 4 });
    (shape * SURROUNDINGS) as u16 + pair_number(nearest)
}

/// All that follows from a key. From the highest bits: sees a mark (1), feature (10), shape (5).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub(super) struct Pattern(u16);

impl Pattern {
    fn new(shape: Shape, halves: [u16; 2], rules: Rules) -> Self {
        let feature = match rules.win_length().get() {
            5 if !rules.is_exact() => ROUGH_FEATURES as u16 + pair_number(halves),
            _ => rough_feature(shape as usize, halves),
        };
        let sees_mark = halves.iter().any(|half| !half.is_power_of_two());
        Self(u16::from(sees_mark) << 15 | feature << 5 | shape as u16)
    }

    #[inline]
    pub(super) fn shape(self) -> usize {
        usize::from(self.0 & 0xF)
    }

    #[inline]
    pub(super) fn feature(self) -> usize {
        usize::from(self.0 >> 5 & 0x3FF)
    }

    #[inline]
    pub(super) fn sees_mark(self) -> bool {
        self.0 >> 15 == 1
    }

    #[inline]
    pub(super) fn is_at_least(self, shape: Shape) -> bool {
        self.shape() >= shape as usize
    }

    #[inline]
    pub(super) fn tally(self) -> Tally {
        const BY_SHAPE: [Tally; 16] = {
            let mut tallies = [Tally::NONE; 16];
            tallies[Shape::OpenThree as usize] = Tally::OPEN_THREE;
            tallies[Shape::WideThree as usize] = Tally::OPEN_THREE;
            tallies[Shape::Four as usize] = Tally::FOUR;
            tallies[Shape::OpenFour as usize] = Tally::OPEN_FOUR;
            tallies[Shape::Five as usize] = Tally::FIVE;
            tallies
        };
        BY_SHAPE[self.shape()]
    }
}

/// The pattern of every key, for one winning length.
#[derive(Clone, Copy)]
pub(super) struct Patterns<'a> {
    /// How many cells a half covers.
    pub(super) reach: u16,
    table: &'a [Pattern],
}

impl<'a> Patterns<'a> {
    /// Works them out, unless the memory `holds_them` already.
    pub(super) fn new(rules: Rules, memory: &mut Memory<'a>, holds_them: bool) -> Self {
        // An exact line must also see the cells just past its ends.
        let reach = rules.win_length().get() - 1 + u16::from(rules.is_exact());
        let table = memory.take(1 << (2 * (reach + 1)));
        if !holds_them {
            Self::classify(table, rules, reach);
        }
        Self { reach, table }
    }

    fn classify(table: &mut [Pattern], rules: Rules, reach: u16) {
        let length = rules.win_length().get();
        // A shape follows from those that one more mark makes, and these have larger keys.
        for key in (0..table.len()).rev() {
            let halves = halves(key as u16, reach);
            let (mut run, mut next) = (1, [0; SHAPES]);
            if halves.contains(&0) {
                table[key] = Pattern::zeroed();
                continue;
            }
            for (half, shift) in halves.into_iter().zip([0, reach + 1]) {
                let cells = half.ilog2() as u16;
                run += cells.min(half.trailing_ones() as u16);
                for cell in (0..cells).filter(|cell| half >> cell & 1 == 0) {
                    next[table[key | 1 << (cell + shift)].shape()] += 1;
                }
            }
            let shape = match run {
                _ if run < length => Shape::one_mark_before(next),
                _ if run > length && rules.is_exact() => Shape::Dead,
                _ => Shape::Five,
            };
            table[key] = Pattern::new(shape, halves, rules);
        }
    }

    #[inline]
    pub(super) fn of(self, key: Key) -> Pattern {
        self.table[usize::from(key.0)]
    }
}

pub(super) fn halves(key: u16, reach: u16) -> [u16; 2] {
    [key & ((2 << reach) - 1), key >> (reach + 1)]
}
