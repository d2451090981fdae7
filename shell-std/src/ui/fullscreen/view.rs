//! The state of the full screen, apart from the game itself.

use std::mem;

use ratatui::layout::{Position, Size};
use tictactoe_core::dialogue::{Question, Status};
use tictactoe_core::opponent::Prospect;
use tictactoe_core::table::Table;
use tictactoe_core::{Cell, Dense, Game, Level, Player, Style};

use super::actions::{Movement, Shortcut};
use super::layout::{BoardArea, Layout};
use super::message::LineKind;
use super::output::DialogueOutput;
use super::panel::{self, Row};
use super::study::Study;
use super::text::StyledLine;
use super::trial::Trial;
use super::viewport::{BoardStyle, Viewport};
use crate::company::Company;
use crate::screen::Dialogue;
use crate::session::Session;

/// What the players are doing, which decides what a key or a click means.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Phase {
    Playing,
    Over,
    /// At the position after this many moves.
    LookingBack(usize),
    /// Moves go to a trial line.
    Trying,
    /// A long text is shown in place of the board.
    Reading,
    /// At a question that takes only typed text, such as a filename.
    Answering,
    Thinking,
    /// The host of a network game has yet to send the game.
    Connecting,
}

pub struct View {
    pub output: DialogueOutput,
    pub viewport: Viewport,
    pub trial: Option<Trial>,
    /// The input line.
    pub typed: String,
    /// The player whose name is being typed, if the input line holds a name and not an answer.
    pub naming: Option<Player>,
    /// The earlier position last analysed, as a number of moves, and the result for its mover.
    pub prospect: Option<(usize, Option<Prospect>)>,
    /// The level that one key starts a rematch at, after two wins or losses running.
    pub next_level: Option<Level>,
    /// The host's address and the line to join with, while a host has a free seat.
    pub invitation: Option<[String; 2]>,
    /// Whether the panel needs room for watchers and talk.
    is_online: bool,
    pub screen: Size,
    /// `None` if the screen is too small.
    pub layout: Option<Layout>,
    /// The last board and its status line, to print after the dialogue has ended and dropped its game.
    pub last_board: Vec<StyledLine>,
}

impl View {
    pub fn new(style: BoardStyle) -> Self {
        Self {
            output: DialogueOutput::new(style),
            viewport: Viewport::new(style),
            trial: None,
            typed: String::new(),
            naming: None,
            prospect: None,
            next_level: None,
            invitation: None,
            is_online: false,
            screen: Size::ZERO,
            layout: None,
            last_board: Vec::new(),
        }
    }

    /// Brings the layout up to date. It is quick, and draws nothing.
    pub fn arrange(&mut self, session: &Session) {
        if mem::take(&mut self.output.has_new_position) {
            self.next_level = session.next_level();
        }
        if mem::take(&mut self.output.has_new_game) {
            self.trial = None;
        }
        (self.invitation, self.is_online) = (session.open_invitation(), session.is_online());
        let trial = self.trial.take();
        self.lay_out(trial.as_ref().map(|trial| &trial.game).or(session.dialogue().game()));
        self.trial = trial;
    }

    /// Shows whatever has happened without any input, and returns whether anything had. An earlier
    /// position or a trial line stays as it is. If the game no longer has that position, it becomes
    /// a trial line.
    pub fn poll(&mut self, session: &mut Session) -> bool {
        let earlier = self.output.earlier_position.zip(session.dialogue().game());
        let shown = earlier.map(|(moves, game)| game.after_move(moves));
        let has_news = self.output.poll(session);
        if let Some((shown, game)) = shown.zip(session.dialogue().game()).filter(|_| has_news) {
            let moves = shown.move_count();
            let is_in_game = game.rules() == shown.rules()
                && moves < game.move_count()
                && game.moves().take(moves).eq(shown.moves());
            self.output.earlier_position = is_in_game.then_some(moves);
            if !is_in_game {
                self.trial.get_or_insert_with(|| Trial::new(&shown, moves));
            }
        }
        if has_news && (self.output.earlier_position.is_some() || self.trial.is_some()) {
            (self.output.focus, self.output.has_new_game) = (None, false);
        }
        has_news
    }

    /// Lays the screen out for a board like that of `game`.
    pub fn lay_out(&mut self, game: Option<&Game<Dense>>) {
        let lines = self.invitation_lines().len() as u16;
        let game = game.map(|game| (game, panel::height(game, self.is_online)));
        self.layout = Layout::new(self.screen, lines, game, &mut self.output, &mut self.viewport);
    }

    /// The invitation, wrapped to fit the screen.
    pub fn invitation_lines(&self) -> Vec<String> {
        let Some([address, line]) = &self.invitation else { return Vec::new() };
        let with_note = format!("{line} (click to copy)");
        let text = if with_note.len() <= self.screen.width.into() { &with_note } else { line };
        // On a small screen, `invite` still gives the address.
        let has_room = self.screen.height >= 20 && address.len() <= self.screen.width.into();
        let lines = textwrap::wrap(text, usize::from(self.screen.width));
        lines.into_iter().map(String::from).chain(has_room.then(|| address.clone())).collect()
    }

    /// Analyses the earlier position that is shown, unless that has been done. Returns whether it did.
    pub fn update_prospect(&mut self, session: &mut Session) -> bool {
        let shown = self.output.earlier_position;
        let is_new = self.prospect.map(|(moves, _)| moves) != shown;
        if is_new {
            self.prospect = shown.map(|moves| (moves, session.prospect(moves)));
        }
        is_new && shown.is_some()
    }

