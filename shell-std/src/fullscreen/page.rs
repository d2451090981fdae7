//! What the dialogue has said, sorted by where it goes on the screen.

use std::mem;
use std::ops::ControlFlow;

use tictactoe_core::{BoardSize, Cell, Output, Style};

use super::text::Line;

/// Always set aside for messages, so that the board keeps still from move to move.
pub const MESSAGE_LINES: u16 = 2;

/// A line of the dialogue. There may be a million, so it is laid out only when it is shown.
#[derive(Clone)]
pub struct Message {
    pub style: Style,
    pub text: String,
}

impl Message {
    pub fn line(&self) -> Line {
        Line::styled(self.style, &self.text)
    }

    pub fn wrapped(&self, width: u16) -> Vec<Line> {
        let pieces = textwrap::wrap(&self.text, usize::from(width));
        pieces.iter().map(|piece| Line::styled(self.style, piece)).collect()
    }
}

#[derive(Default)]
pub struct Page {
    pub status: Option<Message>,
    pub question: Option<Message>,
    /// All else that was said since the last answer.
    pub messages: Vec<Message>,
    pub holds_review: bool,
    /// The first of them to show, when they need the board's room.
    pub scroll: usize,
    /// The cell that the dialogue last drew attention to, until the board has followed it.
    pub focus: Option<Cell>,
    /// The most of the board that the players want to see.
    pub window: Option<BoardSize>,
    /// The number of moves in the position on show, if that is an earlier one.
    pub earlier: Option<usize>,
    /// The latest game code. It is printed on leaving, where it can be copied whole.
    pub code: Vec<Message>,
    current: Option<Message>,
}

impl Page {
    /// Such as help, which Enter puts away without placing a mark.
    pub fn has_long_message(&self) -> bool {
        self.messages.len() > MESSAGE_LINES.into()
    }

    pub fn take_messages(&mut self) -> Vec<Message> {
        (self.scroll, self.holds_review) = (0, false);
        mem::take(&mut self.messages)
    }

    /// Keeps one move, so that a round of computer moves does not crowd out the board.
    pub fn before_computer_move(&mut self) {
        let latest = self.messages.pop();
        self.messages.retain(|message| message.style != Style::Plain);
        self.messages.extend(latest);
        self.status = None;
    }

    pub fn wrapped_messages(&self, width: u16) -> impl Iterator<Item = Line> {
        self.messages.iter().skip(self.scroll).flat_map(move |message| message.wrapped(width))
    }

    /// The `scroll` at which the last message ends a space of this size.
    pub fn last_scroll(&self, width: u16, height: u16) -> usize {
        let mut lines = 0;
        let fitting = self.messages.iter().rev().take_while(|message| {
            lines += message.wrapped(width).len();
            lines <= height.into()
        });
        self.messages.len().saturating_sub(fitting.count().max(1))
    }
}

impl Output for Page {
    fn write(&mut self, style: Style, text: &str) {
        self.current.get_or_insert(Message { style, text: String::new() }).text += text;
    }

    fn end_line(&mut self) -> ControlFlow<()> {
        if let Some(message) = self.current.take().filter(|message| !message.text.is_empty()) {
            match message.style {
                Style::Status => self.status = Some(message),
                Style::Question => self.question = Some(message),
                Style::Code => {
                    if self.messages.is_empty() {
                        self.code.clear();
                    }
                    self.code.push(message.clone());
                    self.messages.push(message);
                }
                _ => self.messages.push(message),
            }
        }
        ControlFlow::Continue(())
    }

    fn show_own_board(&mut self, focus: Cell, window: Option<BoardSize>) -> bool {
        (self.focus, self.window) = (Some(focus), window);
        true
    }

    fn show_own_earlier_board(
        &mut self,
        moves: usize,
        focus: Cell,
        window: Option<BoardSize>,
    ) -> bool {
        self.earlier = Some(moves);
        // The line that led up to this board says what the banner under it will.
        self.messages.pop();
        self.show_own_board(focus, window)
    }

    fn point_at(&mut self, cell: Cell) {
        self.focus = Some(cell);
    }
}
