//! Who owns a mark.

use core::fmt;

use crate::padding::{Unpadded, ascii};
use core::num::NonZeroU8;

pub(crate) const MAX_PLAYERS: usize = 26;

/// Indexed by a player's index plus one. Index 0 is the blank of a free cell.
const SYMBOLS: &[u8; MAX_PLAYERS + 1] = b" XOABCDEFGHIJKLMNPQRSTUVWYZ";

/// One of the 26 players. In turn order they are `XOABCDEFGHIJKLMNPQRSTUVWYZ`.
///
/// ```
/// use tictactoe_core::Player;
///
/// let third = Player::from_symbol('a').unwrap();
/// assert_eq!((third.index(), third.symbol()), (2, 'A'));
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Player(NonZeroU8);

impl Player {
    /// The player who moves first.
    pub const X: Self = Self::nth(0);
    /// The player who moves second.
    pub const O: Self = Self::nth(1);

    /// The player at `index` in turn order, counting from 0, if there is one.
    pub const fn from_index(index: usize) -> Option<Self> {
        if index < MAX_PLAYERS { Some(Self::nth(index)) } else { None }
    }

    /// The player whose symbol this is, in either case.
    pub fn from_symbol(symbol: char) -> Option<Self> {
        (0..MAX_PLAYERS).map(Self::nth).find(|player| player.symbol().eq_ignore_ascii_case(&symbol))
    }

    /// This player's place in turn order, counting from 0.
    #[inline]
    pub const fn index(self) -> usize {
        self.0.get() as usize - 1
    }

    /// The capital letter that stands for this player on the board.
    pub const fn symbol(self) -> char {
        SYMBOLS[self.0.get() as usize] as char
    }

    /// The player at `index`, which must be below [`MAX_PLAYERS`].
    #[inline]
    pub(crate) const fn nth(index: usize) -> Self {
        debug_assert!(index < MAX_PLAYERS);
        // The mask shows the compiler that the sum cannot saturate.
        Self(NonZeroU8::MIN.saturating_add(index as u8 & 0x1F))
    }

    /// The symbol of a cell's owner, or a space for a free cell.
    #[inline]
    pub(crate) fn symbol_or_blank(owner: Option<Self>) -> u8 {
        SYMBOLS[usize::from(owner.map_or(0, |player| player.0.get()))]
    }
}

impl fmt::Display for Player {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(&self.symbol(), f)
    }
}

impl fmt::Display for Unpadded<Player> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(ascii(&[Player::symbol_or_blank(Some(self.0))]))
    }
}

impl fmt::Debug for Player {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
