//! A grid on the heap, for machines with memory to spare.

use alloc::{vec, vec::Vec};

use super::grid::Grid;
use super::history::{History, Slots};
use super::layout::Layout;
use super::storage::{SizeLimit, Storage, StorageOps};
use crate::cell::Cell;
use crate::player::Player;
use crate::rules::Rules;

/// Storage on the heap, sized to the game. It holds every game.
///
/// A 15 by 15 game takes 2 kB. A 999 by 999 one takes 1 MB, 0.5 MB a player and 4 bytes a move.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Dense {
    layout: Layout,
    words: Vec<u64>,
    owners: Vec<Option<Player>>,
    history: History<Vec<Cell>>,
}

impl Dense {
    /// Zeroes a small board. On a large one it is quicker to take off each mark.
    fn clear(&mut self) {
        if self.layout.has_one_word_lanes() {
            self.words.fill(0);
            self.owners.fill(None);
            self.history.clear();
        }
        while let Some(cell) = self.history.pop() {
            if let Some(player) = self.owner(cell) {
                self.unmark(player, cell);
            }
        }
    }
}

impl Storage for Dense {}

impl Grid for Dense {
    type Slots = Vec<Cell>;

    const EMPTY: Self = Self {
        layout: Layout { side: 0, players: 0 },
        words: Vec::new(),
        owners: Vec::new(),
        history: History::new(Vec::new()),
    };
    const CAPACITY: usize = usize::MAX;
    const SIZE_LIMIT: Option<SizeLimit> = None;

    fn reset(&mut self, rules: Rules) {
        let layout =
            Layout { side: rules.size().get().into(), players: rules.players().get().into() };
        if layout == self.layout {
            return self.clear();
        }
        // Free the old board first, so that two large ones never exist at once.
        *self = Self { layout, ..<Self as Grid>::EMPTY };
        self.words = vec![0; layout.words()];
        self.owners = vec![None; layout.side * layout.side];
    }

    #[inline(always)]
    fn layout(&self) -> Layout {
        self.layout
    }

    #[inline(always)]
    fn words(&self) -> &[u64] {
        &self.words
    }

    #[inline(always)]
    fn words_mut(&mut self) -> &mut [u64] {
        &mut self.words
    }

    #[inline(always)]
    fn owners(&self) -> &[Option<Player>] {
        &self.owners
    }

    #[inline(always)]
    fn owners_mut(&mut self) -> &mut [Option<Player>] {
        &mut self.owners
    }

    #[inline(always)]
    fn history(&self) -> &History<Self::Slots> {
        &self.history
    }

    #[inline(always)]
    fn history_mut(&mut self) -> &mut History<Self::Slots> {
        &mut self.history
    }
}

impl Slots for Vec<Cell> {
    #[inline]
    fn get(&self, index: usize) -> Cell {
        self[index]
    }

    #[inline]
    fn set(&mut self, index: usize, cell: Cell) {
        debug_assert!(index <= self.len());
        match self.get_mut(index) {
            Some(slot) => *slot = cell,
            None => self.push(cell),
        }
    }
}
