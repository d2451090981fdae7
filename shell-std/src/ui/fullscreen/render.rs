//! Paints a frame.

use std::slice;

use ratatui::buffer::Buffer;
use ratatui::layout::{Alignment, Position, Rect, Size};
use ratatui::style::{Modifier, Stylize};
use ratatui::text::{Span, Text};
use ratatui::widgets::{Paragraph, Widget, Wrap};
use tictactoe_core::{Dense, Game, Style};

use super::board::BoardWidget;
use super::layout::{BoardArea, Layout, MIN_SCREEN};
use super::legend;
use super::output::MESSAGE_LINES;
use super::scene::Scene;
use super::text::StyledLine;
use super::theme::Theme;
use super::view::{Phase, View};

const PROMPT: &str = "> ";

/// The frame for a view that has been arranged, and where typing would appear in it.
pub fn render(view: &View, scene: &Scene<'_>, theme: Theme) -> (Buffer, Option<Position>) {
    let Some(layout) = view.layout else { return (too_small(view.screen), None) };
    let buffer = Buffer::empty(Rect::from((Position::ORIGIN, view.screen)));
    let phase = scene.phase;
    let mut painter = Painter { buffer, view, layout, phase, theme };
    if let Some((board_area, position)) = layout.board_area.zip(scene.position.as_deref()) {
        painter.board(board_area.board, position);
        painter.lines(board_area.panel.unwrap_or_default(), &scene.panel, Alignment::Left);
        painter.status(&scene.status);
        painter.visible_part(board_area);
    }
    let invitation = Text::from_iter(view.invitation_lines()).centered().bold();
    invitation.render(layout.invitation, &mut painter.buffer);
    painter.messages();
    legend::render(&scene.legend, &mut painter.buffer);
    let caret = (!matches!(phase, Phase::Thinking | Phase::Connecting))
        .then(|| painter.question_and_input(scene.request.clone()));
    (painter.buffer, caret)
}

/// The frame for a screen on which nothing else fits.
fn too_small(screen: Size) -> Buffer {
    let mut buffer = Buffer::empty(Rect::from((Position::ORIGIN, screen)));
    let notice =
        format!("Terminal too small: it needs {} by {}.", MIN_SCREEN.width, MIN_SCREEN.height);
    Paragraph::new(notice).wrap(Wrap { trim: true }).render(buffer.area, &mut buffer);
    buffer
}

struct Painter<'a> {
    buffer: Buffer,
    view: &'a View,
    layout: Layout,
    phase: Phase,
    theme: Theme,
}

impl Painter<'_> {
    fn board(&mut self, area: Rect, position: &Game<Dense>) {
        let board = BoardWidget {
            game: position,
            viewport: &self.view.viewport,
            theme: self.theme,
            shows_cursor: matches!(self.phase, Phase::Playing | Phase::Trying)
                && !position.is_over(),
            suggested_line: &self.view.output.suggested_line,
            shapes: self.view.output.shapes,
        };
        board.render(area, &mut self.buffer);
    }

    /// It is inverted while the board shows anything but the game as it stands.
    fn status(&mut self, line: &StyledLine) {
        if matches!(self.phase, Phase::LookingBack(_) | Phase::Trying) {
            self.buffer.set_style(self.layout.status, Modifier::REVERSED);
        }
        self.lines(self.layout.status, slice::from_ref(line), Alignment::Center);
    }

    /// Says which part of the board is shown, at the right of an empty input line.
    fn visible_part(&mut self, board_area: BoardArea) {
        let Some(visible_part) =
            self.view.viewport.visible_part().filter(|_| self.view.typed.is_empty())
        else {
            return;
        };
        let takes_tab = matches!(
            self.phase,
            Phase::Playing | Phase::Over | Phase::LookingBack(_) | Phase::Trying
        );
        let offer = "Tab shows the whole board.";
        let notes = [format!("{visible_part}. {offer}").bold(), offer.bold(), visible_part.dim()];
        let mut notes =
            notes.into_iter().skip(if board_area.fits_compactly && takes_tab { 0 } else { 2 });
        let area = self.layout.input;
        if let Some(note) = notes.find(|note| PROMPT.len() + note.width() < area.width.into()) {
            ratatui::text::Line::from(note).right_aligned().render(area, &mut self.buffer);
        }
    }

    /// One or two lines are centred under the board. A longer text is aligned to the left.
    fn messages(&mut self) {
        let area = self.layout.messages;
        let rows = self.view.output.wrapped_messages(area.width).take(area.height.into());
        let lines: Vec<StyledLine> = rows.map(|(_, row)| row).collect();
        if self.layout.board_area.is_some() && area.height == MESSAGE_LINES {
            let whole_width = Rect { x: 0, width: self.view.screen.width, ..area };
            self.lines_at_bottom(whole_width, &lines, Alignment::Center);
        } else {
            self.lines_at_bottom(area, &lines, Alignment::Left);
        }
    }

    /// Returns the position of the caret. If the typed line is too long, its end is shown.
    fn question_and_input(&mut self, request: Option<String>) -> Position {
        let Layout { question: question_area, input: area, .. } = self.layout;
        let own_question = match self.view.naming {
            Some(player) => Some(format!("Name for {player}:")),
            None if self.phase == Phase::Trying && request.is_none() => {
                Some("Try a move for either side:".into())
            }
            None => request,
        };
        if let Some(text) = own_question {
            let question = StyledLine::new(Style::Question, &text);
            self.lines_at_bottom(question_area, &[question], Alignment::Left);
        } else if let Some(question) = &self.view.output.question {
            self.lines_at_bottom(question_area, &question.wrapped(area.width), Alignment::Left);
        }
        let line = Span::raw(format!("{PROMPT}{}", self.view.typed.replace(char::is_control, " ")));
        let width = line.width() as u16;
        let hidden = width.saturating_sub(area.width - 1);
        Paragraph::new(line).scroll((0, hidden)).render(area, &mut self.buffer);
        Position::new(area.x + width - hidden, area.y)
    }

    fn lines_at_bottom(&mut self, area: Rect, lines: &[StyledLine], alignment: Alignment) {
        let lines = &lines[lines.len().saturating_sub(area.height.into())..];
        let height = lines.len() as u16;
        self.lines(Rect { y: area.bottom() - height, height, ..area }, lines, alignment);
    }

    fn lines(&mut self, area: Rect, lines: &[StyledLine], alignment: Alignment) {
        let text: Text<'_> = lines.iter().map(|line| line.widget(self.theme.color)).collect();
        text.alignment(alignment).render(area, &mut self.buffer);
    }
}
