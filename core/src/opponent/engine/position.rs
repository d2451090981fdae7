//! A two-player position, with every free cell's patterns and threats kept up to date.

use bytemuck::{Pod, Zeroable};

use super::memory::Memory;
use super::scene::{Frame, Scene};
use super::shape::{Key, Pattern, Patterns};
use super::spot::{SPOTS, STEPS, Spot, SpotSet};
use super::threat::{THREATS, Tally, Threat};
use crate::player::Player;
use crate::seed::Seed;

/// How many moves can be made on top of the game's.
pub(super) const MAX_PLY: usize = 64;
const JOURNAL_CHANGES: usize = 1_536;
const MAX_CHANGES_PER_MOVE: usize = 8 * 6;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Side {
    X,
    O,
}

impl Side {
    pub(super) const BOTH: [Self; 2] = [Self::X, Self::O];

    fn of(player: Player) -> Self {
        if player == Player::X { Self::X } else { Self::O }
    }

    #[inline]
    pub(super) fn other(self) -> Self {
        if self == Self::X { Self::O } else { Self::X }
    }
}

/// A bit for each side whose lines can pass through the spot, and one if it is free.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
struct Content(u8);

impl Content {
    const WALL: Self = Self(0);
    const FREE: Self = Self(0b111);

    #[inline]
    fn mark(side: Side) -> Self {
        Self(1 << side as u8)
    }
}

/// The keys of one line through one free cell, as they were before a move.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Change {
    /// Four times the spot, plus the direction.
    line: u16,
    /// The spot if its patterns changed too, or else [`Spot::NONE`].
    altered: Spot,
    keys: [Key; 2],
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Played {
    spot: Spot,
    first_change: u16,
}

pub(super) struct Position<'a> {
    pub(super) frame: Frame,
    pub(super) patterns: Patterns<'a>,
    pub(super) mover: Side,
    pub(super) hash: u64,
    pub(super) free_count: u16,
    /// How many moves have been made on top of the game's.
    pub(super) ply: usize,
    /// Whether to watch for marks so near the frame's edge that lines through them leave it.
    is_wary: bool,
    /// Where each side can make a four or better.
    fours: [SpotSet; 2],
    /// How many free cells offer each side each threat.
    counts: [[u16; THREATS]; 2],
    contents: &'a mut [Content; SPOTS],
    keys: &'a mut [[[Key; 2]; 4]; SPOTS],
    tallies: &'a mut [[Tally; 2]; SPOTS],
    /// The game's last two moves, and then those made on top.
    path: &'a mut [Played; MAX_PLY + 2],
    journal: &'a mut [Change; JOURNAL_CHANGES],
    changes: usize,
    /// How much of the path [`Self::take_changed`] has told of, and what was taken back since.
    told_ply: usize,
    changed: SpotSet,
}

impl<'a> Position<'a> {
    pub(super) fn new(scene: &Scene<'_>, patterns: Patterns<'a>, memory: &mut Memory<'a>) -> Self {
        let frame = Frame::new(scene);
        let corner = u64::from(frame.origin.row) << 16 | u64::from(frame.origin.column);
        let mut position = Self {
            frame,
            patterns,
            mover: Side::X,
            hash: scene.seed.mixed(corner).0,
            free_count: frame.side * frame.side,
            ply: 0,
            is_wary: false,
            fours: [SpotSet::EMPTY; 2],
            counts: [[0; THREATS]; 2],
            contents: memory.zeroed(),
            keys: memory.zeroed(),
            tallies: memory.zeroed(),
            path: memory.zeroed(),
            journal: memory.zeroed(),
            changes: 0,
            told_ply: 0,
            changed: SpotSet::EMPTY,
        };
        position.lay_out();
        for (cell, player) in scene.marks() {
            if let Some(spot) = frame.spot_of(cell).filter(|&spot| position.is_free(spot)) {
                position.mover = Side::of(player);
                position.play(spot);
                position.path.copy_within(1..3, 0);
                (position.ply, position.changes) = (0, 0);
            }
        }
        position.mover = Side::of(scene.mover);
        // The marks do not tell whose turn it is if they were set up, or some lie out of the frame.
        let marks = frame.side * frame.side - position.free_count;
        if position.mover != Side::BOTH[usize::from(marks % 2)] {
            position.hash = !position.hash;
        }
        position
    }

