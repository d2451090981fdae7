//! Bitboards that store only their non-empty words, for microcontrollers.

use core::mem;

use heapless::Vec;

use super::history::{History, Slots};
use super::storage::{SizeLimit, Storage, StorageOps};
use super::window::{self, Window};
use crate::cell::{Cell, Direction};
use crate::player::Player;
use crate::rules::{Rules, WinLength};

const WORD_CELLS: u16 = 8;
/// How many cells [`Sparse::lines_through`] reads on each side of a mark.
const REACH: i32 = 7;
/// How many words it reads on each side. In rows that have more, a search for each cell is quicker.
const MAX_WORDS_READ: usize = 32;

/// Storage without an allocator, for up to `MOVES` moves on any board with any number of
/// players. It takes 7 bytes a move.
#[derive(Clone, Debug, PartialEq, Eq)]
#[repr(C)]
pub struct Sparse<const MOVES: usize> {
    history: History<[PackedCell; MOVES]>,
    /// Sorted. None is empty, so there are never more words than moves.
    words: Vec<Word, MOVES>,
}

/// Eight cells of one row of one player's bitboard. From the highest bits: row (10), word of
/// the row (7), player (5), marks (8). Sorting by place first lets one search find any owner.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Word(u32);

impl Word {
    fn empty(player: Player, cell: Cell) -> Self {
        let place = u32::from(cell.row) << 7 | u32::from(cell.column / WORD_CELLS);
        Self(place << 13 | (player.index() as u32) << 8)
    }

    fn place(self) -> u32 {
        self.0 >> 13
    }

    fn first_cell(self) -> Cell {
        Cell::new((self.place() >> 7) as u16, (self.place() & 0x7F) as u16 * WORD_CELLS)
    }

    fn player(self) -> Player {
        Player::nth((self.0 >> 8 & 0x1F) as usize)
    }

    fn marks(self) -> u8 {
        self.0 as u8
    }

    fn holds(self, column: u16) -> bool {
        self.0 & Self::bit(column) != 0
    }

    fn bit(column: u16) -> u32 {
        1 << (column % WORD_CELLS)
    }
}

/// Ten bits of row, then ten of column.
#[derive(Clone, Copy, Debug)]
pub struct PackedCell([u8; 3]);

impl<const MOVES: usize> Slots for [PackedCell; MOVES] {
    fn get(&self, index: usize) -> Cell {
        let [low, middle, high] = self[index].0;
        let bits = u32::from_le_bytes([low, middle, high, 0]);
        Cell::new((bits >> 10) as u16, (bits & 0x3FF) as u16)
    }

    fn set(&mut self, index: usize, cell: Cell) {
        let [low, middle, high, _] =
            (u32::from(cell.row) << 10 | u32::from(cell.column)).to_le_bytes();
        self[index] = PackedCell([low, middle, high]);
    }
}

impl<const MOVES: usize> Sparse<MOVES> {
    /// The index of `player`'s word for `cell`, or else the index at which to insert it.
    fn find(&self, player: Player, cell: Cell) -> Result<usize, usize> {
        let empty = Word::empty(player, cell);
        let rest = self.words_from(empty);
        let index = self.words.len() - rest.len();
        if rest.first().is_some_and(|word| word.0 >> 8 == empty.0 >> 8) {
            Ok(index)
        } else {
            Err(index)
        }
    }

    /// `Vec::insert` and `Vec::remove` would add `memmove`, over a kilobyte, to a firmware.
    fn insert(&mut self, index: usize, mut carried: Word) {
        for word in &mut self.words[index..] {
            carried = mem::replace(word, carried);
        }
        let pushed = self.words.push(carried);
        debug_assert!(pushed.is_ok(), "there are never more words than moves");
    }

    fn remove(&mut self, index: usize) {
        let Some(mut carried) = self.words.pop() else { return };
        for word in self.words[index..].iter_mut().rev() {
            carried = mem::replace(word, carried);
        }
    }

