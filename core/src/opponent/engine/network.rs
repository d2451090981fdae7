//! A small neural network that evaluates a position and rates its moves (the "policy").
//!
//! The [`Accumulator`] gives each free cell its units, and pools them over the board. That feeds a
//! hidden layer, which gives the factors that turn a cell's units into its policy. A second hidden
//! layer gives the evaluation. All the arithmetic is in integers, so that every processor gets the
//! same result, whichever vector instructions it has.

use bytemuck::cast;
use fearless_simd::prelude::*;
use fearless_simd::{dispatch, i16x16, i16x32, i32x16};

use super::accumulator::{Accumulator, BySide};
use super::arena::Arena;
use super::pattern::Threat;
use super::position::{Position, Side};
use super::region::{SQUARES, STRIDE, Square, SquareSet};
use super::weights::{DISTANCES, HIDDEN, Layer, UNIT_ONE, UNITS, WEIGHT_ONE, Weights};

/// The highest output of a hidden layer.
pub const HIDDEN_MAX: i32 = 16;
/// Scores, and the hidden layers' inputs and outputs, have this for 1.
pub const SCORE_ONE: i32 = 1 << 8;
/// A unit's product with the neighbours has this for 1.
pub const PRODUCT_ONE: i32 = 1 << 12;
/// A move whose policy is this much higher is e times as likely to be best.
pub(super) const POLICY_ONE: i32 = 1 << 6;

pub(super) struct Network<'a> {
    pub(super) weights: &'a Weights,
    accumulator: Accumulator<'a>,
    hidden: [i16; HIDDEN],
}

/// Rates the moves of one position. The three parts of a move's policy add up to the log of the
/// chance that it is the best move, plus a constant.
pub(super) struct Policy<'a, S: Simd> {
    simd: S,
    network: &'a Network<'a>,
    unit_factors: BySide<S>,
    product_factors: BySide<S>,
    latest_moves: [Square; 2],
}

impl<'a> Network<'a> {
    pub(super) fn new(weights: &'a Weights, memory: &mut Arena<'a>) -> Self {
        Self { weights, accumulator: Accumulator::new(memory), hidden: [0; HIDDEN] }
    }

    /// The log of the odds that the mover wins, with [`SCORE_ONE`] for 1.
    pub(super) fn evaluate(&mut self, position: &mut Position<'_>) -> i32 {
        dispatch!(position.simd_level, simd => {
            let (weights, faces_fork) = (self.weights, faces_fork(position));
            self.accumulator.update(simd, weights, position);
            let pooled = self.accumulator.pooled(simd, position.mover);
            self.hidden = clipped(weights.hidden.apply(simd, &pooled, faces_fork));
            let hidden = clipped(weights.value_hidden.apply(simd, &self.hidden, faces_fork));
            let value = i16x32::load_array(simd, hidden).pairwise_dot_product(weights.value);
            value.reduce_sum() / WEIGHT_ONE
        })
    }

    /// The free cells that have a mark within reach. The network knows nothing of the others.
    #[inline]
    pub(super) fn rated(&self) -> &SquareSet {
        &self.accumulator.active
    }

    /// The policy for the position that was last evaluated.
    #[inline(always)]
    pub(super) fn policy<S: Simd>(&self, simd: S, position: &Position<'_>) -> Policy<'_, S> {
        let factors = self.weights.policy.apply(simd, &self.hidden, faces_fork(position));
        let [for_units, for_products]: [[[i16; UNITS / 2]; 2]; 2] = cast(factors);
        // The factors have the mover's half first, and a cell's units have X's.
        let x = usize::from(position.mover != Side::X);
        let by_side =
            |halves: [_; 2]| [halves[x], halves[1 - x]].map(|it| i16x16::load_array(simd, it));
        Policy {
            simd,
            network: self,
            unit_factors: by_side(for_units),
            product_factors: by_side(for_products),
            latest_moves: position.latest_moves(),
        }
    }
}

impl<S: Simd> Policy<'_, S> {
    /// The part of `square`'s policy that comes from its lines. It is trained to be a fair guess
    /// by itself.
    #[inline(always)]
    pub(super) fn of_lines(&self, square: Square) -> i32 {
        let units = self.network.accumulator.units(self.simd, square);
        dot(self.unit_factors, units) >> (SCORE_ONE * UNIT_ONE / POLICY_ONE).ilog2()
    }

