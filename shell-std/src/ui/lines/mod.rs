//! The line-by-line view, which is the default: lines in and lines out, on a terminal or through pipes.

mod completion;
mod editor;
mod input;
#[cfg(feature = "network")]
mod invitation;
mod piped;
mod practice;
mod printer;

use std::io::{self, IsTerminal};
use std::time::Duration;

use tictactoe_core::dialogue::{Ending, Input, Options, Status};
use tictactoe_core::{Output, Style};

use crate::exit::Exit;
use crate::io_thread::IoThread;
use crate::session::Session;
use crate::signals::Signals;
use crate::ui::terminal;
use editor::{Editor, EditorModeGuard};
use input::InputThread;
#[cfg(feature = "network")]
pub use invitation::ask_for_invitation;
use piped::PipedInput;
pub use piped::answers;
pub use practice::practise;
use printer::Printer;

const MENU_TIP: &str =
    "Tip: type \"menu\" for the mouse, five in a row, friends and your past games.";
const MENU_HELP: &[&str] = &["  menu         go to the full screen, where the mouse works"];

/// Runs the dialogue until it ends, or until a signal or a failed read or write stops it. Returns
/// `None` if the player asks for the menu.
pub fn play(
    session: &mut Session,
    options: &Options<'_>,
    color: bool,
    signals: &Signals,
) -> Result<Option<Ending>, Exit> {
    let (mut printer, mut inputs, _mode_guard) = open(color, signals)?;
    session.on_network_activity(inputs.waker());
    let (mut options, had_terminal) = (*options, io::stdin().is_terminal());
    if terminal::is_capable() {
        options.help = MENU_HELP;
        printer.write(Style::Note, MENU_TIP);
        let _ = printer.end_line();
    }
    #[cfg(feature = "network")]
    if let Some(ending) = invitation::ask(session, &mut printer, &mut inputs, signals)? {
        return Ok(Some(ending));
    }
    session.open(&options, &mut printer);
    loop {
        signals.check()?;
        printer.check()?;
        session.poll(&mut printer);
        let status = session.status();
        if let Status::Ended(ending) = status {
            return printer.flush().map(|()| Some(ending));
        } else if status == Status::Thinking {
            compute(session, &mut printer)?;
        } else if let Some(input) = status.question().and_then(|_| inputs.take()) {
            // A closed window reads as the end of input, which "Play again?" would take for no.
            if input.as_input() == Input::End && had_terminal && !io::stdin().is_terminal() {
                return Err(Exit::terminal_is_gone());
            }
            if session.end_paste_before(input.as_input(), &mut printer) {
                inputs.put_back(input);
                continue;
            }
            if super::asks_for_menu(input.as_input(), status) && terminal::is_capable() {
                return printer.flush().map(|()| None);
            }
            session.submit(input.as_input(), &mut printer);
        } else if session.time_to_end_of_paste() == Some(Duration::ZERO) {
            session.end_paste(&mut printer);
        } else {
            printer.flush()?;
            if let Some(question) = status.question() {
                inputs.request(question, printer.prompt());
            }
            inputs.wait(signals, session.time_to_end_of_paste().or(session.time_to_next_poll()))?;
        }
    }
}

/// Standard output and input. On a terminal, the guard restores its mode when it is dropped.
fn open(
    color: bool,
    signals: &Signals,
) -> Result<(Printer, InputThread, Option<EditorModeGuard>), Exit> {
    let printer = Printer::new(IoThread::start(signals).map_err(Exit::cannot_start)?, color);
    if terminal::is_capable() {
        let (editor, mode_guard) = Editor::new(printer.typed_line())?;
        Ok((printer, InputThread::start(editor)?, Some(mode_guard)))
    } else {
        Ok((printer, InputThread::start(PipedInput::default())?, None))
    }
}

fn compute(session: &mut Session, printer: &mut Printer) -> Result<(), Exit> {
    if let Some(progress) = session.review_progress().filter(|_| terminal::is_capable()) {
        printer.show_progress(&format!("{progress} Ctrl-C stops."));
    }
    printer.flush()?;
    printer.erase_progress();
    Ok(session.compute(printer)?)
}
