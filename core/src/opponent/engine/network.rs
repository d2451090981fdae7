//! A small neural network that evaluates a position and rates its moves (the "policy").
//!
//! A free cell is active if it has a mark within reach on one of its four lines. Those lines feed
//! the cell's units, and the units' sums over the board feed a hidden layer. The hidden layer gives
//! the evaluation, and also the factors that turn a cell's units into its policy. Only the cells
//! that a move has changed are computed again. All the arithmetic is in integers, so that every
//! machine gets the same result.

use core::array;

use bytemuck::cast;
use wide::{i8x16, i16x8, i16x16, i32x4, u8x16};

use super::arena::Arena;
use super::pattern::Threat;
use super::position::{Position, Side};
use super::region::{SQUARES, STRIDE, Square, SquareSet};
use super::weights::{DISTANCES, HIDDEN, LANES, Row, UNIT_ONE, UNITS, WEIGHT_ONE, Weights};

/// The highest output of a hidden unit.
pub const HIDDEN_MAX: i32 = 16;
/// Scores, and the hidden layer's inputs and outputs, have this for 1.
pub const SCORE_ONE: i32 = 1 << 8;
/// A move whose policy is this much higher is e times as likely to be best.
pub(super) const POLICY_ONE: i32 = 1 << 6;

pub(super) struct Network<'a> {
    pub(super) weights: &'a Weights,
    /// X's and then O's. All zero for a cell that is not in `active`.
    units: &'a mut [[u8; LANES]],
    /// The free cells that have a mark within reach.
    active: SquareSet,
    sums: [i16; LANES],
    hidden: Row<HIDDEN>,
}

/// Rates the moves of one position.
pub(super) struct Policy<'a> {
    network: &'a Network<'a>,
    /// In the order of a cell's units.
    factors: Row<LANES>,
    latest_moves: [Square; 2],
}

impl<'a> Network<'a> {
    pub(super) fn new(weights: &'a Weights, memory: &mut Arena<'a>) -> Self {
        // As an array, this would be too large a type where `usize` has 16 bits.
        let units = memory.take(SQUARES);
        units.fill([0; LANES]);
        Self {
            weights,
            units,
            active: SquareSet::EMPTY,
            sums: [0; LANES],
            hidden: Row([0; HIDDEN]),
        }
    }

    /// The log of the odds that the mover wins, with [`SCORE_ONE`] for 1.
    pub(super) fn evaluate(&mut self, position: &mut Position<'_>) -> i32 {
        self.update(position);
        let inputs = mover_first(position.mover, self.sums);
        let biases = &self.weights.hidden_biases[usize::from(faces_fork(position))];
        self.hidden.0 = layer(&self.weights.hidden, biases, &inputs)
            .map(|unit| unit.clamp(0, (HIDDEN_MAX * SCORE_ONE) as i16));
        dot(&self.weights.value[0].0, &self.hidden.0) / WEIGHT_ONE
    }

