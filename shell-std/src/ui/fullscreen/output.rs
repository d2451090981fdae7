//! What the dialogue has said, sorted by where it goes on the screen.

use std::ops::{ControlFlow, Range};
use std::{iter, mem};

use tictactoe_core::coach::Shapes;
use tictactoe_core::dialogue::{Event, Question};
use tictactoe_core::opponent::Suggestion;
use tictactoe_core::shell_support::MOVE_PROMPT;
use tictactoe_core::table::{self, Table};
use tictactoe_core::{BoardSize, Cell, Dense, Output, Player, Seat, Style};

use super::message::{LineKind, Message};
use super::study::Study;
use super::text::StyledLine;
use super::viewport::BoardStyle;
use crate::gomoku::Notation;
use crate::screen::{Dialogue, Screen};
use crate::session::Session;
use crate::ui::GOODNIGHT;

/// This many lines are always kept free for messages, so that the board stays in place.
pub const MESSAGE_LINES: u16 = 2;
/// An undo of more moves than this gives their number in place of a list.
const MAX_UNDONE_MOVES_LISTED: usize = 4;
const RETRY_TIP: &str = "Click a mistake, or press F7, to look for a better move.";
const MOVE_HELP_START: &str = "  2 3  ";
const LETTERS_MOVE_HELP: &str = "  b3           place your mark on column b, row 3";
const LETTERS_MOVE_PROMPT: &str = "Enter a cell such as b3, Q to save and quit, or ? for help:";
pub const SHORT_MOVE_PROMPT: &str = "Your move:";

#[derive(Default)]
pub struct DialogueOutput {
    /// Whose turn it is, or how the game ended.
    pub status: Option<String>,
    pub question: Option<Message>,
    /// Everything else that was said since the last answer.
    pub messages: Vec<Message>,
    /// The latest review or chart. It is kept until the game's moves change.
    pub study: Option<Study>,
    /// The moves that `why` expects, starting from the position shown.
    pub suggested_line: Vec<Cell>,
    /// The shapes that the coach has just named.
    pub shapes: Option<Shapes>,
    /// Whether a person has made a move, and so needs no more instructions.
    pub has_moved: bool,
    /// The index of the first message shown, when the messages fill the screen.
    pub scroll: usize,
    /// A cell to move the cursor to. The next layout takes it.
    pub focus: Option<Cell>,
    /// How many cells a side the players have asked to see.
    pub window: Option<BoardSize>,
    /// The number of moves in the position shown, unless that is the latest.
    pub earlier_position: Option<usize>,
    /// The latest game code. It is printed again on leaving, where it can be copied whole.
    pub code: Vec<Message>,
    /// Whether the position has changed since the view last took this flag.
    pub has_new_position: bool,
    /// Whether another game has begun since the view last took this flag.
    pub has_new_game: bool,
    /// Whether a level or a name has changed since the full screen last took this flag.
    pub has_new_seats: bool,
    /// Whether the bell is to ring.
    pub rings_bell: bool,
    /// How the cells of the game in play are named.
    pub notation: Notation,
    pub style: BoardStyle,
    /// The text of the line that is being written, and the style of its first span.
    line: String,
    line_style: Option<Style>,
}

impl DialogueOutput {
    pub fn new(style: BoardStyle) -> Self {
        Self { style, ..Self::default() }
    }

    /// Names cells from now on as suits a board of this size.
    pub fn set_board_size(&mut self, size: BoardSize) {
        self.notation = self.style.notation(size);
    }

    /// Whether there is a long text such as the help. Enter then clears it, and places no mark.
    pub fn has_long_message(&self) -> bool {
        self.messages.len() > MESSAGE_LINES.into()
    }

    /// The messages as one text, for the home screen to show once the dialogue has ended.
    pub fn closing_words(&self) -> String {
        let last = self.messages.iter().rev().find_map(|message| match message {
            Message::Line { text, .. } if &**text != GOODNIGHT => Some(&**text),
            _ => None,
        });
        last.unwrap_or_default().into()
    }

    /// Whether the last answer got an error and nothing else.
    pub fn is_error(&self) -> bool {
        matches!(self.messages[..], [Message::Line { style: Style::Error, .. }])
    }

    pub fn has_chart(&self) -> bool {
        self.messages.iter().any(Message::is_chart)
    }

    pub fn clear_messages(&mut self) {
        self.scroll = 0;
        self.messages.clear();
        self.suggested_line.clear();
        self.shapes = None;
    }

