//! A game in other forms: an earlier position, a picture, a blob and a code. These methods use `draw` and `save`, which themselves use
//! `game`, so they have a file of their own.

use core::fmt;
use core::ops::{ControlFlow, RangeInclusive};

use crate::board::Storage;
use crate::draw::{Output, Picture, display};
use crate::game::Game;
use crate::save::{CodeWriter, Contents, Encoder, LoadError, Loader};

impl<S: Storage> Game<S> {
    /// A copy of the game as it stood after this many `moves`, or of the whole game if it is shorter.
    #[must_use]
    pub fn after_move(&self, moves: usize) -> Self {
        let mut game = self.clone();
        while game.move_count() > moves {
            game.undo();
        }
        game
    }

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

    /// The game as a blob, made as it is read.
    /// See [`save`](crate::save).
    pub fn to_bytes(&self) -> impl Iterator<Item = u8> {
        Encoder::bytes(Contents::of(self))
    }

    /// The blob of [`to_bytes`](Self::to_bytes) as lines of text, each ended by `\n`.
    /// See [`save`](crate::save).
    pub fn to_code(&self) -> impl fmt::Display {
        CodeWriter::text(Contents::of(self))
    }

    /// Loads a whole save, a blob or text with a game code in it, as a new game.
    /// A [`Loader`] does the same in place and in pieces.
    ///
    /// Names, the score, a resignation and an agreed tie belong to a [`Table`](crate::table::Table),
    /// and are left out: a game that was resigned is in play again. Load a `Table` to keep them.
    ///
    /// # Errors
    /// As for [`Loader::finish`].
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, LoadError> {
        let mut game = Self::default();
        let mut loader = Loader::new(&mut game);
        loader.push(bytes)?;
        loader.finish()?;
        Ok(game)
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
