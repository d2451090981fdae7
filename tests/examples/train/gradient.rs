//! The network's loss on one position, and its gradient by backpropagation. An "error" is the slope
//! of the loss with respect to some quantity.

use bytemuck::{cast, zeroed_box};
use tictactoe_core::Cell;
use tictactoe_core::opponent::tuning::{
    HIDDEN_MAX, Input, POOLED, PRODUCT_DIVISOR, PRODUCT_ONE, SCORE_ONE, UNIT_MAX, UNIT_ONE, UNITS,
};

use crate::model::{Model, Units, backward, forward, saturated};
use crate::vectors::{add, dot, limited, sigmoid, zip_with};

/// How much the evaluation's loss counts beside the policy's.
const VALUE_SHARE: f32 = 3.0;
/// How much the loss of the policy by the lines alone counts. The search prunes by that first.
const LINES_POLICY_SHARE: f32 = 0.3;

// These follow from the engine's fixed-point scales.
const UNIT_LIMIT: f32 = UNIT_MAX as f32 / UNIT_ONE as f32;
const NEIGHBOUR_SCALE: f32 = (UNIT_ONE * UNIT_ONE) as f32 / PRODUCT_ONE as f32;
const SUM_SCALE: f32 = UNIT_ONE as f32 / SCORE_ONE as f32;
const PRODUCT_SCALE: f32 = PRODUCT_ONE as f32 / (PRODUCT_DIVISOR * SCORE_ONE) as f32;

/// The side of a grid that holds any board of self-play, with two cells to spare all round.
const GRID: usize = 24;

/// A position, and what the network should say of it.
pub struct Sample {
    pub inputs: Box<[Input]>,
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

/// Adds up the gradients of samples.
pub struct Gradient {
    pub total: Box<Model>,
    /// Each cell's units, and the errors of its sums of neighbours. Zero between samples.
    grids: Box<[[Units; GRID * GRID]; 2]>,
    /// For each input, its sums of neighbours, and the two parts of its policy.
    neighbours: Vec<Units>,
    logits: [Vec<f32>; 2],
}

impl Gradient {
    pub fn new() -> Self {
        let (total, grids) = (zeroed_box(), zeroed_box());
        Self { total, grids, neighbours: Vec::new(), logits: Default::default() }
    }

    /// Adds the gradient of the loss on `sample`. The model must be quantized.
    #[inline(always)]
    pub fn add(&mut self, model: &Model, sample: &Sample) -> Loss {
        let Sample { inputs, faces_fork, .. } = sample;
        let pooled = self.pool(model, inputs);
        let hidden = clipped(forward(&model.hidden, &pooled, *faces_fork));
        let value_hidden = clipped(forward(&model.value_hidden, &hidden, *faces_fork));
        let factors = forward(&model.policy, &hidden, *faces_fork);

        let chance = sigmoid(dot(&model.value, &value_hidden)).clamp(1e-6, 1.0 - 1e-6);
        let value = -sample.chance * chance.ln() - (1.0 - sample.chance) * (1.0 - chance).ln();
        let value_error = VALUE_SHARE * (chance - sample.chance);
        let (policy, factor_errors) = self.policy_loss(model, sample, &cast(factors));

        let total = &mut *self.total;
        add(&mut total.value, &value_hidden, value_error);
        let errors = unclipped(&value_hidden, &model.value.map(|weight| weight * value_error));
        let mut hidden_errors =
            backward(&model.value_hidden, &mut total.value_hidden, &hidden, *faces_fork, &errors);
        let from_policy =
            backward(&model.policy, &mut total.policy, &hidden, *faces_fork, &cast(factor_errors));
        add(&mut hidden_errors, &from_policy, 1.0);
        let errors = unclipped(&hidden, &hidden_errors);
        let errors = backward(&model.hidden, &mut total.hidden, &pooled, *faces_fork, &errors);
        self.add_for_lines(inputs, &errors, &cast(factors));
        Loss { value, policy }
    }

