//! Paints a frame.

use std::borrow::Cow;

use anstyle::Style as Look;
use ratatui::buffer::Buffer;
use ratatui::layout::{Alignment, Position, Rect};
use ratatui::style::{Modifier, Stylize};
use ratatui::text::{Span, Text};
use ratatui::widgets::{Paragraph, Widget, Wrap};
use tictactoe_core::table::Table;
use tictactoe_core::{Dense, Game, Outcome, Style};

use super::layout::{Layout, SMALLEST, Stage};
use super::page::MESSAGE_LINES;
use super::text::{self, Row};
use super::view::{Phase, View};
use super::{legend, panel};
use crate::session::Session;
use crate::ui::palette::player_look;

const PROMPT: &str = "> ";

/// The frame for a view that has been arranged, and where typing would appear in it.
pub fn render(view: &View, session: &Session, color: bool) -> (Buffer, Option<Position>) {
    let mut buffer = Buffer::empty(Rect::from((Position::ORIGIN, view.screen)));
    let Some(layout) = view.layout else {
        let notice =
            format!("Terminal too small: it needs {} by {}.", SMALLEST.width, SMALLEST.height);
        Paragraph::new(notice).wrap(Wrap { trim: true }).render(buffer.area, &mut buffer);
        return (buffer, None);
    };
    let phase = view.phase(session.dialogue());
    let mut painter = Painter { buffer, view, session, layout, phase, color };
    if let Some((stage, table)) = layout.stage.zip(session.dialogue().table()) {
        painter.stage(stage, table);
        painter.status(table);
        painter.extent(stage);
    }
    painter.messages();
    painter.legend();
    let caret = (phase != Phase::Thinking).then(|| painter.question_and_input());
    (painter.buffer, caret)
}

struct Painter<'a> {
    buffer: Buffer,
    view: &'a View,
    session: &'a Session,
    layout: Layout,
    phase: Phase,
    color: bool,
}

