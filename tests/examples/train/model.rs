//! The engine's network in floating point, with its gradient.

use std::array;
use std::sync::LazyLock;

use bytemuck::{Pod, Zeroable};
use tictactoe_core::opponent::tuning::{
    DISTANCES, FEATURES, HIDDEN, HIDDEN_MAX, Input, LANES, ROUGH_FEATURES, SCORE_ONE, UNIT_ONE,
    UNITS, WEIGHT_ONE, rough_features,
};

/// The sums of the units are divided by this on their way to the hidden layer.
const SUM_DIVISOR: i32 = SCORE_ONE / UNIT_ONE;
const UNIT_MIN: f32 = i8::MIN as f32 / UNIT_ONE as f32;
const UNIT_MAX: f32 = i8::MAX as f32 / UNIT_ONE as f32;
/// So that a layer's sums fit the engine's 32 bits.
pub const WEIGHT_MAX: f32 = 7.9;

static ROUGH: LazyLock<[usize; FEATURES - ROUGH_FEATURES]> = LazyLock::new(rough_features);

/// The fields of the engine's `Weights`, in the same order. A fine feature's weights are stored as
/// the difference from its rough feature's, so that a rare line learns from similar lines.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(32))]
pub struct Model {
    lines: Lines,
    hidden: [[f32; LANES]; HIDDEN],
    hidden_biases: [[f32; HIDDEN]; 2],
    value: [f32; HIDDEN],
    policy: [[f32; HIDDEN]; LANES],
    policy_biases: [[f32; LANES]; 2],
    nearness: [[f32; DISTANCES * DISTANCES]; 2],
}

type Lines = [[f32; LANES]; FEATURES];

/// A position, and what the network should say of it.
pub struct Sample {
    pub inputs: Vec<Input>,
    pub faces_fork: bool,
    /// The mover's chance of winning.
    pub chance: f32,
    /// Which of the inputs is the best move, if that is known.
    pub best: Option<usize>,
}

/// Cross-entropies.
#[derive(Clone, Copy, Default)]
pub struct Loss {
    pub value: f32,
    pub policy: f32,
}

/// How much the value's loss counts beside the policy's.
const VALUE_SHARE: f32 = 3.0;

impl Model {
    pub fn random() -> Self {
        let (mut model, mut random) = (Self::zeroed(), fastrand::Rng::with_seed(0));
        model.numbers_mut().fill_with(|| 0.3 * (random.f32() - 0.5));
        model.lines.as_flattened_mut().iter_mut().for_each(|weight| *weight *= 0.3);
        model.lines[ROUGH_FEATURES..].fill([0.0; LANES]);
        model
    }

    pub fn from_bytes(bytes: &[u8]) -> Self {
        let (lines, rest) = bytes.split_at(FEATURES * LANES);
        let lines = lines.iter().map(|byte| f32::from(byte.cast_signed()) / UNIT_ONE as f32);
        let rest = rest.as_chunks().0.iter().map(|&pair| i16::from_le_bytes(pair));
        let numbers = lines.chain(rest.map(|number| f32::from(number) / WEIGHT_ONE as f32));
        let mut model = Self::zeroed();
        model.numbers_mut().iter_mut().zip(numbers).for_each(|(slot, number)| *slot = number);
        model.add_rough_to_fine(-1.0);
        model
    }

    pub fn to_bytes(self) -> Vec<u8> {
        let mut played = self.quantized();
        let (lines, rest) = played.numbers_mut().split_at(FEATURES * LANES);
        let lines = lines.iter().map(|number| ((number * UNIT_ONE as f32) as i8).cast_unsigned());
        let rest = rest.iter().map(|number| (number * WEIGHT_ONE as f32).round() as i16);
        lines.chain(rest.flat_map(i16::to_le_bytes)).collect()
    }

