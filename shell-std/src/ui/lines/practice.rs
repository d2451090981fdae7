//! Puzzles, line by line.

use tictactoe_core::dialogue::{Input, Question};
use tictactoe_core::shell_support::MOVE_PROMPT;
use tictactoe_core::{Output, Style};

use super::input::OwnedInput;
use super::printer::Printer;
use crate::exit::Exit;
use crate::practice::{Answer, Next, Practice, Reply};
use crate::signals::Signals;
use crate::ui::GOODNIGHT;

/// Sets puzzles until the player quits. The end of input counts as `Q`, since nothing can be lost.
pub fn practise(mut practice: Practice, color: bool, signals: &Signals) -> Result<Exit, Exit> {
    let (mut printer, mut inputs, _mode_guard) = super::open(color, signals)?;
    let printer = &mut printer;
    let mut next = Next::Skip;
    while next != Next::Quit {
        if next != Next::Ask {
            printer.flush()?;
            match practice.next_puzzle() {
                Ok(reply) => show(&reply, &practice, printer),
                Err(cause) => {
                    print(printer, Style::Error, &format!("Error: {cause}."));
                    return printer.flush().map(|()| Exit::Refused);
                }
            }
        }
        if let Some(puzzle) = practice.puzzle() {
            if next != Next::Ask {
                print(printer, Style::Status, &puzzle.to_string());
            }
            print(printer, Style::Status, &format!("Player {}'s turn", puzzle.game.turn()));
            print(printer, Style::Question, MOVE_PROMPT);
        }
        next = Next::Ask;
        printer.flush()?;
        match answer_of(&inputs.read(Question::Move, printer.prompt(), signals)?) {
            Ok(answer) => {
                let reply = practice.answer(answer);
                show(&reply, &practice, printer);
                next = reply.next;
            }
            Err(error) => print(printer, Style::Error, &error),
        }
    }
    print(printer, Style::Plain, &practice.summary());
    print(printer, Style::Plain, GOODNIGHT);
    printer.flush().map(|()| Exit::Done)
}

/// An error is the line to show.
fn answer_of(input: &OwnedInput) -> Result<Answer, String> {
    match input.as_input() {
        Input::Line(bytes) if let Ok(line) = str::from_utf8(bytes) => Answer::parse(line),
        Input::End => Ok(Answer::Quit),
        Input::TooLong { limit } => {
            Err(format!("Error: that line is too long; the limit is {limit} bytes."))
        }
        _ => Err("Error: that line is not UTF-8 text; check the terminal's encoding.".into()),
    }
}

fn show(reply: &Reply, practice: &Practice, printer: &mut Printer) {
    for (style, line) in &reply.lines {
        print(printer, *style, line);
    }
    if let Some(puzzle) = practice.puzzle().filter(|_| reply.draws_board) {
        print(printer, Style::Plain, "");
        let _ = puzzle.game.draw(1..=u16::MAX, 1..=u16::MAX, printer);
        print(printer, Style::Plain, "");
    }
    if reply.next == Next::Solved {
        print(printer, Style::Status, "Solved.");
    }
}

/// A failed write is reported by the next flush.
fn print(printer: &mut Printer, style: Style, line: &str) {
    printer.write(style, line);
    let _ = printer.end_line();
}
