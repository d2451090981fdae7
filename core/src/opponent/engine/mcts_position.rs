//! A position of any number of players, with what each cell is worth to each kept up to date.

use core::ops::RangeInclusive;

use super::memory::Memory;
use super::scene::{Frame, Scene};
use super::spot::{SPOTS, STEPS, Spot};
use crate::player::Player;
use crate::rules::Rules;
use crate::seed::Seed;

/// A longer line is too easily blocked for a search to find anything.
pub(super) const WIN_LENGTHS: RangeInclusive<u16> = 3..=10;

/// The sum, over the lines through a cell that only one player has marks in, of a number for how
/// many marks the line lacks.
pub(super) type Worth = u16;
/// Lines that lack this many marks or more are all worth the same.
pub(super) const SHORT_LINE: u16 = 6;
const BY_MISSING: [Worth; SHORT_LINE as usize + 1] = [0, WIN, THREAT, 12, 4, 2, 1];
const WIN: Worth = 4_096;
pub(super) const THREAT: Worth = 128;

/// A spot holds one of these, or a player's index.
const FREE: u8 = 254;
const WALL: u8 = 255;

pub(super) struct MctsPosition<'a> {
    pub(super) frame: Frame,
    pub(super) rules: Rules,
    pub(super) mover: Player,
    pub(super) hash: u64,
    contents: &'a mut [u8; SPOTS],
    /// For each player.
    worths: &'a mut [[Worth; SPOTS]],
    /// How many of each player's lines lack just one mark.
    threats: &'a mut [u16],
}

impl<'a> MctsPosition<'a> {
    pub(super) fn new(scene: &Scene<'_>, memory: &mut Memory<'a>) -> Self {
        let (frame, players) = (Frame::new(scene), usize::from(scene.rules.players().get()));
        let mut position = Self {
            frame,
            rules: scene.rules,
            mover: scene.mover,
            hash: 0,
            contents: memory.zeroed(),
            worths: memory.take(players * SPOTS).as_chunks_mut().0,
            threats: memory.take(players),
        };
        position.worths.as_flattened_mut().fill(0);
        position.threats.fill(0);
        position.contents.fill(WALL);
        frame.spots().for_each(|spot| position.contents[spot.index()] = FREE);
        for (cell, player) in scene.marks() {
            if let Some(spot) = frame.spot_of(cell) {
                position.contents[spot.index()] = player.index() as u8;
            }
        }
        for start in frame.spots() {
            STEPS.into_iter().for_each(|step| position.count_line(start, step, 1));
        }
        position
    }

    #[inline]
    pub(super) fn is_free(&self, spot: Spot) -> bool {
        self.contents[spot.index()] == FREE
    }

    /// By [`Spot::index`]. A cell that is not free is worth nothing.
    #[inline]
    pub(super) fn worths(&self, player: Player) -> &[Worth; SPOTS] {
        &self.worths[player.index()]
    }

    pub(super) fn winning_spot(&self, player: Player) -> Option<Spot> {
        if self.threats[player.index()] == 0 {
            return None;
        }
        self.worths(player).iter().position(|&worth| worth >= WIN).map(|index| Spot(index as u16))
    }

    /// The hash as it would be after the mover's mark on `spot`.
    pub(super) fn hash_with(&self, spot: Spot) -> u64 {
        self.hash ^ Seed(self.mover.index() as u64).mixed(spot.0.into()).0
    }

    pub(super) fn play(&mut self, spot: Spot) {
        self.set(spot, self.mover.index() as u8);
        self.hash = self.hash_with(spot);
        self.mover = self.rules.players().after(self.mover);
    }

    /// Takes back the last move, which was on `spot`.
    pub(super) fn undo(&mut self, spot: Spot) {
        self.mover = Player::nth(self.contents[spot.index()].into());
        self.hash = self.hash_with(spot);
        self.set(spot, FREE);
    }

    fn set(&mut self, spot: Spot, content: u8) {
        self.count_lines_near(spot, -1);
        self.contents[spot.index()] = content;
        self.count_lines_near(spot, 1);
    }

    /// The lines through `spot`, and in an exact game those that end next to it.
    fn count_lines_near(&mut self, spot: Spot, sign: i16) {
        let length = self.rules.win_length().get().cast_signed();
        let flank = i16::from(self.rules.is_exact());
        for step in STEPS {
            for back in -flank..length + flank {
                self.count_line(spot.offset(-back * step), step, sign);
            }
        }
    }

    /// Counts a line in, or with a `sign` of -1, out. One that crosses a wall counts for nothing.
    #[inline]
    fn count_line(&mut self, start: Spot, step: i16, sign: i16) {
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
        let (worths, threats) =
            (&mut self.worths[usize::from(owner)], &mut self.threats[usize::from(owner)]);
        let worth = sign * BY_MISSING[missing.min(BY_MISSING.len() - 1)].cast_signed();
        *threats = threats.wrapping_add_signed(sign * i16::from(missing == 1));
        for index in (0..length).map(index) {
            let change = if self.contents[index] == FREE { worth } else { 0 };
            worths[index] = worths[index].wrapping_add_signed(change);
        }
    }
}
