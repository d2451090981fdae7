//! Finds wins in one move anywhere on any board. Scanning a game move by move takes time in
//! proportion to its length.

use heapless::Vec;

use super::arena::Arena;
use super::cell_lines::CellLines;
use crate::cell::{Cell, Direction};
use crate::club::renju;
use crate::opponent::snapshot::Snapshot;
use crate::player::{MAX_PLAYERS, Player};
use crate::seed::Seed;

/// Enough memory for a [`CellLines`] at the longest winning length.
const CELL_LINES_WORDS: usize = 1_000;
/// Forks are looked for only next to this many of the newest marks, so that it takes milliseconds.
const FORK_LOOK_BACK: usize = 400;

/// How far the scan of a game has come.
///
/// The caller keeps this between moves, and the engine's memory holds only a cache. So the results
/// are the same if the engine does other work in between.
#[derive(Clone, Default)]
pub(crate) struct ScanProgress {
    /// How many marks the last snapshot had.
    mark_count: usize,
    /// A hash of those marks.
    hash: u32,
    /// For each player, how many of the oldest marks have been found to lead to no win. A win that
    /// comes up later is found through a newer mark.
    checked: [u32; MAX_PLAYERS],
}

impl ScanProgress {
    /// Identifies the index of these marks. Its first word is far above any that a search stores.
    fn cache_key(&self, snapshot: &Snapshot<'_>) -> [u64; 2] {
        [!u64::from(snapshot.rules.size().get()), self.hash.into()]
    }
}

pub(crate) struct ThreatScanner<'a> {
    index: MarkIndex<'a>,
    /// How many of the oldest marks are in the index. Any others did not fit.
    indexed: usize,
    progress: &'a mut ScanProgress,
    spare: &'a mut [u64],
}

impl<'a> ThreatScanner<'a> {
    /// Brings `progress` up to `snapshot`. The index in `memory` is reused if `cache_key` shows
    /// that it holds the marks seen so far, and is built again if not.
    pub(super) fn new(
        snapshot: &'a Snapshot<'a>,
        progress: &'a mut ScanProgress,
        cache_key: &mut [u64; 2],
        mut memory: Arena<'a>,
    ) -> Self {
        let spare = memory.take(CELL_LINES_WORDS);
        let words = memory.0.len().min(snapshot.rules.size().area() as usize);
        let mut index = MarkIndex { snapshot, slots: memory.take(2 * words) };
        let cached = if *cache_key == progress.cache_key(snapshot) {
            progress.mark_count
        } else {
            index.slots.fill(0);
            0
        };
        let indexed = snapshot.mark_count.min(index.capacity());
        (cached..indexed).for_each(|number| index.insert(number as u32));

        for (cell, _) in (progress.mark_count..snapshot.mark_count).map(snapshot.mark) {
            progress.hash = Seed(progress.hash.into()).mixed(packed(cell)).0 as u32;
        }
        progress.mark_count = snapshot.mark_count;
        *cache_key = progress.cache_key(snapshot);
        Self { index, indexed, progress, spare }
    }

    /// The position that is being scanned.
    pub(crate) fn snapshot(&self) -> &'a Snapshot<'a> {
        self.index.snapshot
    }

    /// Looks only at the last round of moves if the marks did not all fit in the index. Checking
    /// one mark then means reading all of those that did not fit.
    pub(super) fn skip_old_marks_if_slow(&mut self) {
        let Snapshot { rules, mark_count, .. } = *self.index.snapshot;
        if self.indexed < mark_count {
            let first = mark_count.saturating_sub(rules.players().get().into());
            self.progress.checked.fill(first as u32);
        }
    }

