//! All that the screen shows besides the game itself.

use ratatui::layout::{Position, Size};
use tictactoe_core::dialogue::{Event, Question, Status};
use tictactoe_core::opponent::Prospect;
use tictactoe_core::{Cell, Player};

use super::actions::{Motion, Shortcut};
use super::format::Format;
use super::layout::{Layout, Stage};
use super::page::{Message, Page};
use super::panel;
use super::text::Row;
use super::viewport::Viewport;
use crate::screen::Dialogue;
use crate::session::Session;

/// What the players are doing, which settles what a key or a click means.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Phase {
    Playing,
    Over,
    /// At the position after this many moves.
    LookingBack(usize),
    /// Messages have the board's place.
    Reading,
    /// A question that only typing answers.
    Answering,
    Thinking,
}

pub struct View {
    pub page: Page,
    pub viewport: Viewport,
    /// The input line.
    pub typed: String,
    /// Whose name the input line is, if it is not an answer.
    pub naming: Option<Player>,
    /// What the mover could expect in the earlier position on show, and how many moves that has.
    pub prospect: Option<(usize, Option<Prospect>)>,
    pub screen: Size,
    /// As it was last arranged. There is none on too small a screen.
    pub layout: Option<Layout>,
    /// A board and its status, for when the dialogue has ended and has no game to draw.
    pub last_picture: Vec<Row>,
}

impl View {
    pub fn new(format: Format) -> Self {
        Self {
            page: Page::default(),
            viewport: Viewport::new(format),
            typed: String::new(),
            naming: None,
            prospect: None,
            screen: Size::ZERO,
            layout: None,
            last_picture: Vec::new(),
        }
    }

    /// Brings the layout up to date. It is quick, and draws nothing.
    pub fn arrange(&mut self, dialogue: &Dialogue) {
        self.layout = Layout::new(self.screen, dialogue.game(), &mut self.page, &mut self.viewport);
    }

    /// Searches the earlier position on show, unless it has been already.
    pub fn assess(&mut self, session: &mut Session) {
        if self.prospect.map(|(moves, _)| moves) != self.page.earlier {
            self.prospect = self.page.earlier.map(|moves| (moves, session.prospect(moves)));
        }
    }

    /// The chances in that position, in words.
    pub fn chances(&self) -> Option<String> {
        let (moves, prospect) =
            self.prospect.filter(|&(moves, _)| Some(moves) == self.page.earlier)?;
        let (prospect, [mover, other]) =
            (prospect?, [moves, moves + 1].map(|it| [Player::X, Player::O][it % 2]));
        Some(match prospect {
            Prospect::Win { .. } => format!("{mover} can force a win"),
            Prospect::Loss { .. } => format!("{other} can force a win"),
            Prospect::Tie => "Best play is a tie".into(),
            _ if mover == Player::X => format!("Chances for X: about {}", prospect.chances()?),
            _ => format!("Chances for X: about {}", prospect.chances()?.flipped()),
        })
    }

    pub fn keep_picture(&mut self, dialogue: &Dialogue) {
        if let Some(game) = dialogue.game() {
            self.last_picture = self.viewport.picture(game);
            self.last_picture.extend(self.page.status.iter().map(Message::line));
        }
    }

    pub fn phase(&self, dialogue: &Dialogue) -> Phase {
        let question = match dialogue.status() {
            Status::AwaitingReply if dialogue.table().is_some_and(|table| table.is_over()) => {
                Question::Again
            }
            Status::AwaitingReply if dialogue.table().is_some() => Question::Move,
            Status::AwaitingReply => Question::Resume,
            status if let Some(question) = status.question() => question,
            _ => return Phase::Thinking,
        };
        let is_about_game = matches!(question, Question::Move | Question::Again);
        if self.stage().is_none() && (is_about_game || self.can_scroll_messages()) {
            return Phase::Reading;
        }
        match (question, self.page.earlier) {
            _ if !is_about_game => Phase::Answering,
            (_, Some(moves)) => Phase::LookingBack(moves),
            (Question::Move, None) => Phase::Playing,
            (_, None) => Phase::Over,
        }
    }

    pub fn stage(&self) -> Option<Stage> {
        self.layout?.stage
    }

    pub fn cell_at(&self, position: Position) -> Option<Cell> {
        self.viewport.cell_at(position, self.stage()?.board.as_position())
    }

    /// What a click on a message or on the panel does.
    pub fn shortcut_at(&self, position: Position, dialogue: &Dialogue) -> Option<Shortcut> {
        if let Some(area) =
            self.stage().and_then(|stage| stage.panel).filter(|area| area.contains(position))
        {
            let table = dialogue.table()?;
            let on_show = self.page.earlier.unwrap_or(table.game().move_count());
            return panel::rows(table, on_show, None, area.height)
                .get(usize::from(position.y - area.y))?
                .0;
        }
        let area = Some(self.layout?.messages).filter(|area| area.contains(position))?;
        let rows: Vec<_> =
            self.page.wrapped_messages(area.width).take(area.height.into()).collect();
        // They stand at the foot of their area.
        match rows.iter().nth_back(usize::from(area.bottom() - 1 - position.y))?.0 {
            Event::Listed { index, .. } | Event::Mistake { index } => {
                Some(Shortcut::Show(index + 1))
            }
            Event::Chart(scale) => scale.moves_at((position.x - area.x).into()).map(Shortcut::Show),
            Event::Save { index } => Some(Shortcut::Pick(index)),
            _ => None,
        }
    }

    pub fn can_scroll_messages(&self) -> bool {
        let area = self.layout.map(|layout| layout.messages);
        area.is_some_and(|area| self.page.last_scroll(area.width, area.height) > 0)
    }

    /// Moves whatever is showing.
    pub fn shift(&mut self, motion: Motion) {
        let Some(layout) = self.layout else { return };
        let lines = match motion {
            _ if layout.stage.is_some() => return self.viewport.shift(motion),
            Motion::Pages(down, _) => down * i32::from(layout.messages.height),
            Motion::Cursor(down, _) | Motion::Scroll(down, _) => down,
        };
        self.page.scroll = self.page.scroll.saturating_add_signed(lines as isize);
    }
}
