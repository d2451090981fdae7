//! What must hold for any bytes at all. Each function here is a fuzz target, and is also run on
//! seeded random input by the ordinary tests. Each panics if its invariant is broken.

mod dialogue;
mod flash;
mod network;
mod record;
mod save;
mod serial;
mod table;

pub use dialogue::dialogue;
pub use flash::flash;
pub use network::{false_host, network};
pub use record::record;
pub use save::{blob, code};
pub use serial::serial;
pub use table::{small_rules, table};

/// Answers that lead somewhere, so that random input gets past the first question.
pub const PHRASES: &[&str] = &[
    "y",
    "n",
    "q",
    "b",
    "r",
    "?",
    "",
    "1",
    "2",
    "3",
    "4",
    "5",
    "9",
    "26",
    "1 1",
    "1 2",
    "1 3",
    "2 1",
    "2 2",
    "2 3",
    "3 1",
    "3 2",
    "3 3",
    "4 4",
    "save",
    "new",
    "undo",
    "hint",
    "code",
    "board",
    "board 2 2",
    "view",
    "view 2",
    "view all",
    "computer o",
    "computer x easy",
    "computer a hard",
    "computer o hard",
    "computer x 3",
    "computer o 7",
    "human o",
    "one",
    "two",
    "broken",
    "\"q\"",
    "-----BEGIN TICTACTOE GAME-----",
    "-----END TICTACTOE GAME-----",
    "n\n2\n3\n3",
    "n\n1\n7\n4",
    "view\nn\n5\n999\n4",
    "redo",
    "undo to 0",
    "undo to 2",
    "moves",
    "show 0",
    "show 1",
    "show 3",
    "score",
    "swap",
    "why",
    "review",
    "save one",
    "save two",
    "delete",
    "delete one",
    "continue",
    "name x Mia",
    "name o Zoë 龍",
    "name x",
    "resign",
    "tie",
    "b2",
    "exactly 3",
    "n\n2\n7\nrenju",
    "x",
    "m",
    "n\n2\n5\nexactly 2",
    "1 1\n2 1\n1 2\n2 2\n1 3",
];