    /// The part of `square`'s policy that comes from its neighbours.
    #[inline(always)]
    pub(super) fn of_neighbours(&self, square: Square) -> i32 {
        let mut products = self.network.accumulator.neighbours(self.simd, square);
        let units = self.network.accumulator.units(self.simd, square);
        for (product, units) in products.iter_mut().zip(units) {
            // A whole product needs all 16 bits, so it is halved to leave one for the sign.
            *product = ((*product * units).cast_unsigned() >> 1).cast_signed();
        }
        dot(self.product_factors, products) >> (SCORE_ONE * PRODUCT_ONE / 2 / POLICY_ONE).ilog2()
    }

    /// The part of `square`'s policy that comes from its distance to the last two moves.
    #[inline(always)]
    pub(super) fn of_nearness(&self, square: Square) -> i32 {
        let nearness = |age: usize| {
            let index = nearness(square, self.latest_moves[age]);
            i32::from(self.network.weights.nearness[age][index])
        };
        (nearness(0) + nearness(1)) >> (WEIGHT_ONE / POLICY_ONE).ilog2()
    }
}

/// Which of the `DISTANCES` by `DISTANCES` weights applies.
#[inline(always)]
pub(super) fn nearness(square: Square, earlier: Square) -> usize {
    static BY_OFFSET: [u8; SQUARES] = {
        let (mut table, mut offset) = ([0; SQUARES], 0);
        while offset < SQUARES {
            let down = (offset + STRIDE / 2) / STRIDE;
            let across = offset.abs_diff(down * STRIDE);
            let down = if down < DISTANCES { down } else { DISTANCES - 1 };
            let across = if across < DISTANCES { across } else { DISTANCES - 1 };
            table[offset] = (down * DISTANCES + across) as u8;
            offset += 1;
        }
        table
    };
    BY_OFFSET[square.index().abs_diff(earlier.index())].into()
}

/// Whether the other side could fork if it were their move.
#[inline]
pub(super) fn faces_fork(position: &Position<'_>) -> bool {
    position.has(position.mover.other(), Threat::Fork)
}

impl<const INPUTS: usize, const OUTPUTS: usize> Layer<INPUTS, OUTPUTS> {
    /// The layer's outputs, of which there must be a multiple of 32.
    #[inline(always)]
    fn apply<S: Simd>(&self, simd: S, inputs: &[i16; INPUTS], faces_fork: bool) -> [i16; OUTPUTS] {
        let mut outputs = self.biases[usize::from(faces_fork)];
        for (block, outputs) in outputs.as_chunks_mut::<32>().0.iter_mut().enumerate() {
            let (low, high) = i16x32::load_array_ref(simd, outputs).widen();
            let mut totals = [low * SCORE_ONE, high * SCORE_ONE];
            for (rows, &pair) in self.rows.as_chunks::<2>().0.iter().zip(inputs.as_chunks::<2>().0)
            {
                let pair: i16x32<S> = i32x16::splat(simd, cast(pair)).bitcast();
                let weights = &rows.as_flattened().as_chunks::<32>().0[2 * block..];
                totals[0] += pair.pairwise_dot_product(weights[0]);
                totals[1] += pair.pairwise_dot_product(weights[1]);
            }
            let shift = WEIGHT_ONE.ilog2();
            (totals[0] >> shift).saturating_narrow(totals[1] >> shift).store_array(outputs);
        }
        outputs
    }
}

/// The hidden layers' activation function.
#[inline(always)]
fn clipped<const COUNT: usize>(mut outputs: [i16; COUNT]) -> [i16; COUNT] {
    for output in &mut outputs {
        *output = (*output).clamp(0, (HIDDEN_MAX * SCORE_ONE) as i16);
    }
    outputs
}

#[inline(always)]
fn dot<S: Simd>(left: BySide<S>, right: BySide<S>) -> i32 {
    (left[0].pairwise_dot_product(right[0]) + left[1].pairwise_dot_product(right[1])).reduce_sum()
}