    /// The chances in that position, in words.
    pub fn chances(&self) -> Option<String> {
        let (moves, prospect) =
            self.prospect.filter(|&(moves, _)| Some(moves) == self.output.earlier_position)?;
        let (prospect, [mover, other]) =
            (prospect?, [moves, moves + 1].map(|index| [Player::X, Player::O][index % 2]));
        Some(match prospect {
            Prospect::Win { .. } => format!("{mover} can force a win"),
            Prospect::Loss { .. } => format!("{other} can force a win"),
            Prospect::Tie => "Best play is a tie".into(),
            _ if mover == Player::X => format!("Chances for X: about {}", prospect.chances()?),
            _ => format!("Chances for X: about {}", prospect.chances()?.flipped()),
        })
    }

    pub fn remember_board(&mut self, dialogue: &Dialogue) {
        if let Some(game) = dialogue.game() {
            self.last_board = self.viewport.picture(game);
            self.last_board.extend(
                self.output.status.iter().map(|status| StyledLine::new(Style::Status, status)),
            );
        }
    }

    pub fn phase(&self, dialogue: &Dialogue) -> Phase {
        let question = match (dialogue.status(), dialogue.table()) {
            (Status::AwaitingReply, None) => return Phase::Connecting,
            (Status::AwaitingReply, Some(table)) if table.is_over() => Question::Again,
            (Status::AwaitingReply, Some(_)) => Question::Move,
            (status, _) if let Some(question) = status.question() => question,
            _ => return Phase::Thinking,
        };
        let is_about_game = question.takes_commands();
        if self.board_area().is_none() && (is_about_game || self.can_scroll_messages()) {
            return Phase::Reading;
        }
        match (question, self.output.earlier_position) {
            _ if !is_about_game => Phase::Answering,
            _ if self.trial.is_some() => Phase::Trying,
            (_, Some(moves)) => Phase::LookingBack(moves),
            (Question::Again, None) => Phase::Over,
            (_, None) => Phase::Playing,
        }
    }

    /// Whether there is nothing for Esc to clear, so that it leads to the menu.
    pub fn is_clear(&self) -> bool {
        let is_typing = !self.typed.is_empty() || self.naming.is_some();
        !is_typing && !self.output.has_long_message() && self.study().is_none()
    }

    /// The review or the chart that is beside the board.
    pub fn study(&self) -> Option<&Study> {
        self.output.study.as_ref().filter(|_| self.board_area().is_some_and(|it| it.has_study))
    }

    /// The rows beside the board, if there is room for any.
    pub fn panel_rows(&self, table: &Table<Dense>, company: Option<&Company>) -> Vec<Row> {
        let Some(area) = self.board_area().and_then(|it| it.panel) else { return Vec::new() };
        let moves_shown = self.output.earlier_position.unwrap_or(table.game().move_count());
        let chances = self.chances().filter(|_| self.trial.is_none());
        self.study().map_or_else(
            || panel::rows(table, company, moves_shown, chances, self.output.notation, area.height),
            |study| study.rows(table, moves_shown, self.output.notation, area.as_size()),
        )
    }

    pub fn board_area(&self) -> Option<BoardArea> {
        self.layout?.board_area
    }

    pub fn cell_at(&self, position: Position) -> Option<Cell> {
        self.viewport.cell_at(position, self.board_area()?.board.as_position())
    }

    /// What a click on a message or on the panel does.
    pub fn shortcut_at(&self, position: Position, session: &Session) -> Option<Shortcut> {
        if let Some(area) = self
            .board_area()
            .and_then(|board_area| board_area.panel)
            .filter(|area| area.contains(position))
        {
            let in_chart =
                self.study().and_then(|it| it.shortcut_in_column(position.x - area.x, area.width));
            let rows = self.panel_rows(session.dialogue().table()?, session.company());
            return in_chart.or(rows.get(usize::from(position.y - area.y))?.0);
        }
        let area = Some(self.layout?.messages).filter(|area| area.contains(position))?;
        let rows: Vec<_> =
            self.output.wrapped_messages(area.width).take(area.height.into()).collect();
        // The messages are aligned to the bottom of their area.
        match rows.iter().nth_back(usize::from(area.bottom() - 1 - position.y))?.0 {
            LineKind::ListedMove { index } | LineKind::Decided { index } => {
                Some(Shortcut::Show(index + 1))
            }
            LineKind::Mistake { index } => Some(Shortcut::Retry(index)),
            LineKind::Chart(scale) => {
                scale.moves_at((position.x - area.x).into()).map(Shortcut::Show)
            }
            LineKind::Save { index } => Some(Shortcut::Pick(index)),
            LineKind::Other => None,
        }
    }

    pub fn can_scroll_messages(&self) -> bool {
        let area = self.layout.map(|layout| layout.messages);
        area.is_some_and(|area| self.output.max_scroll(area.width, area.height) > 0)
    }

    /// Moves the cursor or scrolls the board. If a long text has replaced the board, it scrolls that.
    pub fn move_by(&mut self, movement: Movement) {
        let Some(layout) = self.layout else { return };
        let lines = match movement {
            _ if layout.board_area.is_some() => return self.viewport.move_by(movement),
            Movement::Pages(down, _) => down * i32::from(layout.messages.height),
            Movement::Cursor(down, _) | Movement::Scroll(down, _) => down,
        };
        self.output.scroll = self.output.scroll.saturating_add_signed(lines as isize);
    }
}
