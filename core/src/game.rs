//! Turns, history and outcome.

use core::fmt;

use crate::board::{self, Board, LegalMoves, Sparse, Storage};
use crate::cell::{Cell, Direction, Line};
use crate::outcome::{MoveError, Outcome};
use crate::player::Player;
use crate::rules::{BoardSize, Rules};
use crate::seat::{Seat, SeatError, Seats};
use crate::seed::Seed;
use crate::zobrist;

/// A game: its rules, seats and seed, and the moves so far, kept in the storage `S`.
///
/// It displays as its board. `==` compares histories, seats and seeds, so the same position
/// reached in another order is not equal; [`position_key`](Self::position_key) is.
///
/// ```
/// use tictactoe_core::{Cell, Game, MoveError, Player, Sparse};
///
/// let mut game = Game::<Sparse<9>>::default();
/// game.play(Cell::new(2, 2))?;
/// assert_eq!(game.play(Cell::new(2, 2)), Err(MoveError::Taken(Player::X)));
/// assert_eq!(game.turn(), Player::O);
///
/// assert_eq!(game.undo(), Some(Cell::new(2, 2)));
/// assert_eq!(game, Game::default());
/// # Ok::<(), MoveError>(())
/// ```
#[derive(Clone, PartialEq, Eq)]
#[repr(C)]
pub struct Game<S> {
    /// The index of the player to move, since a `Player` is never a zero byte.
    turn: u8,
    phase: Phase,
    seats: Seats,
    seed: Seed,
    board: Board<S>,
}

/// How the game stands. A winner is the player who has the turn.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Phase {
    Playing,
    Won,
    Tied,
    /// The rules do not fit the storage, so the game can never start.
    Unfit,
}

impl<const MOVES: usize> Game<Sparse<MOVES>> {
    /// [`Game::new`] for a `static`, which keeps a large game off a small stack.
    pub const fn const_new(rules: Rules) -> Self {
        let mut game = Self::blank();
        game.board.rules = rules;
        game.seats = Seats::people(rules.players());
        game
    }
}

impl<S: Storage> Game<S> {
    /// An empty board, with a person in every seat and a seed of 0.
    pub fn new(rules: Rules) -> Self {
        let mut game = Self::blank();
        game.restart(rules);
        game
    }

    /// Starts again in place by `rules`, with a person in every seat. The seed stays.
    pub fn restart(&mut self, rules: Rules) {
        self.board.rules = rules;
        self.seats = Seats::people(rules.players());
        self.clear();
    }

    /// Takes back every move. The rules, seats and seed stay.
    pub fn clear(&mut self) {
        self.board.storage.reset(self.board.rules);
        self.set_turn(Player::X);
        self.phase = if self.check_room().is_ok() { Phase::Playing } else { Phase::Unfit };
    }

    /// Places the mark of the player whose turn it is, and returns the outcome if that ends
    /// the game.
    ///
    /// # Errors
    ///
    /// If the game is over, the cell is not free or is forbidden, or the storage has no room. Nothing changes.
    #[inline(always)]
    pub fn play(&mut self, cell: Cell) -> Result<Option<Outcome>, MoveError> {
        #[cfg(feature = "club")]
        if self.rules().is_renju() {
            return self.play_in_renju(cell);
        }
        self.place(cell)
    }

    /// Plays a move by the rules that every game has.
    #[inline(always)]
    fn place(&mut self, cell: Cell) -> Result<Option<Outcome>, MoveError> {
        self.check_place(cell)?;
        let (player, rules) = (self.turn(), self.rules());
        self.board.storage.history_mut().push(cell);
        if self.board.mark(player, cell) {
            self.phase = Phase::Won;
            Ok(Some(Outcome::Win(player)))
        } else if self.is_full() {
            self.phase = Phase::Tied;
            Ok(Some(Outcome::Tie))
        } else {
            self.set_turn(rules.players().after(player));
            Ok(None)
        }
    }

    /// Takes back the last move, if there is one, and returns its cell.
    #[inline]
    pub fn undo(&mut self) -> Option<Cell> {
        let cell = self.board.storage.history_mut().pop()?;
        let player = self.board.storage.owner(cell)?;
        self.board.storage.unmark(player, cell);
        self.set_turn(player);
        self.phase = Phase::Playing;
        Some(cell)
    }

