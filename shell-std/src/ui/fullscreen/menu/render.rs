//! Paints the pages that are made of rows, and notes what a click would hit.

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Flex, Layout, Position, Rect, Size};
use ratatui::style::{Style, Styled, Stylize};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, Padding, Paragraph, Widget, Wrap};
use tictactoe_core::shell_support::Escaped;
use tictactoe_core::{Cell, Dense, Game, Player};
use unicode_truncate::UnicodeTruncateStr;

use super::rows::{self, Button, Row, Value};
use super::settings::Preset;
use super::state::{MenuState, Page, Stepper};
use crate::ui::fullscreen::BoardStyle;
use crate::ui::fullscreen::actions::Action;
use crate::ui::fullscreen::big_letter::{BigLetter, FONT_PIXELS};
use crate::ui::fullscreen::board::BoardWidget;
use crate::ui::fullscreen::legend::{self, LegendEntry, button, note};
use crate::ui::fullscreen::theme::Theme;
use crate::ui::fullscreen::viewport::{Viewport, centred_range};

const HOME_WIDTH: u16 = 40;
const FORM_WIDTH: u16 = 60;
const TEXT_WIDTH: u16 = 80;
const LOGO: [&str; 3] = ["TIC", "TAC", "TOE"];
/// From one letter of the logo to the next, and between its words.
const LOGO_PITCH: u16 = 7;
const LOGO_GAP: u16 = 4;
const LOGO_WIDTH: u16 = 9 * LOGO_PITCH + 2 * LOGO_GAP + 1;
/// With this many lines, the rows are spaced out.
const TALL_SCREEN: u16 = 34;
const MIN_PREVIEW_WIDTH: u16 = 30;
/// What the outer arrows of a number add.
const LARGE_STEP: isize = 10;

/// What a click would hit.
#[derive(Clone, Copy)]
pub enum Target {
    Row(usize),
    /// An arrow in this row, and how far it steps.
    Step(usize, isize),
    /// An index into the games that are listed.
    Game(usize),
    Key(Action),
}

pub struct Frame {
    pub buffer: Buffer,
    pub caret: Option<Position>,
    pub theme: Theme,
    /// A later one lies on top of an earlier one.
    pub targets: Vec<(Rect, Target)>,
}

impl Frame {
    pub fn new(screen: Size, theme: Theme) -> Self {
        let buffer = Buffer::empty(Rect::from((Position::ORIGIN, screen)));
        Self { buffer, caret: None, theme, targets: Vec::new() }
    }

    pub fn target_at(&self, position: Position) -> Option<Target> {
        self.targets.iter().rfind(|(area, _)| area.contains(position)).map(|&(_, target)| target)
    }

    /// Draws a box with a title, and returns the area inside it.
    pub fn panel(&mut self, title: &str, area: Rect, padding: u16) -> Rect {
        let block = Block::bordered()
            .border_set(self.theme.border())
            .border_style(Style::new().dim())
            .padding(Padding::symmetric(1, padding));
        let block = if title.is_empty() {
            block
        } else {
            block.title(format!(" {title} ").bold().not_dim())
        };
        let inner = block.inner(area);
        block.render(area, &mut self.buffer);
        inner
    }

    /// A hint or, in its place, a notice. An error is red.
    pub fn message(&mut self, notice: Option<&str>, hint: &str, area: Rect) {
        let style = match notice {
            Some(text) if text.starts_with("Error") => self.theme.player(Player::X),
            Some(_) => Style::new().bold(),
            None => Style::new(),
        };
        let text = Escaped(notice.unwrap_or(hint)).to_string();
        let area = area.centered_horizontally(Constraint::Max(TEXT_WIDTH));
        Paragraph::new(text)
            .style(style)
            .centered()
            .wrap(Wrap { trim: true })
            .render(area, &mut self.buffer);
    }

    /// The keys that work, in the middle of `area`.
    pub fn legend(&mut self, entries: Vec<(bool, LegendEntry)>, area: Rect) {
        let mut placed = legend::place(entries, area);
        let spare = placed.last().map_or(0, |(last, _)| area.right() - last.right());
        placed.iter_mut().for_each(|(place, _)| place.x += spare / 2);
        legend::render(&placed, &mut self.buffer);
        let clickable =
            placed.iter().filter_map(|(place, entry)| Some((*place, Target::Key(entry.action?))));
        self.targets.extend(clickable);
    }

