//! Bitboards with a bit for every cell, for machines with memory to spare.

use alloc::{vec, vec::Vec};

use super::history::{History, Slots};
use super::storage::{Backing, Storage};
use super::window::Window;
use crate::cell::{Cell, Direction};
use crate::player::Player;
use crate::rules::{PlayerCount, Rules, WinLength};

const WORD_CELLS: usize = u64::BITS as usize;

/// Storage on the heap, sized to the game. It holds every game, and is the faster of the two.
///
/// A 3 by 3 game takes 8 kB. A 999 by 999 one takes 1 MB, 0.58 MB a player and 4 bytes a move.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Dense {
    /// Each player's bitboard, once per direction, so that the neighbours of a cell along any
    /// line lie in one word. The board is cut into bands, 64 cells wide, and a lane is the part
    /// of one line that crosses a band. Indexed by band, player and lane, then by direction.
    words: Vec<[u64; 4]>,
    /// Says who holds a cell without asking every player's bitboard.
    owners: Vec<Option<Player>>,
    history: History<Vec<Cell>>,
    players: PlayerCount,
    side: usize,
}

impl Dense {
    #[inline]
    fn is_one_band(&self) -> bool {
        self.side < WORD_CELLS
    }

    /// One for each column, and room on both sides for the diagonals that pass near a band.
    #[inline]
    fn lanes(&self) -> usize {
        self.side + 2 * WORD_CELLS
    }

    /// Where in `words` the line through `cell` crosses `band`, which is at most half a word
    /// away. For a band off the board, this is past the end of `words`.
    #[inline]
    fn index(&self, player: Player, cell: Cell, direction: Direction, band: usize) -> usize {
        let (row, column) = (usize::from(cell.row), usize::from(cell.column));
        let depth = (row + WORD_CELLS / 2).wrapping_sub(band.wrapping_mul(WORD_CELLS));
        let lane = match direction {
            Direction::Across => row,
            Direction::Down => column,
            Direction::DownRight => column + (2 * WORD_CELLS - 1 - depth),
            Direction::DownLeft => column + depth,
        };
        let band_words = usize::from(self.players.get()) * self.lanes();
        band.wrapping_mul(band_words).wrapping_add(player.index() * self.lanes() + lane)
    }

    /// Where in `words` the cell is kept for `direction`, and in which bit.
    #[inline]
    fn locate(&self, player: Player, cell: Cell, direction: Direction) -> (usize, usize) {
        let along = along(cell, direction);
        (self.index(player, cell, direction, along / WORD_CELLS), along % WORD_CELLS)
    }

    #[inline]
    fn owner_index(&self, cell: Cell) -> usize {
        (usize::from(cell.row) - 1) * self.side + usize::from(cell.column) - 1
    }

    #[inline]
    fn flip(&mut self, player: Player, cell: Cell) {
        for direction in Direction::ALL {
            let (index, bit) = self.locate(player, cell, direction);
            self.words[index][direction as usize] ^= 1 << bit;
        }
    }

    /// A small board is quicker to wipe, and a large one to take the marks off.
    fn clear(&mut self) {
        if self.is_one_band() {
            self.words.fill([0; 4]);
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

/// How far along its line in `direction` the cell lies.
#[inline]
fn along(cell: Cell, direction: Direction) -> usize {
    usize::from(if direction == Direction::Across { cell.column } else { cell.row })
}

impl Storage for Dense {}

impl Backing for Dense {
    type Slots = Vec<Cell>;

    const EMPTY: Self = Self {
        words: Vec::new(),
        owners: Vec::new(),
        history: History::new(Vec::new()),
        players: PlayerCount::TWO,
        side: 0,
    };
    const CAPACITY: usize = usize::MAX;
    const WORD_CELLS: u16 = WORD_CELLS as u16;

    fn reset(&mut self, rules: Rules) {
        let (players, side) = (rules.players(), usize::from(rules.size().get()));
        if (players, side) == (self.players, self.side) {
            return self.clear();
        }
        // The old board goes first, so that two large ones never exist at once.
        *self = Self { players, side, ..Self::EMPTY };
        let bands = side / WORD_CELLS + 1;
        self.words = vec![[0; 4]; bands * usize::from(players.get()) * self.lanes()];
        self.owners = vec![None; side * side];
    }

    #[inline]
    fn mark(&mut self, player: Player, cell: Cell) {
        let index = self.owner_index(cell);
        self.owners[index] = Some(player);
        self.flip(player, cell);
    }

    #[inline]
    fn unmark(&mut self, player: Player, cell: Cell) {
        let index = self.owner_index(cell);
        self.owners[index] = None;
        self.flip(player, cell);
    }

    #[inline]
    fn owner(&self, cell: Cell) -> Option<Player> {
        self.owners[self.owner_index(cell)]
    }

    fn read_row(&self, first: Cell, owners: &mut [Option<Player>]) {
        owners.copy_from_slice(&self.owners[self.owner_index(first)..][..owners.len()]);
    }

    #[inline]
    fn window(&self, player: Player, cell: Cell, direction: Direction) -> Window {
        let (index, bit) = self.locate(player, cell, direction);
        Window {
            bits: self.words[index][direction as usize],
            position: bit as u16,
            width: Self::WORD_CELLS,
        }
    }

    #[inline(always)]
    fn surroundings(&self, player: Player, cell: Cell, length: WinLength) -> Option<[u64; 4]> {
        if self.is_one_band() {
            return Some(Direction::ALL.map(|direction| self.window(player, cell, direction).bits));
        }
        if usize::from(length.get()) > WORD_CELLS / 2 {
            return None;
        }
        // Two words are always joined, since a branch on whether one would do costs more.
        let centred = |direction| {
            let word = |band| {
                let words = self.words.get(self.index(player, cell, direction, band));
                u128::from(words.map_or(0, |words| words[direction as usize]))
            };
            let end = along(cell, direction) + WORD_CELLS / 2;
            let band = end / WORD_CELLS;
            ((word(band) << WORD_CELLS | word(band.wrapping_sub(1))) >> (end % WORD_CELLS)) as u64
        };
        Some([
            centred(Direction::Across),
            centred(Direction::Down),
            centred(Direction::DownRight),
            centred(Direction::DownLeft),
        ])
    }

    fn marked_words(&self) -> impl Iterator<Item = (Player, Cell)> {
        let (lanes, players) = (self.lanes(), usize::from(self.players.get()));
        let marked =
            self.words.iter().enumerate().filter(|(_, word)| word[Direction::Across as usize] != 0);
        marked.map(move |(index, _)| {
            let (band, row) = (index / lanes, index % lanes);
            let column = band / players * WORD_CELLS;
            (Player::nth(band % players), Cell::new(row as u16, column as u16))
        })
    }

    #[inline]
    fn history(&self) -> &History<Self::Slots> {
        &self.history
    }

    #[inline]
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
