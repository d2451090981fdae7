//! One message under the board.

use std::mem;

use textwrap::core::Word;
use textwrap::wrap_algorithms::wrap_first_fit;
use textwrap::{Options, WordSeparator};
use tictactoe_core::coach::ChartScale;
use tictactoe_core::dialogue::Event;
use tictactoe_core::{Cell, Player, Style};

use super::text::StyledLine;
use crate::gomoku::Notation;

/// A list of moves can have a million of these, so each is small, and is styled and wrapped only
/// when it is on the screen.
#[derive(Clone)]
pub enum Message {
    Line {
        kind: LineKind,
        style: Style,
        text: Box<str>,
    },
    /// Moves that have just been played, at most one for each player. They share a line.
    Round {
        first_index: usize,
        moves: Vec<(Player, Cell)>,
        notation: Notation,
    },
}

const _: () = assert!(size_of::<Message>() <= 48);

/// What a line is about, for the lines that can be clicked. Each `index` counts from 0.
#[derive(Clone, Copy)]
pub enum LineKind {
    ListedMove { index: usize },
    Mistake { index: usize },
    Decided { index: usize },
    Chart(ChartScale),
    Save { index: usize },
    Other,
}

impl From<&Event> for LineKind {
    fn from(event: &Event) -> Self {
        match *event {
            Event::Listed { index, .. } => Self::ListedMove { index },
            Event::Mistake { index, .. } | Event::TurningPoint { index } => Self::Mistake { index },
            Event::Decided { index } => Self::Decided { index },
            Event::Chart(ref chart) => Self::Chart(chart.scale()),
            Event::Save { index } => Self::Save { index },
            _ => Self::Other,
        }
    }
}

impl Message {
    pub fn new(style: Style, text: &str) -> Self {
        Self::Line { kind: LineKind::Other, style, text: text.into() }
    }

    pub const fn kind(&self) -> LineKind {
        match self {
            Self::Line { kind, .. } => *kind,
            Self::Round { .. } => LineKind::Other,
        }
    }

    pub const fn is_chart(&self) -> bool {
        matches!(self.kind(), LineKind::Chart(_))
    }

    /// Whether it is a line of a review or a chart.
    pub const fn is_study(&self) -> bool {
        matches!(
            self.kind(),
            LineKind::Mistake { .. } | LineKind::Decided { .. } | LineKind::Chart(_)
        )
    }

    /// The message in lines of at most `width` columns. A chart is never wrapped, and a move is
    /// never split between two lines.
    pub fn wrapped(&self, width: u16) -> Vec<StyledLine> {
        match self {
            Self::Line { style, text, .. } if self.is_chart() => {
                vec![StyledLine::new(*style, text)]
            }
            Self::Line { style, text, .. } => {
                let options =
                    Options::new(width.into()).word_separator(WordSeparator::Custom(words));
                textwrap::wrap(text, options).iter().map(|it| StyledLine::new(*style, it)).collect()
            }
            Self::Round { moves, notation, .. } => {
                let sentences: Vec<_> = moves
                    .iter()
                    .map(|&(player, cell)| format!("{player} plays {}. ", notation.cell(cell)))
                    .collect();
                let words: Vec<_> = sentences.iter().map(|sentence| Word::from(sentence)).collect();
                let join = |line: &[Word<'_>]| {
                    let text = line.iter().map(|sentence| sentence.word).collect::<Vec<_>>();
                    StyledLine::new(Style::Plain, &text.join(" "))
                };
                wrap_first_fit(&words, &[width.into()]).into_iter().map(join).collect()
            }
        }
    }

    /// The message for the ordinary screen, where the terminal wraps it.
    pub fn unwrapped(&self) -> Vec<StyledLine> {
        self.wrapped(u16::MAX)
    }
}

/// Splits `text` after each space, except between the two numbers of a cell.
fn words(text: &str) -> Box<dyn Iterator<Item = Word<'_>> + '_> {
    let is_break = |&index: &usize| match &text.as_bytes()[index.saturating_sub(2)..=index] {
        [b'0'..=b'9', b' ', b'0'..=b'9'] | [.., b' '] => false,
        [.., before, _] => *before == b' ',
        _ => false,
    };
    let ends = Vec::from_iter((1..text.len()).filter(is_break).chain([text.len()]));
    Box::new(
        ends.into_iter()
            .scan(0, |start, end| Some(Word::from(&text[mem::replace(start, end)..end]))),
    )
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_cell_is_one_word() {
        let words = Vec::from_iter(super::words("é at 7 8, 9 10  or 3").map(|word| word.word));
        assert_eq!(words, ["é", "at", "7 8,", "9 10", "or", "3"]);
    }
}
