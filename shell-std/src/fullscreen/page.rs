//! What the dialogue has said, sorted by where it goes on the screen.

use std::mem;
use std::ops::{ControlFlow, Range};

use tictactoe_core::dialogue::Event;
use tictactoe_core::table::{self, Table};
use tictactoe_core::{BoardSize, Cell, Dense, Output, Style};

use super::text::Row;
use crate::driver::{Audience, Dialogue};

/// Always set aside for messages, so that the board keeps still from move to move.
pub const MESSAGE_LINES: u16 = 2;
/// An undo of more moves than this is summed up.
const MOVES_NAMED: usize = 4;

/// A line of the dialogue. There may be a million, so it is laid out only when it is shown.
#[derive(Clone)]
pub struct Message {
    pub event: Event,
    pub style: Style,
    pub text: String,
}

impl Message {
    pub fn line(&self) -> Row {
        Row::styled(self.style, &self.text)
    }

    pub fn wrapped(&self, width: u16) -> Vec<Row> {
        let pieces = textwrap::wrap(&self.text, usize::from(width));
        pieces.iter().map(|piece| Row::styled(self.style, piece)).collect()
    }
}

#[derive(Default)]
pub struct Page {
    pub status: Option<Message>,
    pub question: Option<Message>,
    /// All else that was said since the last answer.
    pub messages: Vec<Message>,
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
    /// The line that is being written.
    current: (Option<Style>, String),
}

impl Page {
    /// Such as help, which Enter puts away without placing a mark.
    pub fn has_long_message(&self) -> bool {
        self.messages.len() > MESSAGE_LINES.into()
    }

    pub fn clear_messages(&mut self) {
        self.scroll = 0;
        self.messages.clear();
    }

    /// For what the full screen says of its own accord.
    pub fn say(&mut self, style: Style, text: String) {
        self.messages.push(Message { event: Event::Remark, style, text });
    }

    /// Keeps one move, so that a round of computer moves does not crowd out the board.
    pub fn before_computer_move(&mut self) {
        let latest = self.messages.pop();
        self.messages.retain(|message| !matches!(message.event, Event::Played(_)));
        self.messages.extend(latest);
        self.status = None;
    }

    pub fn wrapped_messages(&self, width: u16) -> impl Iterator<Item = Row> {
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

impl Audience for Page {
    fn hear(&mut self, event: Event, dialogue: &Dialogue) {
        let (style, text) = mem::take(&mut self.current);
        let message = Message { event, style: style.unwrap_or(Style::Plain), text };
        match (event, dialogue.table()) {
            (Event::Table(table::Event::TakenBack { from, to }), Some(table)) => {
                self.say(Style::Plain, taken_back(table, from..to));
            }
            // A board has its own place, with a banner under it.
            (Event::Table(_) | Event::Board, _) => {}
            (Event::Standing, _) => self.status = Some(message),
            (Event::Asked(_), _) => self.question = Some(message),
            (Event::Code(line), _) => {
                self.code.truncate(line);
                self.code.push(message.clone());
                self.messages.push(message);
            }
            _ => self.messages.push(message),
        }
    }
}

/// The line-by-line dialogue has no need to name them: there the board before is still in sight.
fn taken_back(table: &Table<Dense>, moves: Range<usize>) -> String {
    let count = moves.len();
    let named = moves.take(MOVES_NAMED).filter_map(|index| table.move_at(index));
    let names: Vec<_> = named.map(|(player, cell)| format!("{player} {cell}")).collect();
    match &names[..] {
        [first, ..] if count > MOVES_NAMED => format!("Took back {count} moves, from {first} on."),
        [others @ .., last] if count > 1 => format!("Took back {} and {last}.", others.join(", ")),
        _ => format!("Took back {}.", names.concat()),
    }
}

impl Output for Page {
    fn write(&mut self, style: Style, text: &str) {
        self.current.0.get_or_insert(style);
        self.current.1 += text;
    }

    fn end_line(&mut self) -> ControlFlow<()> {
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
        self.show_own_board(focus, window)
    }

    fn point_at(&mut self, cell: Cell) {
        self.focus = Some(cell);
    }
}
