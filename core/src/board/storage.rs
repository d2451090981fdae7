//! What the board code asks of the memory behind it.

use super::history::{History, Slots};
use super::window::Window;
use crate::cell::{Cell, Direction};
use crate::outcome::MoveError;
use crate::player::Player;
use crate::rules::{BoardSize, PlayerCount, Rules, WinLength};

/// Where a [`Game`](crate::Game) keeps its bitboards and its moves:
/// [`Inline`](crate::Inline), [`Sparse`](crate::Sparse), or `Dense` with the `alloc` feature.
///
/// The trait is sealed, and its workings are no part of the API.
pub trait Storage: Backing + Clone + Eq {}

/// The largest rules that a storage holds.
#[derive(Clone, Copy, Debug)]
pub struct Room {
    pub(crate) size: u16,
    pub(crate) players: u8,
}

impl Room {
    #[inline]
    pub(crate) fn check(self, players: PlayerCount, size: BoardSize) -> Result<(), MoveError> {
        let fits = size.get() <= self.size && players.get() <= self.players;
        if fits {
            Ok(())
        } else {
            Err(MoveError::DoesNotFit { size: self.size, players: self.players })
        }
    }
}

/// The workings of a [`Storage`]. Cells are on the board and players in the game: the board
/// checks that first.
pub trait Backing {
    type Slots: Slots;

    /// Holds nothing, is all zero bytes unless it has a heap, and may need a
    /// [`reset`](Self::reset) before use.
    const EMPTY: Self;
    /// The most moves that it can hold.
    const CAPACITY: usize;
    /// `None` if any rules fit. For rules that do not, it is only read, and has no marks.
    const ROOM: Option<Room>;
    /// How many cells of a row share a word. Column `c` is bit `c % WORD_CELLS` of its word.
    const WORD_CELLS: u16;

    /// Forgets all marks and moves, and makes room for a game by `rules`.
    fn reset(&mut self, rules: Rules);

    /// Says whether `player` then has at least `length` in a row in the words round `cell`, if
    /// the storage has words at hand that show every such line through it.
    fn mark(&mut self, player: Player, cell: Cell, length: WinLength) -> Option<bool>;

    fn unmark(&mut self, player: Player, cell: Cell);

    /// A cell off the board may be asked about, but the answer means nothing.
    fn owner(&self, cell: Cell) -> Option<Player>;

    /// Fills `owners` for the stretch of a row that starts at `first`.
    fn read_row(&self, first: Cell, owners: &mut [Option<Player>]);

    /// The word of `player`'s bitboard that holds `cell` and its neighbours along `direction`.
    /// Column 0, which starts each row's first word, may be asked for too.
    fn window(&self, player: Player, cell: Cell, direction: Direction) -> Window;

    /// Everyone's marks in the word across that starts at `first`.
    fn taken(&self, first: Cell) -> u64;

    /// The owner and first cell of each word across that has a mark in it.
    fn marked_words(&self) -> impl Iterator<Item = (Player, Cell)>;

    fn history(&self) -> &History<Self::Slots>;

    /// The caller keeps within [`CAPACITY`](Self::CAPACITY).
    fn history_mut(&mut self) -> &mut History<Self::Slots>;
}
