//! A two-player position, with every free cell's patterns and threats kept up to date.

use bytemuck::{Pod, Zeroable};

use super::memory::Memory;
use super::scene::{Frame, Scene};
use super::shape::{Key, Pattern, Patterns};
use super::spot::{SPOTS, Spot, SpotSet};
use super::threat::{THREATS, Tally, Threat};
use super::views::{Sight, Stretches, Views, Watchers};
use crate::player::Player;
use crate::seed::Seed;

/// How many moves can be made on top of the game's.
pub(super) const MAX_PLY: usize = 64;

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

/// What it takes to take a move back.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Played {
    /// What each side saw before it.
    seen: [Stretches; 2],
    /// The cells that saw it, and for each side those whose threats it may have changed.
    altered: Watchers,
    retallied: [Watchers; 2],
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
    /// How many free cells offer each side each threat, but for [`Threat::None`].
    counts: [[u16; THREATS]; 2],
    sight: Sight,
    views: &'a mut [Views; 2],
    tallies: &'a mut [[Tally; 2]; SPOTS],
    /// The game's last two moves, and then those made on top.
    path: &'a mut [Spot; MAX_PLY + 2],
    journal: &'a mut [Played; MAX_PLY],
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
            sight: Sight::new(patterns, scene.rules.win_length().get()),
            views: memory.zeroed(),
            tallies: memory.zeroed(),
            path: memory.zeroed(),
            journal: memory.zeroed(),
            told_ply: 0,
            changed: SpotSet::EMPTY,
        };
        position.lay_out();
        for (cell, player) in scene.marks() {
            if let Some(spot) = frame.spot_of(cell).filter(|&spot| position.is_free(spot)) {
                position.mover = Side::of(player);
                position.play(spot);
                position.path.copy_within(1..3, 0);
                position.ply = 0;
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
            for (direction, (behind, ahead)) in room.into_iter().enumerate() {
                let key = Key(1 << behind.min(reach) | 1 << (ahead.min(reach) + reach + 1));
                self.views.iter_mut().for_each(|views| views.set(spot, direction, key));
            }
            Side::BOTH.into_iter().for_each(|side| self.retally(side, spot));
            self.changed.insert(spot);
        }
    }

    #[inline]
    pub(super) fn is_free(&self, spot: Spot) -> bool {
        self.views[0].get(spot, 0) != Key(0)
    }

    #[inline]
    pub(super) fn threat(&self, side: Side, spot: Spot) -> Threat {
        self.tallies[spot.index()][side as usize].threat()
    }

    #[inline(always)]
    pub(super) fn pattern(&self, side: Side, spot: Spot, direction: usize) -> Pattern {
        self.patterns.of(self.views[side as usize].get(spot, direction))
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
        [self.path[self.ply], self.path[self.ply + 1]]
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
        self.ply + 2 > MAX_PLY
    }

    /// The hash as it would be after the mover's mark on `spot`, or before it.
    #[inline]
    pub(super) fn hash_with(&self, spot: Spot) -> u64 {
        self.hash ^ Seed(self.mover as u64).mixed(spot.0.into()).0
    }

    pub(super) fn play(&mut self, spot: Spot) {
        let (own, other) = (self.mover as usize, self.mover.other() as usize);
        let Played { seen, altered, retallied } = &mut self.journal[self.ply];
        let to_own = self.views[own].show(spot, true, &self.sight, &mut seen[own]);
        let to_other = self.views[other].show(spot, false, &self.sight, &mut seen[other]);
        *altered = to_own[0].and(to_other[0]);
        (retallied[own], retallied[other]) = (to_own[1], to_other[1]);
        self.retally_move(spot);
        self.path[self.ply + 2] = spot;
        self.ply += 1;
        self.hash = self.hash_with(spot);
        self.free_count -= 1;
        self.mover = self.mover.other();
    }

    pub(super) fn undo(&mut self) {
        self.ply -= 1;
        if self.told_ply > self.ply {
            self.told_ply = self.ply;
            self.note_changes(self.ply);
        }
        let spot = self.path[self.ply + 2];
        for (views, seen) in self.views.iter_mut().zip(&self.journal[self.ply].seen) {
            views.restore(spot, seen);
        }
        self.retally_move(spot);
        self.free_count += 1;
        self.mover = self.mover.other();
        self.hash = self.hash_with(spot);
    }

    /// Every spot that may differ from what it was at the last call, or at first all of them.
    #[inline]
    pub(super) fn take_changed(&mut self) -> SpotSet {
        (self.told_ply..self.ply).for_each(|ply| self.note_changes(ply));
        self.told_ply = self.ply;
        core::mem::replace(&mut self.changed, SpotSet::EMPTY)
    }

    #[inline]
    fn note_changes(&mut self, ply: usize) {
        let spot = self.path[ply + 2];
        self.changed.insert(spot);
        self.journal[ply].altered.round(spot).for_each(|watcher| self.changed.insert(watcher));
    }

    /// After the move on `spot` from this ply has been shown, or hidden again.
    fn retally_move(&mut self, spot: Spot) {
        for side in Side::BOTH {
            self.retally(side, spot);
            for watcher in self.journal[self.ply].retallied[side as usize].round(spot) {
                self.retally(side, watcher);
            }
        }
    }

    /// Works out the threat that a spot offers `side`.
    #[inline(always)]
    fn retally(&mut self, side: Side, spot: Spot) {
        let tally = |direction| self.pattern(side, spot, direction).tally().0;
        let (tally, side) = (Tally(tally(0) + tally(1) + tally(2) + tally(3)), side as usize);
        let old = core::mem::replace(&mut self.tallies[spot.index()][side], tally);
        if old != tally {
            let (old, new, counts) = (old.threat(), tally.threat(), &mut self.counts[side]);
            counts[old as usize] = counts[old as usize].wrapping_sub(1);
            counts[new as usize] = counts[new as usize].wrapping_add(1);
            self.fours[side].set(spot, new >= Threat::Four);
        }
    }
}