    /// Computes every cell's units and neighbours, and returns the hidden layer's inputs.
    #[inline(always)]
    fn pool(&mut self, model: &Model, inputs: &[Input]) -> [f32; POOLED] {
        let (mut sums, mut products, units) = ([0.0; UNITS], [0.0; UNITS], &mut self.grids[0]);
        for input in inputs {
            units[index(input.cell)] = units_from_lines(model, input);
        }
        self.neighbours.clear();
        for input in inputs {
            let (own, neighbours) = (&units[index(input.cell)], sum_neighbours(units, input.cell));
            add(&mut sums, own, SUM_SCALE);
            add(&mut products, &times(own, &neighbours), PRODUCT_SCALE);
            self.neighbours.push(neighbours);
        }
        // Both units of a pair have the same sum of products.
        std::array::from_fn(|at| if at < UNITS { sums[at] } else { products[2 * (at - UNITS)] })
    }

    /// The policy's loss, and the errors of its factors. It leaves each input's errors in `logits`.
    #[inline(always)]
    fn policy_loss(
        &mut self,
        model: &Model,
        sample: &Sample,
        factors: &[Units; 2],
    ) -> (f32, [Units; 2]) {
        let [by_lines, whole] = &mut self.logits;
        *by_lines = vec![0.0; sample.inputs.len()];
        whole.clone_from(by_lines);
        let mut factor_errors = [[0.0; UNITS]; 2];
        let Some(best) = sample.best else { return (0.0, factor_errors) };
        for (at, input) in sample.inputs.iter().enumerate() {
            let units = &self.grids[0][index(input.cell)];
            let [older, newer] = input.nearness.map(usize::from);
            by_lines[at] = if input.is_candidate { dot(&factors[0], units) } else { -1e9 };
            whole[at] = by_lines[at]
                + dot(&factors[1], &times(units, &self.neighbours[at]))
                + (model.nearness[0][older] + model.nearness[1][newer]);
        }
        cross_entropy(by_lines, best);
        let loss = cross_entropy(whole, best);
        for (at, input) in sample.inputs.iter().enumerate() {
            let units = &self.grids[0][index(input.cell)];
            by_lines[at] = LINES_POLICY_SHARE * by_lines[at] + whole[at];
            add(&mut factor_errors[0], units, by_lines[at]);
            add(&mut factor_errors[1], &times(units, &self.neighbours[at]), whole[at]);
            for (weights, distance) in self.total.nearness.iter_mut().zip(input.nearness) {
                weights[usize::from(distance)] += whole[at];
            }
        }
        (loss, factor_errors)
    }