    /// As much of a board as fits, round its last move.
    pub fn preview(&mut self, game: &Game<Dense>, area: Rect) {
        let (size, mut viewport) = (game.rules().size(), Viewport::new(BoardStyle::default()));
        viewport.format = viewport.best_format(size.get(), size, area.as_size());
        let board = viewport.fit(size, None, area.as_size());
        viewport.follow(game.last_move().unwrap_or(Cell::new(1, 1)));
        let area = area.centered(Constraint::Length(board.width), Constraint::Length(board.height));
        BoardWidget {
            game,
            viewport: &viewport,
            theme: self.theme,
            shows_cursor: false,
            suggested_line: &[],
            shapes: None,
        }
        .render(area, &mut self.buffer);
    }
}

pub fn page(frame: &mut Frame, state: &MenuState) {
    let (screen, rows) = (frame.buffer.area, rows::rows(state));
    let (is_home, selected) = (state.page == Page::Home, state.selected.min(rows.len() - 1));
    let has_logo =
        is_home && frame.theme.is_unicode && screen.width >= LOGO_WIDTH && screen.height >= 22;
    let pitch = if screen.height >= TALL_SCREEN && rows.len() <= 12 { 2 } else { 1 };
    let list_height = (rows.len() as u16 - 1) * pitch + 1;
    // On the home screen, the preview should not change size with the number of rows.
    let panel_height = if is_home { 12 * pitch } else { list_height + 4 };
    let logo_height = if has_logo { FONT_PIXELS / 2 + pitch } else { 0 };
    let gap = (screen.height >= 22).into();
    let panel_height = panel_height.min(screen.height - logo_height - gap - 4);
    let constraints = [logo_height, panel_height, gap, 3, 1].map(Constraint::Length);
    let [logo_area, mut body, _, message, keys] =
        Layout::vertical(constraints).flex(Flex::Center).areas(screen);

    if has_logo {
        logo(frame, logo_area);
    }
    if is_home && screen.width >= HOME_WIDTH + MIN_PREVIEW_WIDTH + 2 {
        let widths = [Constraint::Length(HOME_WIDTH), Constraint::Max(MIN_PREVIEW_WIDTH * pitch)];
        let preview;
        [body, preview] = Layout::horizontal(widths).spacing(2).flex(Flex::Center).areas(body);
        frame.preview(&example(state, &rows[selected]), preview);
    } else {
        body = body.centered_horizontally(Constraint::Max(if is_home {
            HOME_WIDTH
        } else {
            FORM_WIDTH
        }));
    }
    let title = if has_logo { String::new() } else { rows::title(state) };
    let inner = frame.panel(&title, body, body.height.saturating_sub(list_height + 2) / 2);
    let shown = centred_range(selected, rows.len(), inner.height.div_ceil(pitch).into());
    let label_width =
        rows.iter().filter(|row| row.value.is_some()).map(|row| row.label.len()).max();
    for (index, y) in shown.clone().zip((inner.y..).step_by(pitch.into())) {
        let area = Rect { y, height: 1, ..inner };
        row(frame, state, (index, &rows[index]), label_width.unwrap_or(0) as u16, area);
    }
    if shown.len() < rows.len() {
        let place = format!(" {} of {} ", selected + 1, rows.len());
        Line::from(place)
            .right_aligned()
            .render(Rect { y: body.bottom() - 1, height: 1, ..inner }, &mut frame.buffer);
    }

    // A form says at once why its game cannot start.
    let problem =
        if let Page::Form(kind) = state.page { state.launch_form(kind).err() } else { None };
    let notice = state.notice.clone().or(problem.map(|cause| format!("Error: {cause}.")));
    frame.message(notice.as_deref(), &rows[selected].hint, message);
    let Row { value, button: enter, .. } = rows[selected];
    let entries = vec![
        (enter.is_some(), button("Enter", "choose", Action::Enter)),
        (!is_home, button("Esc", "back", Action::Escape)),
        (true, note("Up, Down", "move")),
        (matches!(value, Some(Value::Stepper(_))), note("Left, Right", "change")),
        (true, note("Mouse", "click anything")),
    ];
    frame.legend(entries, keys);
}

