//! What the driver needs of a table that other terminals share.

use std::sync::Arc;

use tictactoe_core::dialogue::{Ending, Input, Question, Status};
use tictactoe_core::table::Command;

use crate::audience::{Desk, Dialogue};
use crate::store::Files;

/// What a view is to do next.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Need {
    Answer(Question),
    /// A step of the computer's.
    Work,
    /// Nothing can be answered until the host has spoken.
    News,
    Ended(Ending),
}

impl From<Status> for Need {
    fn from(status: Status) -> Self {
        match status {
            Status::Asking(question) => Self::Answer(question),
            Status::Ended(ending) => Self::Ended(ending),
            _ => Self::Work,
        }
    }
}

/// Ends a view's wait, from any thread, since there is news.
pub type Wake = Arc<dyn Fn() + Send + Sync>;

pub trait Plan {
    /// Whether the dialogue must first set a game up.
    fn needs_game(&self) -> bool;

    /// What it adds to the help.
    fn help(&self) -> &'static [&'static str];

    /// A failure is told at `desk`, and ends the game.
    fn start(self: Box<Self>, wake: Wake, desk: &mut Desk<'_, Files>) -> Box<dyn Remote>;
}

pub trait Remote {
    fn need(&self, dialogue: &Dialogue) -> Need;

    fn submit(&mut self, input: Input<'_>, desk: &mut Desk<'_, Files>);

    fn play_computer(&mut self, command: Command);

    /// Gives the dialogue's reply, with the prompt that suits this terminal.
    fn tell(&mut self, desk: &mut Desk<'_, Files>);

    /// Shows the next piece of news, and returns whether there was one.
    fn take_news(&mut self, desk: &mut Desk<'_, Files>) -> bool;

    /// Whether the game outlasts this program without a rescue.
    fn is_kept(&self) -> bool;

    /// As the program ends. Returns how to go on with a table that is not closed for good.
    fn stop(self: Box<Self>, has_quit: bool) -> Option<&'static str>;
}
