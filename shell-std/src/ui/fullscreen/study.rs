//! A review or a chart, beside the board. It stays there while the players look through the game.

use ratatui::layout::Size;
use tictactoe_core::coach::{Chart, Fault};
use tictactoe_core::dialogue::Event;
use tictactoe_core::table::Table;
use tictactoe_core::{Dense, Style};

use super::actions::Shortcut;
use super::panel::{Row, row_start};
use super::text::StyledLine;
use super::viewport::centred_range;
use crate::gomoku::Notation;

/// With this width, 15 by 15 fits beside it in 80 columns.
pub const MIN_WIDTH: u16 = 29;
pub const MAX_WIDTH: u16 = 76;
/// The lines of a chart, with its heading and the mark under it.
pub const HEIGHT: u16 = 16;
/// On a smaller screen, a review or a chart is shown as text, like any other reply.
pub const MIN_SCREEN: Size = Size::new(60, HEIGHT + 6);

pub enum Study {
    Review(Review),
    Chart(Chart),
}

/// Each `usize` is a move's index, counting from 0.
#[derive(Default)]
pub struct Review {
    mistakes: Vec<(usize, Fault)>,
    decided: Option<usize>,
    turning_point: Option<usize>,
}

impl Study {
    /// Adds a line of a review or a chart to `study`. Any other event changes nothing.
    pub fn add(study: &mut Option<Self>, event: &Event) {
        match (event, &mut *study) {
            (Event::Chart(chart), _) => *study = Some(Self::Chart(chart.clone())),
            (&Event::Mistake { index, fault }, Some(Self::Review(review))) => {
                review.mistakes.push((index, fault));
            }
            (&Event::Decided { index }, Some(Self::Review(review))) => review.decided = Some(index),
            (&Event::TurningPoint { index }, Some(Self::Review(review))) => {
                review.turning_point = Some(index);
            }
            (Event::Mistake { .. }, _) => {
                *study = Some(Self::Review(Review::default()));
                Self::add(study, event);
            }
            _ => {}
        }
    }

    /// The mistakes, if this is a review.
    pub fn mistakes(&self) -> &[(usize, Fault)] {
        if let Self::Review(review) = self { &review.mistakes } else { &[] }
    }

    /// Its rows for an area of this size. The board shows the position after `moves_shown` moves.
    pub fn rows(
        &self,
        table: &Table<Dense>,
        moves_shown: usize,
        notation: Notation,
        size: Size,
    ) -> Vec<Row> {
        match self {
            Self::Review(review) => review.rows(table, moves_shown, notation, size),
            Self::Chart(chart) => {
                let chart = chart.narrowed(size.width.into());
                let lines = chart.lines().map(|line| line.to_string());
                let mark = format!("{:>1$}", '^', chart.scale().column_of(moves_shown) + 1);
                let lines = lines.chain([mark]).map(|line| StyledLine::new(Style::Plain, &line));
                let heading = StyledLine::new(Style::Status, "Chances for X (# is proven)");
                [heading].into_iter().chain(lines).map(|line| (None, line)).collect()
            }
        }
    }

    /// For a chart in an area of this `width`, what a click on `column` does.
    pub fn shortcut_in_column(&self, column: u16, width: u16) -> Option<Shortcut> {
        let Self::Chart(chart) = self else { return None };
        chart.narrowed(width.into()).scale().moves_at(column.into()).map(Shortcut::Show)
    }
}

impl Review {
    fn rows(
        &self,
        table: &Table<Dense>,
        moves_shown: usize,
        notation: Notation,
        size: Size,
    ) -> Vec<Row> {
        let (plain, dim) = (anstyle::Style::new(), anstyle::Style::new().dimmed());
        let note = |shortcut, text: String| (Some(shortcut), row_start(false).with(plain, text));
        let decided = self
            .decided
            .map(|it| note(Shortcut::Show(it + 1), format!("Decided: move {}", it + 1)));
        let turning_point = self
            .turning_point
            .map(|it| note(Shortcut::Retry(it), format!("Turning point: move {}", it + 1)));
        let summary = Vec::from_iter(decided.into_iter().chain(turning_point));

        // Each mistake takes two rows, and the heading one.
        let room = usize::from(size.height).saturating_sub(1 + summary.len()) / 2;
        let current = self.mistakes.partition_point(|&(index, _)| index < moves_shown);
        let shown = centred_range(current, self.mistakes.len(), room);
        let heading = match (shown.start + 1, shown.end, self.mistakes.len()) {
            (1, last, all) if last == all => "  Mistakes".into(),
            (first, last, all) => format!("  Mistakes {first} to {last} of {all}"),
        };
        let mut rows = vec![(None, StyledLine::new(Style::Status, &heading))];
        for &(index, fault) in &self.mistakes[shown] {
            let Some((player, cell)) = table.move_at(index) else { continue };
            let name = format!("Move {} ({player} {}):", index + 1, notation.cell(cell));
            let lines = [
                row_start(index == moves_shown).with(plain, name),
                row_start(false).with(dim, format!("  {fault}")),
            ];
            rows.extend(lines.map(|line| (Some(Shortcut::Retry(index)), line)));
        }
        rows.extend(summary);
        rows
    }
}
