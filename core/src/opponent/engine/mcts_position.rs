//! A position for any number of players. It updates each cell's value to each player move by move.

use core::ops::RangeInclusive;

use super::arena::Arena;
use super::region::{Region, SQUARES, STEPS, Square};
use crate::opponent::snapshot::Snapshot;
use crate::player::Player;
use crate::rules::Rules;
use crate::seed::Seed;

/// A longer line is too easily blocked for a search to find anything.
pub(super) const WIN_LENGTHS: RangeInclusive<u16> = 3..=10;

/// A cell's value to a player. It is a sum over the lines through the cell in which only that
/// player has marks, and a line counts more the fewer marks it lacks.
pub(super) type Value = u16;
/// Lines that lack this many marks or more are all worth the same.
pub(super) const SHORT_LINE: u16 = 6;
const BY_MISSING: [Value; SHORT_LINE as usize + 1] = [0, WIN, THREAT, 12, 4, 2, 1];
const WIN: Value = 4_096;
pub(super) const THREAT: Value = 128;

/// A square holds one of these, or a player's index.
const FREE: u8 = 254;
const WALL: u8 = 255;

pub(super) struct MctsPosition<'a> {
    pub(super) region: Region,
    pub(super) rules: Rules,
    pub(super) mover: Player,
    pub(super) hash: u64,
    contents: &'a mut [u8; SQUARES],
    /// For each player.
    values: &'a mut [[Value; SQUARES]],
    /// How many of each player's lines lack just one mark.
    threats: &'a mut [u16],
}

impl<'a> MctsPosition<'a> {
    pub(super) fn new(snapshot: &Snapshot<'_>, memory: &mut Arena<'a>) -> Self {
        let (region, players) =
            (Region::new(snapshot), usize::from(snapshot.rules.players().get()));
        let mut position = Self {
            region,
            rules: snapshot.rules,
            mover: snapshot.mover,
            hash: 0,
            contents: memory.zeroed(),
            values: memory.take(players * SQUARES).as_chunks_mut().0,
            threats: memory.take(players),
        };
        position.values.as_flattened_mut().fill(0);
        position.threats.fill(0);
        position.contents.fill(WALL);
        region.squares().for_each(|square| position.contents[square.index()] = FREE);
        for (cell, player) in snapshot.marks() {
            if let Some(square) = region.square_of(cell) {
                position.contents[square.index()] = player.index() as u8;
            }
        }
        for start in region.squares() {
            STEPS.into_iter().for_each(|step| position.count_line(start, step, 1));
        }
        position
    }

    #[inline]
    pub(super) fn is_free(&self, square: Square) -> bool {
        self.contents[square.index()] == FREE
    }

    /// Each cell's value to `player`, by [`Square::index`]. It is 0 for a cell that is not free.
    #[inline]
    pub(super) fn values(&self, player: Player) -> &[Value; SQUARES] {
        &self.values[player.index()]
    }

    pub(super) fn winning_square(&self, player: Player) -> Option<Square> {
        if self.threats[player.index()] == 0 {
            return None;
        }
        self.values(player).iter().position(|&value| value >= WIN).map(|index| Square(index as u16))
    }

    /// The hash as it would be after the mover's mark on `square`.
    pub(super) fn hash_with(&self, square: Square) -> u64 {
        self.hash ^ Seed(self.mover.index() as u64).mixed(square.0.into()).0
    }

    pub(super) fn play(&mut self, square: Square) {
        self.set(square, self.mover.index() as u8);
        self.hash = self.hash_with(square);
        self.mover = self.rules.players().after(self.mover);
    }

    /// Takes back the last move, which was on `square`.
    pub(super) fn undo(&mut self, square: Square) {
        self.mover = Player::nth(self.contents[square.index()].into());
        self.hash = self.hash_with(square);
        self.set(square, FREE);
    }

    fn set(&mut self, square: Square, content: u8) {
        self.count_lines_near(square, -1);
        self.contents[square.index()] = content;
        self.count_lines_near(square, 1);
    }

    /// Calls [`Self::count_line`] for the lines through `square`, and in an exact game for those
    /// that end next to it.
    fn count_lines_near(&mut self, square: Square, sign: i16) {
        let length = self.rules.win_length().get().cast_signed();
        let flank = i16::from(self.rules.is_exact());
        for step in STEPS {
            for back in -flank..length + flank {
                self.count_line(square.offset(-back * step), step, sign);
            }
        }
    }

    /// Adds a line to its cells' values, or with a `sign` of -1 removes it. A line that crosses a
    /// wall counts for nothing.
    #[inline]
    fn count_line(&mut self, start: Square, step: i16, sign: i16) {
        let length = self.rules.win_length().get().cast_signed();
        let index = |steps: i16| start.offset(steps * step).index();
        let (mut owner, mut missing) = (FREE, 0);
        for steps in 0..length {
            match self.contents[index(steps)] {
                FREE => missing += 1,
                content if content == WALL || owner != FREE && content != owner => return,
                content => owner = content,
            }
        }
        let is_overlong = || [-1, length].iter().any(|&steps| self.contents[index(steps)] == owner);
        if owner == FREE || self.rules.is_exact() && is_overlong() {
            return;
        }
        let (values, threats) =
            (&mut self.values[usize::from(owner)], &mut self.threats[usize::from(owner)]);
        let value = sign * BY_MISSING[missing.min(BY_MISSING.len() - 1)].cast_signed();
        *threats = threats.wrapping_add_signed(sign * i16::from(missing == 1));
        for index in (0..length).map(index) {
            let change = if self.contents[index] == FREE { value } else { 0 };
            values[index] = values[index].wrapping_add_signed(change);
        }
    }
}
