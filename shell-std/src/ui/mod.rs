//! The two ways to show a game on a terminal: line by line, and on the full screen.

pub mod fullscreen;
pub mod lines;
mod palette;
pub mod terminal;

use tictactoe_core::dialogue::{Input, Question, Status};

const GOODNIGHT: &str = "Goodnight!";
const BELL: u8 = 7;

/// Whether `input` is the word `menu`, at a question where that cannot be a filename.
fn asks_for_menu(input: Input<'_>, status: Status) -> bool {
    matches!(input, Input::Line(line) if line.trim_ascii().eq_ignore_ascii_case(b"menu"))
        && !matches!(status.question(), Some(Question::Load | Question::Save))
}