    /// The marks on the four lines through `cell` that belong to the owner of its word, which is at
    /// `index`. Each line has 16 bits, with `cell` on bit 8 and bit 0 clear.
    ///
    /// Neighbouring rows are next to each other in the list, so this needs no search. It reads
    /// outward from `index`, and stops after a row that continues none of the lines. It returns
    /// `None` if the rows are too crowded for that.
    fn lines_through(&self, index: usize, cell: Cell) -> Option<u64> {
        let (player, mut lines) = (self.words[index].player(), [0; 4]);
        for step in [-1, 1] {
            let (mut next, mut rows_to_read) = (index, 1);
            while let Some(word) = self.words.get(next) {
                let first = word.first_cell();
                let down = i32::from(first.row) - i32::from(cell.row);
                if down.abs() > rows_to_read.min(REACH) {
                    break;
                }
                if next.abs_diff(index) > MAX_WORDS_READ {
                    return None;
                }
                // Bit 16 is the column of `cell`. A word far to either side is shifted out.
                let shift = u32::from(16 + first.column).wrapping_sub(cell.column.into());
                let marks = if word.player() == player { word.marks() } else { 0 };
                let row = u32::from(marks).unbounded_shl(shift);
                let mut found = 0;
                for (line, right) in lines[1..].iter_mut().zip([0, down, -down]) {
                    let mark = row >> (16 + right) & 1;
                    *line |= mark << (8 + down);
                    found |= mark;
                }
                lines[0] |= if down == 0 { row >> 8 & 0xFFFE } else { 0 };
                rows_to_read = rows_to_read.max(down.abs() + found as i32);
                next = next.wrapping_add_signed(step);
            }
        }
        Some(lines.into_iter().fold(0, |all, line| all << 16 | u64::from(line)))
    }

    /// Every player's word for `cell`.
    #[inline(always)]
    fn words_at(&self, cell: Cell) -> impl Iterator<Item = Word> {
        let first = Word::empty(Player::X, cell);
        self.words_from(first).iter().copied().take_while(move |word| word.place() == first.place())
    }

    /// The words that sort no earlier than `first`. Nearly all of a device's thinking time is
    /// spent here, so it is inlined even where the rest is built for size.
    #[inline(always)]
    fn words_from(&self, first: Word) -> &[Word] {
        let words = self.words.as_slice();
        &words[words.partition_point(|word| word.0 < first.0)..]
    }
}

impl<const MOVES: usize> Storage for Sparse<MOVES> {}

impl<const MOVES: usize> StorageOps for Sparse<MOVES> {
    type Slots = [PackedCell; MOVES];

    const EMPTY: Self =
        Self { words: Vec::new(), history: History::new([PackedCell([0; 3]); MOVES]) };
    const CAPACITY: usize = MOVES;
    const SIZE_LIMIT: Option<SizeLimit> = None;
    const WORD_CELLS: u16 = WORD_CELLS;

    fn reset(&mut self, _: Rules) {
        self.words.clear();
        self.history.clear();
    }

    fn mark(&mut self, player: Player, cell: Cell, length: WinLength) -> Option<bool> {
        let index = self.find(player, cell).unwrap_or_else(|index| {
            self.insert(index, Word::empty(player, cell));
            index
        });
        self.words[index].0 |= Word::bit(cell.column);
        if i32::from(length.get()) > REACH + 1 {
            return None;
        }
        Some(window::slide([self.lines_through(index, cell)?], length.get().into()))
    }

    fn unmark(&mut self, player: Player, cell: Cell) {
        if let Ok(index) = self.find(player, cell) {
            self.words[index].0 &= !Word::bit(cell.column);
            if self.words[index].marks() == 0 {
                self.remove(index);
            }
        }
    }

    fn owner(&self, cell: Cell) -> Option<Player> {
        self.words_at(cell).find(|word| word.holds(cell.column)).map(Word::player)
    }

    fn read_row(&self, first: Cell, owners: &mut [Option<Player>]) {
        owners.fill(None);
        let last = Cell::new(first.row, first.column + owners.len() as u16 - 1);
        let end = Word::empty(Player::X, last).place();
        let words = self.words_from(Word::empty(Player::X, first));
        for word in words.iter().take_while(|word| word.place() <= end) {
            let start = word.first_cell().column;
            for column in start.max(first.column)..(start + WORD_CELLS).min(last.column + 1) {
                if word.holds(column) {
                    owners[usize::from(column - first.column)] = Some(word.player());
                }
            }
        }
    }

    fn window(&self, player: Player, cell: Cell, direction: Direction) -> Window {
        let marks = self.find(player, cell).map_or(0, |index| self.words[index].marks());
        Window::of_row(marks, cell.column, direction)
    }

    fn taken(&self, first: Cell) -> u64 {
        self.words_at(first).fold(0, |taken, word| taken | u64::from(word.marks()))
    }

    fn marked_words(&self) -> impl Iterator<Item = (Player, Cell)> {
        self.words.iter().map(|word| (word.player(), word.first_cell()))
    }

    fn history(&self) -> &History<Self::Slots> {
        &self.history
    }

    fn history_mut(&mut self) -> &mut History<Self::Slots> {
        &mut self.history
    }
}
