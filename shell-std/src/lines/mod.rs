//! The ordinary dialogue: lines in, lines out, on a terminal or through pipes.

mod completion;
mod editor;
#[cfg(unix)]
mod editor_mode;
mod piped;
mod printer;

use std::io::{self, IsTerminal};

use tictactoe_core::dialogue::{Ending, Input, Options, Question, Status};

use crate::driver::Driver;
use crate::exit::Exit;
use crate::io_thread::IoThread;
use crate::signals::Signals;
use crate::terminal;
use editor::Editor;
use piped::PipedInput;
use printer::Printer;

/// Where answers come from.
trait Answers {
    /// Flushes `printer` before it waits.
    fn next(&mut self, question: Question, printer: &mut Printer) -> Result<Input<'_>, Exit>;
}

pub fn play(
    driver: &mut Driver,
    options: &Options<'_>,
    color: bool,
    signals: &Signals,
) -> Result<Ending, Exit> {
    let thread = IoThread::start(signals).map_err(Exit::cannot_start)?;
    let mut printer = Printer::new(thread.clone(), color);
    let mut answers: Box<dyn Answers> = if terminal::is_capable() {
        Box::new(Editor::new(thread)?)
    } else {
        Box::new(PipedInput::new(thread))
    };

    let (mut options, had_terminal) = (*options, io::stdin().is_terminal());
    if terminal::is_capable() {
        options.help = &["Start with tictactoe --compact or --fullscreen to play with the mouse."];
    }
    driver.open(&options, &mut printer);
    loop {
        signals.check()?;
        printer.check()?;
        match driver.dialogue().status() {
            Status::Asking(question) => {
                let input = answers.next(question, &mut printer)?;
                // A window that was closed reads as the end of input, which at *again* means no.
                if input == Input::End && had_terminal && !io::stdin().is_terminal() {
                    return Err(Exit::terminal_is_gone());
                }
                driver.submit(input, &mut printer);
            }
            Status::Ended(ending) => return printer.flush().map(|()| ending),
            _ => {
                if let Some(progress) = driver.review_progress().filter(|_| terminal::is_capable())
                {
                    printer.show_passing(&format!("{progress} Ctrl-C stops."));
                }
                printer.flush()?;
                printer.erase_passing();
                driver.compute(&mut printer)?;
            }
        }
    }
}
