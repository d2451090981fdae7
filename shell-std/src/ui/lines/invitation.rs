//! The question of a `join` that was given no invitation.

use tictactoe_core::dialogue::{Ending, Input, Question};
use tictactoe_core::{Output, Style};

use super::input::InputThread;
use super::printer::Printer;
use crate::exit::Exit;
use crate::net::{InvitationError, find_invitation};
use crate::session::Session;
use crate::signals::Signals;
use crate::ui::GOODNIGHT;

const QUESTION: &str = "Enter the invitation that the host sent you (Q quits):";
const HELP: &str = "Paste the host's line that starts \"To join:\", or just its last word.";

/// Asks on the ordinary screen, for a game that is then played on the full one. Returns how the
/// program ends, if it does.
pub fn ask_for_invitation(
    session: &mut Session,
    color: bool,
    signals: &Signals,
) -> Result<Option<Ending>, Exit> {
    if session.missing_invitation().is_none() {
        return Ok(None);
    }
    let (mut printer, mut inputs, _mode_guard) = super::open(color, signals)?;
    ask(session, &mut printer, &mut inputs, signals)
}

pub(super) fn ask(
    session: &mut Session,
    printer: &mut Printer,
    inputs: &mut InputThread,
    signals: &Signals,
) -> Result<Option<Ending>, Exit> {
    let mut say = |style, line: &str| {
        printer.write(style, line);
        let _ = printer.end_line();
        printer.flush()
    };
    while let Some(invitation) = session.missing_invitation() {
        say(Style::Question, QUESTION)?;
        let input = inputs.read(Question::Resume, QUESTION, signals)?;
        let line = match input.as_input() {
            Input::End => return Ok(Some(Ending::InputEnded)),
            Input::Line(bytes) => String::from_utf8_lossy(bytes),
            _ => "not text".into(),
        };
        match (find_invitation(&line), &*line.trim().to_ascii_lowercase()) {
            (Some(word), _) => *invitation = Some(word.into()),
            (_, "") => {}
            (_, "?" | "help") => say(Style::Plain, HELP)?,
            (_, "q" | "quit" | "exit") => {
                return say(Style::Plain, GOODNIGHT).map(|()| Some(Ending::Goodnight));
            }
            _ => say(Style::Error, &format!("Error: {InvitationError}."))?,
        }
    }
    Ok(None)
}
