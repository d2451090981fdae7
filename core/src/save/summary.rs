//! A game in a few words.

use core::fmt;

use crate::bare::bare;
use crate::rules::Rules;

/// Enough to tell one saved game from another.
#[derive(Clone, Copy)]
pub(crate) struct Summary {
    pub(crate) rules: Rules,
    pub(crate) moves: u32,
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (size, players) = (self.rules.size().get(), u16::from(self.rules.players().get()));
        let plural = if self.moves == 1 { "" } else { "s" };
        f.write_fmt(bare!(
            "{0} by {0}, {1} players, {2} move{3}",
            size,
            players,
            self.moves,
            plural
        ))
    }
}
