//! A two-player position, with every free cell's patterns and threats kept up to date.

use bytemuck::{Pod, Zeroable};
use fearless_simd::{Level, dispatch};

use super::arena::Arena;
use super::fouls::{self, Fouls};
use super::line_keys::{LineKeys, MarkMasks, SegmentMask, Segments};
use super::pattern::{LineKey, Pattern, Patterns, THREATS, Tally, Threat};
use super::region::{Region, SQUARES, Square, SquareSet};
use crate::opponent::snapshot::Snapshot;
use crate::player::Player;
use crate::seed::Seed;

/// How many moves a search can make beyond the game's.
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

/// What is needed to undo a move.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct UndoRecord {
    /// Each side's keys round the move, before it was made.
    old_keys: [Segments; 2],
    /// The cells whose keys it changed, and for each side those whose threats it may have changed.
    altered: SegmentMask,
    threats_altered: [SegmentMask; 2],
}

pub(super) struct Position<'a> {
    pub(super) region: Region,
    pub(super) patterns: Patterns<'a>,
    /// The vector instructions to use. Without the feature `detect-cpu`, they are the target's.
    pub(super) simd_level: Level,
    pub(super) mover: Side,
    pub(super) hash: u64,
    pub(super) free_count: u16,
    /// How many moves the search has made beyond the game's.
    pub(super) ply: usize,
    /// Whether a move counts as a tie if a line through it leaves the region.
    has_edge_guard: bool,
    is_renju: bool,
    /// A square that is forbidden offers X no threat.
    fouls: Fouls,
    /// Where each side can make a four or better.
    fours: [SquareSet; 2],
    /// How many free cells offer each side each threat. The count for [`Threat::None`] means
    /// nothing.
    counts: [[u16; THREATS]; 2],
    masks: MarkMasks,
    keys: &'a mut [LineKeys; 2],
    tallies: &'a mut [[Tally; 2]; SQUARES],
    /// The game's last two moves, and then the search's.
    path: &'a mut [Square; MAX_PLY + 2],
    undo_stack: &'a mut [UndoRecord; MAX_PLY],
    /// The plies that [`Self::take_changed`] has already reported, and the squares that undoing
    /// them has changed since.
    reported_ply: usize,
    changed: SquareSet,
}

impl<'a> Position<'a> {
    pub(super) fn new(
        snapshot: &Snapshot<'_>,
        patterns: Patterns<'a>,
        memory: &mut Arena<'a>,
    ) -> Self {
        let region = Region::new(snapshot);
        let corner = u64::from(region.origin.row) << 16 | u64::from(region.origin.column);
        let mut position = Self {
            region,
            patterns,
            simd_level: Level::try_detect().unwrap_or(Level::baseline()),
            mover: Side::X,
            hash: snapshot.seed.mixed(corner).0,
            free_count: region.side * region.side,
            ply: 0,
            has_edge_guard: false,
            is_renju: snapshot.rules.is_renju(),
            fouls: Fouls::NONE,
            fours: [SquareSet::EMPTY; 2],
            counts: [[0; THREATS]; 2],
            masks: MarkMasks::new(patterns, snapshot.rules.win_length().get()),
            keys: memory.zeroed(),
            tallies: memory.zeroed(),
            path: memory.zeroed(),
            undo_stack: memory.zeroed(),
            reported_ply: 0,
            changed: SquareSet::EMPTY,
        };
        position.init_empty_board();
        for (cell, player) in snapshot.marks() {
            if let Some(square) = region.square_of(cell).filter(|&square| position.is_free(square))
            {
                position.mover = Side::of(player);
                position.play(square);
                position.path.copy_within(1..3, 0);
                position.ply = 0;
            }
        }
        position.mover = Side::of(snapshot.mover);
        // Hash the side to move where the number of marks does not imply it: in a position that was
        // set up, or when some marks lie outside the region.
        let marks = region.side * region.side - position.free_count;
        if position.mover != Side::BOTH[usize::from(marks % 2)] {
            position.hash = !position.hash;
        }
        position
    }