    /// The model as the engine uses it: each rough feature's weights added to its fine ones, and
    /// then rounded.
    pub fn quantized(mut self) -> Self {
        self.add_rough_to_fine(1.0);
        for weight in self.lines.as_flattened_mut() {
            *weight = saturated((*weight * UNIT_ONE as f32).round_ties_even() / UNIT_ONE as f32);
        }
        self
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

    /// Adds the gradient of the loss on `sample` to `gradient`. `self` must be quantized.
    pub fn learn(&self, sample: &Sample, gradient: &mut Self) -> Loss {
        let context = usize::from(sample.faces_fork);
        let cells: Vec<[f32; LANES]> =
            sample.inputs.iter().map(|input| self.units(input)).collect();
        let mut sums = [0.0; LANES];
        cells.iter().for_each(|units| add(&mut sums, units, 1.0 / SUM_DIVISOR as f32));
        let hidden: [f32; HIDDEN] = array::from_fn(|unit| {
            (dot(&self.hidden[unit], &sums) + self.hidden_biases[context][unit])
                .clamp(0.0, HIDDEN_MAX as f32)
        });
        let factors: [f32; LANES] = array::from_fn(|lane| {
            dot(&self.policy[lane], &hidden) + self.policy_biases[context][lane]
        });

        // Each `_error` is the slope of the loss with respect to that quantity.
        let chance = sigmoid(dot(&self.value, &hidden)).clamp(1e-6, 1.0 - 1e-6);
        let value = -sample.chance * chance.ln() - (1.0 - sample.chance) * (1.0 - chance).ln();
        let value_error = VALUE_SHARE * (chance - sample.chance);
        let (policy, logit_errors) = self.policy_loss(sample, &cells, &factors);

        let (mut factor_errors, mut hidden_errors, mut sum_errors) =
            ([0.0; LANES], [0.0; HIDDEN], [0.0; LANES]);
        for ((input, units), &error) in sample.inputs.iter().zip(&cells).zip(&logit_errors) {
            add(&mut factor_errors, units, error);
            for age in 0..2 {
                gradient.nearness[age][usize::from(input.nearness[age])] += error;
            }
        }
        add(&mut gradient.value, &hidden, value_error);
        add(&mut hidden_errors, &self.value, value_error);
        add(&mut gradient.policy_biases[context], &factor_errors, 1.0);
        for (lane, &error) in factor_errors.iter().enumerate() {
            add(&mut gradient.policy[lane], &hidden, error);
            add(&mut hidden_errors, &self.policy[lane], error);
        }
        for (unit, &error) in hidden_errors.iter().enumerate() {
            if hidden[unit] > 0.0 && hidden[unit] < HIDDEN_MAX as f32 {
                gradient.hidden_biases[context][unit] += error;
                add(&mut gradient.hidden[unit], &sums, error);
                add(&mut sum_errors, &self.hidden[unit], error / SUM_DIVISOR as f32);
            }
        }
        for ((input, units), &error) in sample.inputs.iter().zip(&cells).zip(&logit_errors) {
            let errors: [f32; LANES] = array::from_fn(|lane| {
                let is_live = (units[lane] > 0.0) & (units[lane] < UNIT_MAX);
                if is_live { sum_errors[lane] + error * factors[lane] } else { 0.0 }
            });
            let swapped = swap_sides(&errors);
            for [own, other] in input.features {
                add(&mut gradient.lines[usize::from(own)], &errors, 1.0);
                add(&mut gradient.lines[usize::from(other)], &swapped, 1.0);
            }
        }
        Loss { value, policy }
    }

    fn units(&self, input: &Input) -> [f32; LANES] {
        let [a, b, c, d] =
            input.features.map(|line| line.map(|feature| &self.lines[usize::from(feature)]));
        let mut units = [0.0; LANES];
        for (half, other) in [(0, UNITS), (UNITS, 0)] {
            for unit in 0..UNITS {
                let line = |[own, others]: [&[f32; LANES]; 2]| {
                    saturated(own[half + unit] + others[other + unit])
                };
                let total = saturated(saturated(line(a) + line(b)) + saturated(line(c) + line(d)));
                units[half + unit] = if total > 0.0 { total } else { 0.0 };
            }
        }
        units
    }

    /// The loss, and its slope with respect to each cell's policy logit.
    fn policy_loss(
        &self,
        sample: &Sample,
        cells: &[[f32; LANES]],
        factors: &[f32; LANES],
    ) -> (f32, Vec<f32>) {
        let Some(best) = sample.best else { return (0.0, vec![0.0; cells.len()]) };
        let logit = |(input, units): (&Input, &[f32; LANES])| {
            let nearness = |age: usize| self.nearness[age][usize::from(input.nearness[age])];
            if input.is_candidate {
                dot(factors, units) + nearness(0) + nearness(1)
            } else {
                f32::MIN
            }
        };
        let mut errors: Vec<f32> = sample.inputs.iter().zip(cells).map(logit).collect();
        let top = errors.iter().copied().fold(f32::MIN, f32::max);
        errors.iter_mut().for_each(|logit| *logit = (*logit - top).max(-30.0).exp());
        let total: f32 = errors.iter().sum();
        errors.iter_mut().for_each(|likelihood| *likelihood /= total);
        let loss = -errors[best].ln();
        errors[best] -= 1.0;
        (loss, errors)
    }
}

pub fn sigmoid(log_odds: f32) -> f32 {
    1.0 / (1.0 + (-log_odds).exp())
}

/// Unlike `clamp`, which has to mind NaN, this compiles to two instructions.
#[inline(always)]
fn saturated(sum: f32) -> f32 {
    let sum = if sum < UNIT_MAX { sum } else { UNIT_MAX };
    if sum > UNIT_MIN { sum } else { UNIT_MIN }
}

#[inline(always)]
fn swap_sides(lanes: &[f32; LANES]) -> [f32; LANES] {
    array::from_fn(|lane| lanes[lane ^ UNITS])
}

#[inline(always)]
fn add<const COUNT: usize>(totals: &mut [f32; COUNT], terms: &[f32; COUNT], factor: f32) {
    totals.iter_mut().zip(terms).for_each(|(total, term)| *total += factor * term);
}

/// In eight partial sums, which the compiler may not choose for floating point by itself.
#[inline(always)]
fn dot<const COUNT: usize>(left: &[f32; COUNT], right: &[f32; COUNT]) -> f32 {
    let mut partial = [0.0; 8];
    for (left, right) in left.as_chunks::<8>().0.iter().zip(right.as_chunks::<8>().0) {
        add(&mut partial, &array::from_fn(|lane| left[lane] * right[lane]), 1.0);
    }
    partial.iter().sum()
}
