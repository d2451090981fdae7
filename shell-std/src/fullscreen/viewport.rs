//! The part of the board that is on the screen, and the cursor in it.

use std::ops::RangeInclusive;

use ratatui::layout::{Position, Rect};
use tictactoe_core::{BoardSize, Cell, Dense, Game};

use super::actions::Motion;
use super::text::{Line, Lines};

/// The row numbers' columns, and the column numbers' line.
const MARGIN: Position = Position::new(3, 1);
/// A cell with the border after it.
const PITCH: Position = Position::new(4, 2);

/// The rows, or the columns.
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

    /// Centres `cell` if too little is in view round it. Under the player's own cursor or
    /// mouse, the board keeps still.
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

    /// The cell at `offset` on the screen, unless that is a border or past the last one.
    fn cell_at(self, offset: u16, pitch: u16) -> Option<u16> {
        let cell = (self.first as u16).saturating_add(offset / pitch);
        (offset % pitch != pitch - 1 && self.range().contains(&cell)).then_some(cell)
    }
}

pub struct Viewport {
    rows: Axis,
    columns: Axis,
    picture: Vec<Line>,
}

impl Viewport {
    pub const fn new() -> Self {
        Self { rows: Axis::START, columns: Axis::START, picture: Vec::new() }
    }

    /// Draws as much of the board as fits `window` and `area`, which starts in the screen's corner.
    pub fn draw(
        &mut self,
        game: &Game<Dense>,
        area: Rect,
        window: Option<BoardSize>,
        focus: Option<Cell>,
    ) {
        let size = game.rules().size().get();
        let most = window.map_or(size, BoardSize::get);
        self.rows.fit(size, most.min((area.height + 1).saturating_sub(MARGIN.y) / PITCH.y));
        self.columns.fit(size, most.min((area.width + 1).saturating_sub(MARGIN.x) / PITCH.x));
        if let Some(cell) = focus {
            self.rows.follow(cell.row);
            self.columns.follow(cell.column);
        }
        let mut lines = Lines::default();
        let _ = game.draw(self.rows.range(), self.columns.range(), &mut lines);
        self.picture = lines.ended;
    }

    /// Says which part is shown, unless it is the whole board.
    pub fn extent(&self) -> Option<String> {
        let size = self.rows.length;
        let ((top, bottom), (left, right)) =
            (self.rows.range().into_inner(), self.columns.range().into_inner());
        (self.rows.shown.min(self.columns.shown) < size)
            .then(|| format!("Rows {top}-{bottom}, columns {left}-{right} of {size}"))
    }

    /// What was drawn last.
    pub fn picture(&self) -> &[Line] {
        &self.picture
    }

    pub fn shift(&mut self, motion: Motion) {
        match motion {
            Motion::Cursor(down, right) => {
                self.rows.step(down);
                self.columns.step(right);
            }
            Motion::Scroll(down, right) => {
                self.rows.scroll(down);
                self.columns.scroll(right);
            }
            Motion::Pages(down, right) => {
                self.shift(Motion::Scroll(down * self.rows.shown, right * self.columns.shown))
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

    /// The three characters of the screen that the cursor's cell takes.
    pub fn cursor_area(&self) -> Rect {
        let place = |axis: Axis| (axis.cursor - axis.first) as u16;
        Rect::new(
            MARGIN.x + place(self.columns) * PITCH.x,
            MARGIN.y + place(self.rows) * PITCH.y,
            PITCH.x - 1,
            1,
        )
    }

    pub fn cell_at(&self, position: Position) -> Option<Cell> {
        let row = self.rows.cell_at(position.y.checked_sub(MARGIN.y)?, PITCH.y)?;
        let column = self.columns.cell_at(position.x.checked_sub(MARGIN.x)?, PITCH.x)?;
        Some(Cell::new(row, column))
    }
}