    /// The policy for the position that was last evaluated.
    #[inline]
    pub(super) fn policy(&self, position: &Position<'_>) -> Policy<'_> {
        let biases = &self.weights.policy_biases[usize::from(faces_fork(position))];
        let factors = layer(&self.weights.policy, biases, &self.hidden.0);
        Policy {
            network: self,
            factors: Row(mover_first(position.mover, factors)),
            latest_moves: position.latest_moves(),
        }
    }

    /// Computes the units again for the cells that have changed.
    fn update(&mut self, position: &mut Position<'_>) {
        let mut sums: [i16x16; 2] = cast(self.sums);
        for square in position.take_changed().iter() {
            let (fresh, is_active) = self.units_of(position, square);
            self.active.set(square, is_active);
            let stale = core::mem::replace(&mut self.units[square.index()], fresh);
            let [fresh, stale]: [[i8x16; 2]; 2] = cast([fresh, stale]);
            for half in 0..2 {
                sums[half] += i16x16::from_i8x16(fresh[half] - stale[half]);
            }
        }
        self.sums = cast(sums);
    }

    /// A square's units, and whether it has a mark within reach.
    #[inline(always)]
    fn units_of(&self, position: &Position<'_>, square: Square) -> ([u8; LANES], bool) {
        let mut sees_mark = false;
        let mut line = |direction| {
            let [x, o] = Side::BOTH.map(|side| position.pattern(side, square, direction));
            sees_mark |= x.sees_mark() | o.sees_mark();
            let [x, o] = [x, o].map(|pattern| self.weights.lines[pattern.feature()]);
            saturating_sum(x, [o[1], o[0]])
        };
        // Sums that saturate depend on their order. This one is the same on a turned board.
        let totals =
            saturating_sum(saturating_sum(line(0), line(1)), saturating_sum(line(2), line(3)));
        static FLOORS: [i8x16; 2] = [i8x16::splat(i8::MAX), i8x16::ZERO];
        let floor = FLOORS[usize::from(sees_mark)];
        (cast(totals.map(|total| total & total.simd_gt(floor))), sees_mark)
    }
}

#[inline(always)]
fn saturating_sum(left: [i8x16; 2], right: [i8x16; 2]) -> [i8x16; 2] {
    [left[0].saturating_add(right[0]), left[1].saturating_add(right[1])]
}

#[inline(always)]
fn widened(units: [u8; LANES]) -> [i16x8; LANES / 8] {
    let bytes: [u8x16; 2] = cast(units);
    cast(bytes.map(|bytes| [i16x8::from_u8x16_low(bytes), i16x8::from_u8x16_high(bytes)]))
}

impl Policy<'_> {
    /// The free cells that have a mark within reach. The network knows nothing of the others.
    #[inline]
    pub(super) fn rated(&self) -> &SquareSet {
        &self.network.active
    }

    /// The part of `square`'s policy that comes from its lines. Added to [`Self::of_nearness`], it
    /// is the log of the chance that `square` is the best move, up to a constant.
    #[inline(always)]
    pub(super) fn of_lines(&self, square: Square) -> i32 {
        let units: [i16; LANES] = cast(widened(self.network.units[square.index()]));
        dot(&self.factors.0, &units) >> (SCORE_ONE * UNIT_ONE / POLICY_ONE).ilog2()
    }

    /// The part of `square`'s policy that comes from its distance to the last two moves.
    #[inline(always)]
    pub(super) fn of_nearness(&self, square: Square) -> i32 {
        let nearness = |age: usize| {
            let index = nearness(square, self.latest_moves[age]);
            i32::from(self.network.weights.nearness[age].0[index])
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

/// Reorders the lanes from X's and O's to the mover's and the other side's, or back.
#[inline]
fn mover_first(mover: Side, lanes: [i16; LANES]) -> [i16; LANES] {
    if mover == Side::X { lanes } else { array::from_fn(|lane| lanes[lane ^ UNITS]) }
}

fn layer<const INPUTS: usize, const OUTPUTS: usize>(
    rows: &[Row<INPUTS>; OUTPUTS],
    biases: &Row<OUTPUTS>,
    inputs: &[i16; INPUTS],
) -> [i16; OUTPUTS] {
    let mut totals = [0; OUTPUTS];
    for (totals, rows) in totals.as_chunks_mut().0.iter_mut().zip(rows.as_chunks::<4>().0) {
        let [a, b, c, d] = i32x4::transpose(array::from_fn(|row| products(&rows[row].0, inputs)));
        *totals = (a + b + c + d).to_array();
    }
    array::from_fn(|output| {
        let total = totals[output].wrapping_add(i32::from(biases.0[output]) * SCORE_ONE);
        (total >> WEIGHT_ONE.ilog2()).clamp(i16::MIN.into(), i16::MAX.into()) as i16
    })
}

#[inline(always)]
fn dot<const COUNT: usize>(left: &[i16; COUNT], right: &[i16; COUNT]) -> i32 {
    products(left, right).reduce_add()
}

/// Four parts of the dot product.
#[inline(always)]
fn products<const COUNT: usize>(left: &[i16; COUNT], right: &[i16; COUNT]) -> i32x4 {
    let pairs = left.as_chunks().0.iter().zip(right.as_chunks().0);
    pairs.fold(i32x4::ZERO, |sum, (&left, &right)| {
        sum + i16x8::from_array(left).dot(i16x8::from_array(right))
    })
}
