//! The ordinary dialogue: lines in, lines out, on a terminal or through pipes.

mod completion;
mod draft;
mod editor;
#[cfg(unix)]
mod editor_mode;
mod line_limit;
mod online;
mod piped;
mod printer;

use std::io::{self, IsTerminal};

use tictactoe_core::dialogue::{Ending, Input, Options, Question, Status};

use crate::exit::Exit;
use crate::io_thread::IoThread;
use crate::session::Session;
use crate::signals::Signals;
use crate::ui::terminal;
use editor::Editor;
use online::Online;
use piped::PipedInput;
use printer::Printer;

/// Where answers come from.
trait Answers: Send {
    /// Whether the next one has arrived already.
    fn is_ready(&self) -> bool {
        false
    }

    /// `text` is the line that asked `question`.
    fn next(&mut self, question: Question, text: &str) -> Result<Input<'_>, Exit>;
}

enum Source {
    Local(Box<dyn Answers>),
    Online(Online),
}

pub fn play(
    session: &mut Session,
    options: &Options<'_>,
    color: bool,
    signals: &Signals,
) -> Result<Ending, Exit> {
    let start_thread = || IoThread::start(signals).map_err(Exit::cannot_start);
    let mut printer = Printer::new(start_thread()?, color);
    let (answers, _mode): (Box<dyn Answers>, _) = if terminal::is_capable() {
        let (editor, mode) = Editor::new(start_thread()?, printer.draft())?;
        (Box::new(editor), Some(mode))
    } else {
        (Box::new(PipedInput::new(start_thread()?)), None)
    };
    let mut source = if session.is_online() {
        Source::Online(Online::start(answers, session)?)
    } else {
        Source::Local(answers)
    };

    let (mut options, had_terminal) = (*options, io::stdin().is_terminal());
    if terminal::is_capable() && !session.is_online() {
        options.help = &["Start with tictactoe --compact or --fullscreen to play with the mouse."];
    }
    session.open(&options, &mut printer);
    loop {
        signals.check()?;
        printer.check()?;
        session.poll(&mut printer);
        let answer;
        let input = match (session.status(), &mut source) {
            (Status::Ended(ending), _) => return printer.flush().map(|()| ending),
            (Status::Asking(question), Source::Local(answers)) => {
                if !answers.is_ready() {
                    printer.flush()?;
                }
                answers.next(question, printer.question())?
            }
            (status, Source::Online(online)) if status != Status::Thinking => {
                printer.flush()?;
                answer = online.wait(status.question(), printer.question(), signals)?;
                let Some(answer) = &answer else { continue };
                answer.input()
            }
            _ => {
                compute(session, &mut printer)?;
                continue;
            }
        };
        // A window that was closed reads as the end of input, which at *again* means no.
        if input == Input::End && had_terminal && !io::stdin().is_terminal() {
            return Err(Exit::terminal_is_gone());
        }
        session.submit(input, &mut printer);
    }
}

fn compute(session: &mut Session, printer: &mut Printer) -> Result<(), Exit> {
    if let Some(progress) = session.review_progress().filter(|_| terminal::is_capable()) {
        printer.show_passing(&format!("{progress} Ctrl-C stops."));
    }
    printer.flush()?;
    printer.erase_passing();
    Ok(session.compute(printer)?)
}
