//! What the dialogue has said, sorted by where it goes on the screen.

use std::mem;
use std::ops::ControlFlow;

use tictactoe_core::{BoardSize, Cell, Output, Style};

use super::text::Line;

/// Always set aside for messages, so that the board keeps still from move to move.
pub const MESSAGE_LINES: u16 = 2;

#[derive(Default)]
pub struct Page {
    pub status: Option<Line>,
    pub question: Line,
    /// The cell that the dialogue last drew attention to, until the board has followed it.
    pub focus: Option<Cell>,
    /// The most of the board that the players want to see.
    pub window: Option<BoardSize>,
    /// How far the messages are scrolled, when they need the board's room.
    pub scroll: usize,
    /// All else that was said since the last answer.
    messages: Vec<Line>,
    /// The latest game code. It is printed on leaving, where it can be copied whole.
    code: Vec<Line>,
    current: Line,
}

impl Page {
    pub fn messages(&self) -> &[Line] {
        &self.messages
    }

    /// Such as help, which Enter puts away without placing a mark.
    pub fn has_long_message(&self) -> bool {
        self.messages.len() > MESSAGE_LINES.into()
    }

    pub fn dismiss_messages(&mut self) {
        self.messages.clear();
        self.scroll = 0;
    }

    /// Keeps one message, so that a round of computer moves does not crowd out the board.
    pub fn before_computer_move(&mut self) {
        self.messages.drain(..self.messages.len().saturating_sub(1));
    }

    pub fn take_code(&mut self) -> Vec<Line> {
        mem::take(&mut self.code)
    }
}

impl Output for Page {
    fn write(&mut self, style: Style, text: &str) {
        self.current.push(style, text);
    }

    fn end_line(&mut self) -> ControlFlow<()> {
        let line = mem::take(&mut self.current);
        match line.style() {
            None => {}
            Some(Style::Status) => self.status = Some(line),
            Some(Style::Question) => self.question = line,
            Some(Style::Code) => {
                if self.messages.is_empty() {
                    self.code.clear();
                }
                self.code.push(line.clone());
                self.messages.push(line);
            }
            Some(_) => self.messages.push(line),
        }
        ControlFlow::Continue(())
    }

    fn show_own_board(&mut self, focus: Cell, window: Option<BoardSize>) -> bool {
        self.window = window;
        self.focus = Some(focus);
        // Whose turn it was is no longer true, and the dialogue says next what is.
        self.status = None;
        true
    }
}
