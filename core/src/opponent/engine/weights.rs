//! The network's weights. `tests/examples/train` fits them to self-play.

use bytemuck::{Pod, Zeroable};

use super::pattern::FEATURES;

/// How many units a free cell has: half for each side.
pub const UNITS: usize = 32;
/// How many inputs the first hidden layer has: each unit's sum, and each pair of units' product.
pub const POOLED: usize = UNITS + UNITS / 2;
/// How many outputs the first hidden layer has. Both the evaluation and the policy use it.
pub const HIDDEN: usize = 64;
/// How many outputs the second hidden layer has. Only the evaluation uses it.
pub const VALUE_HIDDEN: usize = 32;
/// How many distances from an earlier move, across and down, have a weight. Longer ones share the
/// last.
pub const DISTANCES: usize = 6;
/// What 1 is stored as in a cell's units, and in the lines' weights. These take a byte each.
pub const UNIT_ONE: i32 = 1 << 5;
/// What any other weight of 1 is stored as.
pub const WEIGHT_ONE: i32 = 1 << 9;

/// A byte for each of a cell's units, aligned for vector instructions.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C, align(32))]
pub(super) struct Units(pub(super) [i8; UNITS]);

/// A fully connected layer.
#[derive(Debug)]
#[repr(C, align(64))]
pub(super) struct Layer<const INPUTS: usize, const OUTPUTS: usize> {
    /// Each two rows are interleaved: they hold the first output's weights for those two inputs,
    /// then the second output's, and so on. One vector instruction can then apply both inputs.
    pub(super) rows: [[i16; OUTPUTS]; INPUTS],
    /// For a mover who faces no fork, and for one who does.
    pub(super) biases: [[i16; OUTPUTS]; 2],
}

/// Padded in memory, so that no feature needs a bounds test. It is empty on a 16-bit chip, where no
/// type may be that large and the engine never runs.
type Lines = [Units; if usize::BITS > 16 { FEATURES.next_power_of_two() } else { 0 }];

/// The file has the fields in this order, with every number little-endian. It has a row of weights
/// for each input of a layer, not interleaved.
#[derive(Debug)]
pub struct Weights {
    /// What a line adds to its cell's units: those of the side that sees it, then the other's.
    pub(super) lines: Lines,
    pub(super) hidden: Layer<POOLED, HIDDEN>,
    pub(super) value_hidden: Layer<HIDDEN, VALUE_HIDDEN>,
    pub(super) value: [i16; VALUE_HIDDEN],
    /// Gives how much each of a cell's units counts toward playing there, and then how much each
    /// unit's product with the neighbours does.
    pub(super) policy: Layer<HIDDEN, { 2 * UNITS }>,
    /// How much a cell's distance from the move before last, and from the last, counts.
    pub(super) nearness: [[i16; DISTANCES * DISTANCES]; 2],
}

/// The built-in weights. A 16-bit chip has no room for them, nor for an engine's memory.
pub(super) static FITTED: Option<&Weights> = cfg_select! {
    target_pointer_width = "16" => None,
    _ => Some(&Weights::from_bytes(include_bytes!("weights.bin"))),
};

impl Weights {
    /// For a file of the right length.
    #[cfg_attr(target_pointer_width = "16", allow(dead_code))]
    pub(super) const fn from_bytes(mut bytes: &[u8]) -> Self {
        let weights = Self {
            lines: lines(&mut bytes),
            hidden: layer(&mut bytes),
            value_hidden: layer(&mut bytes),
            value: row(&mut bytes),
            policy: layer(&mut bytes),
            nearness: [row(&mut bytes), row(&mut bytes)],
        };
        assert!(bytes.is_empty(), "the weights file is too long");
        weights
    }
}

const fn lines(bytes: &mut &[u8]) -> Lines {
    let (mut padded, lines) = ([0; size_of::<Lines>()], bytes.split_at(FEATURES * UNITS));
    padded.split_at_mut(FEATURES * UNITS).0.copy_from_slice(lines.0);
    *bytes = lines.1;
    bytemuck::must_cast(padded)
}

const fn layer<const INPUTS: usize, const OUTPUTS: usize>(
    bytes: &mut &[u8],
) -> Layer<INPUTS, OUTPUTS> {
    let (mut rows, mut index) = ([[0; OUTPUTS]; INPUTS], 0);
    while index < INPUTS * OUTPUTS {
        let (input, output) = (index / OUTPUTS, index % OUTPUTS);
        rows.as_flattened_mut()[(input / 2 * OUTPUTS + output) * 2 + input % 2] = number(bytes);
        index += 1;
    }
    Layer { rows, biases: [row(bytes), row(bytes)] }
}

const fn row<const WIDTH: usize>(bytes: &mut &[u8]) -> [i16; WIDTH] {
    let (mut row, mut index) = ([0; WIDTH], 0);
    while index < WIDTH {
        row[index] = number(bytes);
        index += 1;
    }
    row
}

const fn number(bytes: &mut &[u8]) -> i16 {
    let [low, high, rest @ ..] = *bytes else { panic!("the weights file is too short") };
    *bytes = rest;
    i16::from_le_bytes([*low, *high])
}
