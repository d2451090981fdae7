//! The list of a game's moves.
//!
//! Slots past the last move played hold staged moves: those that were taken back, or that a
//! loader has read but not yet played.

use core::fmt;

use crate::cell::Cell;

/// An array of cells, in whatever form a storage keeps them.
pub trait Slots {
    fn get(&self, index: usize) -> Cell;

    /// `index` is at most one past the highest that has been set.
    fn set(&mut self, index: usize, cell: Cell);
}

/// The moves played, followed by the staged ones. `==` and `Debug` ignore staged moves.
#[derive(Clone)]
#[repr(C)]
pub struct History<S> {
    played: usize,
    slots: S,
}

impl<S: Slots> History<S> {
    pub(super) const fn new(slots: S) -> Self {
        Self { slots, played: 0 }
    }

    #[inline]
    pub(crate) fn len(&self) -> usize {
        self.played
    }

    /// The move at `index`, counting from 0, whether it is played or staged.
    #[inline]
    pub(crate) fn get(&self, index: usize) -> Cell {
        self.slots.get(index)
    }

    #[inline]
    pub(crate) fn push(&mut self, cell: Cell) {
        self.slots.set(self.played, cell);
        self.played += 1;
    }

    /// Takes back the last move, which stays staged in its slot.
    #[inline]
    pub(crate) fn pop(&mut self) -> Option<Cell> {
        self.played = self.played.checked_sub(1)?;
        Some(self.get(self.played))
    }

    /// Stores a move past the last one played, without playing it.
    pub(crate) fn stage(&mut self, index: usize, cell: Cell) {
        debug_assert!(index >= self.played);
        self.slots.set(index, cell);
    }

    pub(super) fn clear(&mut self) {
        self.played = 0;
    }

    fn iter(&self) -> impl Iterator<Item = Cell> {
        (0..self.played).map(|index| self.get(index))
    }
}

impl<S: Slots> PartialEq for History<S> {
    fn eq(&self, other: &Self) -> bool {
        self.played == other.played && self.iter().eq(other.iter())
    }
}

impl<S: Slots> Eq for History<S> {}

impl<S: Slots> fmt::Debug for History<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.iter()).finish()
    }
}
