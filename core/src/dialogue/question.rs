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

/// The help that *move* and *again* share.
pub(super) const COMMANDS: &[&str] = &[
    "  undo, redo       take back a turn, or play it again; undo to 12",
    "  name X Mia       give a player a name; name X takes it away",
    "  computer O hard  give a seat to the computer: easy, normal or hard; human O",
    "  score            count the wins in this game and its rematches",
    "  moves            list the moves; show 12 draws the board after that move",
    "  review           list the moves that gave away a win or a tie",
    "  board            draw the board again; board 40 7 looks around that cell",
    "  view             draw just 9 by 9 round the last move; view 19, view all",
    "  save             save the game and play on; save NAME, delete NAME",
    "  code             print the game as text; paste one here to add its new moves",
    "  new              start a new game",
];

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
                "Type y to go on with a saved game, n to set up a new one, or Q to quit.",
                "A game code can be pasted here too. If only part of it arrives, B gets out.",
                "continue brings back an interrupted game, and delete NAME removes a saved one.",
            ],
            Self::Load => {
                &["Type a save's name or number, or paste a game code. B goes back and Q quits."]
            }
            Self::Players => &[
                "Type how many people take turns, from 2 to 26, or 1 to play the computer.",
                "Any seat can go to the computer once the game is on. B goes back and Q quits.",
            ],
            Self::Size => &[
                "Type the number of cells along one side: 3 for the classic game, 15 for five",
                "in a row. The board is square. B goes back and Q quits.",
            ],
            Self::Win => &[
                "Type how many marks in a row, column or diagonal win. B goes back and Q quits.",
                "After exactly 5, a run of six or more counts for nothing.",
            ],
            Self::Move => &[
                "  2 3              place your mark on row 2, column 3",
                "  hint, why        suggest a move at once, or search for one and say why",
                "  Q                save and quit",
                "  resign, tie      end the game now; R then plays again, and swap changes sides",
            ],
            Self::Save => &[
                "Type a name to save the game under. Quotes make any name literal, as in \"q\".",
                "B returns to the game, and Q quits without saving.",
            ],
            Self::Overwrite => {
                &["Type y to replace it with this game, or n to choose another name."]
            }
            Self::Discard => {
                &["Type y to give up what has changed since the last save, or n to keep the game."]
            }
            Self::Delete => &["Type y to remove that saved game for good, or n to keep it."],
            Self::Again => &[
                "  y, n             set up a new game, or quit",
                "  R                play these rules and seats again",
                "  swap             the same, but whoever had O takes X and starts",
            ],
        }
    }
}
