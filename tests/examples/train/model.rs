//! The engine's weights in floating point.

use std::sync::LazyLock;

use bytemuck::{Pod, Zeroable, zeroed_box};
use tictactoe_core::opponent::tuning::{
    DISTANCES, FEATURES, HIDDEN, POOLED, ROUGH_FEATURES, UNIT_ONE, UNITS, VALUE_HIDDEN, WEIGHT_ONE,
    rough_features,
};

use crate::vectors::{add, dot, limited};

/// So that a layer's sums fit the engine's 32 bits.
pub const WEIGHT_MAX: f32 = 7.9;

static ROUGH: LazyLock<[usize; FEATURES - ROUGH_FEATURES]> = LazyLock::new(rough_features);

/// A number for each of a cell's units, the mover's first.
pub type Units = [f32; UNITS];

/// The fields of the engine's `Weights`, in the same order. A fine feature's weights are stored as
/// the difference from its rough feature's, so that a rare line learns from similar lines.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(32))]
pub struct Model {
    pub lines: [Units; FEATURES],
    pub hidden: [[f32; HIDDEN]; POOLED + 2],
    pub value_hidden: [[f32; VALUE_HIDDEN]; HIDDEN + 2],
    pub value: [f32; VALUE_HIDDEN],
    pub policy: [[f32; 2 * UNITS]; HIDDEN + 2],
    pub nearness: [[f32; DISTANCES * DISTANCES]; 2],
}

impl Model {
    pub fn random() -> Box<Self> {
        let (mut model, mut random) = (zeroed_box::<Self>(), fastrand::Rng::with_seed(0));
        model.numbers_mut().fill_with(|| 0.3 * (random.f32() - 0.5));
        model.lines.as_flattened_mut().iter_mut().for_each(|weight| *weight *= 0.3);
        model.lines[ROUGH_FEATURES..].fill([0.0; UNITS]);
        model
    }

    pub fn from_bytes(bytes: &[u8]) -> Box<Self> {
        let (lines, rest) = bytes.split_at(FEATURES * UNITS);
        let lines = lines.iter().map(|byte| f32::from(byte.cast_signed()) / UNIT_ONE as f32);
        let rest = rest.as_chunks().0.iter().map(|&pair| i16::from_le_bytes(pair));
        let numbers = lines.chain(rest.map(|number| f32::from(number) / WEIGHT_ONE as f32));
        let mut model = zeroed_box::<Self>();
        model.numbers_mut().iter_mut().zip(numbers).for_each(|(slot, number)| *slot = number);
        model.add_rough_to_fine(-1.0);
        model
    }

    pub fn to_bytes(self) -> Vec<u8> {
        let mut played = self.quantized();
        let (lines, rest) = played.numbers_mut().split_at(FEATURES * UNITS);
        let lines = lines.iter().map(|number| ((number * UNIT_ONE as f32) as i8).cast_unsigned());
        let rest = rest.iter().map(|number| (number * WEIGHT_ONE as f32).round() as i16);
        lines.chain(rest.flat_map(i16::to_le_bytes)).collect()
    }

    /// The model as the engine uses it: each rough feature's weights added to its fine ones, and
    /// then rounded.
    #[inline(always)]
    pub fn quantized(&self) -> Box<Self> {
        let mut played = Box::new(*self);
        played.add_rough_to_fine(1.0);
        for weight in played.lines.as_flattened_mut() {
            *weight = saturated((*weight * UNIT_ONE as f32).round_ties_even() / UNIT_ONE as f32);
        }
        played
    }

    /// Converts a gradient of the quantized model into a gradient of this one.
    pub fn add_fine_to_rough(&mut self) {
        let (rough, fine) = self.lines.split_at_mut(ROUGH_FEATURES);
        fine.iter().zip(&*ROUGH).for_each(|(fine, &index)| add(&mut rough[index], fine, 1.0));
    }

    fn add_rough_to_fine(&mut self, factor: f32) {
        let (rough, fine) = self.lines.split_at_mut(ROUGH_FEATURES);
        fine.iter_mut().zip(&*ROUGH).for_each(|(fine, &index)| add(fine, &rough[index], factor));
    }

    pub fn numbers_mut(&mut self) -> &mut [f32] {
        bytemuck::cast_slice_mut(std::slice::from_mut(self))
    }
}

/// The outputs of a layer, which has a row for each input and then two rows of biases.
#[inline(always)]
pub fn forward<const INPUTS: usize, const OUTPUTS: usize>(
    layer: &[[f32; OUTPUTS]],
    inputs: &[f32; INPUTS],
    faces_fork: bool,
) -> [f32; OUTPUTS] {
    let mut outputs = layer[INPUTS + usize::from(faces_fork)];
    for (row, &input) in layer.iter().zip(inputs) {
        add(&mut outputs, row, input);
    }
    outputs
}

/// Adds to a layer's `gradient`, given the errors of its outputs. Returns the errors of its inputs.
#[inline(always)]
pub fn backward<const INPUTS: usize, const OUTPUTS: usize>(
    layer: &[[f32; OUTPUTS]],
    gradient: &mut [[f32; OUTPUTS]],
    inputs: &[f32; INPUTS],
    faces_fork: bool,
    errors: &[f32; OUTPUTS],
) -> [f32; INPUTS] {
    add(&mut gradient[INPUTS + usize::from(faces_fork)], errors, 1.0);
    let mut input_errors = [0.0; INPUTS];
    for input in 0..INPUTS {
        add(&mut gradient[input], errors, inputs[input]);
        input_errors[input] = dot(&layer[input], errors);
    }
    input_errors
}

/// What is left of a sum of the lines' weights in one byte.
#[inline(always)]
pub fn saturated(sum: f32) -> f32 {
    limited(sum, f32::from(i8::MIN) / UNIT_ONE as f32, f32::from(i8::MAX) / UNIT_ONE as f32)
}