    /// Sets up an empty board.
    fn init_empty_board(&mut self) {
        let (reach, last) = (self.patterns.reach, self.region.side - 1);
        for square in self.region.squares() {
            let (up, left) = square.row_and_column();
            let (down, right) = (last - up, last - left);
            let room = [
                (left, right),
                (up, down),
                (up.min(left), down.min(right)),
                (up.min(right), down.min(left)),
            ];
            for (direction, (behind, ahead)) in room.into_iter().enumerate() {
                let key = LineKey(1 << behind.min(reach) | 1 << (ahead.min(reach) + reach + 1));
                self.keys.iter_mut().for_each(|keys| keys.set(square, direction, key));
            }
            Side::BOTH.into_iter().for_each(|side| self.update_threat(side, square));
            self.changed.insert(square);
        }
    }

    #[inline]
    pub(super) fn is_free(&self, square: Square) -> bool {
        self.keys[0].get(square, 0) != LineKey(0)
    }

    #[inline]
    pub(super) fn threat(&self, side: Side, square: Square) -> Threat {
        self.tallies[square.index()][side as usize].threat()
    }

    #[inline(always)]
    pub(super) fn pattern(&self, side: Side, square: Square, direction: usize) -> Pattern {
        self.patterns.of(side as usize, self.keys[side as usize].get(square, direction))
    }

    /// X's forbidden squares, if the game is renju.
    #[inline]
    pub(super) fn fouls(&self) -> Option<&Fouls> {
        (cfg!(feature = "club") && self.is_renju).then_some(&self.fouls)
    }

    /// The squares on which `side` may not play, if that side has any rule against one.
    #[inline]
    pub(super) fn forbidden(&self, side: Side) -> Option<&SquareSet> {
        self.fouls().filter(|_| side == Side::X).map(|fouls| &fouls.forbidden)
    }

    /// Whether the mover may play on the free `square`.
    #[inline]
    pub(super) fn allows(&self, square: Square) -> bool {
        self.forbidden(self.mover).is_none_or(|forbidden| !forbidden.contains(square))
    }

    /// How many legal moves the mover has.
    #[inline]
    pub(super) fn move_count(&self) -> usize {
        usize::from(self.free_count) - self.forbidden(self.mover).map_or(0, SquareSet::len)
    }

    /// Every legal move.
    pub(super) fn moves(&self) -> impl Iterator<Item = Square> {
        self.region.squares().filter(|&square| self.is_free(square) && self.allows(square))
    }

