//! The ways to lay a board out in full screen, and the room that each takes.

use std::ops::RangeInclusive;

use ratatui::layout::Size;
use tictactoe_core::{BoardSize, Cell, Dense, Game, Output, Style};

use super::text::{LineCollector, StyledLine};
use crate::gomoku::Notation;

/// The space for the row numbers on the left and the column numbers on top.
pub const MARGIN: Size = Size::new(3, 1);
/// Larger marks would look no better.
const MAX_CELL_HEIGHT: u16 = 13;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Format {
    /// With a grid, and cells of this odd height.
    Grid(u16),
    /// One line a row, with a dot for each free cell.
    Compact,
}

impl Format {
    /// As in the line-by-line view.
    pub const SMALL_GRID: Self = Self::Grid(1);

    /// The largest grid that shows this many `cells` a side in `room`, if any does.
    pub fn largest_grid(cells: u16, board: BoardSize, room: Size) -> Option<Self> {
        let mut grids = (1..=MAX_CELL_HEIGHT).rev().step_by(2).map(Self::Grid);
        grids.find(|grid| grid.fits(cells, board, room))
    }

    /// A character is about twice as high as it is wide, so a large cell is about square.
    pub const fn cell_size(self) -> Size {
        match self {
            Self::Compact | Self::SMALL_GRID => Size::new(3, 1),
            Self::Grid(height) => Size::new(2 * height + 2, height),
        }
    }

    /// The distance from the start of one cell to the start of the next.
    pub const fn pitch(self, board: BoardSize) -> Size {
        let (cell, gap) = (self.cell_size(), self.gap(board));
        Size::new(cell.width + gap.width, cell.height + gap.height)
    }

    /// How many columns and rows fit in `room`.
    pub const fn cells_within(self, room: Size, board: BoardSize) -> Size {
        let (gap, pitch) = (self.gap(board), self.pitch(board));
        Size::new(
            (room.width + gap.width).saturating_sub(MARGIN.width) / pitch.width,
            (room.height + gap.height).saturating_sub(MARGIN.height) / pitch.height,
        )
    }

    /// The room that `cells` columns and rows take.
    pub const fn room_for(self, cells: Size, board: BoardSize) -> Size {
        let (gap, pitch) = (self.gap(board), self.pitch(board));
        Size::new(
            MARGIN.width + cells.width * pitch.width - gap.width,
            MARGIN.height + cells.height * pitch.height - gap.height,
        )
    }

    /// Whether this many `cells` a side fit in `room`.
    pub fn fits(self, cells: u16, board: BoardSize, room: Size) -> bool {
        let within = self.cells_within(room, board);
        within.width.min(within.height) >= cells
    }

    /// The board as lines for the ordinary screen, where a cell is always small.
    pub fn draw(
        self,
        game: &Game<Dense>,
        rows: RangeInclusive<u16>,
        columns: RangeInclusive<u16>,
        notation: Notation,
    ) -> Vec<StyledLine> {
        let mut lines = LineCollector::default();
        match self {
            Self::Grid(_) if !notation.has_letters() => drop(game.draw(rows, columns, &mut lines)),
            _ => draw_compactly(game, rows, columns, notation, &mut lines),
        }
        lines.lines
    }

    /// The space between two cells.
    const fn gap(self, board: BoardSize) -> Size {
        match self {
            Self::Grid(_) => Size::new(1, 1),
            // Column numbers of three digits would run together.
            Self::Compact if board.get() >= 100 => Size::new(1, 0),
            Self::Compact => Size::new(0, 0),
        }
    }
}

fn draw_compactly(
    game: &Game<Dense>,
    rows: RangeInclusive<u16>,
    columns: RangeInclusive<u16>,
    notation: Notation,
    lines: &mut LineCollector,
) {
    let pitch = usize::from(Format::Compact.pitch(game.rules().size()).width);
    let numbers = columns
        .clone()
        .map(|column| format!("{:pitch$}", format!("{:^3}", notation.column(column))));
    lines.write(Style::Label, format!("   {}", numbers.collect::<String>()).trim_end());
    let _ = lines.end_line();

    let winning: Vec<Cell> = game.winning_lines().flat_map(|line| line.cells()).collect();
    for row in rows {
        lines.write(Style::Label, &format!("{:<3}", notation.row(row)));
        for column in columns.clone() {
            let cell = Cell::new(row, column);
            let style = if winning.contains(&cell) {
                Style::WinningLine
            } else if game.last_move() == Some(cell) {
                Style::LastMove
            } else {
                Style::Board
            };
            let blanks = if column == *columns.start() { 1 } else { pitch - 1 };
            lines.write(Style::Board, &" ".repeat(blanks));
            lines.write(style, &game.owner(cell).map_or('.', |owner| owner.symbol()).to_string());
        }
        let _ = lines.end_line();
    }
}
