//! What the dialogue needs from its shell next, and the questions that it can ask.

#[cfg(doc)]
use super::{Dialogue, Options};
use crate::features::{HAS_CODES, HAS_LISTS, text_if};
use crate::player::Player;

/// What the dialogue needs next. The last four occur only in a network game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum Status {
    /// An answer to this question: call [`Dialogue::submit`].
    Asking(Question),
    /// Work from the computer: call [`Dialogue::compute`].
    Thinking,
    /// Nothing, until the dialogue is opened again.
    Ended(Ending),
    /// This player's move, which is made at another terminal. Commands may be submitted meanwhile.
    Waiting(Player),
    /// What the other players decide, now that the game is over. Commands may be submitted meanwhile.
    WaitingForPlayers,
    /// A new connection to the host. Commands may be submitted meanwhile.
    Disconnected,
    /// The host's reply. Hold any input back until then, since it may be meant for what follows.
    AwaitingReply,
}

impl Status {
    /// The question that input would answer now, or `None` if no input is taken.
    pub const fn question(self) -> Option<Question> {
        match self {
            Self::Asking(question) => Some(question),
            Self::Waiting(_) | Self::Disconnected => Some(Question::Move),
            Self::WaitingForPlayers => Some(Question::Again),
            Self::Thinking | Self::Ended(_) | Self::AwaitingReply => None,
        }
    }
}

/// Why a dialogue ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum Ending {
    /// The players quit.
    Goodnight,
    /// The rules that they chose cannot be won.
    NotWinnable,
    /// The game that the [`Options`] named did not load.
    ResumeFailed,
    /// The input ended first. [`Dialogue::unsaved_game`] may have a game to rescue.
    InputEnded,
    /// A network game could not be hosted or joined, or the host sent this guest away.
    NetworkFailed,
}

/// A question that the dialogue asks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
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
    /// Whether another game may take the place of the interrupted one.
    Replace,
    /// In swap2: which side to take, or whether to place two more marks. The commands work here too.
    #[cfg(feature = "club")]
    SideOrMarks,
    /// In swap2, after two more marks: which side to take. The commands work here too.
    #[cfg(feature = "club")]
    Side,
}

const BACK_OR_QUIT: &str = "B goes back and Q quits.";
#[cfg(feature = "club")]
const SIDE_HELP: &str =
    "Type X or O, whichever you think is ahead. O moves next. Commands work too.";
const RESUME_BY_CODE: &str =
    text_if(HAS_CODES, "A game code can be pasted here too; B gets out of a broken one.", "");
const RESUME_COMMANDS: &str = text_if(
    HAS_LISTS,
    "continue brings back an interrupted game; delete NAME removes a save.",
    "continue brings back an interrupted game.",
);
const LOAD_HELP: &str = match (HAS_LISTS, HAS_CODES) {
    (true, true) => "Type a save's name or number, or paste a game code.",
    (true, false) => "Type a save's name or number.",
    (false, true) => "Type a save's name, or paste a game code.",
    (false, false) => "Type a save's name.",
};

impl Question {
    /// Whether moves and commands are typed at this question.
    pub const fn takes_commands(self) -> bool {
        matches!(self, Self::Move | Self::Again) || self.asks_for_side()
    }

    /// Whether this is one of swap2's questions.
    pub const fn asks_for_side(self) -> bool {
        cfg_select! { feature = "club" => matches!(self, Self::SideOrMarks | Self::Side), _ => false }
    }

    /// The line that asks it, as a template.
    pub(crate) const fn text(self) -> &'static str {
        match self {
            Self::Resume => "Would you like to resume a saved game? (y/n)",
            Self::Load if !HAS_LISTS => "Enter the filename of the saved game (B goes back):",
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
            // It is never asked without `lists`, so its text need not take flash.
            Self::Delete if !HAS_LISTS => "",
            Self::Delete => "Delete {file}? (y/n)",
            Self::Replace => "The interrupted game will be lost. Go on? (y/n)",
            Self::Again => "Play again? (y/n, or R for a rematch with the same rules)",
            #[cfg(feature = "club")]
            Self::SideOrMarks => "Which side do you take? (X, O, or M to place two more marks)",
            #[cfg(feature = "club")]
            Self::Side => "Which side do you take? (X or O)",
        }
    }

    /// Its help, in lines of at most 79 characters. An empty one is skipped. The commands' lines
    /// follow where they work.
    pub(super) const fn help(self) -> &'static [&'static str] {
        match self {
            Self::Resume => &[
                "Type y to load a saved game, n to set up a new one, or Q to quit.",
                RESUME_BY_CODE,
                RESUME_COMMANDS,
            ],
            Self::Load => &[LOAD_HELP, BACK_OR_QUIT],
            Self::Players => &[
                "Type how many take turns, from 2 to 26, or 1 to play the computer.",
                "Names and computers can be set in the game.",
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
            Self::Move => &[],
            Self::Save => {
                &["Type a name to save under. Quotes make any name literal, as in \"q\"."]
            }
            Self::Overwrite => {
                &["Type y to replace it with this game, or n to choose another name."]
            }
            Self::Discard => &["Type y to give up what is not saved, or n to keep the game."],
            Self::Delete if !HAS_LISTS => &[],
            Self::Delete => &["Type y to remove that save for good, or n to keep it."],
            Self::Replace => {
                &["Only one game is kept. To save it first, type n and then continue."]
            }
            Self::Again => &["  y, n         set up a new game, or quit"],
            #[cfg(feature = "club")]
            Self::SideOrMarks => {
                &[SIDE_HELP, "With M, you place O and X, and the other player takes a side."]
            }
            #[cfg(feature = "club")]
            Self::Side => &[SIDE_HELP],
        }
    }
}
