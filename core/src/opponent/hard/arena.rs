//! The part of the board that is searched, with every free cell's shapes kept up to date.

use bytemuck::{Pod, Zeroable};

use super::Memory;
use super::rating::{self, CROSSINGS, Crossing, Rating, THREATS, Threat};
use super::shape::{self, BLOCKED, Key, OWN, POWERS_OF_3, Shape};
use super::spot::{MAX_SIDE, SPOTS, STEPS, Spot, SpotSet, WALL};
use crate::board::Storage;
use crate::cell::Cell;
use crate::game::Game;
use crate::seed::Seed;

/// Up to this size every free cell is a candidate, not only those near a mark.
pub(super) const SMALL_SIDE: u16 = 7;
/// How many moves can be made on top of the game's.
pub(super) const MAX_PLY: usize = 64;
const MAX_CHANGES_PER_MOVE: usize = 8 * WALL;

/// The index of one of the two players.
pub(super) type Side = usize;

/// A free cell as each side sees it.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Square {
    keys: [[Key; 2]; 4],
    crossings: [Crossing; 2],
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Change {
    before: Square,
    spot: u16,
}

/// All that is known of the position as a whole. A move is taken back by putting back a copy.
#[derive(Clone, Copy)]
pub(super) struct Summary {
    pub(super) mover: Side,
    pub(super) hash: u64,
    pub(super) free: SpotSet,
    /// Within two steps of a mark.
    pub(super) near: SpotSet,
    /// Where each side can make a four or better.
    pub(super) fours: [SpotSet; 2],
    /// How many free cells offer each side each threat.
    pub(super) threats: [[u16; THREATS]; 2],
    /// The sums of [`Rating::value`] for each side.
    values: [[i32; 2]; 2],
    changes: usize,
}

impl Summary {
    /// Counts a free cell's rating in, or with a `sign` of -1, out.
    #[inline]
    fn count(&mut self, side: Side, spot: Spot, rating: Rating, sign: i16) {
        let count = &mut self.threats[side][usize::from(rating.threat) % THREATS];
        *count = count.wrapping_add_signed(sign);
        for role in 0..2 {
            self.values[side][role] += i32::from(sign * rating.value[role]);
        }
        if rating.threat >= rating::FOUR {
            self.fours[side].toggle(spot);
        }
    }
}

pub(super) struct Arena<'a> {
    pub(super) now: Summary,
    /// How far a line reaches to either side of a cell.
    pub(super) reach: usize,
    pub(super) is_small: bool,
    /// The board's cell in the top left corner.
    origin: Cell,
    squares: &'a mut [Square],
    journal: &'a mut [Change],
    shapes: &'a [Shape],
    ratings: &'a [Rating],
}

impl<'a> Arena<'a> {
    /// The whole board if it fits, or else as much as fits round `focus`, walled in.
    pub(super) fn new<S: Storage>(game: &Game<S>, focus: Cell, memory: &mut Memory<'a>) -> Self {
        let size = game.rules().size().get();
        let side = size.min(MAX_SIDE as u16);
        let start = |centre: u16| centre.saturating_sub(side / 2).clamp(1, size - side + 1);
        let reach = usize::from(game.rules().win_length().get()) - 1;
        let (shapes, ratings) = (memory.take(shape::key_count(reach)), memory.take(CROSSINGS));
        shape::classify_all(shapes, reach);
        rating::rate_all(ratings);
        let mut arena = Self {
            now: Summary {
                mover: 0,
                hash: game.seed().mixed(0).0,
                free: SpotSet::EMPTY,
                near: SpotSet::EMPTY,
                fours: [SpotSet::EMPTY; 2],
                threats: [[0; THREATS]; 2],
                values: [[0; 2]; 2],
                changes: 0,
            },
            reach,
            is_small: size <= SMALL_SIDE,
            origin: Cell::new(start(focus.row), start(focus.column)),
            squares: memory.take(SPOTS),
            journal: memory.take((MAX_PLY + 1) * MAX_CHANGES_PER_MOVE),
            shapes,
            ratings,
        };
        arena.lay_out(side.into());
        arena.now.near.insert(arena.spot_of(focus));
        for spot in arena.now.free.clone().iter() {
            if let Some(owner) = game.owner(arena.cell_of(spot)) {
                arena.now.mover = owner.index();
                arena.play(spot);
                arena.now.changes = 0;
            }
        }
        arena.now.mover = game.turn().index();
        arena
    }

    pub(super) fn spot_of(&self, cell: Cell) -> Spot {
        Spot::new((cell.row - self.origin.row).into(), (cell.column - self.origin.column).into())
    }

