//! The whole conversation with the players, as a state machine with no I/O of its own.
//!
//! A shell calls [`Dialogue::start`], and then does what each [`Status`] asks for. The dialogue
//! never waits for input and reads no clock, so the same answers and seed give the same text
//! on every shell.
//!
//! ```
//! use core::ops::ControlFlow;
//! use tictactoe_core::dialogue::{Dialogue, Ending, Input, NoSaves, Options, Status};
//! use tictactoe_core::{Output, Sparse, Style, opponent::Search};
//!
//! struct Transcript(String);
//!
//! impl Output for Transcript {
//!     fn write(&mut self, _: Style, text: &str) {
//!         self.0 += text;
//!     }
//!
//!     fn end_line(&mut self) -> ControlFlow<()> {
//!         self.0 += "\n";
//!         ControlFlow::Continue(())
//!     }
//! }
//!
//! let mut answers = ["n", "2", "3", "1", "2 2", "n"].into_iter();
//! let mut output = Transcript(String::new());
//! let mut dialogue = Dialogue::<Sparse<100>>::new();
//!
//! let mut status = dialogue.start(&Options::default(), &mut output, &mut NoSaves);
//! while !matches!(status, Status::Ended(_)) {
//!     status = if status == Status::Thinking {
//!         dialogue.think(&mut output, &mut Search::none())
//!     } else {
//!         let input = answers.next().map_or(Input::End, |line| Input::Line(line.as_bytes()));
//!         dialogue.answer(input, &mut output, &mut NoSaves)
//!     };
//! }
//! assert_eq!(status, Status::Ended(Ending::Goodnight));
//! assert!(output.0.contains("X is the winner!"));
//! ```

mod command;
mod complaint;
mod exchange;
mod options;
mod parse;
mod paste;
mod play;
mod printer;
mod question;
mod saves;
mod saving;
mod setup;
mod state;
mod view;

pub use options::{Options, Party, Seeding};
pub use parse::ParseError;
pub use question::Question;
pub use saves::{NoSaves, Saves, WriteError};
pub use view::ViewWidth;

use crate::board::Storage;
use crate::draw::Output;
use crate::game::Game;
use crate::opponent::Search;
use exchange::Exchange;
use options::Plan;
use paste::Paste;
use state::State;

/// What the dialogue needs next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Status {
    /// A line for this question: call [`Dialogue::answer`].
    Asking(Question),
    /// A move from the computer: call [`Dialogue::think`].
    Thinking,
    /// Nothing: it is over, until the next [`Dialogue::start`].
    Ended(Ending),
}

/// Why a dialogue ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ending {
    /// The players quit.
    Goodnight,
    /// The rules that they chose cannot be won.
    NotWinnable,
    /// [`Options::resume`] did not load.
    ResumeFailed,
    /// The input ended first. [`Dialogue::unsaved_game`] may have a game to rescue.
    InputEnded,
}

/// What came from the players.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Input<'a> {
    /// A line without its line end. It need not be valid UTF-8.
    Line(&'a [u8]),
    /// A line that the shell refused whole.
    TooLong {
        /// The most bytes that the shell takes in a line.
        limit: usize,
    },
    /// Ctrl-C dropped the line. It abandons a paste, and the question is asked again.
    Cancel,
    /// Some input never arrived. The dialogue says that input is ignored up to the next empty
    /// line or Ctrl-C; the shell does the ignoring, and passes that line or `Cancel` on.
    Lost,
    /// There will be no more.
    End,
}

/// One conversation, with its game in the storage `S`. It remembers the name of a save of up to
/// `NAME_BYTES` bytes, and refuses longer ones.
pub struct Dialogue<S, const NAME_BYTES: usize = 32> {
    game: Game<S>,
    state: State,
    plan: Plan,
    paste: Option<Paste>,
    window: Option<ViewWidth>,
    has_unsaved_changes: bool,
    /// The save that this game came from or last went to; empty if there is none.
    name: heapless::String<NAME_BYTES>,
    /// The name that the *overwrite* question is about.
    proposed_name: heapless::String<NAME_BYTES>,
}

impl<S: Storage, const NAME_BYTES: usize> Dialogue<S, NAME_BYTES> {
    /// A dialogue that has yet to [`start`](Self::start). It can stand in a `static`.
    pub const fn new() -> Self {
        Self {
            game: Game::blank(),
            state: State::Ended(Ending::Goodnight),
            plan: Plan::NONE,
            paste: None,
            window: None,
            has_unsaved_changes: false,
            name: heapless::String::new(),
            proposed_name: heapless::String::new(),
        }
    }

    /// Opens the conversation, and forgets any earlier one.
    pub fn start(
        &mut self,
        options: &Options<'_>,
        output: &mut dyn Output,
        saves: &mut impl Saves,
    ) -> Status {
        Exchange::new(self, output, saves).start(options);
        self.status()
    }

    /// Takes the next input. Computer moves that are still due are made first, without search.
    pub fn answer(
        &mut self,
        input: Input<'_>,
        output: &mut dyn Output,
        saves: &mut impl Saves,
    ) -> Status {
        while self.status() == Status::Thinking {
            self.think(output, &mut Search::none());
        }
        Exchange::new(self, output, saves).receive(input);
        self.status()
    }

    /// Makes one move for the computer, if one is due.
    pub fn think(&mut self, output: &mut dyn Output, search: &mut Search<'_>) -> Status {
        if self.status() == Status::Thinking {
            Exchange::new(self, output, &mut NoSaves).think(search);
        }
        self.status()
    }

    /// What the last call returned.
    pub fn status(&self) -> Status {
        self.state.status()
    }

    /// The game in play or just finished. There is none while a game is being set up.
    pub fn game(&self) -> Option<&Game<S>> {
        self.unsaved_game().or(self.state.has_game().then_some(&self.game))
    }

    /// The game that would be lost if the shell stopped now.
    pub fn unsaved_game(&self) -> Option<&Game<S>> {
        self.has_unsaved_changes.then_some(&self.game)
    }
}

impl<S: Storage, const NAME_BYTES: usize> Default for Dialogue<S, NAME_BYTES> {
    fn default() -> Self {
        Self::new()
    }
}
