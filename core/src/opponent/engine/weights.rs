//! The network's weights. `tests/examples/train` fits them to self-play.

use wide::i8x16;

use super::pattern::FEATURES;

/// How many units a free cell has for each side.
pub const UNITS: usize = 16;
/// A cell's units for both sides.
pub const LANES: usize = 2 * UNITS;
/// How many units judge the position as a whole.
pub const HIDDEN: usize = 32;
/// How many distances from an earlier move, across and down, have a weight. Longer ones share the
/// last.
pub const DISTANCES: usize = 6;
/// What 1 is stored as in a cell's units, and in the lines' weights. These take a byte each.
pub const UNIT_ONE: i32 = 1 << 5;
/// What any other weight of 1 is stored as.
pub const WEIGHT_ONE: i32 = 1 << 9;

/// Aligned for vector instructions, which saves the search 4% of its work on x86-64.
#[derive(Clone, Copy, Debug)]
#[repr(align(16))]
pub(super) struct Row<const COUNT: usize>(pub(super) [i16; COUNT]);

/// Padded in memory, so that no feature needs a bounds test. A 16-bit chip has no room for that.
type Lines = [[i8x16; 2]; if usize::BITS > 16 { FEATURES.next_power_of_two() } else { FEATURES }];

/// The file has the fields in this order, with every number little-endian.
#[derive(Debug)]
pub struct Weights {
    /// What a line adds to its cell's units: those of the side that sees it, then the other's.
    pub(super) lines: Lines,
    /// From the sums of the cells' units, the mover's first, to each hidden unit.
    pub(super) hidden: [Row<LANES>; HIDDEN],
    /// For a mover who faces no fork, and for one who does.
    pub(super) hidden_biases: [Row<HIDDEN>; 2],
    pub(super) value: [Row<HIDDEN>; 1],
    /// From the hidden units to how much each of a cell's units counts toward playing there.
    pub(super) policy: [Row<HIDDEN>; LANES],
    pub(super) policy_biases: [Row<LANES>; 2],
    /// How much a cell's distance from the move before last, and from the last, counts.
    pub(super) nearness: [Row<{ DISTANCES * DISTANCES }>; 2],
}

pub(super) const FILE: &[u8] = include_bytes!("weights.bin");
pub(super) static FITTED: Weights = Weights::from_bytes(FILE);

impl Weights {
    /// For a file of the right length.
    pub(super) const fn from_bytes(mut bytes: &[u8]) -> Self {
        let weights = Self {
            lines: lines(&mut bytes),
            hidden: rows(&mut bytes),
            hidden_biases: rows(&mut bytes),
            value: rows(&mut bytes),
            policy: rows(&mut bytes),
            policy_biases: rows(&mut bytes),
            nearness: rows(&mut bytes),
        };
        assert!(bytes.is_empty(), "the weights file is too long");
        weights
    }
}

const fn lines(bytes: &mut &[u8]) -> Lines {
    let (mut padded, lines) = ([0; size_of::<Lines>()], bytes.split_at(FEATURES * LANES));
    padded.split_at_mut(FEATURES * LANES).0.copy_from_slice(lines.0);
    *bytes = lines.1;
    bytemuck::must_cast(padded)
}

const fn rows<const WIDTH: usize, const COUNT: usize>(bytes: &mut &[u8]) -> [Row<WIDTH>; COUNT] {
    let (mut rows, mut index) = ([Row([0; WIDTH]); COUNT], 0);
    while index < WIDTH * COUNT {
        let [low, high, rest @ ..] = *bytes else { panic!("the weights file is too short") };
        rows[index / WIDTH].0[index % WIDTH] = i16::from_le_bytes([*low, *high]);
        *bytes = rest;
        index += 1;
    }
    rows
}
