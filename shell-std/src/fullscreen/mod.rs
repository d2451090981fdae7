//! `--fullscreen`: a view of the same dialogue. It draws the part of the board that fits,
//! shows what the dialogue says, and submits a click as if the move had been typed.

mod actions;
mod events;
mod page;
mod render;
mod terminal;
mod text;
mod viewport;

use tictactoe_core::dialogue::{Ending, Input, Options, Question, Status, ViewWidth};
use tictactoe_core::{BoardSize, Cell};

use crate::exit::Exit;
use crate::lines::input_from;
use crate::signals::{Signal, Signals};
use crate::storage::Files;
use crate::{Dialogue, MAX_LINE_BYTES, thinker};
use actions::Action;
use events::Events;
use page::Page;
use render::View;
use terminal::Terminal;

pub fn play(
    dialogue: &mut Dialogue,
    options: &Options<'_>,
    color: bool,
    signals: &Signals,
) -> Result<Ending, Exit> {
    let mut terminal =
        Terminal::take_over().map_err(|error| Exit::failed("cannot use the terminal", error))?;
    let mut session =
        Session { dialogue, page: Page::default(), view: View::new(color), typed: String::new() };
    let result = session.run(options, &mut terminal, &mut Events::start(signals.clone())?);
    drop(terminal);
    // If the terminal has gone, there is nobody to see it.
    let _ = text::print(&session.last_words(result.is_ok()), color);
    result
}

struct Session<'a> {
    dialogue: &'a mut Dialogue,
    page: Page,
    view: View,
    /// The input line.
    typed: String,
}

impl Session<'_> {
    fn run(
        &mut self,
        options: &Options<'_>,
        terminal: &mut Terminal,
        events: &mut Events,
    ) -> Result<Ending, Exit> {
        let mut memory = thinker::search_memory();
        // The screen is a window already, so there is no need for the tip about one.
        let mut options = *options;
        options.view.get_or_insert(ViewWidth::new(BoardSize::MAX));
        self.dialogue.start(&options, &mut self.page, &mut Files);
        loop {
            if let Status::Ended(ending) = self.dialogue.status() {
                return Ok(ending);
            }
            let game = self.dialogue.game();
            terminal
                .draw(|frame| self.view.render(frame, game, &mut self.page, &self.typed))
                .map_err(Exit::cannot_write)?;
            if self.dialogue.status() == Status::Thinking {
                self.page.before_computer_move();
                thinker::think(self.dialogue, &mut self.page, &mut memory, || {
                    events.check().is_err()
                });
                events.check()?;
            } else {
                self.act(events.next()?)?;
            }
        }
    }

    fn act(&mut self, action: Action) -> Result<(), Exit> {
        match action {
            Action::Interrupt => return Err(Exit::Interrupted(Signal::CTRL_C)),
            Action::EndInput if self.typed.is_empty() => self.answer(Input::End),
            // One character past the limit is kept, so that the line is refused, not cut.
            Action::Type(character) if self.typed.len() <= MAX_LINE_BYTES => {
                self.typed.push(character)
            }
            Action::Erase => drop(self.typed.pop()),
            Action::Dismiss => {
                self.typed.clear();
                self.page.dismiss_messages();
            }
            Action::Enter
                if self.typed.is_empty()
                    && self.is_board_live()
                    && !self.page.has_long_message() =>
            {
                self.place(self.view.board.cursor())
            }
            Action::Enter | Action::EndLine => {
                let line = std::mem::take(&mut self.typed);
                self.answer(input_from(line.as_bytes()));
            }
            Action::Click(position) if self.is_board_live() => {
                if let Some(cell) = self.view.board.cell_at(position) {
                    self.place(cell);
                }
            }
            Action::Move(motion) => self.view.shift(motion, &mut self.page),
            Action::EndInput | Action::Type(_) | Action::Click(_) | Action::Redraw => {}
        }
        Ok(())
    }

    /// Whether a move is wanted and the player can see where it would go.
    fn is_board_live(&self) -> bool {
        self.dialogue.status() == Status::Asking(Question::Move) && self.view.shows_board()
    }

    fn place(&mut self, cell: Cell) {
        self.view.board.point_at(cell);
        self.answer(Input::Line(cell.to_string().as_bytes()));
    }

    fn answer(&mut self, input: Input<'_>) {
        self.page.dismiss_messages();
        self.dialogue.answer(input, &mut self.page, &mut Files);
    }

    /// What stays on the ordinary screen: a code that was asked for, the last board, and the
    /// dialogue's closing lines if it came to an end.
    fn last_words(&mut self, has_ended: bool) -> Vec<text::Line> {
        let mut lines = self.page.take_code();
        lines.extend(self.view.board.picture().iter().cloned());
        lines.extend(self.page.status.take());
        if has_ended {
            lines.extend(self.page.messages().iter().cloned());
        }
        lines
    }
}