impl Painter<'_> {
    fn stage(&mut self, stage: Stage, table: &Table<Dense>) {
        let game = table.game();
        let mut shown = Cow::Borrowed(game);
        for _ in self.view.page.earlier.unwrap_or(usize::MAX)..game.move_count() {
            shown.to_mut().undo();
        }
        self.lines(stage.board, &self.view.viewport.picture(&shown), Alignment::Left);
        self.foreseen(stage, &shown);
        if self.phase == Phase::Playing {
            self.cursor(stage, game);
        }
        if let Some(area) = stage.panel {
            let rows = panel::rows(table, shown.move_count(), self.view.chances(), area.height);
            let rows = Vec::from_iter(rows.into_iter().map(|(_, row)| row));
            self.lines(area, &rows, Alignment::Left);
        }
    }

    /// Numbers the cells of the line that `why` gave, each in the colour of its player.
    fn foreseen(&mut self, stage: Stage, game: &Game<Dense>) {
        for (index, &cell) in self.view.page.foreseen.iter().enumerate() {
            if let Some(area) = self.view.viewport.area_of(cell, stage.board.as_position()) {
                let look = player_look(game.rules().players().mover(game.move_count() + index));
                let number = Row::default().with(look.italic(), format!("{:^3}", index + 1));
                self.buffer.set_style(area, ratatui::style::Style::reset());
                self.lines(area, &[number], Alignment::Left);
            }
        }
    }

    /// In the colour of the mark that is there, or that would go there.
    fn cursor(&mut self, stage: Stage, game: &Game<Dense>) {
        let player = game.owner(self.view.viewport.cursor()).unwrap_or(game.turn());
        let look = if self.color { player_look(player) } else { Look::new() };
        let area =
            self.view.viewport.area_of(self.view.viewport.cursor(), stage.board.as_position());
        self.buffer.set_style(area.unwrap_or_default(), text::convert(look.invert()).not_dim());
    }

    fn status(&mut self, table: &Table<Dense>) {
        let count = table.game().move_count();
        let turn = if let Some(Outcome::Win(winner)) = table.outcome() {
            winner
        } else {
            table.game().turn()
        };
        let neutral = |text: &str| Row::styled(Style::Status, text);
        let in_turn = |text: &str| Row::default().with(player_look(turn), text);
        let said = self.view.page.status.as_ref().map_or("", |status| &status.text);
        let line = match (self.phase, self.session.review_progress()) {
            (_, Some(progress)) => neutral(&progress),
            (Phase::Thinking, _) if self.session.dialogue().is_coaching() => neutral("Thinking..."),
            (Phase::Thinking, _) => in_turn(&format!("{turn} is thinking...")),
            (Phase::LookingBack(moves), _) => {
                self.buffer.set_style(self.layout.status, Modifier::REVERSED);
                let has_panel = self.layout.stage.is_some_and(|stage| stage.panel.is_some());
                let place = format!("Looking back: move {moves} of {count}");
                let whole = self.view.chances().map(|chances| format!("{place}. {chances}"));
                let fits = |line: &String| line.len() <= self.layout.status.width.into();
                neutral(&whole.filter(|line| !has_panel && fits(line)).unwrap_or(place))
            }
            _ if table.outcome() == Some(Outcome::Tie) => neutral(said),
            _ => in_turn(said),
        };
        self.lines(self.layout.status, &[line], Alignment::Center);
    }

    /// Which part of the board is on show, at the far end of an empty input line.
    fn extent(&mut self, stage: Stage) {
        let Some(extent) = self.view.viewport.extent().filter(|_| self.view.typed.is_empty())
        else {
            return;
        };
        let takes_tab = matches!(self.phase, Phase::Playing | Phase::Over | Phase::LookingBack(_));
        let offer = "Tab shows the whole board.";
        let notes = [format!("{extent}. {offer}").bold(), offer.bold(), extent.dim()];
        let mut notes =
            notes.into_iter().skip(if stage.fits_compactly && takes_tab { 0 } else { 2 });
        let area = self.layout.input;
        if let Some(note) = notes.find(|note| PROMPT.len() + note.width() < area.width.into()) {
            ratatui::text::Line::from(note).right_aligned().render(area, &mut self.buffer);
        }
    }

    /// A line or two stand under the middle of the board. More are a text, to be read.
    fn messages(&mut self) {
        let area = self.layout.messages;
        let rows = self.view.page.wrapped_messages(area.width).take(area.height.into());
        let lines: Vec<Row> = rows.map(|(_, row)| row).collect();
        if self.layout.stage.is_some() && area.height == MESSAGE_LINES {
            let whole_width = Rect { x: 0, width: self.view.screen.width, ..area };
            self.lines_at_foot(whole_width, &lines, Alignment::Center);
        } else {
            self.lines_at_foot(area, &lines, Alignment::Left);
        }
    }

    /// Shows the end of a line that is too long for the screen, and returns where it ends.
    fn question_and_input(&mut self) -> Position {
        let Layout { question: question_area, input: area, .. } = self.layout;
        if let Some(player) = self.view.naming {
            let question = Row::styled(Style::Question, &format!("Name for {player}:"));
            self.lines_at_foot(question_area, &[question], Alignment::Left);
        } else if let Some(question) = &self.view.page.question {
            self.lines_at_foot(question_area, &question.wrapped(area.width), Alignment::Left);
        }
        let line = Span::raw(format!("{PROMPT}{}", self.view.typed.replace(char::is_control, " ")));
        let width = line.width() as u16;
        let hidden = width.saturating_sub(area.width - 1);
        Paragraph::new(line).scroll((0, hidden)).render(area, &mut self.buffer);
        Position::new(area.x + width - hidden, area.y)
    }

    fn legend(&mut self) {
        for (area, entry) in legend::placed(self.view, self.session, self.layout.legend) {
            (entry.keys.bold() + format!(" {}", entry.effect).dim()).render(area, &mut self.buffer);
        }
    }

    fn lines_at_foot(&mut self, area: Rect, lines: &[Row], alignment: Alignment) {
        let lines = &lines[lines.len().saturating_sub(area.height.into())..];
        let height = lines.len() as u16;
        self.lines(Rect { y: area.bottom() - height, height, ..area }, lines, alignment);
    }

    fn lines(&mut self, area: Rect, lines: &[Row], alignment: Alignment) {
        let text: Text<'_> = lines.iter().map(|line| line.widget(self.color)).collect();
        text.alignment(alignment).render(area, &mut self.buffer);
    }
}
