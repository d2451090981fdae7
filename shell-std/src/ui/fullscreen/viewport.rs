//! The part of the board that is on the screen, and the cursor in it.

use std::ops::{Range, RangeInclusive};

use ratatui::layout::{Position, Rect, Size};
use tictactoe_core::{BoardSize, Cell, Dense, Game};

use super::actions::Movement;
use super::format::{Format, MARGIN};
use super::text::StyledLine;
use crate::gomoku::Notation;

/// The rows or the columns: how many there are, which are shown, and which has the cursor.
#[derive(Clone, Copy)]
struct Axis {
    length: i32,
    first: i32,
    shown: i32,
    cursor: i32,
}

impl Axis {
    const START: Self = Self { length: 1, first: 1, shown: 1, cursor: 1 };

    fn range(self) -> RangeInclusive<u16> {
        self.first as u16..=(self.first + self.shown - 1) as u16
    }

    fn fit(&mut self, length: u16, room: u16) {
        self.length = length.into();
        let before = std::mem::replace(&mut self.shown, room.clamp(1, length).into());
        self.first += (before - self.shown) / 2;
        self.step(0);
    }

    /// Moves the cursor, and scrolls just enough to keep it in view.
    fn step(&mut self, cells: i32) {
        self.cursor = (self.cursor + cells).clamp(1, self.length);
        self.start_at(self.first.clamp(self.cursor - self.shown + 1, self.cursor));
    }

    /// Scrolls, and takes the cursor along if it would be left behind.
    fn scroll(&mut self, cells: i32) {
        self.start_at(self.first + cells);
        self.cursor = self.cursor.clamp(self.first, self.first + self.shown - 1);
    }

    /// Moves the cursor to `cell`, and centres it if it is near the edge of the view or beyond. If
    /// the cursor was there already, the player chose that cell, and the board does not scroll.
    fn follow(&mut self, cell: u16) {
        let is_pointed_at = std::mem::replace(&mut self.cursor, cell.into()) == self.cursor;
        let margin = (self.shown / 4).min(2);
        if !is_pointed_at
            && !(self.first + margin..self.first + self.shown - margin).contains(&self.cursor)
        {
            self.start_at(self.cursor - self.shown / 2);
        }
    }

    fn start_at(&mut self, first: i32) {
        self.first = first.clamp(1, self.length - self.shown + 1);
    }

    /// The cell at `offset` on the screen, unless that is between two or past the last one.
    fn cell_at(self, offset: u16, cell_length: u16, pitch: u16) -> Option<u16> {
        let cell = (self.first as u16).saturating_add(offset / pitch);
        (offset % pitch < cell_length && self.range().contains(&cell)).then_some(cell)
    }
}

/// How the players want boards drawn.
#[derive(Clone, Copy, Default)]
pub struct BoardStyle {
    /// With `None`, the format is whichever fits best.
    pub wants_compact: Option<bool>,
    /// Whether cells are named as in `h8`.
    pub has_letters: bool,
    /// Whether a mark is shown as the number of its move.
    pub has_numbers: bool,
}

impl BoardStyle {
    pub fn notation(self, size: BoardSize) -> Notation {
        if self.has_letters { Notation::letters(size) } else { Notation::default() }
    }
}

pub struct Viewport {
    pub format: Format,
    pub style: BoardStyle,
    size: BoardSize,
    rows: Axis,
    columns: Axis,
}

impl Viewport {
    pub const fn new(style: BoardStyle) -> Self {
        let format = Format::SMALL_GRID;
        Self { format, style, size: BoardSize::MAX, rows: Axis::START, columns: Axis::START }
    }

    /// Asks for the compact format in place of a grid, or for a grid in place of the compact format.
    pub fn switch_format(&mut self) {
        self.style.wants_compact = Some(self.format != Format::Compact);
    }

    /// The format in which to show this many `cells` a side in `room`.
    pub fn best_format(&self, cells: u16, size: BoardSize, room: Size) -> Format {
        match (self.style.wants_compact, Format::largest_grid(cells, size, room)) {
            (Some(true), _) | (None, None) => Format::Compact,
            (_, grid) => grid.unwrap_or(Format::SMALL_GRID),
        }
    }