    /// Whether X may be left with no legal move in its next two turns, which would make a tie.
    #[inline]
    pub(super) fn may_leave_x_no_move(&self) -> bool {
        let at_risk = |fouls: &Fouls| fouls.suspects.len() + Fouls::MOST_FOR_ONE_MARK + 3;
        self.fouls().is_some_and(|fouls| usize::from(self.free_count) <= at_risk(fouls))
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
    pub(super) fn fours(&self, side: Side) -> &SquareSet {
        &self.fours[side as usize]
    }

    /// A free cell that offers `side` this threat, which is a four or better.
    #[inline]
    pub(super) fn find(&self, side: Side, threat: Threat) -> Option<Square> {
        if !self.has(side, threat) {
            return None;
        }
        self.fours(side).iter().find(|&square| self.threat(side, square) == threat)
    }

    /// The move before last, and the last.
    #[inline]
    pub(super) fn latest_moves(&self) -> [Square; 2] {
        [self.path[self.ply], self.path[self.ply + 1]]
    }

    /// Turns the edge guard on or off. With it on, a proof holds for the whole board, provided that
    /// the region covers all the game's marks.
    pub(super) fn toggle_edge_guard(&mut self) {
        self.has_edge_guard = !self.has_edge_guard;
        self.hash ^= 1 << 63;
    }

    /// Whether the edge guard is on and a line through the last move leaves the region.
    #[inline]
    pub(super) fn is_past_edge_guard(&self) -> bool {
        let last = || self.region.cell_of(self.latest_moves()[1]);
        self.has_edge_guard && self.ply > 0 && !self.region.surrounds(last(), self.patterns.reach)
    }

    /// Whether there is no room to record two more moves.
    #[inline]
    pub(super) fn is_too_deep(&self) -> bool {
        self.ply + 2 > MAX_PLY
    }

    /// The hash as it would be after the mover's mark on `square`, or before it.
    #[inline]
    pub(super) fn hash_with(&self, square: Square) -> u64 {
        self.hash ^ Seed(self.mover as u64).mixed(square.0.into()).0
    }

    pub(super) fn play(&mut self, square: Square) {
        let (own, other) = (self.mover as usize, self.mover.other() as usize);
        let UndoRecord { old_keys, altered, threats_altered } = &mut self.undo_stack[self.ply];
        let (own_changes, other_changes) = dispatch!(self.simd_level, simd => (
            self.keys[own].add_mark(simd, square, true, &self.masks, &mut old_keys[own]),
            self.keys[other].add_mark(simd, square, false, &self.masks, &mut old_keys[other]),
        ));
        *altered = own_changes[0].union(other_changes[0]);
        (threats_altered[own], threats_altered[other]) = (own_changes[1], other_changes[1]);
        self.update_threats_around(square);
        self.path[self.ply + 2] = square;
        self.ply += 1;
        self.hash = self.hash_with(square);
        self.free_count -= 1;
        self.mover = self.mover.other();
    }

    pub(super) fn undo(&mut self) {
        self.ply -= 1;
        if self.reported_ply > self.ply {
            self.reported_ply = self.ply;
            self.record_changes(self.ply);
        }
        let square = self.path[self.ply + 2];
        for (keys, old_keys) in self.keys.iter_mut().zip(&self.undo_stack[self.ply].old_keys) {
            keys.restore(square, old_keys);
        }
        self.update_threats_around(square);
        self.free_count += 1;
        self.mover = self.mover.other();
        self.hash = self.hash_with(square);
    }

    /// The squares that may have changed since the last call. The first call returns them all.
    #[inline]
    pub(super) fn take_changed(&mut self) -> SquareSet {
        (self.reported_ply..self.ply).for_each(|ply| self.record_changes(ply));
        self.reported_ply = self.ply;
        core::mem::replace(&mut self.changed, SquareSet::EMPTY)
    }

    #[inline]
    fn record_changes(&mut self, ply: usize) {
        let square = self.path[ply + 2];
        self.changed.insert(square);
        self.undo_stack[ply]
            .altered
            .squares_around(square)
            .for_each(|neighbour| self.changed.insert(neighbour));
    }

    /// Updates the threats after the move on `square` at this ply has been made or undone.
    fn update_threats_around(&mut self, square: Square) {
        for side in Side::BOTH {
            self.update_threat(side, square);
            for neighbour in
                self.undo_stack[self.ply].threats_altered[side as usize].squares_around(square)
            {
                self.update_threat(side, neighbour);
            }
        }
        if self.fouls().is_some() {
            self.update_fouls(square);
        }
    }

    /// Works out X's forbidden squares, after the move on `square` has been made or undone.
    #[inline(never)]
    fn update_fouls(&mut self, square: Square) {
        let altered = self.undo_stack[self.ply].threats_altered[Side::X as usize];
        for square in altered.squares_around(square).chain([square]) {
            let is_suspect = match self.threat(Side::X, square) {
                Threat::TwoThrees | Threat::FourAndThree | Threat::Fork => true,
                _ => (0..4).any(|direction| self.pattern(Side::X, square, direction).is_foul()),
            };
            self.fouls.suspects.set(square, is_suspect);
        }
        for square in self.fouls.suspects.union(&self.fouls.forbidden).iter() {
            let is_forbidden = self.fouls.suspects.contains(square)
                && fouls::is_forbidden(&self.keys[Side::X as usize], square);
            if is_forbidden {
                self.set_tally(Side::X, square, Tally::NONE);
            } else {
                self.update_threat(Side::X, square);
            }
            if is_forbidden != self.fouls.forbidden.contains(square) {
                self.fouls.forbidden.set(square, is_forbidden);
                self.changed.insert(square);
            }
        }
    }

    /// Works out the threat that a square offers `side`.
    #[inline(always)]
    fn update_threat(&mut self, side: Side, square: Square) {
        let tally = |direction| self.pattern(side, square, direction).tally().0;
        self.set_tally(side, square, Tally(tally(0) + tally(1) + tally(2) + tally(3)));
    }

    #[inline(always)]
    fn set_tally(&mut self, side: Side, square: Square, tally: Tally) {
        let side = side as usize;
        let old = core::mem::replace(&mut self.tallies[square.index()][side], tally);
        if old != tally {
            let (old, new, counts) = (old.threat(), tally.threat(), &mut self.counts[side]);
            counts[old as usize] = counts[old as usize].wrapping_sub(1);
            counts[new as usize] = counts[new as usize].wrapping_add(1);
            self.fours[side].set(square, new >= Threat::Four);
        }
    }
}
