//! Paints the visible part of a board.

use std::collections::HashMap;

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use ratatui::style::{Style, Styled, Stylize};
use ratatui::text::Line;
use ratatui::widgets::Widget;
use tictactoe_core::coach::Shapes;
use tictactoe_core::{Cell, Dense, Game, Player};

use super::big_letter::{BigLetter, FONT_PIXELS};
use super::format::{Format, MARGIN};
use super::theme::Theme;
use super::viewport::Viewport;

/// The sign on a cell where renju does not let X play.
pub const FORBIDDEN: &str = "#";
/// A larger number would not fit a cell.
const MAX_MOVE_NUMBER: usize = 999;

/// Its area must be the size that the viewport was last fitted to.
pub struct BoardWidget<'a> {
    pub game: &'a Game<Dense>,
    pub viewport: &'a Viewport,
    pub theme: Theme,
    pub shows_cursor: bool,
    /// Moves to come, which are shown as numbers.
    pub suggested_line: &'a [Cell],
    /// The shapes that the coach names. Their cells get brackets.
    pub shapes: Option<Shapes>,
}

impl Widget for BoardWidget<'_> {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        let winning = Vec::from_iter(self.game.winning_lines().flat_map(|line| line.cells()));
        let named = Vec::from_iter(self.shapes.into_iter().flat_map(|it| it.cells(self.game)));
        // The coach's line has numbers of its own.
        let has_numbers = self.viewport.style.has_numbers && self.suggested_line.is_empty();
        let numbered = self.game.moves().take(if has_numbers { MAX_MOVE_NUMBER } else { 0 });
        let (numbers, notation) =
            (HashMap::<_, _>::from_iter(numbered.zip(1..)), self.viewport.notation());
        if self.viewport.format != Format::Compact {
            self.grid(area, buffer);
        }
        for cell in self.viewport.cells() {
            let Some(place) = self.viewport.area_of(cell, area.as_position()) else { continue };
            if place.y == area.y + MARGIN.height {
                let label = format!("{:^1$}", notation.column(cell.column), place.width.into());
                label.render(Rect { y: area.y, height: 1, ..place }, buffer);
            }
            if place.x == area.x + MARGIN.width {
                let label = Rect { x: area.x, width: MARGIN.width, ..middle_line(place) };
                notation.row(cell.row).to_string().render(label, buffer);
            }
            match (self.suggested_line.iter().position(|&it| it == cell), self.game.owner(cell)) {
                (Some(index), _) => self.number(index, place, buffer),
                (None, Some(owner)) => {
                    let number = numbers.get(&cell).copied();
                    self.mark((cell, owner), number, winning.contains(&cell), place, buffer)
                }
                (None, None) if !self.game.is_over() && self.game.foul(cell).is_some() => {
                    let sign = FORBIDDEN.set_style(self.theme.player(Player::X).not_bold());
                    Line::from(sign).centered().render(middle_line(place), buffer);
                }
                (None, None) if self.viewport.format == Format::Compact => {
                    Line::from(self.theme.pick("·", ".").dim()).centered().render(place, buffer);
                }
                (None, None) => {}
            }
            if let Some(&(player, _)) = named.iter().find(|&&(_, it)| it == cell) {
                self.brackets(player, place, buffer);
            }
            if self.shows_cursor && cell == self.viewport.cursor() {
                self.cursor(self.game.owner(cell).unwrap_or(self.game.turn()), place, buffer);
            }
        }
    }
}

impl BoardWidget<'_> {
    fn grid(&self, area: Rect, buffer: &mut Buffer) {
        let ([across, down, cross], cell) = (self.theme.grid(), self.viewport.format.cell_size());
        let corner = Position::new(area.x + MARGIN.width, area.y + MARGIN.height);
        let inside = Rect::from((corner, area.as_size())).intersection(area);
        for position in inside.intersection(buffer.area).positions() {
            let is_between_columns = (position.x - corner.x) % (cell.width + 1) == cell.width;
            let is_between_rows = (position.y - corner.y) % (cell.height + 1) == cell.height;
            let symbol = match (is_between_columns, is_between_rows) {
                (true, true) => cross,
                (true, false) => down,
                (false, true) => across,
                (false, false) => continue,
            };
            buffer[position].set_symbol(symbol).set_style(Style::new().dim());
        }
    }

    /// The winning line is inverted. The last move is underlined, or in a large cell has arrows.
    fn mark(
        &self,
        (cell, owner): (Cell, Player),
        number: Option<usize>,
        has_won: bool,
        area: Rect,
        buffer: &mut Buffer,
    ) {
        let style = self.theme.player(owner);
        let is_last = self.game.last_move() == Some(cell) && !has_won;
        // Below the font's size only a cross and a ring can be large, and all marks should match.
        let pixels = (2 * area.height - 2).max(6);
        let is_large =
            area.height > 1 && (pixels >= FONT_PIXELS || self.game.rules().players().get() == 2);
        if is_large && number.is_none() {
            let (letter, is_unicode) = (owner.symbol(), self.theme.is_unicode);
            BigLetter { letter, pixels, is_mark: true, is_unicode, style }.render(area, buffer);
        } else {
            let style = if is_last { style.underlined() } else { style };
            let text = number.map_or(owner.to_string(), |number| number.to_string());
            Line::from(text.set_style(style)).centered().render(middle_line(area), buffer);
        }
        if has_won {
            buffer.set_style(area, style.reversed());
        } else if is_last && area.height > 1 {
            let line = middle_line(area);
            buffer.set_string(line.x, line.y, self.theme.pick("▸", ">"), style);
            buffer.set_string(line.right() - 1, line.y, self.theme.pick("◂", "<"), style);
        }
    }

    fn number(&self, index: usize, area: Rect, buffer: &mut Buffer) {
        let player = self.game.rules().players().mover(self.game.move_count() + index);
        let number = format!("{:^1$}", index + 1, area.width.into());
        number.set_style(self.theme.player(player).italic()).render(middle_line(area), buffer);
    }

    /// Puts brackets round a cell, unless a number of two digits has left no room for them.
    fn brackets(&self, player: Player, area: Rect, buffer: &mut Buffer) {
        let line = middle_line(area);
        if buffer.cell((line.x, line.y)).is_none_or(|it| it.symbol().parse::<u8>().is_err()) {
            buffer.set_string(line.x, line.y, "(", self.theme.player(player));
            buffer.set_string(line.right() - 1, line.y, ")", self.theme.player(player));
        }
    }

    /// A small cell is inverted, and a large one gets four corners.
    fn cursor(&self, player: Player, area: Rect, buffer: &mut Buffer) {
        let style = self.theme.player(player);
        if area.height == 1 {
            return buffer.set_style(area, style.reversed().not_dim());
        }
        let (right, bottom) = (area.right() - 1, area.bottom() - 1);
        for (x, y, corner) in [
            (area.x, area.y, "┏"),
            (right, area.y, "┓"),
            (area.x, bottom, "┗"),
            (right, bottom, "┛"),
        ] {
            buffer.set_string(x, y, self.theme.pick(corner, "+"), style);
        }
    }
}

const fn middle_line(area: Rect) -> Rect {
    Rect { y: area.y + area.height / 2, height: 1, ..area }
}