    /// How the cells of the board that was last fitted are named.
    pub fn notation(&self) -> Notation {
        self.style.notation(self.size)
    }

    /// The cells that are in view.
    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        self.rows
            .range()
            .flat_map(|row| self.columns.range().map(move |column| Cell::new(row, column)))
    }

    /// Shows as much of the board as `window` and `room` allow, and returns the size of that part.
    pub fn fit(&mut self, size: BoardSize, window: Option<BoardSize>, room: Size) -> Size {
        let max_cells = window.unwrap_or(size).get();
        let cells = self.format.cells_within(room, size);
        self.size = size;
        self.rows.fit(size.get(), cells.height.min(max_cells));
        self.columns.fit(size.get(), cells.width.min(max_cells));
        self.format.room_for(Size::new(self.columns.shown as u16, self.rows.shown as u16), size)
    }

    /// Puts the cursor on `cell`, and brings it into view.
    pub fn follow(&mut self, cell: Cell) {
        self.rows.follow(cell.row);
        self.columns.follow(cell.column);
    }

    pub fn picture(&self, game: &Game<Dense>) -> Vec<StyledLine> {
        self.format.draw(game, self.rows.range(), self.columns.range(), self.notation())
    }

    /// Says which part is shown, unless it is the whole board.
    pub fn visible_part(&self) -> Option<String> {
        let size = self.rows.length;
        let ((top, bottom), (left, right)) =
            (self.rows.range().into_inner(), self.columns.range().into_inner());
        let [top, bottom] = [top, bottom].map(|row| self.notation().row(row));
        let [left, right] = [left, right].map(|column| self.notation().column(column));
        (self.rows.shown.min(self.columns.shown) < size)
            .then(|| format!("Rows {top}-{bottom}, columns {left}-{right} of {size}"))
    }

    pub fn move_by(&mut self, movement: Movement) {
        match movement {
            Movement::Cursor(down, right) => {
                self.rows.step(down);
                self.columns.step(right);
            }
            Movement::Scroll(down, right) => {
                self.rows.scroll(down);
                self.columns.scroll(right);
            }
            Movement::Pages(down, right) => {
                self.move_by(Movement::Scroll(down * self.rows.shown, right * self.columns.shown))
            }
        }
    }

    pub fn cursor(&self) -> Cell {
        Cell::new(self.rows.cursor as u16, self.columns.cursor as u16)
    }

    /// Puts the cursor on a cell that is in view.
    pub fn point_at(&mut self, cell: Cell) {
        (self.rows.cursor, self.columns.cursor) = (cell.row.into(), cell.column.into());
    }

    /// The characters that a cell takes, if it is in view, in a picture that starts at `corner`.
    pub fn area_of(&self, cell: Cell, corner: Position) -> Option<Rect> {
        let pitch = self.format.pitch(self.size);
        let place =
            |axis: Axis, cell: u16| axis.range().contains(&cell).then(|| cell - axis.first as u16);
        let x = corner.x + MARGIN.width + place(self.columns, cell.column)? * pitch.width;
        let y = corner.y + MARGIN.height + place(self.rows, cell.row)? * pitch.height;
        Some(Rect::from((Position::new(x, y), self.format.cell_size())))
    }

    /// The cell at `position`, in a picture that starts at `corner`.
    pub fn cell_at(&self, position: Position, corner: Position) -> Option<Cell> {
        let pitch = self.format.pitch(self.size);
        let down = position.y.checked_sub(corner.y + MARGIN.height)?;
        let across = position.x.checked_sub(corner.x + MARGIN.width)?;
        let cell = self.format.cell_size();
        let row = self.rows.cell_at(down, cell.height, pitch.height)?;
        Some(Cell::new(row, self.columns.cell_at(across, cell.width, pitch.width)?))
    }
}

/// Up to `length` indices from `0..count`, with `current` as near the middle as possible.
pub fn centred_range(current: usize, count: usize, length: usize) -> Range<usize> {
    let first = current.saturating_sub(length / 2).min(count.saturating_sub(length));
    first..count.min(first + length)
}
