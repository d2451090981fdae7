//! The ordinary dialogue: lines in, lines out, on a terminal or through pipes.

mod completion;
mod editor;
mod errand;
mod piped;
mod screen;

use std::env;
use std::io::{self, IsTerminal};

use tictactoe_core::dialogue::{Ending, Input, Options, Question, Status};

use crate::exit::Exit;
use crate::signals::Signals;
use crate::storage::Files;
use crate::{Dialogue, MAX_LINE_BYTES, thinker};
use editor::Editor;
use errand::Errands;
use piped::PipedInput;
use screen::Screen;

/// Where answers come from.
trait Answers {
    /// Flushes `screen` before it waits.
    fn next(&mut self, question: Question, screen: &mut Screen<'_>) -> Result<Input<'_>, Exit>;
}

pub fn play(
    dialogue: &mut Dialogue,
    options: &Options<'_>,
    color: bool,
    signals: &Signals,
) -> Result<Ending, Exit> {
    let errands = Errands::new(signals.clone())?;
    let mut screen = Screen::new(&errands, color);
    let mut answers: Box<dyn Answers> = if has_capable_terminal() {
        Box::new(Editor::new(&errands)?)
    } else {
        Box::new(PipedInput::new(&errands))
    };
    let mut memory = thinker::search_memory();

    let mut status = dialogue.start(options, &mut screen, &mut Files);
    loop {
        signals.check()?;
        screen.check()?;
        status = match status {
            Status::Asking(question) => {
                dialogue.answer(answers.next(question, &mut screen)?, &mut screen, &mut Files)
            }
            Status::Ended(ending) => return screen.flush().map(|()| ending),
            _ => {
                screen.flush()?;
                thinker::think(dialogue, &mut screen, &mut memory, || signals.check().is_err())
            }
        };
    }
}

/// Whether a person is at a terminal that understands escape sequences.
pub fn has_capable_terminal() -> bool {
    io::stdin().is_terminal()
        && io::stdout().is_terminal()
        && env::var_os("TERM").is_none_or(|term| term != "dumb")
}

/// A typed line as input, refused whole if it is over the limit.
pub fn input_from(line: &[u8]) -> Input<'_> {
    if line.len() > MAX_LINE_BYTES {
        Input::TooLong { limit: MAX_LINE_BYTES }
    } else {
        Input::Line(line)
    }
}
