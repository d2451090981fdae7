//! A game in a few words.

use crate::rules::Rules;
use crate::series::Agreement;

/// Enough to tell one saved game from another.
#[derive(Clone, Copy)]
pub(crate) struct Summary {
    pub(crate) rules: Rules,
    /// Those that are played. The blob has `undone` more after them.
    pub(crate) moves: u32,
    pub(crate) undone: u32,
    pub(crate) agreement: Agreement,
}

impl Summary {
    pub(crate) const fn new(rules: Rules, moves: u32) -> Self {
        Self { rules, moves, undone: 0, agreement: Agreement::None }
    }
}
