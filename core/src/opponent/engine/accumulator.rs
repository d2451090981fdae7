//! The network's first layer, kept up to date as moves are made and undone.
//!
//! A free cell is active if it has a mark within reach on one of its four lines. Those lines feed
//! the cell's units. A cell's neighbours are the 16 cells within two steps along its lines. Units
//! come in pairs, and multiplying one unit of a cell by the other unit of its neighbours shows the
//! network which shapes lie close together.

use bytemuck::{cast, pod_align_to_mut};
use fearless_simd::prelude::*;
use fearless_simd::{i8x32, i16x16, i32x8, u8x32, u16x16};

use super::arena::Arena;
use super::pattern::Shape;
use super::position::{Position, Side};
use super::region::{SQUARES, STEPS, STRIDE, Square, SquareSet};
use super::weights::{POOLED, UNITS, Units, Weights};

/// The highest value of a unit. The sum of four still fits a byte.
pub const UNIT_MAX: i8 = 63;
/// The sum of a pair's products is divided by this on its way to the hidden layer.
pub const PRODUCT_DIVISOR: i32 = 1 << 7;
/// How far from a square's index its furthest neighbour's is.
const MARGIN: usize = 2 * (STRIDE + 1);

/// A number for each of X's units, and for each of O's.
pub(super) type BySide<S> = [i16x16<S>; 2];

pub(super) struct Accumulator<'a> {
    /// For each square, with [`MARGIN`] more at both ends. All zero unless the square is active.
    cells: &'a mut [Units],
    pub(super) active: SquareSet,
    /// For each side, each unit's sum over the board.
    sums: [[i16; UNITS / 2]; 2],
    /// For each side and pair of units, the sum over the board of a cell's first unit times its
    /// neighbours' second.
    products: [[i32; UNITS / 4]; 2],
}

impl<'a> Accumulator<'a> {
    pub(super) fn new(memory: &mut Arena<'a>) -> Self {
        // The arena is aligned less strictly than `Units`, so one more is taken.
        let bytes = memory.take::<u8>((SQUARES + 2 * MARGIN + 1) * size_of::<Units>());
        bytes.fill(0);
        Self {
            cells: pod_align_to_mut(bytes).1,
            active: SquareSet::EMPTY,
            sums: [[0; UNITS / 2]; 2],
            products: [[0; UNITS / 4]; 2],
        }
    }

    /// Computes the units again for the cells that have changed.
    #[inline(always)]
    pub(super) fn update<S: Simd>(
        &mut self,
        simd: S,
        weights: &Weights,
        position: &mut Position<'_>,
    ) {
        let mut sums = self.sums.map(|sums| i16x16::load_array(simd, sums));
        let mut products = self.products.map(|products| i32x8::load_array(simd, products));
        for square in position.take_changed().iter() {
            let (fresh, is_active) = units_from_lines(simd, weights, position, square);
            self.active.set(square, is_active);
            let cell = &mut self.cells[MARGIN + square.index()].0;
            let change = fresh - i8x32::load_array_ref(simd, cell);
            fresh.store_array(cell);
            let (change, neighbours): (BySide<S>, _) =
                (change.widen().into(), self.neighbours(simd, square));
            for side in 0..2 {
                sums[side] += change[side];
                products[side] += change[side].pairwise_dot_product(neighbours[side]);
            }
        }
        self.sums = sums.map(i16x16::to_array);
        self.products = products.map(i32x8::to_array);
    }

    /// The hidden layer's inputs: the mover's sums, the other side's, and then their products.
    #[inline(always)]
    pub(super) fn pooled<S: Simd>(&self, simd: S, mover: Side) -> [i16; POOLED] {
        let [own, other] = [mover as usize, mover.other() as usize];
        let [own_products, other_products] = [self.products[own], self.products[other]];
        let shift = PRODUCT_DIVISOR.ilog2();
        let products = (i32x8::load_array(simd, own_products) >> shift)
            .saturating_narrow(i32x8::load_array(simd, other_products) >> shift);
        cast([self.sums[own], self.sums[other], products.to_array()])
    }

    #[inline(always)]
    pub(super) fn units<S: Simd>(&self, simd: S, square: Square) -> BySide<S> {
        i8x32::load_array_ref(simd, &self.cells[MARGIN + square.index()].0).widen().into()
    }

    /// For each unit, the sum over `square`'s neighbours of the other unit of its pair.
    #[inline(always)]
    pub(super) fn neighbours<S: Simd>(&self, simd: S, square: Square) -> BySide<S> {
        let nearby = &self.cells[square.index()..][..=2 * MARGIN];
        let mut sums = [u16x16::splat(simd, 0); 2];
        for step in STEPS {
            let mut line = i8x32::splat(simd, 0);
            for steps in [-2, -1, 1, 2] {
                let neighbour = &nearby[MARGIN.wrapping_add_signed((steps * step).into())];
                line += i8x32::load_array_ref(simd, &neighbour.0);
            }
            let (x, o) = line.bitcast::<u16x16<S>>().swap_bytes().bitcast::<u8x32<S>>().widen();
            sums = [sums[0] + x, sums[1] + o];
        }
        [sums[0].cast_signed(), sums[1].cast_signed()]
    }
}

/// A square's units, X's and then O's, and whether it is active.
#[inline(always)]
fn units_from_lines<S: Simd>(
    simd: S,
    weights: &Weights,
    position: &Position<'_>,
    square: Square,
) -> (i8x32<S>, bool) {
    let (mut totals, mut is_active) = ([i8x32::splat(simd, 0); 2], false);
    for side in Side::BOTH {
        let mut lines = [i8x32::splat(simd, 0); 4];
        let is_forbidden = position.forbidden(side).is_some_and(|it| it.contains(square));
        for (direction, line) in lines.iter_mut().enumerate() {
            let mut pattern = position.pattern(side, square, direction);
            is_active |= pattern.sees_mark();
            // The network was not trained on renju, so it is not shown threats that X may not make.
            if is_forbidden && pattern.is_at_least(Shape::OpenThree) {
                pattern = position.patterns.dead();
            }
            *line = i8x32::load_array_ref(simd, &weights.lines[pattern.feature()].0);
        }
        // Sums that saturate depend on their order. This one is the same on a turned board.
        let [row, column, falling, rising] = lines;
        totals[side as usize] =
            row.saturating_add(column).saturating_add(falling.saturating_add(rising));
    }
    let (seen_by_o_for_o, seen_by_o_for_x) = totals[1].split();
    let total = totals[0].saturating_add(seen_by_o_for_x.combine(seen_by_o_for_o));
    (total.max(0).min(UNIT_MAX * i8::from(is_active)), is_active)
}
