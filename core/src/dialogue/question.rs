//! The questions, and the help for each.

/// A question that the dialogue asks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum Question {
    /// Whether to resume a saved game.
    Resume,
    /// The name of the save to resume.
    Load,
    /// How many people play.
    Players,
    /// How large the board is.
    Size,
    /// How many marks in a line win.
    Win,
    /// A move or a command.
    Move,
    /// The name to save under.
    Save,
    /// Whether to replace a save.
    Overwrite,
    /// Whether to give up unsaved changes.
    Discard,
    /// Whether to play again. The commands work here too.
    Again,
    /// Whether to remove a save.
    Delete,
}

/// The help that *move* and *again* share, the commonest first.
pub(super) const COMMANDS: &[&str] = &[
    "  undo, redo   take back a turn, or play it again; undo to 12",
    "  name X Mia   name a player; name X takes that away",
    "  computer O   give it a seat; computer O 1 (easy) to 10 (hard); human O",
    "  score        count the wins in this series",
    "  moves        list the moves; show 12 draws the board after one",
    "  review       list the mistakes; why 12 looks closer; chart draws chances",
    "  board        draw the board; board 40 7 looks round that cell",
    "  view         draw just 9 by 9 round the last move; view 19, view all",
    "  save         save and play on; save NAME, delete NAME",
    "  code         print the game as text; paste one to add its new moves",
    "  new          start a new game",
];

const BACK_OR_QUIT: &str = "B goes back and Q quits.";

impl Question {
    /// The line that asks.
    pub(super) const fn text(self) -> &'static str {
        match self {
            Self::Resume => "Would you like to resume a saved game? (y/n)",
            Self::Load => "Enter the filename of the saved game (? lists them, B goes back):",
            Self::Players => "How many players are playing? (1-26; 1 is you against the computer)",
            Self::Size => "How large should the board be? (1-999)",
            Self::Win => "What should the win sequence count be? (3 is standard)",
            Self::Move => {
                "Enter row and column separated by a space, Q to save and quit, or ? for help:"
            }
            Self::Save => {
                "Enter a filename to save the game (Q quits without saving, B goes back):"
            }
            Self::Overwrite => "{file} already exists. Overwrite it? (y/n)",
            Self::Discard => "This game has unsaved changes. Discard it? (y/n)",
            Self::Delete => "Delete {file}? (y/n)",
            Self::Again => "Play again? (y/n, or R for a rematch with the same rules)",
        }
    }

    /// Lines that fit 79 columns.
    pub(super) const fn help(self) -> &'static [&'static str] {
        match self {
            Self::Resume => &[
                "Type y to load a saved game, n to set up a new one, or Q to quit.",
                "A game code can be pasted here too; B gets out of a broken one.",
                "continue brings back an interrupted game; delete NAME removes a save.",
            ],
            Self::Load => &["Type a save's name or number, or paste a game code.", BACK_OR_QUIT],
            Self::Players => &[
                "Type how many take turns, from 2 to 26, or 1 to play the computer.",
                "Names and more computers can be set once the game is on.",
                BACK_OR_QUIT,
            ],
            Self::Size => &[
                "Type the cells along one side: 3 for the classic game, 15 for five in a row.",
                BACK_OR_QUIT,
            ],
            Self::Win => &[
                "Type how many in a line win. With exactly 5, a longer run counts for nothing.",
                BACK_OR_QUIT,
            ],
            Self::Move => &[
                "  2 3          place your mark on row 2, column 3",
                "  hint, why    suggest a move at once, or search and say why",
                "  Q            save and quit",
                "  resign, tie  end the game; then R plays again, and swap changes sides",
            ],
            Self::Save => {
                &["Type a name to save under. Quotes make any name literal, as in \"q\"."]
            }
            Self::Overwrite => {
                &["Type y to replace it with this game, or n to choose another name."]
            }
            Self::Discard => &["Type y to give up what is not saved, or n to keep the game."],
            Self::Delete => &["Type y to remove that save for good, or n to keep it."],
            Self::Again => &[
                "  y, n         set up a new game, or quit",
                "  R, swap      a rematch; with swap, whoever had O takes X and starts",
            ],
        }
    }
}
