//! The three numbers that define a game, each checked once, and its variant.

use core::fmt;

use crate::cell::Cell;
#[cfg(feature = "club")]
use crate::club::ClubRules;
use crate::padding::{Unpadded, padded};
use crate::player::{MAX_PLAYERS, Player};

/// How many seats a game has: 2 to 26.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct PlayerCount(u8);

impl PlayerCount {
    pub(crate) const TWO: Self = Self(2);
    pub(crate) const BLANK: Self = Self(0);

    /// Checks that `count` is from 2 to 26.
    ///
    /// # Errors
    ///
    /// [`RulesError::PlayerCount`] if it is not.
    pub const fn new(count: u8) -> Result<Self, RulesError> {
        if count >= 2 && count as usize <= MAX_PLAYERS {
            Ok(Self(count))
        } else {
            Err(RulesError::PlayerCount)
        }
    }

    /// The number.
    #[inline]
    pub const fn get(self) -> u8 {
        self.0
    }

    /// The players, in turn order.
    pub fn iter(self) -> impl ExactSizeIterator<Item = Player> + Clone {
        (0..usize::from(self.0)).map(Player::nth)
    }

    /// Whether `player` is one of them.
    pub const fn includes(self, player: Player) -> bool {
        player.index() < self.0 as usize
    }

    /// Who moves after `player`: X after the last.
    #[inline]
    pub const fn after(self, player: Player) -> Player {
        let next = player.index() + 1;
        Player::nth(if next >= self.0 as usize { 0 } else { next })
    }

    /// Who moves before `player`: the last before X.
    #[inline]
    pub const fn before(self, player: Player) -> Player {
        Player::nth(if player.index() == 0 { self.0 as usize } else { player.index() } - 1)
    }

    /// Who makes the move at `index`, counting from 0.
    pub const fn mover(self, index: usize) -> Player {
        Player::nth(index % self.0 as usize)
    }
}

/// How many cells a side of the square board has: 1 to 999.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct BoardSize(u16);

impl BoardSize {
    pub(crate) const MIN: Self = Self(1);
    /// 999 by 999.
    pub const MAX: Self = Self(999);

    /// Checks that `size` is from 1 to 999.
    ///
    /// # Errors
    ///
    /// [`RulesError::BoardSize`] if it is not.
    pub const fn new(size: u16) -> Result<Self, RulesError> {
        if size >= 1 && size <= Self::MAX.0 { Ok(Self(size)) } else { Err(RulesError::BoardSize) }
    }

    /// The number.
    #[inline]
    pub const fn get(self) -> u16 {
        self.0
    }

    /// Whether `cell` is on the board.
    #[inline]
    pub const fn contains(self, cell: Cell) -> bool {
        cell.row.wrapping_sub(1) < self.0 && cell.column.wrapping_sub(1) < self.0
    }

    /// Every cell, row by row.
    pub fn cells(self) -> impl Iterator<Item = Cell> + Clone {
        (1..self.0 + 1)
            .flat_map(move |row| (1..self.0 + 1).map(move |column| Cell::new(row, column)))
    }

    /// How many cells it has.
    #[inline]
    pub const fn area(self) -> u32 {
        self.0 as u32 * self.0 as u32
    }

    /// The middle cell, or the top left one of the middle four.
    pub const fn centre(self) -> Cell {
        Cell::new(self.0.div_ceil(2), self.0.div_ceil(2))
    }

    /// The index of `cell` in [`cells`](Self::cells), if it is on the board.
    ///
    /// ```
    /// use tictactoe_core::{BoardSize, Cell};
    ///
    /// let size = BoardSize::new(15)?;
    /// assert_eq!(size.cell_index(Cell::new(2, 1)), Some(15));
    /// assert_eq!(size.cell_at(15), Some(Cell::new(2, 1)));
    /// # Ok::<(), tictactoe_core::RulesError>(())
    /// ```
    #[inline]
    pub const fn cell_index(self, cell: Cell) -> Option<u32> {
        if self.contains(cell) { Some(self.index_of(cell)) } else { None }
    }

    /// Like [`cell_index`](Self::cell_index), for a cell that is known to be on the board.
    #[inline]
    pub(crate) const fn index_of(self, cell: Cell) -> u32 {
        (cell.row as u32 - 1) * self.0 as u32 + (cell.column as u32 - 1)
    }

    /// The cell at `index` in [`cells`](Self::cells), if there is one.
    #[inline]
    pub const fn cell_at(self, index: u32) -> Option<Cell> {
        if index >= self.area() {
            return None;
        }
        let side = self.0 as u32;
        Some(Cell::new((index / side) as u16 + 1, (index % side) as u16 + 1))
    }
}

/// How many marks in a line win: 1 or more. [`Rules::new`] checks that they fit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct WinLength(u16);

impl WinLength {
    /// Checks that `length` is not 0.
    ///
    /// # Errors
    ///
    /// [`RulesError::WinLength`] if it is.
    pub const fn new(length: u16) -> Result<Self, RulesError> {
        if length >= 1 { Ok(Self(length)) } else { Err(RulesError::WinLength) }
    }

