//! A grid in arrays, for speed without an allocator.

use super::grid::Grid;
use super::history::{History, Slots};
use super::layout::Layout;
use super::storage::{SizeLimit, Storage};
use crate::cell::Cell;
use crate::player::{MAX_PLAYERS, Player};
use crate::rules::Rules;

/// Storage without an allocator, for whole games on up to `SIZE` by `SIZE` with up to `PLAYERS`
/// players. It is the fastest, and takes `SIZE * (40 * PLAYERS + 5 * SIZE)` bytes: 2.3 kB for
/// two players on 15 by 15. `SIZE` is at most 63.
///
/// A game by larger rules has a [`capacity`](crate::Game::capacity) of 0, and refuses every move.
///
/// ```
/// use tictactoe_core::{Cell, Game, Inline, Rules};
///
/// let mut game = Game::<Inline<15>>::new(Rules::from_numbers(2, 15, 5)?);
/// game.play(Cell::new(8, 8))?;
///
/// game.restart(Rules::from_numbers(2, 19, 5)?);
/// let error = game.play(Cell::new(8, 8)).unwrap_err();
/// assert_eq!(error.to_string(), "there is room for only 2 players on 15 by 15");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Inline<const SIZE: usize, const PLAYERS: usize = 2> {
    /// The layout needs `4 * (SIZE + 1)` words a player. An array length cannot be computed from
    /// `SIZE`, so this has `5 * SIZE`.
    words: [[[u64; 5]; SIZE]; PLAYERS],
    owners: [[Option<Player>; SIZE]; SIZE],
    history: History<[[Cell; SIZE]; SIZE]>,
}

impl<const SIZE: usize, const PLAYERS: usize> Storage for Inline<SIZE, PLAYERS> {}

impl<const SIZE: usize, const PLAYERS: usize> Grid for Inline<SIZE, PLAYERS> {
    type Slots = [[Cell; SIZE]; SIZE];

    const EMPTY: Self = {
        assert!(SIZE >= 1 && SIZE <= 63, "an `Inline` has a size from 1 to 63");
        assert!(PLAYERS >= 2 && PLAYERS <= MAX_PLAYERS, "an `Inline` has from 2 to 26 players");
        Self {
            words: [[[0; 5]; SIZE]; PLAYERS],
            owners: [[None; SIZE]; SIZE],
            history: History::new([[Cell::new(0, 0); SIZE]; SIZE]),
        }
    };
    const CAPACITY: usize = SIZE * SIZE;
    const SIZE_LIMIT: Option<SizeLimit> =
        Some(SizeLimit { size: SIZE as u16, players: PLAYERS as u8 });

    fn reset(&mut self, _: Rules) {
        let words = self.layout().words();
        self.words_mut()[..words].fill(0);
        self.owners_mut().fill(None);
        self.history.clear();
    }

    #[inline(always)]
    fn layout(&self) -> Layout {
        Layout { side: SIZE, players: PLAYERS }
    }

    #[inline(always)]
    fn words(&self) -> &[u64] {
        self.words.as_flattened().as_flattened()
    }

    #[inline(always)]
    fn words_mut(&mut self) -> &mut [u64] {
        self.words.as_flattened_mut().as_flattened_mut()
    }

    #[inline(always)]
    fn owners(&self) -> &[Option<Player>] {
        self.owners.as_flattened()
    }

    #[inline(always)]
    fn owners_mut(&mut self) -> &mut [Option<Player>] {
        self.owners.as_flattened_mut()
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

impl<const SIZE: usize> Slots for [[Cell; SIZE]; SIZE] {
    #[inline(always)]
    fn get(&self, index: usize) -> Cell {
        self.as_flattened()[index]
    }

    #[inline(always)]
    fn set(&mut self, index: usize, cell: Cell) {
        self.as_flattened_mut()[index] = cell;
    }
}
