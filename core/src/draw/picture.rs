//! Some rows and columns of a board as text, in spans that can be written in any order.

use core::ops::RangeInclusive;

use super::earlier::Earlier;
use super::output::{Output, Style, write_styled};
use crate::board::Storage;
use crate::cell::{Cell, Line};
use crate::game::Game;
use crate::padding::{Unpadded, ascii};
use crate::player::Player;

/// Cells in one span: enough to make the calls cheap, few enough for a small stack.
const SPAN_CELLS: u16 = 32;

const RULE: &str = concat!(
    "+---+---+---+---+---+---+---+---+---+---+---+---+---+---+---+---",
    "+---+---+---+---+---+---+---+---+---+---+---+---+---+---+---+---",
);

/// Line 0 is the header. Rows follow on the odd lines, and rules between them. None ends in a
/// space. It borrows nothing, so that a reply can keep it between calls.
#[derive(Clone)]
pub(crate) struct Picture {
    pub(crate) top_left: Cell,
    pub(crate) bottom_right: Cell,
    last_move: Option<Cell>,
    earlier: Option<Earlier>,
}

impl Picture {
    /// `rows` and `columns` lie on the board, and are not empty.
    pub(crate) fn new<S: Storage>(
        game: &Game<S>,
        rows: RangeInclusive<u16>,
        columns: RangeInclusive<u16>,
    ) -> Self {
        Self {
            top_left: Cell::new(*rows.start(), *columns.start()),
            bottom_right: Cell::new(*rows.end(), *columns.end()),
            last_move: game.last_move(),
            earlier: None,
        }
    }

    /// Leaves out all but the first `moves` moves. Each line then needs [`Self::prepare`].
    pub(crate) fn go_back_to<S: Storage>(&mut self, game: &Game<S>, moves: usize) {
        if moves < game.move_count() {
            self.last_move = moves.checked_sub(1).map(|index| game.recorded(index));
            self.earlier = Some(Earlier::new(moves));
        }
    }

    pub(crate) fn prepare<S: Storage>(&mut self, game: &Game<S>, line: u16) {
        if let (Some(row), Some(earlier)) = (self.row_on(line), &mut self.earlier) {
            earlier.read_row(game, row);
        }
    }

    pub(crate) fn lines(&self) -> u16 {
        2 * (self.bottom_right.row + 1 - self.top_left.row)
    }

    /// How many spans each line has.
    pub(crate) fn spans(&self) -> u16 {
        (self.bottom_right.column - self.top_left.column) / SPAN_CELLS + 1
    }

    pub(crate) fn write_line<S: Storage>(
        &self,
        game: &Game<S>,
        line: u16,
        output: &mut dyn Output,
    ) {
        (0..self.spans()).for_each(|span| self.write_span::<true>(game, line, span, output));
    }

    /// A program that never asks for `HIGHLIGHTS` links none of the code that finds them.
    pub(crate) fn write_span<const HIGHLIGHTS: bool>(
        &self,
        game: &Game<impl Storage>,
        line: u16,
        span: u16,
        output: &mut dyn Output,
    ) {
        let first = self.top_left.column + span * SPAN_CELLS;
        let cells = (self.bottom_right.column + 1 - first).min(SPAN_CELLS);
        match self.row_on(line) {
            Some(row) => self.row::<HIGHLIGHTS>(game, Cell::new(row, first), cells.into(), output),
            None if line == 0 => self.header(first, cells, output),
            None if span == 0 => {
                output.write(Style::Board, "   ");
                output.write(Style::Board, &RULE[1..usize::from(cells) * 4]);
            }
            None => output.write(Style::Board, &RULE[..usize::from(cells) * 4]),
        }
    }

    fn row_on(&self, line: u16) -> Option<u16> {
        (line % 2 == 1).then_some(self.top_left.row + line / 2)
    }

    fn header(&self, first: u16, cells: u16, output: &mut dyn Output) {
        for column in first..first + cells {
            // The padding after a number is written before the next, so the last has none.
            let owed = if column == self.top_left.column { 2 } else { usize::from(column <= 100) };
            let gap = owed + 1 + usize::from(column < 10);
            output.write(Style::Label, ascii(&b"    "[..gap]));
            write_styled(output, Style::Label, &Unpadded(column));
        }
    }

    fn row<const HIGHLIGHTS: bool>(
        &self,
        game: &Game<impl Storage>,
        first: Cell,
        cells: usize,
        output: &mut dyn Output,
    ) {
        let mut owners = [None; SPAN_CELLS as usize];
        game.storage().read_row(first, &mut owners[..cells]);
        if let Some(earlier) = &self.earlier {
            for (owner, column) in owners[..cells].iter_mut().zip(first.column..) {
                *owner = owner.filter(|_| earlier.keeps(column));
            }
        }
        let mut text = [*b"   |"; SPAN_CELLS as usize];
        for (text, owner) in text.iter_mut().zip(owners) {
            text[1] = Player::symbol_or_blank(owner);
        }
        let mut text = text[..cells].as_flattened();
        if first.column + cells as u16 > self.bottom_right.column {
            text = text[..text.len() - 1].trim_ascii_end();
        }
        if first.column == self.top_left.column {
            let gap = usize::from(first.row < 10) + usize::from(first.row < 100);
            let gap = if text.is_empty() { "" } else { ascii(&b"  "[..gap]) };
            write_styled(output, Style::Label, &Unpadded(first.row));
            output.write(Style::Label, gap);
        }
        if HIGHLIGHTS {
            self.write_highlighted(game, first, text, output);
        } else {
            output.write(Style::Board, ascii(text));
        }
    }

    fn write_highlighted(
        &self,
        game: &Game<impl Storage>,
        first: Cell,
        text: &[u8],
        output: &mut dyn Output,
    ) {
        let lines = game
            .winning_lines()
            .filter(|line| self.earlier.is_none() && line.crosses_row(first.row));
        let (lines, mut written) = (lines.collect::<heapless::Vec<Line, 4>>(), 0);
        if !lines.is_empty() || self.last_move.is_some_and(|cell| cell.row == first.row) {
            for (symbol, column) in (1..text.len()).step_by(4).zip(first.column..) {
                if let Some(style) = self.highlight(&lines, Cell::new(first.row, column)) {
                    output.write(Style::Board, ascii(&text[written..symbol]));
                    output.write(style, ascii(&text[symbol..symbol + 1]));
                    written = symbol + 1;
                }
            }
        }
        output.write(Style::Board, ascii(&text[written..]));
    }

    fn highlight(&self, winning_lines: &[Line], cell: Cell) -> Option<Style> {
        if winning_lines.iter().any(|line| line.contains(cell)) {
            Some(Style::WinningLine)
        } else {
            (self.last_move == Some(cell)).then_some(Style::LastMove)
        }
    }
}
