//! The one way in which a board is drawn.

mod earlier;
mod output;
mod picture;

use core::fmt;
use core::ops::{ControlFlow, RangeInclusive};

pub use output::{Output, Style};
pub(crate) use output::{ascii, display, write_styled};
pub(crate) use picture::Picture;

use crate::board::Storage;
use crate::game::Game;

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
        let picture = Picture::new(self, rows, columns);
        (0..picture.lines()).try_for_each(|line| {
            picture.write_line(self, line, output);
            output.end_line()
        })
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
            display(f, |output| Picture::new(self, row..=row, 1..=size).write_line(self, 1, output))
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
