//! What the dialogue has said, sorted by where it goes on the screen.

use std::ops::{ControlFlow, Range};
use std::{iter, mem};

use textwrap::WordSeparator;
use textwrap::core::Word;
use tictactoe_core::dialogue::{Event, Question};
use tictactoe_core::table::{self, Table};
use tictactoe_core::{BoardSize, Cell, Dense, Output, Seat, Style};

use super::panel::around;
use super::text::Row;
use crate::screen::{Dialogue, Screen};
use crate::session::Session;

/// Always set aside for messages, so that the board keeps still from move to move.
pub const MESSAGE_LINES: u16 = 2;
/// An undo of more moves than this is summed up.
const MOVES_NAMED: usize = 4;
const SHORT_PROMPT: &str = "Your move:";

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
        if matches!(self.event, Event::Chart(_)) {
            return vec![self.line()];
        }
        let mut options = textwrap::Options::new(width.into());
        if let Event::Played { .. } = self.event {
            // No move is broken between two rows.
            options.word_separator =
                WordSeparator::Custom(|text| Box::new(text.split_inclusive(". ").map(Word::from)));
        }
        let pieces = textwrap::wrap(&self.text, options);
        pieces.iter().map(|piece| Row::styled(self.style, piece)).collect()
    }
}

#[derive(Default)]
pub struct Page {
    pub status: Option<Message>,
    pub question: Option<Message>,
    /// All else that was said since the last answer.
    pub messages: Vec<Message>,
    /// The latest review or chart, for as long as the players only look through the game.
    pub review: Vec<Message>,
    /// The moves that `why` has foreseen, from the position on show.
    pub foreseen: Vec<Cell>,
    /// Whether a person has made a move, and so knows how.
    pub has_moved: bool,
    /// The first message to show, when they need the board's room.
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
        self.review.clear();
        self.foreseen.clear();
    }

    pub fn has_chart(&self) -> bool {
        self.messages.iter().any(|message| matches!(message.event, Event::Chart(_)))
    }

    /// Returns whether there was any. It pushes older messages out, unless those are being read.
    pub fn take_news(&mut self, session: &mut Session) -> bool {
        let (was_long, has_news) = (self.has_long_message(), session.poll(self));
        if has_news && !was_long {
            self.messages.drain(..self.messages.len().saturating_sub(MESSAGE_LINES.into()));
        }
        has_news
    }

    /// For what the full screen says of its own accord.
    pub fn say(&mut self, style: Style, text: String) {
        self.messages.push(Message { event: Event::Message, style, text });
    }

    /// Puts a review back after a `show`: up to `room` of its lines, round the move on show.
    /// Of a chart it is all or nothing.
    pub fn restore_review(&mut self, review: Vec<Message>, room: usize) {
        let is_earlier = |line: &&Message| matches!(line.event, Event::Mistake { index } if Some(index + 1) < self.earlier);
        let room = match review.first().map(|line| &line.event) {
            Some(Event::Chart(_)) if room < review.len() => 0,
            _ if self.earlier.is_none() => review.len(),
            _ => room,
        };
        let shown = around(review.iter().filter(is_earlier).count(), review.len(), room);
        self.messages.extend_from_slice(&review[shown]);
        self.review = review;
    }

    /// Each row with the event of its message.
    pub fn wrapped_messages(&self, width: u16) -> impl Iterator<Item = (Event, Row)> {
        let rows = move |message: &Message| {
            iter::repeat(message.event.clone()).zip(message.wrapped(width))
        };
        self.messages.iter().skip(self.scroll).flat_map(rows)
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

impl Screen for Page {
    fn on_event(&mut self, event: Event, dialogue: &Dialogue) {
        let (style, text) = mem::take(&mut self.current);
        let message = Message { event: event.clone(), style: style.unwrap_or(Style::Plain), text };
        if let Event::GameOpened
        | Event::Table(table::Event::Rematched { .. } | table::Event::TakenBack { .. }) = event
        {
            self.earlier = None;
        }
        if let Event::GameOpened | Event::Table(_) = event {
            self.foreseen.clear();
        }
        match (event, dialogue.table()) {
            (Event::Table(table::Event::TakenBack { from, to }), Some(table)) => {
                self.say(Style::Plain, taken_back(table, from..to));
            }
            // A board has its own place, with a banner under it.
            (Event::GameOpened | Event::Invitation | Event::Table(_), _)
                if message.text.is_empty() => {}
            (Event::Board(view), _) => {
                (self.focus, self.window) = (Some(view.focus), view.window);
                self.earlier = view.after_moves.or(self.earlier);
            }
            (Event::Hint(cell), _) => {
                self.focus = Some(cell);
                self.messages.push(message);
            }
            (Event::Played { index, .. }, Some(table)) => {
                let players = table.game().rules().players();
                let mover = players.mover(index);
                self.has_moved |= table.game().seat(mover) == Some(Seat::Person);
                // The moves of one round share a message.
                match self.messages.last_mut() {
                    Some(Message { event: Event::Played { index: first, .. }, text, .. })
                        if (*first..*first + usize::from(players.get())).contains(&index) =>
                    {
                        *text += &format!(" {}", message.text);
                    }
                    _ => self.messages.push(message),
                }
            }
            (Event::Advice { moves, suggestion }, Some(table)) => {
                self.earlier = Some(moves).filter(|&moves| moves < table.game().move_count());
                self.foreseen = suggestion.line().to_vec();
                self.focus = self.foreseen.first().copied();
                self.messages.push(message);
            }
            (Event::Mistake { .. } | Event::Chart(_), _) => {
                self.review.push(message.clone());
                self.messages.push(message);
            }
            (Event::Asked(Question::Move), _) if self.has_moved => {
                self.question = Some(Message { text: SHORT_PROMPT.into(), ..message });
            }
            (Event::Turn(_) | Event::Outcome(_), _) => self.status = Some(message),
            (Event::Waiting(_), _) => (self.status, self.question) = (Some(message), None),
            (Event::Asked(_), _) => self.question = Some(message),
            (Event::Code { line }, _) => {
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
        [] => "Play goes on.".into(),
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
}
