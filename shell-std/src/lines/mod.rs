//! The ordinary dialogue: lines in, lines out, on a terminal or through pipes.

mod completion;
mod editor;
#[cfg(unix)]
mod editor_mode;
mod piped;
mod printer;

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

    driver.open(options, &mut printer);
    loop {
        signals.check()?;
        printer.check()?;
        match driver.dialogue().status() {
            Status::Asking(question) => {
                driver.submit(answers.next(question, &mut printer)?, &mut printer)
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
