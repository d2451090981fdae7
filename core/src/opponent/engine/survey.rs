//! Finds wins anywhere on any board, at a cost for each mark that does not grow with the game.

use bytemuck::{Pod, Zeroable};
use heapless::Vec;

use super::glance::Star;
use super::memory::Memory;
use super::scene::Scene;
use crate::cell::{Cell, Direction};
use crate::player::{MAX_PLAYERS, Player};
use crate::seed::Seed;

/// Room for a [`Star`] of the longest line.
const STAR_WORDS: usize = 1_000;
/// How many marks forks are looked for by, so that it takes only milliseconds.
const FORK_LOOK_BACK: usize = 400;

/// The move that is under review.
#[derive(Clone, Copy)]
pub(super) struct Reviewed {
    pub(super) cell: Cell,
    /// Tells its game from another whose review shares the engine.
    pub(super) game: Seed,
}

/// Counts of the scene's oldest marks.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Progress {
    /// Those that have a slot.
    filed: u32,
    /// For each player, those that lead to no win. Only a newer mark can change that.
    harmless: [u32; MAX_PLAYERS],
}

pub(super) struct Survey<'a> {
    index: MarkIndex<'a>,
    progress: &'a mut Progress,
    spare: &'a mut [u64],
}

impl<'a> Survey<'a> {
    /// Looks for wins through the `newest` so many marks, and through any that are added.
    pub(super) fn new(scene: &'a Scene<'a>, memory: Memory<'a>, newest: usize) -> Self {
        let survey = Self::laid_out(scene, memory);
        // Marks with no slot are all read for each star, so then only one round can be afforded.
        let has_room = scene.mark_count <= survey.index.capacity();
        let newest = if has_room { newest } else { scene.rules.players().get().into() };
        let first = scene.mark_count.saturating_sub(newest) as u32;
        *survey.progress = Progress { filed: 0, harmless: [first; MAX_PLAYERS] };
        survey.index.slots.fill(0);
        survey.caught_up()
    }

    /// Goes on with the survey in `memory`, which was of the same scene with fewer marks.
    pub(super) fn resume(scene: &'a Scene<'a>, memory: Memory<'a>) -> Self {
        Self::laid_out(scene, memory).caught_up()
    }

    fn laid_out(scene: &'a Scene<'a>, mut memory: Memory<'a>) -> Self {
        let (progress, spare) = (&mut memory.take(1)[0], memory.take(STAR_WORDS));
        let words = memory.0.len().min(scene.rules.size().area() as usize);
        Self { index: MarkIndex { scene, slots: memory.take(2 * words) }, progress, spare }
    }

    fn caught_up(mut self) -> Self {
        let count = self.index.scene.mark_count.min(self.index.capacity()) as u32;
        (self.progress.filed..count).for_each(|number| self.index.file(number));
        self.progress.filed = count;
        self
    }

    pub(super) fn star(&mut self, centre: Cell) -> Star<'_> {
        let scene = self.index.scene;
        let reach = scene.rules.win_length().get().cast_signed();
        let line = |direction| (-reach..=reach).map(move |steps| centre.step(direction, steps));
        let cells = Direction::ALL.into_iter().flat_map(line);
        let filed = cells.filter_map(|cell| self.index.mark_in(self.index.slot_of(cell)));
        let unfiled = (self.progress.filed as usize..scene.mark_count).map(scene.mark);
        Star::new(scene.rules, centre, filed.chain(unfiled), Memory(self.spare))
    }

    /// A cell on which `player` would win, and a second if its line shares a mark with the first.
    pub(super) fn winning_cells(&mut self, player: Player) -> Vec<Cell, 2> {
        let scene = self.index.scene;
        for number in self.progress.harmless[player.index()] as usize..scene.mark_count {
            let (mark, owner) = (scene.mark)(number);
            if owner == player {
                let cells: Vec<Cell, 2> = self.star(mark).threats(player).take(2).collect();
                if !cells.is_empty() {
                    return cells;
                }
            }
            self.progress.harmless[player.index()] += 1;
        }
        Vec::new()
    }

    /// A cell by one of the newest marks on which `player` would threaten to win in two places.
    pub(super) fn forking_cell(&mut self, player: Player) -> Option<Cell> {
        let scene = self.index.scene;
        let has_room = self.progress.filed as usize == scene.mark_count;
        let newest = scene.marks().rev().take(if has_room { FORK_LOOK_BACK } else { 0 });
        let marks = newest.filter(|&(_, owner)| owner == player);
        let lines = marks.flat_map(|(mark, _)| Direction::ALL.map(|direction| (mark, direction)));
        lines.flat_map(|(mark, way)| [1, -1, 2, -2].map(|steps| mark.step(way, steps))).find(
            |&cell| {
                scene.rules.size().contains(cell)
                    && self.index.mark_in(self.index.slot_of(cell)).is_none()
                    && self.star(cell).forks(player)
            },
        )
    }
}

/// A hash table of a scene's oldest marks, by their cells.
struct MarkIndex<'a> {
    scene: &'a Scene<'a>,
    /// Each holds a mark's number in the scene plus one, or 0.
    slots: &'a mut [u32],
}

impl MarkIndex<'_> {
    /// A fuller table would be slow to tell that a cell is free.
    fn capacity(&self) -> usize {
        self.slots.len() / 2
    }

    fn file(&mut self, number: u32) {
        self.slots[self.slot_of((self.scene.mark)(number as usize).0)] = number + 1;
    }

    /// The slot of the mark on `cell`, or the empty one that it would get.
    fn slot_of(&self, cell: Cell) -> usize {
        let hash = Seed(0).mixed(u64::from(cell.row) << 16 | u64::from(cell.column)).0;
        let mut slot = hash as usize % self.slots.len();
        while self.mark_in(slot).is_some_and(|(marked, _)| marked != cell) {
            slot = (slot + 1) % self.slots.len();
        }
        slot
    }

    fn mark_in(&self, slot: usize) -> Option<(Cell, Player)> {
        Some((self.scene.mark)(self.slots[slot].checked_sub(1)? as usize))
    }
}
