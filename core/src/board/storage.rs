//! The operations that every storage provides.

use super::history::{History, Slots};
use super::window::Window;
use crate::cell::{Cell, Direction};
use crate::outcome::MoveError;
use crate::player::Player;
use crate::rules::{BoardSize, PlayerCount, Rules, WinLength};

/// Where a [`Game`](crate::Game) keeps its bitboards and its moves:
/// [`Inline`](crate::Inline), [`Sparse`](crate::Sparse), or `Dense` with the `alloc` feature.
///
/// The trait is sealed, and its methods are not part of the API.
pub trait Storage: StorageOps + Clone + Eq {}

/// The largest rules that a storage holds.
#[derive(Clone, Copy, Debug)]
pub struct SizeLimit {
    pub(crate) size: u16,
    pub(crate) players: u8,
}

impl SizeLimit {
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

/// The methods of a [`Storage`]. The caller checks that cells are on the board and that players are
/// in the game.
pub trait StorageOps {
    type Slots: Slots;

    /// An empty storage, which may need a [`reset`](Self::reset) before use. It is all zero bytes
    /// unless it uses the heap.
    const EMPTY: Self;
    /// The most moves that it can hold.
    const CAPACITY: usize;
    /// `None` if any rules fit. With rules that do not fit, the storage is never written and reads
    /// as empty.
    const SIZE_LIMIT: Option<SizeLimit>;
    /// How many cells of a row share a word. Column `c` is bit `c % WORD_CELLS` of its word.
    const WORD_CELLS: u16;

    /// Forgets all marks and moves, and makes room for a game by `rules`.
    fn reset(&mut self, rules: Rules);

    /// Marks `cell`. Returns whether `player` then has at least `length` in a row through it, or
    /// `None` if the storage has no quick way to tell.
    fn mark(&mut self, player: Player, cell: Cell, length: WinLength) -> Option<bool>;

    fn unmark(&mut self, player: Player, cell: Cell);

    /// A cell off the board may be asked about, but the answer means nothing.
    fn owner(&self, cell: Cell) -> Option<Player>;

    /// Fills `owners` with the owners of consecutive cells of a row, starting at `first`.
    fn read_row(&self, first: Cell, owners: &mut [Option<Player>]);

    /// The word of `player`'s bitboard that holds `cell` and its neighbours along `direction`.
    /// Column 0, which starts each row's first word, may be asked for too.
    fn window(&self, player: Player, cell: Cell, direction: Direction) -> Window;

    /// All players' marks in the word of a row that starts at `first`.
    fn taken(&self, first: Cell) -> u64;

    /// The owner and first cell of each non-empty word of a row.
    fn marked_words(&self) -> impl Iterator<Item = (Player, Cell)>;

    fn history(&self) -> &History<Self::Slots>;

    /// The caller keeps within [`CAPACITY`](Self::CAPACITY).
    fn history_mut(&mut self) -> &mut History<Self::Slots>;
}