fn row(
    frame: &mut Frame,
    state: &MenuState,
    (index, row): (usize, &Row),
    label_width: u16,
    area: Rect,
) {
    let (theme, is_selected) = (frame.theme, index == state.selected);
    let style = if is_selected { theme.accent() } else { Style::new() };
    let pointer = if is_selected { theme.pick("▸", ">") } else { " " };
    let label = Span::styled(format!(" {} ", row.label), style);
    let label = if is_selected && row.value.is_none_or(|_| row.button.is_some()) {
        label.reversed()
    } else {
        label
    };
    (pointer.set_style(style) + label).render(area, &mut frame.buffer);
    frame.targets.push((area, Target::Row(index)));

    let label_width = Constraint::Max((label_width + 5).min(area.width / 2));
    let [_, area] = Layout::horizontal([label_width, Constraint::Fill(1)]).areas(area);
    match row.value {
        Some(Value::Text(field)) => {
            let text = Escaped(state.text(field)).to_string();
            let (end, width) =
                text.unicode_truncate_start(usize::from(area.width).saturating_sub(1));
            theme.pick("┈", "_").repeat(area.width.into()).dim().render(area, &mut frame.buffer);
            end.not_dim().render(area, &mut frame.buffer);
            if is_selected {
                frame.caret = Some(Position::new(area.x + width as u16, area.y));
            }
        }
        Some(Value::Stepper(stepper)) => {
            let has_large_steps = matches!(stepper, Stepper::Size(_)) && area.width >= 22;
            let value = format!("{:^1$}", state.describe(stepper), value_width(stepper));
            let parts = [
                (has_large_steps, theme.pick(" « ", "<< "), -LARGE_STEP),
                (true, theme.pick(" ‹ ", " < "), -1),
                (true, &value, 0),
                (true, theme.pick(" › ", " > "), 1),
                (has_large_steps, theme.pick(" » ", " >>"), LARGE_STEP),
            ];
            let mut x = area.x;
            for (_, text, by) in parts.into_iter().filter(|&(is_shown, ..)| is_shown) {
                let span =
                    Span::styled(text, if by == 0 || is_selected { style } else { style.dim() });
                let place = Rect { x, width: span.width() as u16, ..area }.intersection(area);
                frame.targets.extend((by != 0).then_some((place, Target::Step(index, by))));
                x = place.right();
                span.render(place, &mut frame.buffer);
            }
        }
        None => {}
    }
}

/// That of its longest value, so that its arrows stay under the mouse.
const fn value_width(stepper: Stepper) -> usize {
    match stepper {
        Stepper::Level(_) | Stepper::Practice => "level 10".len(),
        Stepper::Seat(..) => "computer, level 10".len(),
        Stepper::Size(_) => "999 by 999".len(),
        _ => 3,
    }
}

fn logo(frame: &mut Frame, area: Rect) {
    let mut x = area.x + (area.width - LOGO_WIDTH) / 2;
    for (word, player) in LOGO.into_iter().zip((0..).map_while(Player::from_index)) {
        for letter in word.chars() {
            let style = frame.theme.player(player);
            BigLetter { letter, pixels: FONT_PIXELS, is_mark: false, is_unicode: true, style }
                .render(Rect::new(x, area.y, FONT_PIXELS, FONT_PIXELS / 2), &mut frame.buffer);
            x += LOGO_PITCH;
        }
        x += LOGO_GAP;
    }
}

/// A board that shows what a row of the home screen leads to.
fn example(state: &MenuState, row: &Row) -> Game<Dense> {
    let (preset, moves): (_, &[_]) = match (row.button, &state.unfinished) {
        (Some(Button::Continue), Some((_, table))) => return table.game().clone(),
        (Some(Button::Play(preset @ Preset::FiveInARow)), _) => {
            (preset, &[(7, 7), (7, 8), (9, 9), (6, 9), (8, 7), (9, 7), (9, 6), (8, 9), (8, 8)])
        }
        _ => (Preset::TicTacToe, &[(2, 2), (1, 2), (1, 1), (3, 3), (3, 1)]),
    };
    let mut game = Game::new(preset.rules());
    moves.iter().for_each(|&(row, column)| _ = game.play(Cell::new(row, column)));
    game
}