    /// Numbers the moves of the coach's line on the board, and marks the shapes that it names.
    pub fn show_on_board(&mut self, suggestion: &Suggestion, shapes: Shapes) {
        self.suggested_line = suggestion.line().to_vec();
        (self.focus, self.shapes) = (Some(suggestion.cell), Some(shapes));
    }

    /// Takes a review or a chart out of the messages, since it is shown beside the board.
    pub fn move_study_aside(&mut self) {
        let is_mistake = |message: &Message| matches!(message.kind(), LineKind::Mistake { .. });
        if self.messages.last().is_some_and(is_mistake) {
            self.messages.retain(
                |message| !matches!(message, Message::Line { text, .. } if &**text == RETRY_TIP),
            );
            self.add_message(Style::Note, RETRY_TIP);
        }
        self.messages.retain(|message| !message.is_study());
    }

    /// Adds a message that does not come from the dialogue.
    pub fn add_message(&mut self, style: Style, text: &str) {
        self.messages.push(Message::new(style, text));
    }

    /// The same, for a message that may name cells and holds nobody's own text.
    pub fn add_with_cells(&mut self, style: Style, text: &str) {
        self.add_message(style, &self.in_notation(text));
    }

    /// Shows whatever has happened without any input, and returns whether anything had. New messages
    /// push the older ones out, unless the players are reading a long text.
    pub fn poll(&mut self, session: &mut Session) -> bool {
        let (was_long, has_received) = (self.has_long_message(), session.poll(self));
        if has_received && !was_long {
            self.messages.drain(..self.messages.len().saturating_sub(MESSAGE_LINES.into()));
        }
        has_received
    }

    /// The wrapped lines of the messages from `scroll` on, each with the kind of its message.
    pub fn wrapped_messages(&self, width: u16) -> impl Iterator<Item = (LineKind, StyledLine)> {
        let messages = self.messages.iter().skip(self.scroll);
        messages.flat_map(move |message| iter::repeat(message.kind()).zip(message.wrapped(width)))
    }

    /// How many lines the first messages take, if those that would pass `limit` are left out. The first
    /// is always kept.
    pub fn lines_within(&self, width: u16, limit: u16) -> u16 {
        let totals = self.messages.iter().scan(0, |total, message| {
            *total += message.wrapped(width).len() as u16;
            Some(*total)
        });
        let fitting = totals.enumerate().take_while(|&(index, total)| index == 0 || total <= limit);
        fitting.last().map_or(0, |(_, total)| total)
    }

    /// The `scroll` that puts the last message at the bottom of an area of this size.
    pub fn max_scroll(&self, width: u16, height: u16) -> usize {
        let mut lines = 0;
        let fitting = self.messages.iter().rev().take_while(|message| {
            lines += message.wrapped(width).len();
            lines <= height.into()
        });
        self.messages.len().saturating_sub(fitting.count().max(1))
    }

    fn in_notation(&self, text: &str) -> String {
        match self.notation.has_letters() {
            false => text.into(),
            true if text.starts_with(MOVE_HELP_START) => LETTERS_MOVE_HELP.into(),
            true if text == MOVE_PROMPT => LETTERS_MOVE_PROMPT.into(),
            true => self.notation.rewrite(text),
        }
    }

    fn add_move(&mut self, index: usize, player: Player, cell: Cell, table: &Table<Dense>) {
        self.has_moved |= table.game().seat(player) == Some(Seat::Person);
        let players = usize::from(table.game().rules().players().get());
        match self.messages.last_mut() {
            Some(Message::Round { first_index, moves, .. })
                if (*first_index..*first_index + players).contains(&index) =>
            {
                moves.push((player, cell));
            }
            _ => self.messages.push(Message::Round {
                first_index: index,
                moves: vec![(player, cell)],
                notation: self.notation,
            }),
        }
    }
}

impl Screen for DialogueOutput {
    fn ring_bell(&mut self) {
        self.rings_bell = true;
    }