    /// Sets up an empty board.
    fn lay_out(&mut self) {
        let (reach, last) = (self.patterns.reach, self.frame.side - 1);
        for spot in self.frame.spots() {
            let (up, left) = spot.row_and_column();
            let (down, right) = (last - up, last - left);
            let room = [
                (left, right),
                (up, down),
                (up.min(left), down.min(right)),
                (up.min(right), down.min(left)),
            ];
            let keys = room.map(|(behind, ahead)| {
                Key(1 << behind.min(reach) | 1 << (ahead.min(reach) + reach + 1))
            });
            let tally = Tally(keys.iter().map(|&key| self.patterns.of(key).tally().0).sum());
            self.contents[spot.index()] = Content::FREE;
            self.keys[spot.index()] = keys.map(|key| [key; 2]);
            self.tallies[spot.index()] = [tally; 2];
            self.count_cell(spot, 1);
            self.changed.insert(spot);
        }
    }

    #[inline]
    pub(super) fn is_free(&self, spot: Spot) -> bool {
        self.contents[spot.index()] == Content::FREE
    }

    #[inline]
    pub(super) fn threat(&self, side: Side, spot: Spot) -> Threat {
        self.tallies[spot.index()][side as usize].threat()
    }

    #[inline]
    pub(super) fn pattern(&self, side: Side, spot: Spot, direction: usize) -> Pattern {
        self.patterns.of(self.keys[spot.index()][direction][side as usize])
    }

    /// How many free cells offer `side` exactly this threat.
    #[inline]
    pub(super) fn count(&self, side: Side, threat: Threat) -> u16 {
        self.counts[side as usize][threat as usize]
    }

    #[inline]
    pub(super) fn has(&self, side: Side, threat: Threat) -> bool {
        self.count(side, threat) > 0
    }

    /// Where `side` can make a four or better.
    #[inline]
    pub(super) fn fours(&self, side: Side) -> &SpotSet {
        &self.fours[side as usize]
    }

    /// A free cell that offers `side` this threat, which is a four or better.
    #[inline]
    pub(super) fn find(&self, side: Side, threat: Threat) -> Option<Spot> {
        if !self.has(side, threat) {
            return None;
        }
        self.fours(side).iter().find(|&spot| self.threat(side, spot) == threat)
    }

    /// The move before last, and the last.
    #[inline]
    pub(super) fn latest_moves(&self) -> [Spot; 2] {
        [self.path[self.ply].spot, self.path[self.ply + 1].spot]
    }

    /// Wariness keeps proofs true of the whole board, if the frame shows all the game's marks.
    pub(super) fn toggle_wariness(&mut self) {
        self.is_wary = !self.is_wary;
        self.hash ^= 1 << 63;
    }

    /// Whether the last move has a line that leaves the frame, so that nothing can be proven.
    #[inline]
    pub(super) fn has_strayed(&self) -> bool {
        let last = || self.frame.cell_of(self.latest_moves()[1]);
        self.is_wary && self.ply > 0 && !self.frame.surrounds(last(), self.patterns.reach)
    }

    /// Whether there is no room to record two more moves.
    #[inline]
    pub(super) fn is_too_deep(&self) -> bool {
        self.ply + 2 > MAX_PLY || self.changes + 2 * MAX_CHANGES_PER_MOVE > JOURNAL_CHANGES
    }

    /// The hash as it would be after the mover's mark on `spot`, or before it.
    #[inline]
    pub(super) fn hash_with(&self, spot: Spot) -> u64 {
        self.hash ^ Seed(self.mover as u64).mixed(spot.0.into()).0
    }