    pub(super) fn cell_of(&self, spot: Spot) -> Cell {
        let (row, column) = spot.row_and_column();
        Cell::new(self.origin.row + row as u16, self.origin.column + column as u16)
    }

    #[inline]
    pub(super) fn rating(&self, side: Side, spot: Spot) -> Rating {
        self.ratings[usize::from(self.squares[spot.index()].crossings[side])]
    }

    #[inline]
    pub(super) fn shape(&self, side: Side, spot: Spot, direction: usize) -> Shape {
        rating::shape_along(self.squares[spot.index()].crossings[side], direction)
    }

    /// How many free cells offer `side` exactly this threat.
    #[inline]
    pub(super) fn count(&self, side: Side, threat: Threat) -> u16 {
        self.now.threats[side][usize::from(threat)]
    }

    /// A free cell that offers `side` this threat, which is a four or better.
    pub(super) fn find(&self, side: Side, threat: Threat) -> Option<Spot> {
        self.now.fours[side].iter().find(|&spot| self.rating(side, spot).threat == threat)
    }

    /// How much better the mover's prospects look than the other side's.
    #[inline]
    pub(super) fn balance(&self) -> i32 {
        self.now.values[self.now.mover][0] - self.now.values[1 - self.now.mover][1]
    }

    pub(super) fn play(&mut self, spot: Spot) {
        let mover = self.now.mover;
        for side in 0..2 {
            self.now.count(side, spot, self.rating(side, spot), -1);
        }
        self.now.free.toggle(spot);
        let digits = if mover == 0 { [OWN, BLOCKED] } else { [BLOCKED, OWN] };
        for (direction, step) in STEPS.into_iter().enumerate() {
            for (distance, place) in Self::neighbours(self.reach) {
                // Seen from a cell this far behind the move, the move lies this far ahead.
                let watcher = spot.offset(-distance * step);
                if self.now.free.contains(watcher) {
                    self.add_digits(watcher, direction, digits.map(|digit| digit * place));
                    if distance.abs() <= 2 {
                        self.now.near.insert(watcher);
                    }
                }
            }
        }
        self.now.hash ^= Seed(mover as u64).mixed(spot.0.into()).0;
        self.now.mover = 1 - mover;
    }

    /// Takes back every move made since `earlier` was copied from [`now`](Self::now).
    pub(super) fn restore(&mut self, earlier: &Summary) {
        for change in self.journal[earlier.changes..self.now.changes].iter().rev() {
            self.squares[usize::from(change.spot)] = change.before;
        }
        self.now = *earlier;
    }

    /// Each cell that a key covers: how far ahead it lies, and its digit's place value.
    #[inline]
    fn neighbours(reach: usize) -> impl Iterator<Item = (isize, Key)> {
        (0..2 * reach).map(move |index| {
            (index as isize - reach as isize + isize::from(index >= reach), POWERS_OF_3[index])
        })
    }

    #[inline]
    fn add_digits(&mut self, spot: Spot, direction: usize, digits: [Key; 2]) {
        let square = &mut self.squares[spot.index()];
        self.journal[self.now.changes] = Change { before: *square, spot: spot.0 };
        self.now.changes += 1;
        for (side, digit) in digits.into_iter().enumerate() {
            square.keys[direction][side] += digit;
            let before = square.crossings[side];
            let after = rating::with_shape(
                before,
                direction,
                self.shapes[usize::from(square.keys[direction][side])],
            );
            if after != before {
                square.crossings[side] = after;
                self.now.count(side, spot, self.ratings[usize::from(before)], -1);
                self.now.count(side, spot, self.ratings[usize::from(after)], 1);
            }
        }
    }

    /// Sets up an empty board.
    fn lay_out(&mut self, side: usize) {
        let spots = || (0..side * side).map(|index| Spot::new(index / side, index % side));
        spots().for_each(|spot| self.now.free.insert(spot));
        for spot in spots() {
            let keys = STEPS.map(|step| {
                let walls = Self::neighbours(self.reach)
                    .filter(|(distance, _)| !self.now.free.contains(spot.offset(distance * step)));
                walls.map(|(_, place)| BLOCKED * place).sum::<Key>()
            });
            let crossing = (0..4).fold(0, |crossing, direction| {
                rating::with_shape(crossing, direction, self.shapes[usize::from(keys[direction])])
            });
            self.squares[spot.index()] =
                Square { keys: keys.map(|key| [key; 2]), crossings: [crossing; 2] };
            for side in 0..2 {
                self.now.count(side, spot, self.rating(side, spot), 1);
            }
        }
        if self.is_small {
            self.now.near = self.now.free;
        }
    }
}