    /// The rules.
    #[inline]
    pub const fn rules(&self) -> Rules {
        self.board.rules
    }

    /// Who plays next. The turn does not pass once the game is over.
    #[inline]
    pub const fn turn(&self) -> Player {
        Player::nth(self.turn as usize)
    }

    /// How the game ended, or `None` while it goes on.
    #[inline]
    pub const fn outcome(&self) -> Option<Outcome> {
        match self.phase {
            Phase::Playing | Phase::Unfit => None,
            Phase::Won => Some(Outcome::Win(self.turn())),
            Phase::Tied => Some(Outcome::Tie),
        }
    }

    /// Whether the game is won or tied.
    #[inline]
    pub const fn is_over(&self) -> bool {
        matches!(self.phase, Phase::Won | Phase::Tied)
    }

    /// Whether every cell is taken.
    #[inline]
    pub fn is_full(&self) -> bool {
        self.move_count() as u32 == self.rules().size().area()
    }

    /// Whether `cell` is on the board and has no mark.
    #[inline]
    pub fn is_free(&self, cell: Cell) -> bool {
        self.board.storage.owner(cell).is_none() && self.rules().size().contains(cell)
    }

    /// Whose mark is on `cell`: `None` if it is free or off the board.
    #[inline]
    pub fn owner(&self, cell: Cell) -> Option<Player> {
        self.board.owner(cell)
    }

    /// Whether `cell` is one of the [`legal_moves`](Self::legal_moves).
    pub fn is_legal(&self, cell: Cell) -> bool {
        self.phase == Phase::Playing && self.is_free(cell) && !self.forbids(self.turn(), cell)
    }

    /// In renju, why X may not play on `cell`, whoever's turn it is. `None` if the cell is not free.
    #[cfg(feature = "club")]
    pub fn foul(&self, cell: Cell) -> Option<crate::Foul> {
        (self.rules().is_renju() && self.is_free(cell)).then(|| self.board.foul(cell))?
    }