    pub(super) fn play(&mut self, spot: Spot) {
        let (mover, reach) = (self.mover, self.patterns.reach);
        self.path[self.ply + 2] = Played { spot, first_change: self.changes as u16 };
        self.ply += 1;
        self.count_cell(spot, -1);
        self.contents[spot.index()] = Content::mark(mover);
        for (direction, step) in STEPS.into_iter().enumerate() {
            // A cell ahead of the move has it in the half behind.
            for (step, shift) in [(step, 0), (-step, reach + 1)] {
                let (mut watcher, mut viewers) = (spot, Content::FREE.0);
                let half_end = 2 << (reach + shift);
                for distance in 0..reach {
                    watcher = watcher.offset(step);
                    let content = self.contents[watcher.index()];
                    viewers &= content.0;
                    if content == Content::FREE {
                        let bit = 1 << (distance + shift);
                        self.show_mark(watcher, direction, viewers, bit, half_end);
                    } else if viewers == Content::WALL.0 {
                        break;
                    }
                }
            }
        }
        self.hash = self.hash_with(spot);
        self.free_count -= 1;
        self.mover = mover.other();
    }

    /// Puts the mover's mark at `bit` of the keys of those `viewers` who can see that far.
    #[inline(always)]
    fn show_mark(&mut self, spot: Spot, direction: usize, viewers: u8, bit: u16, half_end: u16) {
        let keys = self.keys[spot.index()][direction];
        let after = Side::BOTH.map(|side| {
            let sees = u16::from(viewers >> side as u8 & 1).wrapping_neg();
            let hidden = if side == self.mover { 0 } else { half_end - bit };
            Key(keys[side as usize].0 & !(hidden & sees) | bit & sees)
        });
        let altered = if self.set_keys(spot, direction, after) { spot } else { Spot::NONE };
        self.journal[self.changes] = Change { line: 4 * spot.0 + direction as u16, altered, keys };
        self.changes += 1;
    }

    pub(super) fn undo(&mut self) {
        self.ply -= 1;
        let Played { spot, first_change } = self.path[self.ply + 2];
        if self.told_ply > self.ply {
            self.told_ply = self.ply;
            self.note_changes();
            self.changed.insert(spot);
        }
        for index in first_change.into()..self.changes {
            let Change { line, keys, .. } = self.journal[index];
            self.set_keys(Spot(line / 4), usize::from(line % 4), keys);
        }
        self.changes = first_change.into();
        self.contents[spot.index()] = Content::FREE;
        self.count_cell(spot, 1);
        self.free_count += 1;
        self.mover = self.mover.other();
        self.hash = self.hash_with(spot);
    }

    /// Every spot that may differ from what it was at the last call, or at first all of them.
    #[inline]
    pub(super) fn take_changed(&mut self) -> SpotSet {
        if self.told_ply < self.ply {
            self.note_changes();
            self.told_ply = self.ply;
        }
        core::mem::replace(&mut self.changed, SpotSet::EMPTY)
    }

    /// Notes what the moves from `told_ply` on have changed.
    #[inline]
    fn note_changes(&mut self) {
        for change in &self.journal[self.path[self.told_ply + 2].first_change.into()..self.changes]
        {
            self.changed.insert(change.altered);
        }
        for played in &self.path[self.told_ply + 2..self.ply + 2] {
            self.changed.insert(played.spot);
        }
    }

    /// Returns whether that changes a pattern.
    #[inline(always)]
    fn set_keys(&mut self, spot: Spot, direction: usize, keys: [Key; 2]) -> bool {
        let mut is_altered = false;
        let before = core::mem::replace(&mut self.keys[spot.index()][direction], keys);
        for side in Side::BOTH {
            let [old, new] = [before, keys].map(|keys| self.patterns.of(keys[side as usize]));
            is_altered |= old != new;
            let (old, new) = (old.tally(), new.tally());
            if old != new {
                self.count_threat(side, spot, -1);
                let tally = &mut self.tallies[spot.index()][side as usize];
                *tally = Tally(tally.0 - old.0 + new.0);
                self.count_threat(side, spot, 1);
            }
        }
        is_altered
    }

    #[inline]
    fn count_cell(&mut self, spot: Spot, sign: i16) {
        for side in Side::BOTH {
            self.count_threat(side, spot, sign);
        }
    }

    /// Counts a free cell's threat in, or with a `sign` of -1, out.
    #[inline(always)]
    fn count_threat(&mut self, side: Side, spot: Spot, sign: i16) {
        let threat = self.threat(side, spot);
        let count = &mut self.counts[side as usize][threat as usize];
        *count = count.wrapping_add_signed(sign);
        if threat >= Threat::Four {
            self.fours[side as usize].toggle(spot);
        }
    }
}
