//! The one way in which a board is drawn.

mod output;

use core::fmt;
use core::ops::{ControlFlow, RangeInclusive};

pub use output::{Output, Style};
pub(crate) use output::{ascii, display, write_styled};

use crate::board::Storage;
use crate::cell::{Cell, Line};
use crate::game::Game;
use crate::player::Player;

/// Cells in one span: enough to make the calls cheap, few enough for a small stack.
const SPAN_CELLS: usize = 32;

const RULE: &str = concat!(
    "+---+---+---+---+---+---+---+---+---+---+---+---+---+---+---+---",
    "+---+---+---+---+---+---+---+---+---+---+---+---+---+---+---+---",
);

impl<S: Storage> Game<S> {
    /// Draws the part of the board that lies in `rows` and `columns`, under its true numbers.
    /// It stops early, at the end of a line, if `output` says so.
    ///
    /// A cell is four characters wide with its border, after three for the row's number.
    /// For the whole board as plain text, display the game.
    pub fn draw(
        &self,
        rows: RangeInclusive<u16>,
        columns: RangeInclusive<u16>,
        output: &mut dyn Output,
    ) -> ControlFlow<()> {
        let size = self.rules().size().get();
        let clip = |range: RangeInclusive<u16>| (*range.start()).max(1)..=(*range.end()).min(size);
        let (rows, columns) = (clip(rows), clip(columns));
        if rows.is_empty() || columns.is_empty() {
            return ControlFlow::Continue(());
        }
        let painter = Painter::new(self, columns);
        painter.header(output);
        output.end_line()?;
        for row in rows.clone() {
            if row != *rows.start() {
                painter.rule(output);
                output.end_line()?;
            }
            painter.row(row, output);
            output.end_line()?;
        }
        ControlFlow::Continue(())
    }

    /// One row as it is drawn, without a line end, if the board has that row.
    ///
    /// ```
    /// use tictactoe_core::{Cell, Game, Sparse};
    ///
    /// let mut game = Game::<Sparse<9>>::default();
    /// game.play(Cell::new(2, 3)).unwrap();
    /// assert_eq!(game.format_row(2).unwrap().to_string(), "2     |   | X");
    /// ```
    pub fn format_row(&self, row: u16) -> Option<impl fmt::Display> {
        let size = self.rules().size().get();
        let text = fmt::from_fn(move |f| {
            display(f, |output| Painter::new(self, 1..=size).row(row, output))
        });
        (1..=size).contains(&row).then_some(text)
    }
}

/// The whole board, each line ended by `\n`.
impl<S: Storage> fmt::Display for Game<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        display(f, |output| {
            let _ = self.draw(1..=u16::MAX, 1..=u16::MAX, output);
        })
    }
}

/// Writes the three kinds of line for some columns of a board. None ends in a space.
struct Painter<'a, S> {
    game: &'a Game<S>,
    first: u16,
    last: u16,
    last_move: Option<Cell>,
    winning_lines: heapless::Vec<Line, 4>,
}

impl<'a, S: Storage> Painter<'a, S> {
    fn new(game: &'a Game<S>, columns: RangeInclusive<u16>) -> Self {
        let (first, last) = columns.into_inner();
        Self {
            game,
            first,
            last,
            last_move: game.last_move(),
            winning_lines: game.winning_lines().collect(),
        }
    }

    fn header(&self, output: &mut dyn Output) {
        output.write(Style::Label, "  ");
        for column in self.first..=self.last {
            // The padding after a number is written before the next, so the last has none.
            let owed = column != self.first && column <= 100;
            let gap = 1 + usize::from(owed) + usize::from(column < 10);
            write_styled(output, Style::Label, format_args!("{}{column}", &"   "[..gap]));
        }
    }

    fn rule(&self, output: &mut dyn Output) {
        output.write(Style::Board, "   ---");
        for (_, cells) in spans(self.first + 1, self.last) {
            output.write(Style::Board, &RULE[..cells * 4]);
        }
    }

    fn row(&self, row: u16, output: &mut dyn Output) {
        if self.first == self.last && self.game.is_free(Cell::new(row, self.first)) {
            return write_styled(output, Style::Label, format_args!("{row}"));
        }
        write_styled(output, Style::Label, format_args!("{row:<3}"));
        let has_highlight = self.last_move.is_some_and(|cell| cell.row == row)
            || self.winning_lines.iter().any(|line| line.crosses_row(row));
        let mut owners = [None; SPAN_CELLS];
        let mut text = [*b"   |"; SPAN_CELLS];
        for (column, cells) in spans(self.first, self.last) {
            let first = Cell::new(row, column);
            self.game.storage().read_row(first, &mut owners[..cells]);
            for (text, owner) in text.iter_mut().zip(owners) {
                text[1] = Player::symbol_or_blank(owner);
            }
            let mut span = text[..cells].as_flattened();
            if column + cells as u16 > self.last {
                span = span[..span.len() - 1].trim_ascii_end();
            }
            if has_highlight {
                self.write_highlighted(first, ascii(span), output);
            } else {
                output.write(Style::Board, ascii(span));
            }
        }
    }

    /// Writes the cells from `first` on, with each highlighted symbol as a span of its own.
    fn write_highlighted(&self, first: Cell, text: &str, output: &mut dyn Output) {
        let mut written = 0;
        for (symbol, column) in (1..text.len()).step_by(4).zip(first.column..) {
            if let Some(style) = self.highlight(Cell::new(first.row, column)) {
                output.write(Style::Board, &text[written..symbol]);
                output.write(style, &text[symbol..=symbol]);
                written = symbol + 1;
            }
        }
        output.write(Style::Board, &text[written..]);
    }

    fn highlight(&self, cell: Cell) -> Option<Style> {
        if self.winning_lines.iter().any(|line| line.contains(cell)) {
            Some(Style::WinningLine)
        } else {
            (self.last_move == Some(cell)).then_some(Style::LastMove)
        }
    }
}

/// Cuts the columns from `first` to `last` into spans: the first column and length of each.
fn spans(first: u16, last: u16) -> impl Iterator<Item = (u16, usize)> {
    (first..last + 1)
        .step_by(SPAN_CELLS)
        .map(move |column| (column, usize::from(last + 1 - column).min(SPAN_CELLS)))
}