    /// The longest line that X can complete: it must fit, and X must get that many turns.
    pub const fn longest(players: PlayerCount, size: BoardSize) -> Self {
        let turns = size.area().div_ceil(players.0 as u32);
        Self(if turns < size.0 as u32 { turns as u16 } else { size.0 })
    }

    /// The number.
    #[inline]
    pub const fn get(self) -> u16 {
        self.0
    }
}

/// The rules of a game that can be won. The default is [`Rules::CLASSIC`].
///
/// ```
/// use tictactoe_core::{Rules, RulesError};
///
/// let gomoku = Rules::from_numbers(2, 15, 5)?;
/// assert_eq!(gomoku.to_string(), "15 by 15, 2 players, 5 in a row");
///
/// // With five players on nine cells, nobody gets a third turn.
/// let crowded = Rules::from_numbers(5, 3, 3);
/// assert!(matches!(crowded, Err(RulesError::TooFewTurns { longest }) if longest.get() == 2));
/// # Ok::<(), RulesError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[cfg_attr(target_arch = "arm", repr(align(4)))]
pub struct Rules {
    players: PlayerCount,
    size: BoardSize,
    win: WinLength,
    is_exact: bool,
    #[cfg(feature = "club")]
    club: ClubRules,
}

impl Rules {
    /// Two players, 3 by 3, three in a row.
    pub const CLASSIC: Self = Self {
        players: PlayerCount::TWO,
        size: BoardSize(3),
        win: WinLength(3),
        is_exact: false,
        #[cfg(feature = "club")]
        club: ClubRules::NONE,
    };

    /// A placeholder of all zero bytes. These are not valid rules.
    pub(crate) const BLANK: Self = Self {
        players: PlayerCount::BLANK,
        size: BoardSize(0),
        win: WinLength(0),
        is_exact: false,
        #[cfg(feature = "club")]
        club: ClubRules::NONE,
    };

    /// Checks that winning is possible.
    ///
    /// # Errors
    ///
    /// [`RulesError::LineTooLong`] or [`RulesError::TooFewTurns`] if it is not.
    pub const fn new(
        players: PlayerCount,
        size: BoardSize,
        win: WinLength,
    ) -> Result<Self, RulesError> {
        let longest = WinLength::longest(players, size);
        if win.0 > size.0 {
            Err(RulesError::LineTooLong { longest })
        } else if win.0 > longest.0 {
            Err(RulesError::TooFewTurns { longest })
        } else {
            Ok(Self {
                players,
                size,
                win,
                is_exact: false,
                #[cfg(feature = "club")]
                club: ClubRules::NONE,
            })
        }
    }

    /// Checks each number, and then that winning is possible.
    ///
    /// # Errors
    ///
    /// The first [`RulesError`] that applies.
    pub const fn from_numbers(players: u8, size: u16, win: u16) -> Result<Self, RulesError> {
        match (PlayerCount::new(players), BoardSize::new(size), WinLength::new(win)) {
            (Ok(players), Ok(size), Ok(win)) => Self::new(players, size, win),
            (Err(error), _, _) | (_, Err(error), _) | (_, _, Err(error)) => Err(error),
        }
    }

    /// How many seats there are.
    #[inline]
    pub const fn players(self) -> PlayerCount {
        self.players
    }

    /// How large the board is.
    #[inline]
    pub const fn size(self) -> BoardSize {
        self.size
    }

    /// How many marks in a line win.
    #[inline]
    pub const fn win_length(self) -> WinLength {
        self.win
    }

    /// The same rules, except that a line must have exactly the winning length, as in gomoku
    /// clubs. A longer one is legal, and wins nothing. Renju's rules are returned unchanged.
    ///
    /// ```
    /// use tictactoe_core::{Cell, Game, Rules, Sparse};
    ///
    /// let mut game = Game::<Sparse<25>>::new(Rules::from_numbers(2, 5, 3)?.exact());
    /// for (row, column) in [(1, 1), (5, 1), (1, 2), (5, 3), (1, 4), (5, 5), (1, 3)] {
    ///     game.play(Cell::new(row, column))?;
    /// }
    /// assert_eq!(game.outcome(), None);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub const fn exact(self) -> Self {
        Self { is_exact: !self.is_renju(), ..self }
    }

    /// Whether a line that is longer than the winning length wins nothing.
    #[inline]
    pub const fn is_exact(self) -> bool {
        self.is_exact
    }

    /// Whether X has renju's forbidden moves. Only the feature `club` can make that so.
    #[inline]
    pub const fn is_renju(self) -> bool {
        cfg_select! { feature = "club" => self.club.is_renju, _ => false }
    }

    /// Whether the game opens with swap2. Only the feature `club` can make that so.
    #[inline]
    pub const fn is_swap2(self) -> bool {
        cfg_select! { feature = "club" => self.club.is_swap2, _ => false }
    }

    /// The number that a save has for the variant: 1 if it is exact, 2 for renju, and 4 more for swap2.
    #[doc(hidden)]
    pub const fn variant(self) -> u8 {
        self.is_exact as u8 | (self.is_renju() as u8) << 1 | (self.is_swap2() as u8) << 2
    }

    /// Adds the [`variant`](Self::variant) with that number to rules that have none. `None` if no such
    /// game exists.
    #[doc(hidden)]
    pub fn with_variant(self, variant: u8) -> Option<Self> {
        let rules = if variant & 1 == 0 { self } else { self.exact() };
        #[cfg(feature = "club")]
        let rules = rules.with_club_rules(variant & 2 != 0, variant & 4 != 0).ok()?;
        (rules.variant() == variant).then_some(rules)
    }

    /// Whether a line of `player`'s that is longer than the winning length wins nothing.
    #[inline]
    pub(crate) const fn is_exact_for(self, player: Player) -> bool {
        self.is_exact || self.is_renju() && player.index() == Player::X.index()
    }

    /// How many cells to each side of a mark can decide whether it wins.
    #[inline]
    pub(crate) const fn reach(self) -> u16 {
        self.win.0 - !self.is_exact_for(Player::X) as u16
    }

    /// Whether an unbroken run of this many of `player`'s marks wins.
    #[inline]
    pub(crate) const fn is_winning_run(self, player: Player, marks: u16) -> bool {
        marks == self.win.0 || marks > self.win.0 && !self.is_exact_for(player)
    }
}

