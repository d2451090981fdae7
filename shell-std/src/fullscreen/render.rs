//! Lays the screen out: the board, then status, messages, question, input line and legend.

use ratatui::Frame;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::{Modifier, Stylize};
use ratatui::text::{Span, Text};
use ratatui::widgets::{Paragraph, Wrap};
use tictactoe_core::{Dense, Game};

use super::actions::{LEGEND, Motion, READING_LEGEND, SHORT_LEGEND};
use super::page::{MESSAGE_LINES, Page};
use super::text::Line;
use super::viewport::Viewport;

const MIN_WIDTH: u16 = 30;
const MIN_HEIGHT: u16 = 12;
/// Three rows. Messages that leave less than this take the board's place.
const MIN_BOARD_LINES: u16 = 6;
const PROMPT: &str = "> ";

#[derive(Clone, Copy, PartialEq, Eq)]
enum Showing {
    Board,
    /// Messages alone, this many lines at a time.
    Messages(u16),
    TooSmall,
}

pub struct View {
    pub board: Viewport,
    showing: Showing,
    color: bool,
}

impl View {
    pub const fn new(color: bool) -> Self {
        Self { board: Viewport::new(), showing: Showing::TooSmall, color }
    }

    pub fn shows_board(&self) -> bool {
        self.showing == Showing::Board
    }

    /// Moves whatever is showing.
    pub fn shift(&mut self, motion: Motion, page: &mut Page) {
        let lines = match (self.showing, motion) {
            (Showing::Board, _) => return self.board.shift(motion),
            (Showing::Messages(height), Motion::Pages(down, _)) => down * i32::from(height),
            (_, Motion::Cursor(down, _) | Motion::Scroll(down, _) | Motion::Pages(down, _)) => down,
        };
        page.scroll = page.scroll.saturating_add_signed(lines as isize);
    }

    pub fn render(
        &mut self,
        frame: &mut Frame<'_>,
        game: Option<&Game<Dense>>,
        page: &mut Page,
        typed: &str,
    ) {
        let screen = frame.area();
        if screen.width < MIN_WIDTH || screen.height < MIN_HEIGHT {
            self.showing = Showing::TooSmall;
            let notice = format!("Terminal too small: it needs {MIN_WIDTH} by {MIN_HEIGHT}.");
            return frame.render_widget(Paragraph::new(notice).wrap(Wrap { trim: true }), screen);
        }
        let question = page.question.wrapped(screen.width);
        let question_lines = question.len().min(usize::from(screen.height / 3)) as u16;
        let rows = [
            Constraint::Fill(1),
            Constraint::Length(question_lines),
            Constraint::Length(1),
            Constraint::Length(1),
        ];
        let [upper, question_area, input_area, legend_area] = Layout::vertical(rows).areas(screen);

        self.render_upper(frame, upper, game, page);
        self.render_lines(
            frame,
            question_area,
            &question[question.len() - usize::from(question_lines)..],
        );
        if let Some(extent) = self.board.extent().filter(|extent| {
            self.shows_board()
                && typed.is_empty()
                && PROMPT.len() + extent.len() < screen.width.into()
        }) {
            frame.render_widget(extent.dim().into_right_aligned_line(), input_area);
        }
        render_input(frame, input_area, typed);
        let legend = match self.showing {
            Showing::Messages(_) if game.is_some() => READING_LEGEND,
            _ if usize::from(screen.width) < LEGEND.len() => SHORT_LEGEND,
            _ => LEGEND,
        };
        frame.render_widget(legend.dim(), legend_area);
    }

    fn render_upper(
        &mut self,
        frame: &mut Frame<'_>,
        area: Rect,
        game: Option<&Game<Dense>>,
        page: &mut Page,
    ) {
        let messages: Vec<Line> =
            page.messages().iter().flat_map(|line| line.wrapped(area.width)).collect();
        let room = area.height.saturating_sub(1 + MIN_BOARD_LINES).max(MESSAGE_LINES);
        let Some(game) = game.filter(|_| messages.len() <= room.into()) else {
            self.showing = Showing::Messages(area.height);
            page.scroll = page.scroll.min(messages.len().saturating_sub(area.height.into()));
            let spare = usize::from(area.height).saturating_sub(messages.len()) as u16;
            let area = Rect { y: area.y + spare, height: area.height - spare, ..area };
            return self.render_lines(frame, area, &messages[page.scroll..]);
        };
        let message_lines = MESSAGE_LINES.max(messages.len() as u16);
        let rows = [Constraint::Fill(1), Constraint::Length(message_lines), Constraint::Length(1)];
        let [board_area, message_area, status_area] = Layout::vertical(rows).areas(area);

        self.showing = Showing::Board;
        self.board.draw(game, board_area, page.window, page.focus.take());
        self.render_lines(frame, board_area, self.board.picture());
        if !game.is_over() {
            frame.buffer_mut().set_style(self.board.cursor_area(), Modifier::REVERSED);
        }
        self.render_lines(frame, message_area, &messages);
        self.render_lines(frame, status_area, page.status.as_slice());
    }

    fn render_lines(&self, frame: &mut Frame<'_>, area: Rect, lines: &[Line]) {
        let visible = lines.iter().take(area.height.into()).map(|line| line.widget(self.color));
        frame.render_widget(visible.collect::<Text<'_>>(), area);
    }
}

/// Shows the end of a line that is too long for the screen.
fn render_input(frame: &mut Frame<'_>, area: Rect, typed: &str) {
    let line = Span::raw(format!("{PROMPT}{}", typed.replace(char::is_control, " ")));
    let width = line.width() as u16;
    let hidden = width.saturating_sub(area.width - 1);
    frame.render_widget(Paragraph::new(line).scroll((0, hidden)), area);
    frame.set_cursor_position((area.x + width - hidden, area.y));
}