    /// Adds the gradient of the lines' weights, and clears the grids.
    #[inline(always)]
    fn add_for_lines(
        &mut self,
        inputs: &[Input],
        pooled_errors: &[f32; POOLED],
        factors: &[Units; 2],
    ) {
        let ([units, neighbour_errors], [by_lines, whole]) = (&mut *self.grids, &self.logits);
        let sum_errors: Units = std::array::from_fn(|unit| SUM_SCALE * pooled_errors[unit]);
        let pooled_product_errors: Units =
            std::array::from_fn(|unit| PRODUCT_SCALE / 2.0 * pooled_errors[UNITS + unit / 2]);
        let product_errors = |at: usize| {
            zip_with(&pooled_product_errors, &factors[1], |error, factor| {
                error + factor * whole[at]
            })
        };
        for (at, input) in inputs.iter().enumerate() {
            let cell = index(input.cell);
            neighbour_errors[cell] = times(&product_errors(at), &units[cell]);
        }
        for (at, input) in inputs.iter().enumerate() {
            let mut errors = sum_neighbours(neighbour_errors, input.cell);
            add(&mut errors, &sum_errors, 1.0);
            add(&mut errors, &factors[0], by_lines[at]);
            add(&mut errors, &times(&product_errors(at), &self.neighbours[at]), 1.0);
            let errors = zip_with(&units[index(input.cell)], &errors, |unit, error| {
                if (unit > 0.0) & (unit < UNIT_LIMIT) { error } else { 0.0 }
            });
            let swapped = swap_sides(&errors);
            for [own, other] in input.features {
                add(&mut self.total.lines[usize::from(own)], &errors, 1.0);
                add(&mut self.total.lines[usize::from(other)], &swapped, 1.0);
            }
        }
        for input in inputs {
            units[index(input.cell)] = [0.0; UNITS];
            neighbour_errors[index(input.cell)] = [0.0; UNITS];
        }
    }
}

#[inline(always)]
fn index(cell: Cell) -> usize {
    usize::from(cell.row + 1) * GRID + usize::from(cell.column + 1)
}

/// Adds a cell's lines in the engine's order.
#[inline(always)]
fn units_from_lines(model: &Model, input: &Input) -> Units {
    let mut totals = [[0.0; UNITS]; 2];
    for (side, total) in totals.iter_mut().enumerate() {
        let line = |direction: usize| &model.lines[usize::from(input.features[direction][side])];
        let (straight, diagonal) =
            (saturating_sum(line(0), line(1)), saturating_sum(line(2), line(3)));
        *total = saturating_sum(&straight, &diagonal);
    }
    zip_with(&totals[0], &swap_sides(&totals[1]), |own, other| {
        limited(own + other, 0.0, UNIT_LIMIT)
    })
}

/// For each unit, the scaled sum over `cell`'s neighbours of the other unit of its pair.
#[inline(always)]
fn sum_neighbours(grid: &[Units; GRID * GRID], cell: Cell) -> Units {
    const REACH: usize = 2 * (GRID + 1);
    let (nearby, mut sums) = (&grid[index(cell) - REACH..][..=2 * REACH], [0.0; UNITS]);
    for step in [1, GRID - 1, GRID, GRID + 1] {
        let mut line = nearby[REACH - 2 * step];
        add(&mut line, &nearby[REACH - step], 1.0);
        add(&mut line, &nearby[REACH + step], 1.0);
        add(&mut line, &nearby[REACH + 2 * step], 1.0);
        add(&mut sums, &line, NEIGHBOUR_SCALE);
    }
    let pairs: [u64; UNITS / 2] = cast(sums);
    cast(pairs.map(|pair| pair.rotate_left(32)))
}

/// The loss of a softmax over `logits`. It replaces each logit with its error.
#[inline(always)]
fn cross_entropy(logits: &mut [f32], best: usize) -> f32 {
    /// A move this far below the likeliest counts as having no chance, which saves time.
    const NEGLIGIBLE: f32 = -9.0;
    let top = logits.iter().copied().fold(f32::MIN, f32::max);
    let gap = top - logits[best];
    for logit in &mut *logits {
        *logit = if *logit - top > NEGLIGIBLE { libm::expf(*logit - top) } else { 0.0 };
    }
    let total: f32 = logits.iter().sum();
    logits.iter_mut().for_each(|likelihood| *likelihood /= total);
    logits[best] -= 1.0;
    gap + total.ln()
}

#[inline(always)]
fn clipped<const COUNT: usize>(outputs: [f32; COUNT]) -> [f32; COUNT] {
    outputs.map(|output| limited(output, 0.0, HIDDEN_MAX as f32))
}

/// The errors of a hidden layer's outputs before they were clipped.
#[inline(always)]
fn unclipped<const COUNT: usize>(outputs: &[f32; COUNT], errors: &[f32; COUNT]) -> [f32; COUNT] {
    zip_with(outputs, errors, |output, error| {
        if (output > 0.0) & (output < HIDDEN_MAX as f32) { error } else { 0.0 }
    })
}

#[inline(always)]
fn saturating_sum(left: &Units, right: &Units) -> Units {
    zip_with(left, right, |left, right| saturated(left + right))
}

#[inline(always)]
fn times(left: &Units, right: &Units) -> Units {
    zip_with(left, right, |left, right| left * right)
}

#[inline(always)]
fn swap_sides(units: &Units) -> Units {
    let [own, other]: [[f32; UNITS / 2]; 2] = cast(*units);
    cast([other, own])
}
