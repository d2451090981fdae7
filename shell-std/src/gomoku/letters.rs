//! Writing cells as clubs do: `h8` in place of `8 8`.

use std::fmt::Write;

use tictactoe_core::{BoardSize, Cell};

/// A wider board has more columns than there are letters.
const MAX_SIZE: u16 = 26;

/// How the cells of a board are named. The default is by row and column.
#[derive(Clone, Copy, Default)]
pub struct Notation(Option<BoardSize>);

impl Notation {
    /// A column's letter and then the row from the bottom, unless the board is too wide for that.
    pub fn letters(size: BoardSize) -> Self {
        Self(Some(size).filter(|size| size.get() <= MAX_SIZE))
    }

    pub const fn has_letters(self) -> bool {
        self.0.is_some()
    }

    pub fn row(self, row: u16) -> u16 {
        self.0.map_or(row, |size| size.get() + 1 - row)
    }

    pub fn column(self, column: u16) -> String {
        let letter = ('a'..='z').nth(usize::from(column) - 1).filter(|_| self.has_letters());
        letter.map_or_else(|| column.to_string(), String::from)
    }

    pub fn cell(self, cell: Cell) -> String {
        match self.0 {
            Some(size) if size.contains(cell) => {
                format!("{}{}", self.column(cell.column), self.row(cell.row))
            }
            _ => cell.to_string(),
        }
    }

    /// Renames each cell in a line that the program has written. It must hold nobody's own text.
    pub fn rewrite(self, line: &str) -> String {
        let (mut rewritten, mut rest) = (String::new(), line);
        while let Some(start) = rest.find(|character: char| character.is_ascii_digit()) {
            rewritten += &rest[..start];
            let (first, after_first) = split_number(&rest[start..]);
            let (second, after_second) = split_number(after_first.strip_prefix(' ').unwrap_or(""));
            rest = match (first.parse(), second.parse()) {
                (Ok(row), Ok(column)) => {
                    rewritten += &self.cell(Cell::new(row, column));
                    after_second
                }
                (Ok(row @ 1..), _) if rewritten.ends_with("in row ") => {
                    let _ = write!(rewritten, "{}", self.row(row));
                    after_first
                }
                _ => {
                    rewritten += first;
                    after_first
                }
            };
        }
        rewritten + rest
    }

    /// A typed move, `why h8` or `board h8`, as the dialogue takes it. Any other line stays as it is.
    pub fn translate(self, typed: &str) -> String {
        let (command, word) = typed.trim().rsplit_once(' ').unwrap_or(("", typed.trim()));
        let takes_cell =
            ["", "why", "board"].iter().any(|it| it.eq_ignore_ascii_case(command.trim()));
        let row = word.strip_prefix(|letter: char| letter.is_ascii_alphabetic()).map(split_number);
        match (self.0, row) {
            (Some(size), Some((digits, ""))) if takes_cell && !digits.is_empty() => {
                format!("{command} {}", Cell::from_gomoku(word, size).unwrap_or(Cell::new(0, 0)))
            }
            _ => typed.into(),
        }
    }
}

/// The digits that `text` starts with, and the rest.
fn split_number(text: &str) -> (&str, &str) {
    text.split_at(text.bytes().take_while(u8::is_ascii_digit).count())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn on(size: u16) -> Notation {
        Notation::letters(BoardSize::new(size).unwrap())
    }

    #[test]
    fn only_cells_are_rewritten() {
        let line = "Move 12 (X 1 15): about 55%, in 3 moves. Line: 8 8, 15 1. Look in row 2.";
        let expected = "Move 12 (X o15): about 55%, in 3 moves. Line: h8, a1. Look in row 14.";
        assert_eq!(on(15).rewrite(line), expected);
        assert_eq!([on(27), Notation::default()].map(|it| it.rewrite(line)), [line; 2]);
    }

    #[test]
    fn only_typed_cells_are_translated() {
        for (typed, expected) in [
            (" H8 ", " 8 8"),
            ("why a15", "why 1 1"),
            ("z99", " 0 0"),
            ("save h8", "save h8"),
            ("say why h8", "say why h8"),
            ("r", "r"),
        ] {
            assert_eq!(on(15).translate(typed), expected);
        }
    }
}