    /// The four lines through `centre`.
    pub(crate) fn lines_through(&mut self, centre: Cell) -> CellLines<'_> {
        let snapshot = self.index.snapshot;
        let reach = snapshot.rules.win_length().get().cast_signed();
        let line = |direction| (-reach..=reach).map(move |steps| centre.step(direction, steps));
        let cells = Direction::ALL.into_iter().flat_map(line);
        let indexed = cells.filter_map(|cell| self.index.mark_in(self.index.slot_of(cell)));
        let others = (self.indexed..snapshot.mark_count).map(snapshot.mark);
        CellLines::new(snapshot.rules, centre, indexed.chain(others), Arena(self.spare))
    }

    /// Whether renju forbids X the free `cell`, with one more mark of O's on `blocked` if that is given.
    pub(crate) fn forbids_x(&self, cell: Cell, blocked: Option<Cell>) -> bool {
        let snapshot = self.index.snapshot;
        let owner = |cell| {
            let indexed = self.index.mark_in(self.index.slot_of(cell));
            let others = (self.indexed..snapshot.mark_count).map(snapshot.mark);
            let mut marks =
                indexed.into_iter().chain(others).chain(blocked.map(|it| (it, Player::O)));
            marks.find(|mark| mark.0 == cell).map(|mark| mark.1)
        };
        snapshot.rules.is_renju() && renju::foul_on(snapshot.rules.size(), &owner, cell).is_some()
    }

    /// A cell on which `player` would win, and a second if its line shares a mark with the first.
    pub(crate) fn winning_cells(&mut self, player: Player) -> Vec<Cell, 2> {
        let snapshot = self.index.snapshot;
        for number in self.progress.checked[player.index()] as usize..snapshot.mark_count {
            let (mark, owner) = (snapshot.mark)(number);
            if owner == player {
                let cells: Vec<Cell, 2> =
                    self.lines_through(mark).threats(player).take(2).collect();
                if !cells.is_empty() {
                    return cells;
                }
            }
            self.progress.checked[player.index()] += 1;
        }
        Vec::new()
    }

    /// A cell near one of the newest marks on which `player` would fork.
    pub(super) fn forking_cell(&mut self, player: Player) -> Option<Cell> {
        let snapshot = self.index.snapshot;
        let is_all_indexed = self.indexed == snapshot.mark_count;
        let newest = snapshot.marks().rev().take(if is_all_indexed { FORK_LOOK_BACK } else { 0 });
        let marks = newest.filter(|&(_, owner)| owner == player);
        let lines = marks.flat_map(|(mark, _)| Direction::ALL.map(|direction| (mark, direction)));
        lines
            .flat_map(|(mark, direction)| [1, -1, 2, -2].map(|steps| mark.step(direction, steps)))
            .find(|&cell| {
                snapshot.rules.size().contains(cell)
                    && self.index.mark_in(self.index.slot_of(cell)).is_none()
                    && self.lines_through(cell).forks(player)
            })
    }
}

/// A hash table of a snapshot's oldest marks, by their cells.
struct MarkIndex<'a> {
    snapshot: &'a Snapshot<'a>,
    /// Each holds a mark's number in the snapshot plus one, or 0.
    slots: &'a mut [u32],
}

impl MarkIndex<'_> {
    /// The most marks that it takes. In a fuller table, finding that a cell is free would be slow.
    fn capacity(&self) -> usize {
        self.slots.len() / 2
    }

    fn insert(&mut self, number: u32) {
        self.slots[self.slot_of((self.snapshot.mark)(number as usize).0)] = number + 1;
    }

    /// The slot of the mark on `cell`, or the empty one that it would get.
    fn slot_of(&self, cell: Cell) -> usize {
        let hash = Seed(0).mixed(packed(cell)).0;
        let mut slot = hash as usize % self.slots.len();
        while self.mark_in(slot).is_some_and(|(marked, _)| marked != cell) {
            slot = (slot + 1) % self.slots.len();
        }
        slot
    }

    fn mark_in(&self, slot: usize) -> Option<(Cell, Player)> {
        Some((self.snapshot.mark)(self.slots[slot].checked_sub(1)? as usize))
    }
}

fn packed(cell: Cell) -> u64 {
    u64::from(cell.row) << 16 | u64::from(cell.column)
}
