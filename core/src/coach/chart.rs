//! `chart`: X's chances through a game, as a picture.

use core::fmt::{self, Write};

use super::searches::Coach;
use crate::opponent::{DynGame, has_estimates};

/// The most bars. A game with more positions is sampled at even steps.
const WIDTH: usize = 70;
const WIDEST_BAR: usize = 4;
/// The width of a row's label, such as `100% |`.
const MARGIN: usize = 6;
/// The rows are numbered from 0 for 0% to this for 100%.
const TOP: u8 = 10;
const MIDDLE: u8 = TOP / 2;
/// The lines of a chart: its rows, the heading, the axis and the axis's numbers.
const LINES: usize = TOP as usize + 4;

/// X's chances through a game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Chart {
    scale: ChartScale,
    bars: heapless::Vec<Bar, WIDTH>,
}

/// Which position each column of a chart stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct ChartScale {
    moves: usize,
    /// 0 if the rules have no estimates.
    bar_count: u8,
    /// How many columns the bars may take.
    width: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Bar {
    tenths: u8,
    is_proven: bool,
}

impl Chart {
    pub(super) fn new(game: &dyn DynGame) -> Self {
        let (rules, moves) = (game.rules(), game.move_count());
        let bar_count = if has_estimates(rules) { WIDTH.min(moves + 1) } else { 0 };
        let scale = ChartScale { moves, bar_count: bar_count as u8, width: WIDTH as u8 };
        Self { scale, bars: heapless::Vec::new() }
    }

    /// Which position each column stands for.
    pub const fn scale(&self) -> ChartScale {
        self.scale
    }

    /// The same chart, for lines of at most this many `columns`. It leaves positions out if it must.
    #[must_use]
    pub fn narrowed(&self, columns: usize) -> Self {
        let width = columns.saturating_sub(MARGIN).clamp(2, WIDTH);
        let (count, last) = (self.bars.len().min(width), self.bars.len().saturating_sub(1));
        let bars = (0..count).map(|bar| self.bars[bar * last / (count - 1).max(1)]).collect();
        Self {
            scale: ChartScale { bar_count: count as u8, width: width as u8, ..self.scale },
            bars,
        }
    }

    /// Its lines, from the row for 100% down to the numbers of the moves.
    pub fn lines(&self) -> impl Iterator<Item = impl fmt::Display> {
        (1..self.line_count()).map(move |line| fmt::from_fn(move |f| self.write(line, f)))
    }

    /// Computes the next bar. Returns the number of moves in the position of the bar after it, if
    /// there is one.
    pub(super) fn step(&mut self, coach: &mut Coach<'_>, game: &mut dyn DynGame) -> Option<usize> {
        let moves = self.scale.moves_of(self.bars.len())?;
        let prospect = coach.assess_earlier(game, moves).1;
        let for_x = if moves % 2 == 0 { prospect } else { prospect.for_previous_mover() };
        let bar = Bar { tenths: (for_x.percent() as u8 + 5) / 10, is_proven: prospect.is_proven() };
        self.bars.push(bar).ok()?;
        self.scale.moves_of(self.bars.len())
    }

    /// Whether the rules have the estimates that a chart needs.
    pub(super) fn is_available(&self) -> bool {
        self.scale.bar_count > 0
    }

    /// How many lines there are to write: none until every bar has been computed.
    pub(super) fn line_count(&self) -> usize {
        if self.bars.len() == self.scale.bar_count.into() { LINES } else { 0 }
    }

    pub(super) fn write(&self, line: usize, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let width = self.scale.bar_width();
        let bars_per_tick = [10, 5, 5, 1][width - 1];
        let ticks = (0..self.bars.len()).step_by(bars_per_tick);
        match LINES - 1 - line {
            _ if line == 0 => {
                f.write_str("Chances for X after each move. A * is about right, and a # is proven.")
            }
            0 => {
                let mut blanks = MARGIN;
                ticks.filter_map(|bar| self.scale.moves_of(bar)).try_for_each(|moves| {
                    write!(f, "{:blanks$}{moves}", "")?;
                    blanks = bars_per_tick * width - 1 - moves.max(1).ilog10() as usize;
                    Ok(())
                })
            }
            1 => {
                write!(f, "{:MARGIN$}", "")?;
                let is_tick = |character| character % (bars_per_tick * width) == 0;
                (0..self.bars.len() * width).try_for_each(|character| {
                    f.write_char(if is_tick(character) { '+' } else { '-' })
                })
            }
            above => {
                let row = above as u8 - 2;
                write!(f, "{:>3}% |", 10 * row)?;
                let end = self.bars.iter().rposition(|bar| bar.symbol(row) != ' ');
                let bars = &self.bars[..end.map_or(0, |last| last + 1)];
                bars.iter()
                    .try_for_each(|bar| (0..width).try_for_each(|_| f.write_char(bar.symbol(row))))
            }
        }
    }
}

impl ChartScale {
    /// How many moves had been made in the position drawn at this column of text, counting from 0.
    pub fn moves_at(&self, column: usize) -> Option<usize> {
        self.moves_of(column.checked_sub(MARGIN)? / self.bar_width())
    }

    /// The column of text, counting from 0, that is nearest to the position after this many `moves`.
    pub fn column_of(&self, moves: usize) -> usize {
        let distance = |&bar: &usize| self.moves_of(bar).map(|other| other.abs_diff(moves));
        let bar = (0..self.bar_count.into()).min_by_key(distance).unwrap_or(0);
        MARGIN + bar * self.bar_width()
    }

    fn bar_width(&self) -> usize {
        usize::from(self.width / self.bar_count.max(1)).min(WIDEST_BAR)
    }

    fn moves_of(&self, bar: usize) -> Option<usize> {
        let gaps = u64::from(self.bar_count.saturating_sub(1).max(1));
        (bar < self.bar_count.into()).then(|| (bar as u64 * self.moves as u64 / gaps) as usize)
    }
}

impl Bar {
    /// A bar grows from the middle, up or down.
    fn symbol(self, row: u8) -> char {
        match row {
            _ if row == self.tenths && self.is_proven => '#',
            _ if row == self.tenths => '*',
            MIDDLE => '-',
            _ if (self.tenths.min(MIDDLE)..self.tenths.max(MIDDLE)).contains(&row) => ':',
            _ => ' ',
        }
    }
}