/// The rules of clubs, for two players and five in a row.
#[cfg(feature = "club")]
impl Rules {
    /// The same game as renju. O wins with five or more. X wins with exactly five, and may not
    /// otherwise make a [`Foul`](crate::Foul).
    ///
    /// ```
    /// use tictactoe_core::{Cell, Foul, Game, Inline, MoveError, Rules};
    ///
    /// let mut game = Game::<Inline<15>>::new(Rules::from_numbers(2, 15, 5)?.renju()?);
    /// for (row, column) in [(8, 6), (1, 1), (8, 7), (1, 3), (6, 8), (1, 5), (7, 8), (1, 7)] {
    ///     game.play(Cell::new(row, column))?;
    /// }
    /// assert_eq!(game.play(Cell::new(8, 8)), Err(MoveError::Forbidden(Foul::DoubleThree)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`RulesError::NotFiveInARow`] unless these rules are for two players and five in a row.
    pub const fn renju(self) -> Result<Self, RulesError> {
        self.with_club_rules(true, false)
    }

    /// The same game, opened by swap2. A [`Table`](crate::table::Table) keeps track of the choices.
    ///
    /// # Errors
    ///
    /// As for [`renju`](Self::renju).
    pub const fn swap2(self) -> Result<Self, RulesError> {
        self.with_club_rules(false, true)
    }

    /// The same game, with [`renju`](Self::renju) and [`swap2`](Self::swap2) added if they are wanted.
    ///
    /// # Errors
    ///
    /// As for `renju`, if either is wanted.
    pub const fn with_club_rules(mut self, renju: bool, swap2: bool) -> Result<Self, RulesError> {
        if (renju || swap2) && (self.players.0 != 2 || self.win.0 != 5) {
            return Err(RulesError::NotFiveInARow);
        }
        self.club.is_renju |= renju;
        self.club.is_swap2 |= swap2;
        self.is_exact &= !renju;
        Ok(self)
    }
}

impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (players, size, win) = (self.players.0, self.size.0, self.win.0);
        let exactly = if self.is_exact { "exactly " } else { "" };
        let renju = if self.is_renju() { ", renju" } else { "" };
        let swap2 = if self.is_swap2() { ", swap2" } else { "" };
        let numbers = format_args!("{size} by {size}, {players} players, {exactly}{win} in a row");
        padded(f, format_args!("{numbers}{renju}{swap2}"))
    }
}

impl Default for Rules {
    fn default() -> Self {
        Self::CLASSIC
    }
}

/// Why numbers do not make [`Rules`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum RulesError {
    /// Fewer than 2 seats, or more than 26.
    #[error("a game has from 2 to 26 seats")]
    PlayerCount,
    /// A size of 0, or above 999.
    #[error("a board has from 1 to 999 cells a side")]
    BoardSize,
    /// A winning length of 0.
    #[error("a winning line has at least 1 mark")]
    WinLength,
    /// The line does not fit on the board.
    #[error("{}", Unwinnable("the line is longer than the board", *longest))]
    LineTooLong {
        /// The longest line that would work.
        longest: WinLength,
    },
    /// The board is full before anyone has had enough turns.
    #[error("{}", Unwinnable("the board fills up before anyone has had that many turns", *longest))]
    TooFewTurns {
        /// The longest line that would work.
        longest: WinLength,
    },
    /// A club's rule was asked for in another kind of game.
    #[cfg(feature = "club")]
    #[error("renju and swap2 are for two players and five in a row")]
    NotFiveInARow,
}

/// Displays why a game cannot be won, and the longest line with which it could.
struct Unwinnable(&'static str, WinLength);

impl fmt::Display for Unwinnable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (cause, longest) = (Unpadded(self.0), Unpadded(self.1.0));
        write!(
            f,
            "winning is not possible: {cause}. The largest win sequence count that would work is {longest}"
        )
    }
}