    fn on_event(&mut self, event: Event, dialogue: &Dialogue) {
        if let Some(game) = dialogue.game() {
            self.set_board_size(game.rules().size());
        }
        let mut text = mem::take(&mut self.line);
        if may_name_cells(&event, &text) {
            text = self.in_notation(&text);
        }
        let style = self.line_style.take().unwrap_or(Style::Plain);
        let message = || Message::Line { kind: (&event).into(), style, text: text.as_str().into() };
        if let Event::GameOpened
        | Event::Table(table::Event::Rematched { .. } | table::Event::TakenBack { .. }) = event
        {
            self.earlier_position = None;
        }
        if let Event::GameOpened | Event::Table(_) = event {
            self.suggested_line.clear();
            (self.shapes, self.has_new_position) = (None, true);
        }
        if let Event::GameOpened | Event::Table(table::Event::Rematched { .. }) = event {
            (self.study, self.has_new_game) = (None, true);
        }
        if let Event::Played { .. }
        | Event::Table(table::Event::TakenBack { .. } | table::Event::Redone { .. }) = event
        {
            self.study = None;
        }
        Study::add(&mut self.study, &event);
        if let Event::Table(
            table::Event::Seated(..) | table::Event::LevelSet(_) | table::Event::Named(_),
        ) = event
        {
            self.has_new_seats = true;
        }
        match (&event, dialogue.table()) {
            (Event::Turn(_) | Event::Outcome(_), _) => self.status = Some(text),
            // A finished game's result stays in view.
            (Event::Waiting(None), Some(table)) if table.is_over() => {
                self.question = Some(message())
            }
            (Event::Waiting(_), _) => (self.status, self.question) = (Some(text), None),
            (Event::Asked(Question::Move), _) if self.has_moved => {
                self.question = Some(Message::new(Style::Question, SHORT_MOVE_PROMPT));
            }
            (Event::Asked(_), _) => self.question = Some(message()),
            (Event::Board(view), _) => {
                (self.focus, self.window) = (Some(view.focus), view.window);
                self.earlier_position = view.after_moves.or(self.earlier_position);
            }
            (&Event::Played { index, player, cell }, Some(table)) => {
                self.add_move(index, player, cell, table);
            }
            (&Event::Table(table::Event::TakenBack { from, to }), Some(table)) => {
                self.add_with_cells(Style::Plain, &describe_undo(table, from..to));
            }
            // The clocks are drawn as they run.
            (Event::TimeLeft, _) => {}
            // A list of talk opens at its end.
            (Event::Talk, _) => self.scroll = usize::MAX,
            (Event::GameOpened | Event::Welcomed | Event::Invitation | Event::Table(_), _)
                if text.is_empty() => {}
            (&Event::Hint(cell), _) => {
                self.focus = Some(cell);
                self.messages.push(message());
            }
            (Event::Advice { moves, suggestion, shapes }, Some(table)) => {
                self.earlier_position = (*moves < table.game().move_count()).then_some(*moves);
                self.show_on_board(suggestion, *shapes);
                self.messages.push(message());
            }
            (&Event::Code { line }, _) => {
                self.code.truncate(line);
                self.code.push(message());
                self.messages.push(message());
            }
            _ => self.messages.push(message()),
        }
    }
}

impl Output for DialogueOutput {
    fn write(&mut self, style: Style, text: &str) {
        self.line_style.get_or_insert(style);
        self.line += text;
    }

    fn end_line(&mut self) -> ControlFlow<()> {
        ControlFlow::Continue(())
    }
}

/// Whether two numbers side by side in this line are a cell. In a name, a filename or talk, they are not.
fn may_name_cells(event: &Event, text: &str) -> bool {
    match event {
        Event::Listed { .. }
        | Event::Hint(_)
        | Event::Advice { .. }
        | Event::Remark
        | Event::Mistake { .. }
        | Event::TurningPoint { .. }
        | Event::Asked(Question::Move) => true,
        Event::Error => text.starts_with("Invalid Position: ") || text.ends_with("of this board."),
        // Only the lines of the help are indented.
        Event::Message => text.starts_with("  "),
        _ => false,
    }
}

/// Says which moves an undo took back. The dialogue has no line for that, since in the
/// line-by-line view the previous board is still on the screen.
fn describe_undo(table: &Table<Dense>, moves: Range<usize>) -> String {
    let count = moves.len();
    let listed = moves.take(MAX_UNDONE_MOVES_LISTED).filter_map(|index| table.move_at(index));
    let names: Vec<_> = listed.map(|(player, cell)| format!("{player} {cell}")).collect();
    match &names[..] {
        [] if !table.choices().is_empty() => "Took back the choice.".into(),
        [] => "Play goes on.".into(),
        [first, ..] if count > MAX_UNDONE_MOVES_LISTED => {
            format!("Took back {count} moves, from {first} on.")
        }
        [others @ .., last] if count > 1 => format!("Took back {} and {last}.", others.join(", ")),
        _ => format!("Took back {}.", names.concat()),
    }
}
