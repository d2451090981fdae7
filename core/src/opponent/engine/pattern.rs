//! Line patterns: what a mark on a free cell would make along one line, for every arrangement of
//! its neighbours. The four lines that cross in a cell add up to its [`Threat`].

use core::ops::RangeInclusive;

use bytemuck::{Pod, Zeroable};

use super::arena::Arena;
use crate::rules::Rules;

/// Any longer, and the patterns outgrow a device's memory.
pub(super) const WIN_LENGTHS: RangeInclusive<u16> = 3..=6;

/// What a line amounts to, weakest first. An open four can be completed in two places. Any other
/// open shape can become the next open shape with one more mark, and a wide shape can do so in more
/// ways.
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

/// The cells on both sides of a free cell along one line, as one player sees them.
///
/// The half behind the cell is in the low bits, and the half ahead is above it. A half has a bit
/// for each cell, nearest first, which is set for the player's own marks. One more set bit ends the
/// half, at the other player's mark, the board's edge or the limit of a line's reach.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub(super) struct LineKey(pub(super) u16);

/// How many unordered pairs of halves there are, if each is cut off after two cells.
const SURROUNDINGS: usize = 28;
/// How many rough features there are. A rough feature is a line's shape and surroundings, and is
/// the network's input under most rules.
pub const ROUGH_FEATURES: usize = SHAPES * SURROUNDINGS;
/// How many features there are in all. Free five in a row uses fine features instead: one for each
/// unordered pair of whole halves.
pub const FEATURES: usize = ROUGH_FEATURES + 31 * 32 / 2;

fn pair_number([first, second]: [u16; 2]) -> u16 {
    let (low, high) = (first.min(second) - 1, first.max(second) - 1);
    high * (high + 1) / 2 + low
}

pub(super) fn rough_feature(shape: usize, halves: [u16; 2]) -> u16 {
    let nearest = halves.map(|half| if half < 8 { half } else { half & 3 | 4 });
    (shape * SURROUNDINGS) as u16 + pair_number(nearest)
}

/// What is precomputed for a key. From the highest bits: whether it has a mark (1), its network
/// feature (10), whether this line alone forbids the cell in renju (1), its shape (4).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub(super) struct Pattern(u16);

impl Pattern {
    const FOUL: u16 = 1 << 4;

    fn new(shape: Shape, halves: [u16; 2], is_fine: bool) -> Self {
        let feature = if is_fine {
            ROUGH_FEATURES as u16 + pair_number(halves)
        } else {
            rough_feature(shape as usize, halves)
        };
        let sees_mark = halves.iter().any(|half| !half.is_power_of_two());
        Self(u16::from(sees_mark) << 15 | feature << 5 | shape as u16)
    }

    /// Whether it is an overline, or two fours on one line, for X in renju.
    #[inline]
    pub(super) fn is_foul(self) -> bool {
        self.0 & Self::FOUL != 0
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

/// Which runs win, for the side that a table of patterns is for.
#[derive(Clone, Copy, PartialEq, Eq)]
enum LineRule {
    AtLeast,
    Exactly,
    /// X's in renju.
    ExactlyWithFouls,
}

/// The pattern of every key, for one winning length.
#[derive(Clone, Copy)]
pub(super) struct Patterns<'a> {
    /// How many cells a half covers.
    pub(super) reach: u16,
    /// X's and O's. They differ only in renju.
    tables: [&'a [Pattern]; 2],
}

impl<'a> Patterns<'a> {
    /// Computes the tables, unless `is_cached` says that `memory` already holds them.
    pub(super) fn new(rules: Rules, memory: &mut Arena<'a>, is_cached: bool) -> Self {
        let (length, reach) = (rules.win_length().get(), rules.reach());
        let mut table_for = |reach: u16| memory.take(1 << (2 * (reach + 1)));
        let table = table_for(reach);
        if rules.is_renju() {
            let (for_o, freestyle) = (table_for(reach), table_for(reach - 1));
            if !is_cached {
                Self::classify(table, length, reach, LineRule::ExactlyWithFouls);
                Self::classify(freestyle, length, reach - 1, LineRule::AtLeast);
                Self::share_freestyle([table, for_o], freestyle, reach);
            }
            return Self { reach, tables: [table, for_o] };
        }
        if !is_cached {
            let rule = if rules.is_exact() { LineRule::Exactly } else { LineRule::AtLeast };
            Self::classify(table, length, reach, rule);
        }
        Self { reach, tables: [table, table] }
    }

    fn classify(table: &mut [Pattern], length: u16, reach: u16, rule: LineRule) {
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
            let mut shape = match run {
                _ if run < length => Shape::one_mark_before(next),
                _ if run > length && rule != LineRule::AtLeast => Shape::Dead,
                _ => Shape::Five,
            };
            let is_two_fours = shape == Shape::OpenFour && run != length - 1;
            let is_foul = rule == LineRule::ExactlyWithFouls && (is_two_fours || run > length);
            if is_foul && is_two_fours {
                shape = Shape::Four;
            }
            table[key] = Pattern::new(shape, halves, length == 5 && rule == LineRule::AtLeast);
            table[key].0 |= if is_foul { Pattern::FOUL } else { 0 };
        }
    }

    /// Gives O the patterns of `freestyle`, which the network knows best. X gets them too, wherever
    /// the shape is the same.
    fn share_freestyle([for_x, for_o]: [&mut [Pattern]; 2], freestyle: &[Pattern], reach: u16) {
        let far = 1 << (reach - 1);
        for (key, (for_x, for_o)) in (0..).zip(for_x.iter_mut().zip(for_o)) {
            let [behind, ahead] = halves(key, reach).map(|it| it.min(it & (far - 1) | far));
            *for_o = freestyle[usize::from(ahead << reach | behind)];
            if for_x.shape() == for_o.shape() && !for_x.is_foul() {
                *for_x = *for_o;
            }
        }
    }

    /// `side` is 0 for X, and 1 for O.
    #[inline]
    pub(super) fn of(self, side: usize, key: LineKey) -> Pattern {
        self.tables[side][usize::from(key.0)]
    }

    /// The pattern of a line that is blocked on both sides.
    pub(super) fn dead(self) -> Pattern {
        self.of(0, LineKey(1 | 2 << self.reach))
    }
}

pub(super) fn halves(key: u16, reach: u16) -> [u16; 2] {
    [key & ((2 << reach) - 1), key >> (reach + 1)]
}

/// The strongest threat that a mark on a free cell would make, weakest first.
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

/// The sum of a number for each of a cell's four lines. The numbers are spaced so that the sum
/// identifies the threat.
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
