//! Paints a frame.

use ratatui::buffer::Buffer;
use ratatui::layout::{Alignment, Position, Rect, Size};
use ratatui::style::{Modifier, Stylize};
use ratatui::text::{Span, Text};
use ratatui::widgets::{Paragraph, Widget, Wrap};
use tictactoe_core::table::Table;
use tictactoe_core::{Dense, Outcome, Style};

use super::board::BoardWidget;
use super::layout::{BoardArea, Layout, MIN_SCREEN};
use super::output::MESSAGE_LINES;
use super::text::StyledLine;
use super::theme::Theme;
use super::view::{Phase, View};
use super::{legend, panel};
use crate::session::Session;
use crate::ui::palette::player_style;

const PROMPT: &str = "> ";

/// The frame for a view that has been arranged, and where typing would appear in it.
pub fn render(view: &View, session: &Session, theme: Theme) -> (Buffer, Option<Position>) {
    let Some(layout) = view.layout else { return (too_small(view.screen), None) };
    let buffer = Buffer::empty(Rect::from((Position::ORIGIN, view.screen)));
    let phase = view.phase(session.dialogue());
    let mut painter = Painter { buffer, view, session, layout, phase, theme };
    if let Some((board_area, table)) = layout.board_area.zip(session.dialogue().table()) {
        painter.board_area(board_area, table);
        painter.status(table);
        painter.visible_part(board_area);
    }
    let invitation = Text::from_iter(view.invitation_lines()).centered().bold();
    invitation.render(layout.invitation, &mut painter.buffer);
    painter.messages();
    legend::render(&legend::arrange(view, session, layout.legend), &mut painter.buffer);
    let caret = (!matches!(phase, Phase::Thinking | Phase::Connecting))
        .then(|| painter.question_and_input());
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
    session: &'a Session,
    layout: Layout,
    phase: Phase,
    theme: Theme,
}

impl Painter<'_> {
    fn board_area(&mut self, board_area: BoardArea, table: &Table<Dense>) {
        let game = table.game();
        let earlier_game = self.view.output.earlier_position.map(|moves| game.after_move(moves));
        let shown = earlier_game.as_ref().unwrap_or(game);
        let board = BoardWidget {
            game: shown,
            viewport: &self.view.viewport,
            theme: self.theme,
            shows_cursor: self.phase == Phase::Playing,
            suggested_line: &self.view.output.suggested_line,
        };
        board.render(board_area.board, &mut self.buffer);
        if let Some(area) = board_area.panel {
            let rows = panel::rows(table, shown.move_count(), self.view.chances(), area.height);
            let rows = Vec::from_iter(rows.into_iter().map(|(_, row)| row));
            self.lines(area, &rows, Alignment::Left);
        }
    }

    fn status(&mut self, table: &Table<Dense>) {
        let count = table.game().move_count();
        let turn = if let Some(Outcome::Win(winner)) = table.outcome() {
            winner
        } else {
            table.game().turn()
        };
        let neutral = |text: &str| StyledLine::new(Style::Status, text);
        let in_turn = |text: &str| StyledLine::default().with(player_style(turn), text);
        let status = self.view.output.status.as_deref().unwrap_or_default();
        let line = match (self.phase, self.session.review_progress()) {
            (_, Some(progress)) => neutral(&progress),
            (Phase::Thinking, _) if self.session.dialogue().is_coaching() => neutral("Thinking..."),
            (Phase::Thinking, _) => in_turn(&format!("{turn} is thinking...")),
            (Phase::LookingBack(moves), _) => {
                self.buffer.set_style(self.layout.status, Modifier::REVERSED);
                let has_panel =
                    self.layout.board_area.is_some_and(|board_area| board_area.panel.is_some());
                let place = format!("Looking back: move {moves} of {count}");
                let whole = self.view.chances().map(|chances| format!("{place}. {chances}"));
                let fits = |line: &String| line.len() <= self.layout.status.width.into();
                neutral(&whole.filter(|line| !has_panel && fits(line)).unwrap_or(place))
            }
            _ if table.outcome() == Some(Outcome::Tie) => neutral(status),
            (Phase::Over, _) if let Some(level) = self.view.next_level => {
                in_turn(&format!("{status} Press + to try level {}.", level.number()))
            }
            _ => in_turn(status),
        };
        self.lines(self.layout.status, &[line], Alignment::Center);
    }

    /// Says which part of the board is shown, at the right of an empty input line.
    fn visible_part(&mut self, board_area: BoardArea) {
        let Some(visible_part) =
            self.view.viewport.visible_part().filter(|_| self.view.typed.is_empty())
        else {
            return;
        };
        let takes_tab = matches!(self.phase, Phase::Playing | Phase::Over | Phase::LookingBack(_));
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
    fn question_and_input(&mut self) -> Position {
        let Layout { question: question_area, input: area, .. } = self.layout;
        if let Some(player) = self.view.naming {
            let question = StyledLine::new(Style::Question, &format!("Name for {player}:"));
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