    /// The free cells, row by row, or none once the game is over. They are read a word at a
    /// time, and `nth` skips whole words. In renju, X's forbidden cells are left out.
    ///
    /// ```
    /// use tictactoe_core::{Cell, Game, Inline};
    ///
    /// let mut game = Game::<Inline<3>>::default();
    /// game.play(Cell::new(1, 1))?;
    /// assert_eq!(game.legal_moves().next(), Some(Cell::new(1, 2)));
    /// assert_eq!(game.legal_move_count(), 8);
    /// # Ok::<(), tictactoe_core::MoveError>(())
    /// ```
    #[inline]
    pub fn legal_moves(&self) -> LegalMoves<'_, S> {
        LegalMoves::new(&self.board, self.legal_move_count())
    }

    /// How many [`legal_moves`](Self::legal_moves) there are. It looks at the board only for X in renju.
    #[inline]
    pub fn legal_move_count(&self) -> u32 {
        match self.phase {
            Phase::Playing if self.rules().is_renju() && self.turn() == Player::X => {
                self.count_moves_of_x()
            }
            Phase::Playing => self.rules().size().area() - self.move_count() as u32,
            Phase::Won | Phase::Tied | Phase::Unfit => 0,
        }
    }

    /// The legal move whose place among them is `number` modulo their count, if there is any.
    /// So a random number gives a uniformly random move, and counting up gives each in turn.
    ///
    /// ```
    /// use tictactoe_core::{Game, Inline};
    ///
    /// let mut game = Game::<Inline<3>>::default();
    /// let mut random = 1_u64;
    /// while let Some(cell) = game.random_move(random >> 32) {
    ///     game.play(cell)?;
    ///     random = random.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
    /// }
    /// assert!(game.is_over());
    /// # Ok::<(), tictactoe_core::MoveError>(())
    /// ```
    #[inline]
    pub fn random_move(&self, number: u64) -> Option<Cell> {
        let count = self.legal_move_count();
        LegalMoves::new(&self.board, count).after(number.checked_rem(count.into())? as u32)
    }

    /// The most moves that the storage holds, which may be more than this board has cells.
    /// Past it, even a legal move is refused.
    pub fn capacity(&self) -> usize {
        let largest_game = usize::try_from(BoardSize::MAX.area()).unwrap_or(usize::MAX);
        if self.phase == Phase::Unfit { 0 } else { S::CAPACITY.min(largest_game) }
    }

    /// A hash of the rules and the marks: the same whatever the order of the moves, the storage
    /// or the machine, and the same for another position only by a chance of 1 in 2<sup>64</sup>.
    /// It may change between releases.
    ///
    /// It is worked out from the moves on each call, so play pays nothing for it. A search can
    /// keep it up to date with [`move_key`](Self::move_key) instead.
    pub fn position_key(&self) -> u64 {
        zobrist::position_key(self.rules(), self.moves())
    }

    /// What playing `cell` now would change in the [`position_key`](Self::position_key).
    ///
    /// ```
    /// use tictactoe_core::{Cell, Game, Inline};
    ///
    /// let (mut game, cell) = (Game::<Inline<3>>::default(), Cell::new(2, 2));
    /// let key = game.position_key() ^ game.move_key(cell);
    /// game.play(cell)?;
    /// assert_eq!(key, game.position_key());
    /// # Ok::<(), tictactoe_core::MoveError>(())
    /// ```
    #[inline]
    pub fn move_key(&self, cell: Cell) -> u64 {
        zobrist::mark_key(self.turn(), cell)
    }

    /// The moves so far, oldest first.
    pub fn moves(&self) -> impl ExactSizeIterator<Item = Cell> + DoubleEndedIterator + Clone {
        (0..self.move_count()).map(|index| self.recorded(index))
    }

    /// How many moves have been made.
    #[inline]
    pub fn move_count(&self) -> usize {
        self.board.storage.history().len()
    }

    /// The latest move.
    pub fn last_move(&self) -> Option<Cell> {
        self.moves().next_back()
    }

    /// Scans the whole board for a winning line that runs along `direction`.
    /// To learn only whether the game is won, [`outcome`](Self::outcome) costs nothing.
    pub fn winner_along(&self, direction: Direction) -> Option<Player> {
        board::winner_along(&self.board, direction)
    }

    /// The lines that won the game: none, or up to four that cross in the last move.
    pub fn winning_lines(&self) -> impl Iterator<Item = Line> {
        let winning_move = self.last_move().filter(|_| self.phase == Phase::Won);
        winning_move.into_iter().flat_map(|cell| self.board.winning_lines(self.turn(), cell))
    }

    /// Who chooses `player`'s moves, if that player is in the game.
    pub fn seat(&self, player: Player) -> Option<Seat> {
        self.seats.get(player)
    }

    /// Gives `player`'s seat to a person or the computer. The game only records this:
    /// [`play`](Self::play) takes a move from anyone.
    ///
    /// # Errors
    ///
    /// If the player is not in the game, or no person would be left.
    pub fn set_seat(&mut self, player: Player, seat: Seat) -> Result<(), SeatError> {
        self.seats.set(player, seat)
    }

    /// The seed for the computer's choices.
    pub const fn seed(&self) -> Seed {
        self.seed
    }

    /// Sets the seed for the computer's choices.
    pub const fn set_seed(&mut self, seed: Seed) {
        self.seed = seed;
    }

    /// Not to be used before [`restart`](Self::restart). Without a heap it is all zero bytes,
    /// so a `static` that holds it takes no flash.
    pub(crate) const fn blank() -> Self {
        Self {
            board: Board { rules: Rules::BLANK, storage: S::EMPTY },
            turn: 0,
            phase: Phase::Playing,
            seats: Seats::BLANK,
            seed: Seed(0),
        }
    }

    pub(crate) const fn storage(&self) -> &S {
        &self.board.storage
    }

    pub(crate) const fn seats(&self) -> &Seats {
        &self.seats
    }

    pub(crate) fn set_seats(&mut self, seats: Seats) {
        debug_assert_eq!(seats.count(), self.rules().players());
        self.seats = seats;
    }

    #[inline]
    pub(crate) fn is_at_capacity(&self) -> bool {
        self.move_count() >= S::CAPACITY
    }

    /// The move at `index` of the history, which may lie past the moves played: [`undo`](Self::undo)
    /// leaves its move there, and so does [`stage`](Self::stage). The caller knows how many there are.
    #[inline]
    pub(crate) fn recorded(&self, index: usize) -> Cell {
        self.board.storage.history().get(index)
    }

    /// [`play`](Self::play) is inlined wherever it is called, so a firmware calls it only here.
    #[inline(never)]
    pub(crate) fn replay(&mut self, cell: Cell) -> Result<(), MoveError> {
        self.play(cell).map(drop)
    }

    /// Stores a move past the end of the history, without playing it. `index` must be below the
    /// capacity, and leave no gap after the recorded moves.
    pub(crate) fn stage(&mut self, index: usize, cell: Cell) {
        self.board.storage.history_mut().stage(index, cell);
    }

    /// Whether [`play`](Self::play) would accept `cell`.
    #[inline]
    pub(crate) fn check_move(&self, cell: Cell) -> Result<(), MoveError> {
        #[cfg(feature = "club")]
        if let Some(foul) = self.foul(cell).filter(|_| !self.is_over() && self.turn() == Player::X)
        {
            return Err(MoveError::Forbidden(foul));
        }
        self.check_place(cell)
    }

    /// The checks that every game has: all but renju's.
    #[inline]
    fn check_place(&self, cell: Cell) -> Result<(), MoveError> {
        if self.phase != Phase::Playing {
            self.check_room()?;
            return Err(MoveError::GameOver);
        }
        if !self.rules().size().contains(cell) {
            return Err(MoveError::OffBoard);
        }
        if let Some(owner) = self.board.storage.owner(cell) {
            return Err(MoveError::Taken(owner));
        }
        if self.is_at_capacity() {
            return Err(MoveError::StorageFull { capacity: S::CAPACITY });
        }
        Ok(())
    }

    /// Whether the rules forbid `player`'s mark on the free `cell`.
    #[inline]
    pub(crate) fn forbids(&self, player: Player, cell: Cell) -> bool {
        self.rules().is_renju() && player == Player::X && self.board.foul(cell).is_some()
    }

    /// Plays a move in renju: it refuses a foul, and ties the game if X has no move left. It is not
    /// inlined, so that moves in other games stay fast.
    #[cfg(feature = "club")]
    #[cold]
    #[inline(never)]
    fn play_in_renju(&mut self, cell: Cell) -> Result<Option<Outcome>, MoveError> {
        self.check_move(cell)?;
        if self.place(cell)?.is_none() && self.turn() == Player::X && !self.has_move_for_x(cell) {
            self.set_turn(Player::O);
            self.phase = Phase::Tied;
        }
        Ok(self.outcome())
    }

    /// In renju, whether X has a move after the one on `last`.
    #[cfg(feature = "club")]
    fn has_move_for_x(&self, last: Cell) -> bool {
        // A free cell is soonest found near the last move.
        let size = self.rules().size();
        let indices = (size.index_of(last)..size.area()).chain((0..size.index_of(last)).rev());
        let mut cells = indices.filter_map(|index| size.cell_at(index));
        cells.any(|cell| self.allows_x(cell))
    }

    #[cold]
    fn count_moves_of_x(&self) -> u32 {
        self.rules().size().cells().map(|cell| u32::from(self.allows_x(cell))).sum()
    }

    fn allows_x(&self, cell: Cell) -> bool {
        self.is_free(cell) && !self.forbids(Player::X, cell)
    }

    pub(crate) fn check_room(&self) -> Result<(), MoveError> {
        S::SIZE_LIMIT.map_or(Ok(()), |room| room.check(self.rules().players(), self.rules().size()))
    }

    #[inline]
    fn set_turn(&mut self, player: Player) {
        self.turn = player.index() as u8;
    }
}

impl<S: Storage> Default for Game<S> {
    /// An empty game by [`Rules::CLASSIC`].
    fn default() -> Self {
        Self::new(Rules::CLASSIC)
    }
}

/// Shows what it takes to play the game again, not the bitboards.
impl<S: Storage> fmt::Debug for Game<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Game")
            .field("rules", &self.rules())
            .field("seats", &fmt::from_fn(|f| f.debug_map().entries(self.seats.iter()).finish()))
            .field("seed", &self.seed)
            .field(
                "moves",
                &fmt::from_fn(|f| {
                    f.debug_list()
                        .entries(self.moves().map(|cell| (cell.row, cell.column)))
                        .finish()
                }),
            )
            .field("outcome", &self.outcome())
            .finish()
    }
}
